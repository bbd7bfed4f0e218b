//! Adding, reading, pushing and finding bodies.

use talux::{BodyId, CastHit, Filter, Geometry, Pose, QueryFilter, Ray};

use crate::call::{Output, exports, take_text};
use crate::simulation::Simulation;

fn write_hit<'a>(out: &'a mut Output, hit: &CastHit) -> &'a mut Output {
    out.id(hit.body.to_bits()).point(hit.point).vector(hit.normal).number(hit.fraction)
}

exports! {
    /// The input is a body, as in a scene file.
    fn add_body(sim: &mut Simulation) -> out {
        out.id(sim.add_body(take_text()?.parse()?)?.to_bits());
    }

    fn remove_body(sim: &mut Simulation, id: BodyId) -> _ {
        sim.remove_body(id)?;
    }

    /// For each body: its id and its name.
    fn bodies(sim: &Simulation) -> out {
        for (id, name) in sim.named_bodies() {
            out.id(id.to_bits()).bytes(name);
        }
    }

    fn body(sim: &Simulation, id: BodyId) -> out {
        let body = sim.world.body(id)?;
        out.point(body.position()).number(body.angle()).vector(body.velocity()).number(body.angular_velocity());
        out.number(body.mass_data().mass).number(body.is_awake());
    }

    fn set_pose(sim: &mut Simulation, id: BodyId, x: f64, y: f64, angle: f32) -> _ {
        sim.world.body_mut(id)?.set_pose(Pose::new([x, y], angle))?;
    }

    fn set_velocity(sim: &mut Simulation, id: BodyId, x: f32, y: f32) -> _ {
        sim.world.body_mut(id)?.set_velocity([x, y])?;
    }

    fn set_angular_velocity(sim: &mut Simulation, id: BodyId, speed: f32) -> _ {
        sim.world.body_mut(id)?.set_angular_velocity(speed)?;
    }

    fn apply_force(sim: &mut Simulation, id: BodyId, x: f32, y: f32) -> _ {
        sim.world.body_mut(id)?.apply_force([x, y])?;
    }

    fn apply_torque(sim: &mut Simulation, id: BodyId, torque: f32) -> _ {
        sim.world.body_mut(id)?.apply_torque(torque)?;
    }

    fn apply_impulse(sim: &mut Simulation, id: BodyId, x: f32, y: f32) -> _ {
        sim.world.body_mut(id)?.apply_impulse([x, y])?;
    }

    fn apply_impulse_at(sim: &mut Simulation, id: BodyId, x: f32, y: f32, at_x: f64, at_y: f64) -> _ {
        sim.world.body_mut(id)?.apply_impulse_at([x, y], [at_x, at_y])?;
    }

    /// The first hit, if there is one: the body, point, normal and fraction.
    fn cast_ray(sim: &Simulation, from_x: f64, from_y: f64, to_x: f64, to_y: f64) -> out {
        if let Some(hit) = sim.world.cast_ray(Ray::between([from_x, from_y], [to_x, to_y]), QueryFilter::new())? {
            write_hit(out, &hit);
        }
    }

    /// The first hit of a box with the default filter, if there is one: as for a ray, and whether it started inside.
    fn cast_box(
        sim: &Simulation, half_width: f32, half_height: f32, x: f64, y: f64, angle: f32, by_x: f32, by_y: f32
    ) -> out {
        let geometry = Geometry::rectangle(half_width, half_height)?;
        let filter = QueryFilter::new().colliding_with(Filter::default());
        if let Some(hit) = sim.world.cast_shape(&geometry, Pose::new([x, y], angle), [by_x, by_y], filter)? {
            write_hit(out, &hit).number(hit.started_inside);
        }
    }

    /// For each shape within `radius` of a point: its body, and its nearest point.
    fn bodies_at(sim: &Simulation, x: f64, y: f64, radius: f32) -> out {
        let (world, filter, mut shapes) = (&sim.world, QueryFilter::new(), Vec::new());
        if radius == 0.0 {
            world.overlap_point([x, y], filter, &mut shapes)?;
        } else {
            world.overlap_shape(&Geometry::circle(radius)?, Pose::new([x, y], 0.0), filter, &mut shapes)?;
        }
        for id in shapes {
            let shape = world.shape(id)?;
            let nearest = if shape.contains([x, y])? { [x, y].into() } else { shape.closest_point([x, y])? };
            out.id(shape.body().to_bits()).point(nearest);
        }
    }
}
