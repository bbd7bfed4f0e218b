//! What stands in the world before the player comes.

use std::error::Error;

use talux::d3::{BodyDef, Geometry, JointDef, JointId, Position, Result, ShapeDef, ShapeId, Spring, Vec3, World};

pub const PARCEL: Position = Position::new(15.5, 1.0, 0.0);
pub const DEPOT: Position = Position::new(90.0, 1.0, 0.0);

pub struct Level {
    pub door: JointId,
    /// Sensors.
    pub parcel: ShapeId,
    pub depot: ShapeId,
}

impl Level {
    pub fn build(world: &mut World) -> Result<Self, Box<dyn Error>> {
        let model = &mut include_bytes!("level.obj").as_slice();
        let (parts, _) = tobj::load_obj_buf(model, &tobj::GPU_LOAD_OPTIONS, |_| Ok(Default::default()))?;
        for tobj::Model { mesh, .. } in parts {
            let (vertices, triangles) = (mesh.positions.as_chunks::<3>().0, mesh.indices.as_chunks::<3>().0);
            let mesh = Geometry::mended_mesh(vertices.to_vec(), triangles.to_vec(), Geometry::MESH_TOLERANCE)?;
            world.create_shape(world.ground(), ShapeDef::new(mesh).friction(1.0))?;
        }
        stack_crates(world)?;
        Ok(Self {
            door: hang_door(world)?,
            parcel: add_trigger(world, PARCEL, Geometry::sphere(0.3)?)?,
            depot: add_trigger(world, DEPOT, Geometry::cuboid(0.1, 2.0, 6.0)?)?,
        })
    }
}

/// A door of 35 kg that swings both ways, and closes by itself.
fn hang_door(world: &mut World) -> Result<JointId> {
    let door = world.create_body(BodyDef::dynamic().position([5.2, 1.1, 0.0]))?;
    world.create_shape(door, ShapeDef::new(Geometry::cuboid(0.03, 1.05, 0.7)?).density(200.0))?;
    let hinge = JointDef::revolute(world.ground(), door, [5.2, 1.1, -0.7], Vec3::Y);
    world.create_joint(hinge.limits(-1.8, 1.8).spring(Spring::new(0.3, 0.7)))
}

/// A wall of 10 kg crates, across the way from the door.
fn stack_crates(world: &mut World) -> Result<()> {
    for (row, count) in [(0.0, 4), (1.0, 3), (2.0, 2)] {
        for index in 0..count {
            let place = [9.0, 0.3 + 0.6 * row, 0.65 * (f64::from(index) - 0.5 * f64::from(count - 1))];
            let body = world.create_body(BodyDef::dynamic().position(place))?;
            world.create_shape(body, ShapeDef::new(Geometry::cuboid(0.3, 0.3, 0.3)?).density(45.0).friction(0.3))?;
        }
    }
    Ok(())
}

fn add_trigger(world: &mut World, place: Position, geometry: Geometry) -> Result<ShapeId> {
    let body = world.create_body(BodyDef::fixed().position(place))?;
    world.create_shape(body, ShapeDef::new(geometry).sensor(true))
}
