//! Bulk reads for a renderer. `../../../package/d3/tables.ts` names the columns of each.

use std::collections::HashMap;

use talux::d3::{BodyType, Geometry, GeometryKind, Pose, Position};

use crate::common::bodies::state;
use crate::common::call::{Result, exports};
use crate::common::rows::{Row, Table};
use crate::common::simulation::Simulation;

/// Its `ShapeKind` in the table of shapes.
fn number_of(kind: GeometryKind) -> u8 {
    match kind {
        GeometryKind::Sphere => 1,
        GeometryKind::Capsule => 2,
        GeometryKind::Cylinder => 3,
        GeometryKind::Cone => 4,
        GeometryKind::Cuboid => 5,
        GeometryKind::Hull => 6,
        GeometryKind::Mesh => 7,
        _ => 0,
    }
}

/// Gives out the rows of the table of triangles. Equal surfaces share theirs, so that a renderer can instance them.
#[derive(Default)]
struct Surfaces {
    /// The first row of each, by the bits of its corners.
    first_rows: HashMap<Vec<[u32; 3]>, usize>,
    rows: usize,
}

impl Surfaces {
    /// The first row of a geometry's triangles, and how many there are.
    fn place(&mut self, geometry: &Geometry) -> [usize; 2] {
        let corners = geometry.triangles().flatten();
        let bits: Vec<_> = corners.map(|corner| <[f32; 3]>::from(corner).map(f32::to_bits)).collect();
        let count = bits.len() / 3;
        let first = *self.first_rows.entry(bits).or_insert(self.rows);
        self.rows = self.rows.max(first + count);
        [first, count]
    }
}

fn poses(sim: &Simulation, interpolated: bool, table: &mut Table) {
    for body in sim.world.body(sim.world.ground()).into_iter().chain(sim.world.bodies()) {
        let state = state(&body).into();
        let Pose { position: Position { x, y, z }, rotation } =
            if interpolated { sim.interpolated(body) } else { body.pose() };
        let [i, j, k, w] = <[f32; 4]>::from(rotation).map(f64::from);
        table.record(body.id().slot(), [x, y, z, i, j, k, w, state]);
    }
}

fn shapes(sim: &Simulation, table: &mut Table) {
    let mut surfaces = Surfaces::default();
    for shape in sim.world.shapes() {
        let (geometry, material) = (shape.geometry(), shape.material());
        let [first, count] = surfaces.place(geometry);
        table.number(shape.body().slot()).number(number_of(geometry.kind())).number(geometry.radius());
        table.number(shape.is_sensor());
        table.number(material.density).number(material.friction).number(material.restitution);
        table.row(geometry.center()).row(geometry.rotation()).row(geometry.half_extents());
        table.count(first).count(count);
    }
}

fn triangles(sim: &Simulation, table: &mut Table) {
    let mut surfaces = Surfaces::default();
    for geometry in sim.world.shapes().map(|shape| shape.geometry()) {
        let written = surfaces.rows;
        surfaces.place(geometry);
        if surfaces.rows > written {
            for corner in geometry.triangles().flatten() {
                table.row(corner);
            }
        }
    }
}

fn joints(sim: &Simulation, table: &mut Table) -> Result {
    for joint in sim.world.joints() {
        let anchors = joint.anchors();
        for (id, anchor) in joint.bodies().into_iter().zip(anchors) {
            let body = sim.world.body(id)?;
            table.row(if body.body_type() == BodyType::Static { anchor } else { body.center_of_mass() });
        }
        table.row(anchors[0]).row(anchors[1]);
    }
    Ok(())
}

fn contacts(sim: &Simulation, table: &mut Table) {
    for point in sim.world.contacts().flat_map(|contact| contact.points()) {
        table.row(point.position).row(point.normal).number(point.normal_force).number(point.separation);
    }
}

exports! {
    fn read(sim: &Simulation; name: &str) -> out {
        let mut rows = Table::default();
        let table = &mut rows;
        match name {
            "poses" => poses(sim, false, table),
            "interpolatedPoses" => poses(sim, true, table),
            "bounds" => sim.world.shapes().for_each(|shape| shape.bounds().add_to(table)),
            "shapes" => shapes(sim, table),
            "triangles" => triangles(sim, table),
            "joints" => joints(sim, table)?,
            "contacts" => contacts(sim, table),
            _ => return Err(format!("there is no table \"{name}\"").into()),
        }
        out.put(rows);
    }
}
