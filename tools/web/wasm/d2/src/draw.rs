//! Bulk reads for a renderer. `../../../package/tables.ts` names the columns of each.

use talux::limits::MAX_POLYGON_VERTICES;
use talux::{Draw, DrawLayers, DrawnContact, DrawnJoint, DrawnShape, Vec2};

use crate::common::bodies::state;
use crate::common::call::exports;
use crate::common::rows::{Row, Table};
use crate::common::simulation::Simulation;

fn nothing() -> DrawLayers {
    DrawLayers::default().shapes(false).water(false).characters(false).particles(false)
}

fn color_or_none(color: Option<usize>) -> f64 {
    color.map_or(-1.0, |color| color as f64)
}

impl Draw for Table {
    fn shape(&mut self, _: &DrawnShape) {}

    fn joint(&mut self, &DrawnJoint { anchors, centers, wheels, color, .. }: &DrawnJoint) {
        for point in [centers, anchors, wheels.unwrap_or(anchors)].into_iter().flatten() {
            self.row(point);
        }
        self.number(color_or_none(color));
    }

    fn contact(&mut self, contact: &DrawnContact) {
        self.row(contact.point).row(contact.normal).number(contact.force);
        self.number(color_or_none(contact.color));
    }
}

fn poses(sim: &Simulation, interpolated: bool, table: &mut Table) {
    for body in sim.world.body(sim.world.ground()).into_iter().chain(sim.world.bodies()) {
        let state = state(&body).into();
        let talux::Pose { position, rotation } = if interpolated { sim.interpolated(body) } else { body.pose() };
        let record = [position.x, position.y, rotation.cos.into(), rotation.sin.into(), state];
        table.record(body.id().slot(), record);
    }
}

fn shapes(sim: &Simulation, table: &mut Table) {
    for shape in sim.world.shapes() {
        let (geometry, material) = (shape.geometry(), shape.material());
        let vertices = geometry.vertices();
        table.number(shape.body().slot()).count(vertices.len()).number(geometry.radius()).number(shape.is_sensor());
        table.number(material.density).number(material.friction).number(material.restitution).row(geometry.center());
        for index in 0..MAX_POLYGON_VERTICES {
            table.row(vertices.get(index).copied().unwrap_or(Vec2::ZERO));
        }
    }
}

fn particles(sim: &Simulation, table: &mut Table) {
    for particle in sim.world.particles() {
        let (position, stiffness) = (particle.position(), particle.stiffness().unwrap_or(0.0));
        let rest = [particle.velocity().length(), particle.radius(), stiffness, particle.material().powder];
        let [speed, radius, stiffness, powder] = rest.map(f64::from);
        table.record(particle.id().slot(), [position.x, position.y, speed, radius, stiffness, powder]);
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
            "water" => sim.world.waters().for_each(|water| water.region().add_to(table)),
            "particles" => particles(sim, table),
            "joints" => sim.world.draw(nothing().joints(true), table),
            "contacts" => sim.world.draw(nothing().contacts(true), table),
            _ => return Err(format!("there is no table \"{name}\"").into()),
        }
        out.put(rows);
    }
}
