//! Bulk reads for a renderer. `../../../package/tables.ts` names the columns of each.

use talux::limits::MAX_POLYGON_VERTICES;
use talux::{Draw, DrawLayers, DrawnContact, DrawnJoint, DrawnShape, Vec2};

use crate::common::bodies::state;
use crate::common::call::{Output, exports};
use crate::common::simulation::Simulation;

fn nothing() -> DrawLayers {
    DrawLayers::default().shapes(false).water(false).characters(false).particles(false)
}

fn color_or_none(color: Option<usize>) -> f64 {
    color.map_or(-1.0, |color| color as f64)
}

impl Draw for Output {
    fn shape(&mut self, _: &DrawnShape) {}

    fn joint(&mut self, &DrawnJoint { anchors, centers, wheels, color, .. }: &DrawnJoint) {
        for point in [centers, anchors, wheels.unwrap_or(anchors)].into_iter().flatten() {
            self.vector(point);
        }
        self.number(color_or_none(color));
    }

    fn contact(&mut self, contact: &DrawnContact) {
        self.vector(contact.point).vector(contact.normal).number(contact.force);
        self.number(color_or_none(contact.color));
    }
}

exports! {
    fn read_poses(sim: &Simulation) -> out {
        for body in sim.world.body(sim.world.ground()).into_iter().chain(sim.world.bodies()) {
            let talux::Pose { position, rotation } = body.pose();
            let record = [position.x, position.y, rotation.cos.into(), rotation.sin.into(), state(&body).into()];
            out.record(body.id().slot(), record);
        }
    }

    fn read_shapes(sim: &Simulation) -> out {
        for shape in sim.world.shapes() {
            let (geometry, material) = (shape.geometry(), shape.material());
            let vertices = geometry.vertices();
            out.number(shape.body().slot()).count(vertices.len()).number(geometry.radius()).number(shape.is_sensor());
            out.number(material.density).number(material.friction).number(material.restitution).vector(geometry.center());
            for index in 0..MAX_POLYGON_VERTICES {
                out.vector(vertices.get(index).copied().unwrap_or(Vec2::ZERO));
            }
        }
    }

    fn read_water(sim: &Simulation) -> out {
        for region in sim.world.waters().map(|water| water.region()) {
            out.vector(region.min).vector(region.max);
        }
    }

    fn read_particles(sim: &Simulation) -> out {
        for particle in sim.world.particles() {
            let (position, stiffness) = (particle.position(), particle.stiffness().unwrap_or(0.0));
            let rest = [particle.velocity().length(), particle.radius(), stiffness, particle.material().powder];
            let [speed, radius, stiffness, powder] = rest.map(f64::from);
            out.record(particle.id().slot(), [position.x, position.y, speed, radius, stiffness, powder]);
        }
    }

    fn read_joints(sim: &Simulation) -> out {
        sim.world.draw(nothing().joints(true), out);
    }

    fn read_contacts(sim: &Simulation) -> out {
        sim.world.draw(nothing().contacts(true), out);
    }
}
