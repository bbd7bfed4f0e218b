//! The options that say how a scene is seen.

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use talux::d3::Position;
use talux::limits::MAX_POSITION;
use talux_render::{Camera, Error, Overlay, d3};

use crate::source::Source;

#[derive(clap::Args)]
pub struct Sight {
    /// The picture's size in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "960x540", value_parser = picture_size)]
    pub size: [u16; 2],
    /// In 2D, the middle of the picture and its width, in metres [default: wherever things move]
    #[arg(long, value_name = "X,Y,WIDTH", allow_hyphen_values = true, value_parser = view)]
    pub view: Option<Camera>,
    /// In 3D, where the camera stands [default: far enough to see whatever moves]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = position)]
    eye: Option<Position>,
    /// In 3D, the point at the middle of the picture [default: the middle of whatever moves]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = position)]
    target: Option<Position>,
    /// In 3D, the angle from the top of the picture to its bottom [default: 30]
    #[arg(long, value_name = "DEGREES", value_parser = field_of_view)]
    fov: Option<f32>,
    /// What to draw over the shapes
    #[arg(long, value_name = "WHAT,...", value_delimiter = ',', ignore_case = true, value_parser = overlay())]
    pub show: Vec<Overlay>,
}

/// A camera for a world of either dimensions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnyCamera {
    D2(Camera),
    D3(d3::Camera),
}

impl Sight {
    /// The camera that the options ask for, unless they are for the other dimensions than the scene's.
    pub fn camera(&self, source: &Source) -> Result<AnyCamera> {
        let name = &source.name;
        if !source.is_3d() {
            let is_given = self.eye.is_some() || self.target.is_some() || self.fov.is_some();
            ensure!(!is_given, "--eye, --target and --fov are for 3D scenes, and {name} is 2D; use --view");
            return Ok(AnyCamera::D2(self.view.unwrap_or_default()));
        }
        ensure!(self.view.is_none(), "--view is for 2D scenes, and {name} is 3D; use --eye and --target");
        match d3::Camera::new(self.eye, self.target, self.fov) {
            Err(Error::NoDirection) => {
                bail!("--eye and --target are the same point, which gives no direction to look in")
            }
            camera => Ok(AnyCamera::D3(camera?)),
        }
    }
}

fn picture_size(text: &str) -> Result<[u16; 2], &'static str> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|pixels| (16..=8192).contains(pixels));
    let size = text.split_once(['x', 'X', ',']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("expected WIDTHxHEIGHT, such as 1280x720, each from 16 to 8192")
}

fn three_numbers(text: &str) -> Option<[f64; 3]> {
    text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn view(text: &str) -> Result<Camera, &'static str> {
    let camera = three_numbers(text).and_then(|[x, y, width]| Camera::new([x, y], width).ok());
    camera.ok_or("expected X,Y,WIDTH in metres, such as 0,10,40, with a width of at least 0.01")
}

fn position(text: &str) -> Result<Position, String> {
    let point =
        three_numbers(text).map(Position::from).filter(|&point| d3::Camera::new(Some(point), None, None).is_ok());
    point.ok_or_else(|| format!("expected X,Y,Z in metres, such as 10,8,20, each within {MAX_POSITION:e} of zero"))
}

fn field_of_view(text: &str) -> Result<f32, &'static str> {
    let degrees = text.trim().parse().ok().filter(|&degrees| d3::Camera::new(None, None, Some(degrees)).is_ok());
    degrees.ok_or("expected from 1 to 150 degrees")
}

fn overlay() -> impl TypedValueParser<Value = Overlay> {
    let values = [
        (Overlay::Bounds, "The box around each shape"),
        (Overlay::Contacts, "Contact points and normals; in 2D, by their colour in the constraint graph"),
        (Overlay::Joints, "Joint anchors, with a line to each body"),
    ];
    let values = values.map(|(overlay, help)| PossibleValue::new(overlay.name()).help(help));
    PossibleValuesParser::new(values).try_map(|name| name.parse())
}
