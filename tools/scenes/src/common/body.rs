//! What the bodies of every scene have.

use serde::{Deserialize, Serialize};
use talux::BodyType;

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing.
    Static,
    /// Its own velocity, whatever is in the way.
    Kinematic,
    /// Gravity, contacts and joints.
    #[default]
    Dynamic,
}

impl BodyKind {
    pub(crate) fn for_engine(self) -> BodyType {
        match self {
            Self::Static => BodyType::Static,
            Self::Kinematic => BodyType::Kinematic,
            Self::Dynamic => BodyType::Dynamic,
        }
    }
}

/// Declares the `Body` of a dimension, whose `World`, `BodyDef`, `MassData` and `Shape` are in scope.
///
/// Each of its `own` keys goes to the method of `BodyDef` that has the same name.
macro_rules! declare_body {
    (
        axes: $axes:literal,
        angular_velocity: $spin:ty,
        turn: { $(#[$turn_meta:meta])* $turn:ident: $turn_type:ty = $unturned:expr => $set_turn:ident },
        own: { $($(#[$own_meta:meta])* $own:ident: $own_type:ty,)+ },
    ) => {
        /// A rigid body and its shapes.
        #[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Body {
            /// Shown in reports and errors; joints may refer to it.
            #[serde(skip_serializing_if = "is_default")]
            pub name: Option<String>,
            /// What moves the body.
            #[serde(rename = "type", skip_serializing_if = "is_default")]
            pub kind: $crate::BodyKind,
            /// Where the body's origin is.
            #[serde(skip_serializing_if = "is_default")]
            pub position: [f64; $axes],
            $(#[$turn_meta])*
            pub $turn: $turn_type,
            /// The velocity of the centre of mass.
            #[serde(skip_serializing_if = "is_default")]
            pub velocity: [f32; $axes],
            /// The rate of turning: counter-clockwise, or in three dimensions about the world's axes by the right hand.
            #[serde(skip_serializing_if = "is_default")]
            pub angular_velocity: $spin,
            /// Whether the body is swept against moving bodies as well as static ones.
            #[serde(skip_serializing_if = "is_default")]
            pub bullet: bool,
            /// Whether the body starts asleep.
            #[serde(skip_serializing_if = "is_default")]
            pub asleep: bool,
            /// Whether the body is kept from turning.
            #[serde(skip_serializing_if = "is_default")]
            pub fixed_rotation: bool,
            /// Whether the body is kept from moving along the world's x axis.
            #[serde(skip_serializing_if = "is_default")]
            pub lock_x: bool,
            /// Whether the body is kept from moving along the world's y axis.
            #[serde(skip_serializing_if = "is_default")]
            pub lock_y: bool,
            /// Whether the body takes part in the simulation.
            #[serde(skip_serializing_if = "crate::common::is_true")]
            pub enabled: bool,
            /// Whether the body may fall asleep.
            #[serde(skip_serializing_if = "crate::common::is_true")]
            pub can_sleep: bool,
            /// The speed under which it may, if not the engine's default.
            #[serde(skip_serializing_if = "is_default")]
            pub sleep_speed: Option<f32>,
            $(
                $(#[$own_meta])*
                #[serde(skip_serializing_if = "is_default")]
                pub $own: $own_type,
            )+
            /// The rate at which velocity decays, per second.
            #[serde(skip_serializing_if = "is_default")]
            pub linear_damping: f32,
            /// The rate at which angular velocity decays, per second.
            #[serde(skip_serializing_if = "is_default")]
            pub angular_damping: f32,
            /// Multiplies gravity for this body.
            #[serde(skip_serializing_if = "crate::common::is_one")]
            pub gravity_scale: f32,
            /// The mass, if not that of the shapes.
            #[serde(skip_serializing_if = "is_default")]
            pub mass_data: Option<MassData>,
            /// Any number of the user's.
            #[serde(skip_serializing_if = "is_default")]
            pub user_data: u64,
            /// The shapes, in the body's frame.
            #[serde(skip_serializing_if = "is_default")]
            pub shapes: Vec<Shape>,
        }

        impl Body {
            /// A body at rest.
            pub fn new(
                kind: $crate::BodyKind,
                position: [f64; $axes],
                shapes: impl IntoIterator<Item = Shape>,
            ) -> Self {
                Self { kind, position, shapes: shapes.into_iter().collect(), ..Self::default() }
            }

            /// All of it but its shapes and its mass.
            pub(super) fn def(&self) -> BodyDef {
                let def = BodyDef::new(self.kind.for_engine())
                    .position(self.position)
                    .$set_turn(self.$turn)
                    .velocity(self.velocity)
                    .angular_velocity(self.angular_velocity)
                    .bullet(self.bullet)
                    .asleep(self.asleep)
                    .lock_x(self.lock_x)
                    .lock_y(self.lock_y)
                    .enabled(self.enabled)
                    .can_sleep(self.can_sleep)
                    $(.$own(self.$own))+
                    .linear_damping(self.linear_damping)
                    .angular_damping(self.angular_damping)
                    .gravity_scale(self.gravity_scale)
                    .user_data(self.user_data);
                // Saying that it may turn would undo the locks of single axes.
                let def = if self.fixed_rotation { def.fixed_rotation(true) } else { def };
                self.sleep_speed.map_or(def, |speed| def.sleep_speed(speed))
            }

            /// Makes it in `world`, as yet without its shapes.
            pub(super) fn create_bare(&self, world: &mut World) -> $crate::error::Result<talux::BodyId> {
                use $crate::file::{blame, keys_of};
                let id = world.create_body(self.def()).map_err(|error| blame(keys_of::<Self>(), error))?;
                self.override_mass(world, id).map(|()| id)
            }

            pub(super) fn override_mass(&self, world: &mut World, id: talux::BodyId) -> $crate::error::Result<()> {
                use $crate::file::{blame, keys_of};
                if let Some(given) = self.mass_data {
                    let set = world.body_mut(id).and_then(|mut body| body.set_mass_data(given.for_engine()).map(drop));
                    set.map_err(|error| blame(keys_of::<MassData>(), error).under("mass_data"))?;
                }
                Ok(())
            }
        }

        impl Default for Body {
            fn default() -> Self {
                Self {
                    name: None,
                    kind: $crate::BodyKind::default(),
                    position: [0.0; $axes],
                    $turn: $unturned,
                    velocity: [0.0; $axes],
                    angular_velocity: Default::default(),
                    bullet: false,
                    asleep: false,
                    fixed_rotation: false,
                    lock_x: false,
                    lock_y: false,
                    enabled: true,
                    can_sleep: true,
                    sleep_speed: None,
                    $($own: Default::default(),)+
                    linear_damping: 0.0,
                    angular_damping: 0.0,
                    gravity_scale: 1.0,
                    mass_data: None,
                    user_data: 0,
                    shapes: Vec::new(),
                }
            }
        }
    };
}
pub(crate) use declare_body;

pub(crate) fn is_true(value: &bool) -> bool {
    *value
}

pub(crate) fn is_one(value: &f32) -> bool {
    *value == 1.0
}
