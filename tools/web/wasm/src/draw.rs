//! Bulk reads for a renderer. `../../package/tables.ts` names the columns of each.

use talux::limits::MAX_POLYGON_VERTICES;
use talux::{Body, BodyType, Draw, DrawLayers, DrawnContact, DrawnJoint, DrawnShape, Vec2};

use crate::call::{Output, exports};
use crate::simulation::Simulation;

/// Zero is a slot without a body.
fn state(body: &Body<'_>) -> u8 {
    match body.body_type() {
        _ if !body.is_enabled() => 5,
        BodyType::Static => 1,
        BodyType::Kinematic => 2,
        BodyType::Dynamic if body.is_awake() => 3,
        BodyType::Dynamic => 4,
    }
}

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
            self.point(point);
        }
        self.number(color_or_none(color));
    }

    fn contact(&mut self, contact: &DrawnContact) {
        self.point(contact.point).vector(contact.normal).number(contact.force);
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

    fn read_bounds(sim: &Simulation) -> out {
        for bounds in sim.world.shapes().map(|shape| shape.bounds()) {
            out.point(bounds.min).point(bounds.max);
        }
    }

    fn read_water(sim: &Simulation) -> out {
        for region in sim.world.waters().map(|water| water.region()) {
            out.point(region.min).point(region.max);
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
