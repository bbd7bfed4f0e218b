//! `talux scenes`

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use talux_scenes::BuiltIn;

use crate::output::{self, Table};
use crate::source::Source;

#[derive(clap::Args)]
pub struct Args {
    /// Print this scene as a scene file, instead of the list
    scene: Option<PathBuf>,
    /// Scale the scene to about this many bodies
    #[arg(long, value_name = "N", requires = "scene")]
    bodies: Option<usize>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    description: &'static str,
    bodies: usize,
    joints: usize,
    warmup: u32,
    steps: u32,
    scalable: bool,
}

impl Entry {
    fn new(built_in: &BuiltIn) -> Self {
        let &BuiltIn { name, description, warmup, steps, .. } = built_in;
        let scene = built_in.scene();
        let (bodies, joints) = (scene.bodies.len(), scene.joints.len());
        Self { name, description, bodies, joints, warmup, steps, scalable: built_in.is_scalable() }
    }
}

pub fn main(args: &Args) -> Result<()> {
    if let Some(scene) = &args.scene {
        return output::print(Source::open(scene, args.bodies)?.scene()?.to_json());
    }
    let entries: Vec<_> = BuiltIn::all().iter().map(Entry::new).collect();
    if args.json {
        return output::print_json(&entries);
    }
    let mut table = Table::new(["scene", "bodies", "joints", "warm-up", "steps", "scales", "what happens"]);
    for Entry { name, description, bodies, joints, warmup, steps, scalable } in entries {
        let scales = if scalable { "yes" } else { "no" };
        table.row(
            [&name as &dyn ToString, &bodies, &joints, &warmup, &steps, &scales, &description].map(ToString::to_string),
        );
    }
    output::print(table)
}
