//! `talux render`

mod animation;

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::value_parser;
use indicatif::ProgressBar;
use talux::{Backend, World, d3};
use talux_render::{Drawable, Renderer};

use crate::destination::{self, Kind};
use crate::output;
use crate::setup::{self, Setup};
use crate::sight::{AnyCamera, Sight};
use crate::simulation::{Run, Simulation};
use crate::source::Source;
use animation::Animation;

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
    #[command(flatten)]
    sight: Sight,
    /// Scale a built-in scene to about this many bodies
    #[arg(long, value_name = "N")]
    bodies: Option<usize>,
    /// Threads that share a step, this one included
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = setup::worker_count())]
    workers: usize,
}

pub fn main(args: &Args) -> Result<()> {
    let animated = match args.output.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "gif" => true,
        Some(extension) if extension == "png" => false,
        _ => bail!("cannot tell what to draw in {}: its name must end in .png or .gif", args.output.display()),
    };
    let source = Source::open(&args.scene, args.bodies)?;
    destination::check(source.input(), &[("--output", Kind::Picture, Some(&args.output))])?;
    let bytes = match args.sight.camera(&source)? {
        AnyCamera::D2(camera) => Shoot::draw::<World>(args, &source, camera, animated)?,
        AnyCamera::D3(camera) => Shoot::draw::<d3::World>(args, &source, camera, animated)?,
    };
    output::write_file(&args.output, bytes)
}

struct Shoot<'a> {
    args: &'a Args,
    source: &'a Source,
    steps: u32,
    progress: ProgressBar,
}

impl<'a> Shoot<'a> {
    /// The contents of the picture's file.
    fn draw<W: Simulation + Drawable>(
        args: &'a Args,
        source: &'a Source,
        camera: W::Camera,
        animated: bool,
    ) -> Result<Vec<u8>> {
        let (usual_warmup, usual_steps) = source.usual_span();
        let steps = args.steps.unwrap_or(usual_warmup + usual_steps);
        // An animation is framed by a rehearsal. The run that is drawn then comes out the same, bit for bit. A 3D one
        // has a rehearsal even if its camera is given, to find where shadows are needed.
        let rehearsed = animated && args.sight.view.is_none();
        let passes = if rehearsed { 2 } else { 1 };
        let progress = output::progress_bar(passes * (u64::from(args.warmup) + u64::from(steps)))?;
        let shoot = Self { args, source, steps, progress };
        let mut renderer = Renderer::<W>::new(args.sight.size.map(u32::from))?;
        renderer.set_camera(camera);
        renderer.set_overlays(&args.sight.show);
        if rehearsed {
            shoot.each_frame(shoot.start()?, |world| {
                renderer.keep_in_view(world);
                Ok(())
            })?;
        }
        let run = shoot.start()?;
        renderer.color_in_order(run.world_as()?, run.label.bodies().map(|(id, _)| id));
        if animated { shoot.animation(run, renderer) } else { shoot.still(run, renderer) }
    }

    fn still<W: Simulation + Drawable>(&self, mut run: Run, mut renderer: Renderer<W>) -> Result<Vec<u8>> {
        run.advance(self.steps, &self.progress)?;
        Ok(renderer.draw(run.world_as()?).png())
    }

    fn animation<W: Simulation + Drawable>(&self, run: Run, mut renderer: Renderer<W>) -> Result<Vec<u8>> {
        let mut animation = Animation::new(self.args.sight.size, renderer.palette())?;
        let seconds = f64::from(self.args.every) * f64::from(run.label.dt);
        self.each_frame(run, |world| animation.push(renderer.draw(world), seconds))?;
        animation.finish()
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
