//! Reading one of a scene's bodies or joints alone, and adding it to a world that is already there.

/// Defines those methods for a dimension, whose `World`, `BodyDef`, `Body`, `Joint` and `create_joint` are in scope.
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
        }

        impl Joint {
            /// Adds this joint to `world` between `bodies`, which stand in for [`a`](Self::a) and [`b`](Self::b).
            ///
            /// # Errors
            /// If the engine refuses a value or a body. The world is then as it was.
            pub fn add_to(&self, world: &mut World, bodies: [BodyId; 2]) -> Result<talux::JointId> {
                // Some settings are refused only once the joint has been made, so it is tried between stand-ins first.
                let mut trial = empty_like(world)?;
                let [a, b] = bodies.map(|id| {
                    let body = world.body(id)?;
                    let def = BodyDef::new(body.body_type());
                    trial.create_body(def.position(body.position()).rotation(body.rotation()))
                });
                create_joint(&mut trial, self, [a.map_err(Error::new)?, b.map_err(Error::new)?])?;
                create_joint(world, self, bodies)
            }
        }

        impl std::str::FromStr for Body {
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
