//! `talux render`

mod animation;
mod camera;
mod canvas;
mod palette;

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::value_parser;
use indicatif::ProgressBar;
use talux::{Backend, BodyState, BodyType, Draw, DrawLayers, DrawnParticle, DrawnShape, World};

use crate::destination::{self, Kind};
use crate::output;
use crate::setup::{self, Setup};
use crate::simulation::Run;
use crate::source::Source;
use animation::Animation;
use camera::{Area, Camera, Framing, View};
use canvas::Canvas;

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
    /// The middle of the picture and its width, in metres [default: wherever things move]
    #[arg(long, value_name = "X,Y,WIDTH", allow_hyphen_values = true)]
    view: Option<View>,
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
    /// Contact points and normals, by their colour in the constraint graph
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
    let (usual_warmup, usual_steps) = source.usual_span();
    let steps = args.steps.unwrap_or(usual_warmup + usual_steps);
    // An animation is framed by a rehearsal. The run that is drawn then comes out the same, bit for bit.
    let passes = if animated && args.view.is_none() { 2 } else { 1 };
    let progress = output::progress_bar(passes * (u64::from(args.warmup) + u64::from(steps)))?;
    let shoot = Shoot { args, source: &source, steps, progress };
    output::write_file(&args.output, if animated { shoot.animation()? } else { shoot.still()? })
}

struct Shoot<'a> {
    args: &'a Args,
    source: &'a Source,
    steps: u32,
    progress: ProgressBar,
}

impl Shoot<'_> {
    fn still(&self) -> Result<Vec<u8>> {
        let mut run = self.start()?;
        run.advance(self.steps, &self.progress)?;
        let world = run.world_as()?;
        let view = self.args.view.unwrap_or_else(|| {
            let outlines = Outlines::of(world);
            let mut framing = Framing::new(outlines.fixed);
            framing.include(&outlines.moving);
            framing.view(self.args.size)
        });
        Ok(self.canvas(&run, view)?.paint(run.world_as()?, self.layers()).encode_png()?)
    }

    fn animation(&self) -> Result<Vec<u8>> {
        let view = self.args.view.map_or_else(|| self.rehearse(), Ok)?;
        let run = self.start()?;
        let mut canvas = self.canvas(&run, view)?;
        let mut animation = Animation::new(self.args.size)?;
        let seconds = f64::from(self.args.every) * f64::from(run.label.dt);
        self.each_frame(run, |world| animation.push(canvas.paint(world, self.layers()), seconds))?;
        animation.finish()
    }

    fn rehearse(&self) -> Result<View> {
        let run = self.start()?;
        let mut framing = Framing::new(Outlines::of(run.world_as()?).fixed);
        self.each_frame(run, |world| {
            framing.include(&Outlines::of(world).moving);
            Ok(())
        })?;
        Ok(framing.view(self.args.size))
    }

    fn start(&self) -> Result<Run> {
        let setup = Setup { backend: Backend::Auto, workers: self.args.workers, pin: false };
        let mut run = Run::new(self.source, setup)?;
        run.advance(self.args.warmup, &self.progress)?;
        Ok(run)
    }

    fn each_frame(&self, mut run: Run, mut visit: impl FnMut(&World) -> Result<()>) -> Result<()> {
        visit(run.world_as()?)?;
        for taken in (0..self.steps).step_by(self.args.every as usize) {
            run.advance(self.args.every.min(self.steps - taken), &self.progress)?;
            visit(run.world_as()?)?;
        }
        Ok(())
    }

    fn layers(&self) -> DrawLayers {
        let shown = |overlay| self.args.show.contains(&overlay);
        DrawLayers::default()
            .bounds(shown(Overlay::Bounds))
            .contacts(shown(Overlay::Contacts))
            .joints(shown(Overlay::Joints))
    }

    fn canvas(&self, run: &Run, view: View) -> Result<Canvas> {
        let bodies = run.label.bodies().filter_map(|(id, _)| Some((id, run.world.body(id)?)));
        let dynamic: Vec<_> =
            bodies.filter(|(_, body)| body.body_type == BodyType::Dynamic).map(|(id, _)| id).collect();
        let colors = dynamic.iter().enumerate().map(|(index, &id)| (id, palette::body(index, dynamic.len())));
        Canvas::new(self.args.size, Camera::new(view, self.args.size), colors.collect::<HashMap<_, _>>())
    }
}

/// The area of each shape in a world.
#[derive(Default)]
struct Outlines {
    fixed: Vec<Area>,
    moving: Vec<Area>,
}

impl Outlines {
    fn of(world: &World) -> Self {
        let mut outlines = Self::default();
        world.draw(DrawLayers::default(), &mut outlines);
        outlines
    }
}

impl Draw for Outlines {
    fn shape(&mut self, shape: &DrawnShape) {
        let list = if shape.state == BodyState::Static { &mut self.fixed } else { &mut self.moving };
        list.push(Area::of(shape));
    }

    fn particle(&mut self, particle: &DrawnParticle) {
        self.moving.push(Area::around(particle.position, particle.radius.into()));
    }
}
