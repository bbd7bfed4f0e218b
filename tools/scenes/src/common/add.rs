//! Reading one of a scene's bodies, shapes or joints alone, and adding it to a world that is already there.

/// Defines those methods for a dimension, whose engine types, `Body`, `Shape`, `Joint` and `create_joint_with` are in scope.
///
/// `$maker` takes a world, and gives a function that makes a body in it or in one of the same settings.
macro_rules! adding_methods {
    ($maker:expr) => {
        fn empty_like(world: &World) -> Result<World> {
            World::builder().settings(world.settings()).build().map_err(Error::new)
        }

        impl Body {
            /// Adds this body and its shapes to `world`.
            ///
            /// # Errors
            /// If the engine refuses a value. The world is then as it was.
            pub fn add_to(&self, world: &mut World) -> Result<BodyId> {
                let create: &mut dyn FnMut(&mut World, &Self) -> Result<BodyId> = &mut $maker(world);
                // A shape is refused only once its body has been made, so the body is tried in an empty world first.
                create(&mut empty_like(world)?, self)?;
                create(world, self)
            }

            /// Adds a copy of this body at each of `poses`. The copies share their hulls and meshes.
            ///
            /// # Errors
            /// If it has a chain, or the engine refuses a value. The world is then as it was.
            pub fn add_copies(&self, world: &mut World, poses: &[Pose]) -> Result<Vec<BodyId>> {
                $maker(world)(&mut empty_like(world)?, self)?;
                let shapes = self.shapes.iter().map(|shape| shape.def(world)).collect::<Result<Vec<_>>>()?;
                let mut ids = vec![BodyId::NULL; poses.len()];
                world.create_bodies(self.def(), &shapes, poses, &mut ids).map_err(Error::new)?;
                ids.iter().try_for_each(|&id| self.override_mass(world, id))?;
                Ok(ids)
            }
        }

        impl Joint {
            /// Adds this joint to `world` between `bodies`, which stand in for [`a`](Self::a) and [`b`](Self::b).
            ///
            /// # Errors
            /// If the engine refuses a value or a body. The world is then as it was.
            pub fn add_to(&self, world: &mut World, bodies: [BodyId; 2]) -> Result<talux::JointId> {
                self.add_with(world, bodies, &|def| def)
            }

            /// Like [`add_to`](Self::add_to), but `amend` may give it what no file can say, such as local anchors.
            pub fn add_with(
                &self,
                world: &mut World,
                bodies: [BodyId; 2],
                amend: &dyn Fn(JointDef) -> JointDef,
            ) -> Result<talux::JointId> {
                // Some settings are refused only once the joint has been made, so it is tried between stand-ins first.
                let mut trial = empty_like(world)?;
                let [a, b] = bodies.map(|id| {
                    let body = world.body(id)?;
                    let def = BodyDef::new(body.body_type());
                    trial.create_body(def.position(body.position()).rotation(body.rotation()))
                });
                create_joint_with(&mut trial, self, [a.map_err(Error::new)?, b.map_err(Error::new)?], amend)?;
                create_joint_with(world, self, bodies, amend)
            }
        }

        impl std::str::FromStr for Body {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                $crate::file::read(text.as_bytes())
            }
        }

        impl std::str::FromStr for Shape {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                $crate::file::read(text.as_bytes())
            }
        }

        impl std::str::FromStr for Joint {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                $crate::file::read(text.as_bytes())
            }
        }
    };
}
pub(crate) use adding_methods;
