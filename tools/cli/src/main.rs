//! `talux`: runs, measures and draws scenes.

mod bench;
mod destination;
mod diff;
mod info;
mod label;
mod output;
mod render;
mod replay;
mod run;
mod scenes;
mod setup;
mod sight;
mod simulation;
mod source;
mod stats;
#[cfg_attr(not(feature = "view"), path = "view/absent.rs")]
mod view;

use std::process::ExitCode;

use clap::Parser;

/// Runs, measures and draws scenes on the Talux physics engine.
#[derive(Parser)]
#[command(name = "talux", version)]
enum Command {
    /// Simulate a scene, and report its step time and final state
    Run(run::Args),
    /// Play a journal, check its hashes, and report as `run` does
    Replay(replay::Args),
    /// Name the first body and field in which two snapshots differ
    Diff(diff::Args),
    /// Measure step time over worker counts, back ends and body counts
    Bench(bench::Args),
    /// Draw a scene as a PNG picture or an animated GIF
    Render(render::Args),
    /// Watch a scene in a window, and pause, rewind and drag it
    View(view::Args),
    /// List the built-in scenes, or print one as a scene file
    Scenes(scenes::Args),
    /// Show the CPU and the back ends that it can run
    Info(info::Args),
}

/// The status for input that was refused. It is also the one that `clap` gives to a wrong argument.
const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let succeed = |()| ExitCode::SUCCESS;
    let outcome = match Command::parse() {
        Command::Run(args) => run::main(&args).map(succeed),
        Command::Replay(args) => replay::main(&args),
        Command::Diff(args) => diff::main(&args),
        Command::Bench(args) => bench::main(&args),
        Command::Render(args) => render::main(&args).map(succeed),
        Command::View(args) => view::main(&args).map(succeed),
        Command::Scenes(args) => scenes::main(&args).map(succeed),
        Command::Info(args) => info::main(&args).map(succeed),
    };
    outcome.unwrap_or_else(|error| {
        output::remark("error", format_args!("{error:#}"));
        ExitCode::from(BAD_INPUT)
    })
}
