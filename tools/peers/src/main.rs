//! Measures Talux beside Box2D, Box3D, Rapier and Salva. README.md gives the method.

mod accuracy;
mod chart;
mod dam_break;
mod entry;
mod hooks;
mod own;
mod queries;
mod queries_3d;
mod race;
mod runner;
mod table;

use std::process::ExitCode;

use clap::Parser;

/// Measures Talux beside Box2D, Box3D, Rapier and Salva, which are built when they are first needed.
#[derive(Parser)]
enum Command {
    /// Steps built-in scenes on Talux, Rapier, and Box2D or Box3D.
    Race(race::Args),
    /// Runs Box2D on a Talux pool, and checks its poses against those from one thread.
    Hooks(hooks::Args),
    /// Times rays, casts and overlaps on Talux and Box2D.
    Queries(queries::Args),
    /// Times them in three dimensions, on Talux, Rapier and Box3D.
    #[command(name = "queries-3d")]
    Queries3d(queries_3d::Args),
    /// Breaks a dam on Talux and Salva.
    DamBreak(dam_break::Args),
    /// Talux's runner, which the other commands start.
    #[command(hide = true)]
    Serve { job: String },
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Race(args) => race::run(&args),
        Command::Hooks(args) => hooks::run(&args),
        Command::Queries(args) => queries::run(&args),
        Command::Queries3d(args) => queries_3d::run(&args),
        Command::DamBreak(args) => dam_break::run(&args),
        Command::Serve { job } => own::serve(&job).map_err(anyhow::Error::from_boxed),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
