//! `talux view`, in a build that has no window.

use std::ffi::OsString;

use anyhow::{Result, bail};

const ADVICE: &str = "this build of talux has no window. To get one, turn on the cargo feature `view`: in Talux's source \
                      folder, run `cargo install --path tools/cli --features view`";

#[derive(clap::Args)]
#[command(after_help = format!("Note that {ADVICE}."))]
pub struct Args {
    #[arg(hide = true, allow_hyphen_values = true)]
    _ignored: Vec<OsString>,
}

pub fn main(_: &Args) -> Result<()> {
    bail!(ADVICE)
}
