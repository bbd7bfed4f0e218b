//! `talux render`

mod animation;
mod d2;
mod d3;
mod framing;
mod palette;

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::value_parser;
use indicatif::ProgressBar;
use talux::{Backend, BodyId, BodyType};
use tiny_skia::Pixmap;

use crate::destination::{self, Kind};
use crate::output;
use crate::setup::{self, Setup};
use crate::simulation::{Run, Simulation};
use crate::source::Source;
use animation::Animation;
use framing::{Framing, Outlines};
use palette::Rgb;

#[derive(clap::Args)]
pub struct Args {
    /// A scene file, or the name of a built-in scene
    scene: PathBuf,
    /// Where to write: FILE.png gets the last step, and FILE.gif the run
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Steps to take before the first frame
    #[arg(long, value_name = "N", default_value_t = 0)]
    warmup: u32,
    /// Steps to take after that [default: a built-in scene's own length, or 600]
    #[arg(long, value_name = "N")]
    steps: Option<u32>,
    /// Steps from one frame of a GIF to the next
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(1..))]
    every: u32,
    /// The picture's size in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "960x540", value_parser = picture_size)]
    size: [u16; 2],
    /// In 2D, the middle of the picture and its width, in metres [default: wherever things move]
    #[arg(long, value_name = "X,Y,WIDTH", allow_hyphen_values = true)]
    view: Option<d2::View>,
    #[command(flatten)]
    camera: d3::CameraArgs,
    /// What to draw over the shapes
    #[arg(long, value_name = "WHAT,...", value_delimiter = ',', ignore_case = true)]
    show: Vec<Overlay>,
    /// Scale a built-in scene to about this many bodies
    #[arg(long, value_name = "N")]
    bodies: Option<usize>,
    /// Threads that share a step, this one included
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = setup::worker_count())]
    workers: usize,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Overlay {
    /// The box around each shape
    Bounds,
    /// Contact points and normals; in 2D, by their colour in the constraint graph
    Contacts,
    /// Joint anchors, with a line to each body
    Joints,
}

fn picture_size(text: &str) -> Result<[u16; 2], &'static str> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|pixels| (16..=8192).contains(pixels));
    let size = text.split_once(['x', 'X', ',']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("expected WIDTHxHEIGHT, such as 1280x720, each from 16 to 8192")
}

pub fn main(args: &Args) -> Result<()> {
    let animated = match args.output.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "gif" => true,
        Some(extension) if extension == "png" => false,
        _ => bail!("cannot tell what to draw in {}: its name must end in .png or .gif", args.output.display()),
    };
    let source = Source::open(&args.scene, args.bodies)?;
    destination::check(source.input(), &[("--output", Kind::Picture, Some(&args.output))])?;
    let bytes = if source.is_3d() {
        ensure!(args.view.is_none(), "--view is for 2D scenes, and {} is 3D; use --eye and --target", source.name);
        args.camera.check()?;
        Shoot::draw::<d3::Studio, 3>(args, &source, animated)?
    } else {
        ensure!(
            !args.camera.is_given(),
            "--eye, --target and --fov are for 3D scenes, and {} is 2D; use --view",
            source.name
        );
        Shoot::draw::<d2::Easel, 2>(args, &source, animated)?
    };
    output::write_file(&args.output, bytes)
}

/// The colour of each dynamic body.
type Colors = HashMap<BodyId, Rgb>;

/// What draws a world of `N` dimensions.
trait Painter<const N: usize>: Sized {
    type World: Simulation;
    /// Bodies take every so many of the palette's colours.
    const COLOR_STRIDE: usize;

    /// Every colour that a GIF of its pictures needs.
    fn palette() -> Vec<Rgb>;

    fn outlines(world: &Self::World) -> Outlines<N>;

    /// A painter that shows what the options say, or else what `framing` has taken in.
    fn new(args: &Args, framing: &Framing<N>, colors: Colors) -> Result<Self>;

    fn paint(&mut self, world: &Self::World) -> &Pixmap;
}

struct Shoot<'a> {
    args: &'a Args,
    source: &'a Source,
    steps: u32,
    progress: ProgressBar,
}

impl<'a> Shoot<'a> {
    /// The contents of the picture's file.
    fn draw<P: Painter<N>, const N: usize>(args: &'a Args, source: &'a Source, animated: bool) -> Result<Vec<u8>> {
        let (usual_warmup, usual_steps) = source.usual_span();
        let steps = args.steps.unwrap_or(usual_warmup + usual_steps);
        // An animation is framed by a rehearsal. The run that is drawn then comes out the same, bit for bit. A 3D one
        // has a rehearsal even if its camera is given, to find where shadows are needed.
        let rehearsed = animated && args.view.is_none();
        let passes = if rehearsed { 2 } else { 1 };
        let progress = output::progress_bar(passes * (u64::from(args.warmup) + u64::from(steps)))?;
        let shoot = Self { args, source, steps, progress };
        match (animated, rehearsed) {
            (false, _) => shoot.still::<P, N>(),
            (true, false) => shoot.animation::<P, N>(&Framing::new(Vec::new())),
            (true, true) => shoot.animation::<P, N>(&shoot.rehearse::<P, N>()?),
        }
    }

    fn still<P: Painter<N>, const N: usize>(&self) -> Result<Vec<u8>> {
        let mut run = self.start()?;
        run.advance(self.steps, &self.progress)?;
        let Outlines { fixed, moving } = P::outlines(run.world_as()?);
        let mut framing = Framing::new(fixed);
        framing.include(&moving);
        let mut painter = P::new(self.args, &framing, colors(&run, P::COLOR_STRIDE))?;
        Ok(painter.paint(run.world_as()?).encode_png()?)
    }

    fn animation<P: Painter<N>, const N: usize>(&self, framing: &Framing<N>) -> Result<Vec<u8>> {
        let run = self.start()?;
        let mut painter = P::new(self.args, framing, colors(&run, P::COLOR_STRIDE))?;
        let mut animation = Animation::new(self.args.size, P::palette())?;
        let seconds = f64::from(self.args.every) * f64::from(run.label.dt);
        self.each_frame(run, |world| animation.push(painter.paint(world), seconds))?;
        animation.finish()
    }

    fn rehearse<P: Painter<N>, const N: usize>(&self) -> Result<Framing<N>> {
        let run = self.start()?;
        let mut framing = Framing::new(P::outlines(run.world_as()?).fixed);
        self.each_frame(run, |world| {
            framing.include(&P::outlines(world).moving);
            Ok(())
        })?;
        Ok(framing)
    }

    fn start(&self) -> Result<Run> {
        let mut run = Run::new(self.source, Setup { backend: Backend::Auto, workers: self.args.workers, pin: false })?;
        run.advance(self.args.warmup, &self.progress)?;
        Ok(run)
    }

    fn each_frame<W: Simulation>(&self, mut run: Run, mut visit: impl FnMut(&W) -> Result<()>) -> Result<()> {
        visit(run.world_as()?)?;
        for taken in (0..self.steps).step_by(self.args.every as usize) {
            run.advance(self.args.every.min(self.steps - taken), &self.progress)?;
            visit(run.world_as()?)?;
        }
        Ok(())
    }
}

fn colors(run: &Run, stride: usize) -> Colors {
    let is_dynamic = |id: &BodyId| run.world.body(*id).is_some_and(|body| body.body_type == BodyType::Dynamic);
    let dynamic: Vec<_> = run.label.bodies().map(|(id, _)| id).filter(is_dynamic).collect();
    dynamic.iter().enumerate().map(|(index, &id)| (id, palette::body(index, dynamic.len(), stride))).collect()
}
