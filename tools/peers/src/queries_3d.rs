//! Rays, casts and overlaps among bodies and on a mesh, on Talux, Rapier and Box3D.

use std::f64::consts::TAU;

use anyhow::{Result, ensure};
use peers_protocol::queries::{Plan, Probe};
use peers_protocol::scene3d::Point;
use serde_json::{Value, json};
use talux::Backend;

use crate::entry::Entry;
use crate::own;
use crate::runner::{self, Engine, best, interleave};
use crate::table::{Table, millis};

const ENGINES: [Engine; 3] = [Engine::Talux, Engine::Rapier3D, Engine::Box3D];
/// Long enough for each engine to have put its index in order.
const WARMUP: u32 = 30;
const BATCHES: u32 = 5;
/// The distance between the bodies' cells, and the side of a cell of the mesh, in metres.
const SPACING: f64 = 2.5;
const CELL: f64 = 0.5;
/// The share by which the engines' answers may differ, since their bodies do not turn quite alike.
const AGREEMENT: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Setting {
    Awake,
    Static,
    Mesh,
}

#[derive(clap::Args)]
pub struct Args {
    /// What the queries meet.
    #[arg(value_enum, default_values = ["awake", "static", "mesh"])]
    scenes: Vec<Setting>,
    /// The bodies in each scene that has any.
    #[arg(long, default_value_t = 50_000, value_parser = runner::count())]
    bodies: u32,
    /// The triangles of the mesh.
    #[arg(long, default_value_t = 200_000, value_parser = runner::count())]
    triangles: u32,
    /// The queries in each batch.
    #[arg(long, default_value_t = 10_000, value_parser = runner::count())]
    count: u32,
    /// The length of a ray or a cast, in metres.
    #[arg(long, default_value_t = 20, value_parser = runner::count())]
    length: u32,
    /// How many times each engine runs each scene.
    #[arg(long, default_value_t = 3, value_parser = runner::count())]
    rounds: u32,
    /// Talux's back end.
    #[arg(long, default_value = "auto", value_parser = own::backend)]
    backend: Backend,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { count, rounds, .. } = *args;
    ENGINES.iter().try_for_each(|engine| engine.build(&[1]))?;
    let table = Table::start(
        &format!("Milliseconds for {count} queries on one thread, the best of {rounds} rounds;"),
        &["Scene ", "Queries ", " Talux", "Rapier", " Box3D", " Ratio", "           Mean answers"],
    );
    let mut agree = true;
    for &setting in &args.scenes {
        let (bodies, probes) = if setting == Setting::Mesh { hills(args) } else { cloud(args, setting) };
        let file = json!({"dimensions": 3, "gravity": [0, 0, 0], "sleep": false, "bodies": bodies});
        let entry = Entry::new_3d(&file.to_string().parse()?, args.backend)?;
        let plan = Plan { warmup: WARMUP, batches: BATCHES, probes };
        let reports = interleave(&ENGINES, rounds, |&engine, _| entry.queries_3d(engine, plan.clone()))?;
        for (kind, name) in ["rays", "casts", "overlaps"].into_iter().enumerate() {
            let [own, rapier, box3d] = [0, 1, 2].map(|engine| best(reports[engine].iter().map(|it| it[kind].queries)));
            let answers = [0, 1, 2].map(|engine| reports[engine][0][kind].answer);
            agree &= answers.iter().all(|answer| (answer - answers[0]).abs() <= AGREEMENT * answers[0]);
            table.row(&[
                format!("{setting:?}").to_lowercase(),
                name.to_owned(),
                millis(own),
                millis(rapier),
                millis(box3d),
                format!("{:.2}×", rapier.min(box3d) / own),
                answers.map(|answer| format!("{answer:.3}")).join(" / "),
            ]);
        }
    }
    ensure!(agree, "the mean answers differ by over {}%, so the engines did not do the same work", 100.0 * AGREEMENT);
    Ok(())
}

/// Numbers from 0 to 1. The multiples of the roots of primes fill a cube evenly, and one is far from the last.
fn shares(index: u32) -> [f64; 5] {
    [2.0, 3.0, 5.0, 7.0, 11.0].map(|prime: f64| (f64::from(index) * prime.sqrt()).fract())
}

/// The unit vector at this height, and this share of the way round the y axis.
fn direction(height: f64, turn: f64) -> [f64; 3] {
    let (across, (sin, cos)) = ((1.0 - height * height).sqrt(), libm::sincos(TAU * turn));
    [across * cos, height, across * sin]
}

fn probe(origin: [f64; 3], direction: [f64; 3], args: &Args) -> Probe<Point> {
    let translation = direction.map(|part| (f64::from(args.length) * part) as f32);
    Probe { origin: origin.map(|part| part as f32), translation }
}

/// A body near the middle of each cell of a cube, where it can turn freely, and queries from the cells' corners.
fn cloud(args: &Args, setting: Setting) -> (Vec<Value>, Vec<Probe<Point>>) {
    let side = libm::cbrt(args.bodies.into()).ceil() as u32;
    let corner = |cell: u32| [cell % side, cell / side / side, cell / side % side].map(|at| SPACING * f64::from(at));
    let points = (0..12).map(|index| direction((f64::from(index) - 5.5) / 6.0, 0.618 * f64::from(index)));
    let shapes = [
        json!({"type": "box", "half_extents": [0.5, 0.4, 0.3]}),
        json!({"type": "sphere", "radius": 0.5}),
        json!({"type": "capsule", "a": [-0.4, 0, 0], "b": [0.4, 0, 0], "radius": 0.3}),
        json!({"type": "hull", "points": Vec::from_iter(points.map(|point| point.map(|part| 0.7 * part)))}),
    ];
    let body = |cell: u32| {
        let [x, y, z, height, turn] = shares(cell);
        let position = [0, 1, 2].map(|axis| corner(cell)[axis] + 0.5 * SPACING + [x, y, z][axis] - 0.5);
        let axis = direction(2.0 * height - 1.0, turn);
        let (rotation, shape) = ([axis[0], axis[1], axis[2], 2.0 * x - 1.0], &shapes[cell as usize % shapes.len()]);
        let mut body = json!({"position": position, "rotation": rotation, "shapes": [shape]});
        match setting {
            Setting::Static => body["type"] = json!("static"),
            _ => body["angular_velocity"] = json!(axis),
        }
        body
    };
    let probes = (0..args.count).map(shares).map(|[pick, height, turn, ..]| {
        probe(corner((pick * f64::from(args.bodies)) as u32), direction(2.0 * height - 1.0, turn), args)
    });
    ((0..args.bodies).map(body).collect(), probes.collect())
}

/// A square of hills, and queries from over them.
fn hills(args: &Args) -> (Vec<Value>, Vec<Probe<Point>>) {
    let cells = (0.5 * f64::from(args.triangles)).sqrt().ceil() as u32;
    let (side, width) = (cells + 1, CELL * f64::from(cells));
    let ground = |x: f64, z: f64| 3.0 * libm::sin(0.11 * x) * libm::sin(0.13 * z) + 0.3 * libm::sin(0.9 * x + 0.7 * z);
    let vertices = (0..side * side).map(|index| {
        let [x, z] = [index / side, index % side].map(|at| CELL * f64::from(at));
        [x, ground(x, z), z]
    });
    let corners = (0..side * cells).filter(|index| index % side != cells);
    let triangles = corners.flat_map(|at| [[at, at + 1, at + side], [at + 1, at + side + 1, at + side]]);
    let mesh = json!({"type": "mesh", "vertices": Vec::from_iter(vertices), "triangles": Vec::from_iter(triangles)});
    let probes = (0..args.count).map(shares).map(|[x, z, above, dip, turn]| {
        let [x, z] = [x * width, z * width];
        probe([x, ground(x, z) + 0.5 + 3.5 * above, z], direction(-dip, turn), args)
    });
    (vec![json!({"type": "static", "shapes": [mesh]})], probes.collect())
}
