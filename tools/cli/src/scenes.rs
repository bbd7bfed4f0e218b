//! `talux scenes`

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use talux_scenes::AnyBuiltIn;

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
    dimensions: u32,
}

impl Entry {
    fn new(built_in: &AnyBuiltIn) -> Self {
        let &AnyBuiltIn { name, description, warmup, steps, .. } = built_in;
        let scene = built_in.scene();
        let (bodies, joints) = (scene.body_count(), scene.joint_count());
        Self {
            name,
            description,
            bodies,
            joints,
            warmup,
            steps,
            scalable: built_in.is_scalable(),
            dimensions: scene.dimensions(),
        }
    }
}

pub fn main(args: &Args) -> Result<()> {
    if let Some(scene) = &args.scene {
        return output::print(Source::open(scene, args.bodies)?.scene()?.to_json());
    }
    let entries: Vec<_> = AnyBuiltIn::all().iter().map(Entry::new).collect();
    if args.json {
        return output::print_json(&entries);
    }
    let mut table = Table::new(["scene", "bodies", "joints", "warm-up", "steps", "scales", "what happens"]);
    for Entry { name, description, bodies, joints, warmup, steps, scalable, .. } in entries {
        let scales = if scalable { "yes" } else { "no" };
        table.row(
            [&name as &dyn ToString, &bodies, &joints, &warmup, &steps, &scales, &description].map(ToString::to_string),
        );
    }
    output::print(table)
}
