//! What every scene can do: be read, be written, and make its bodies and joints.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use talux::limits::{MAX_SUBSTEPS, MAX_TIME_STEP, MIN_TIME_STEP};

use crate::error::{Error, Result};

/// Defines the methods of the `Scene` of a dimension, whose `World`, `WorldBuilder`, `Body` and `Joint` are in scope.
///
/// If it has a field for the folder of its file, that is named too.
///
/// The engine's two worlds have the same methods but no trait in common, so this cannot be generic code.
macro_rules! scene_methods {
    ($dimensions:literal $(, $folder:ident)?) => {
        impl Scene {
            /// A scene of these bodies, with the default settings and no joints.
            pub fn new(bodies: impl IntoIterator<Item = Body>) -> Self {
                Self { bodies: bodies.into_iter().collect(), ..Self::default() }
            }

            /// Appends a body and returns its index, by which joints refer to it.
            pub fn add(&mut self, body: Body) -> usize {
                self.bodies.push(body);
                self.bodies.len() - 1
            }

            /// Reads a scene file.
            ///
            /// # Errors
            /// If the file cannot be read, or as for [`from_bytes`](Self::from_bytes). The error names the file.
            pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self> {
                $crate::file::load(path.as_ref(), Self::from_bytes)
                    $(.map(|scene| Self { $folder: path.as_ref().with_file_name(""), ..scene }))?
            }

            /// Reads the contents of a scene file, in UTF-8 or UTF-16.
            ///
            /// # Errors
            /// If they are not a scene of these dimensions, or are past [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES),
            /// [`MAX_FILE_ITEMS`](crate::MAX_FILE_ITEMS) or [`MAX_FILE_OBJECTS_3D`](crate::MAX_FILE_OBJECTS_3D).
            pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
                $crate::file::require_dimensions($crate::file::dimensions(bytes)?, $dimensions)?;
                let scene: Self = $crate::file::read(bytes)?;
                scene.jointed_bodies()?;
                Ok(scene)
            }

            /// This scene as a scene file: strict JSON with a line for each body and joint, and no key that has its
            /// default.
            ///
            /// JSON has no NaN or infinity. Such a number is written as `null`, which the reader refuses.
            pub fn to_json(&self) -> String {
                $crate::file::write(self)
            }

            /// For each joint, the indices of its bodies `a` and `b`.
            ///
            /// # Errors
            /// If a joint refers to a body that is not there, or by a name that several have.
            pub fn jointed_bodies(&self) -> Result<Vec<[usize; 2]>> {
                let names = self.bodies.iter().map(|body| body.name.as_deref());
                $crate::common::resolve(names, self.joints.iter().map(|joint| [&joint.a, &joint.b]))
            }

            /// A world with the scene's settings and nothing in it.
            pub(super) fn empty_world(&self, builder: WorldBuilder) -> Result<World> {
                use $crate::file::{blame, keys_of};
                $crate::common::check_step(self.dt, self.substeps)?;
                let in_settings = |error| blame(keys_of::<Settings>(), error).under("settings");
                let builder = self.settings.length_unit.into_iter().fold(builder, WorldBuilder::length_unit);
                let mut world =
                    builder.gravity(self.gravity).sleep(self.sleep).build().map_err(|error| match error {
                        talux::Error::OutOfRange { what: "length_unit", .. } => in_settings(error),
                        _ => blame(keys_of::<Self>(), error),
                    })?;
                world.set_settings(self.settings.applied_to(world.settings())).map_err(in_settings)?;
                Ok(world)
            }

            /// Makes the bodies and the joints, and returns the id of each body.
            pub(super) fn populate(
                &self,
                world: &mut World,
                mut create_body: impl FnMut(&mut World, &Body) -> Result<talux::BodyId>,
                create_joint: impl Fn(&mut World, &Joint, [talux::BodyId; 2]) -> Result<talux::JointId>,
            ) -> Result<Vec<talux::BodyId>> {
                let jointed = self.jointed_bodies()?;
                let mut ids = Vec::with_capacity(self.bodies.len());
                for (index, body) in self.bodies.iter().enumerate() {
                    let place = |error: Error| error.at_index(index).under("bodies").in_body(body.name.as_deref());
                    ids.push(create_body(world, body).map_err(place)?);
                }
                for (index, (joint, bodies)) in self.joints.iter().zip(&jointed).enumerate() {
                    let place = |error: Error| error.at_index(index).under("joints");
                    create_joint(world, joint, bodies.map(|body| ids[body])).map_err(place)?;
                }
                self.restore_sleep(world, &ids, jointed.as_flattened()).map_err(Error::new)?;
                Ok(ids)
            }

            /// Making a joint wakes its bodies. This puts back to sleep each mechanism whose bodies all start asleep.
            fn restore_sleep(&self, world: &mut World, ids: &[talux::BodyId], jointed: &[usize]) -> talux::Result<()> {
                let bodies = jointed.iter().map(|&index| (&self.bodies[index], ids[index]));
                let dynamic = bodies.filter(|(body, _)| body.kind == $crate::BodyKind::Dynamic);
                let (sleepers, others): (Vec<_>, Vec<_>) = dynamic.partition(|(body, _)| body.asleep);
                if sleepers.is_empty() {
                    return Ok(());
                }
                for (_, id) in sleepers {
                    // It is refused where a moving kinematic body holds the mechanism, which then rightly stays awake.
                    let _ = world.body_mut(id)?.sleep();
                }
                // Sleep took the whole of each mechanism, and stopped it.
                for (body, id) in others {
                    let mut woken = world.body_mut(id)?;
                    woken.wake()?.set_velocity(body.velocity)?.set_angular_velocity(body.angular_velocity)?;
                }
                Ok(())
            }
        }

        impl std::str::FromStr for Scene {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                Self::from_bytes(text.as_bytes())
            }
        }
    };
}
pub(crate) use scene_methods;

/// The engine would not see these two until the first step.
pub(crate) fn check_step(dt: f32, substeps: u32) -> Result<()> {
    check_range("dt", dt, MIN_TIME_STEP..=MAX_TIME_STEP)?;
    check_range("substeps", substeps, 1..=MAX_SUBSTEPS)
}

fn check_range<T: PartialOrd + Debug>(key: &str, value: T, range: RangeInclusive<T>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::new(format!("the value is {value:?}, but must be from {:?} to {:?}", range.start(), range.end()))
        .under(key))
}
