//! What is read and changed of a body alike in every dimension. The types are those of the dimension that uses it.

/// Defines those methods of a `Body<'a>`, given the type of a vector.
macro_rules! body_getters {
    ($vector:ty) => {
        /// Its id.
        pub fn id(&self) -> BodyId {
            self.store.bodies.id(self.slot)
        }

        /// Where its origin is, and how it is turned.
        pub fn pose(&self) -> Pose {
            self.store.bodies.center_pose(self.slot).origin(self.store.bodies.local_center(self.slot))
        }

        /// Where its origin is.
        pub fn position(&self) -> Position {
            self.pose().position
        }

        /// How it is turned.
        pub fn rotation(&self) -> Rotation {
            self.store.bodies.center_pose(self.slot).rotation
        }

        /// Where its centre of mass is.
        pub fn center_of_mass(&self) -> Position {
            self.store.bodies.center_pose(self.slot).position
        }

        /// The velocity of its centre of mass.
        pub fn velocity(&self) -> $vector {
            self.store.bodies.velocity(self.slot).0
        }

        /// The velocity of the point of the body that is at `point` in the world.
        pub fn velocity_at(&self, point: impl Into<Position>) -> $vector {
            talux_scheduler::FloatMode::apply(|| self.store.bodies.velocity_at(self.slot, point.into()))
        }

        /// The sum of the forces that were applied for the next step.
        pub fn force(&self) -> $vector {
            self.info().force
        }

        /// Whether its mass was [set](BodyMut::set_mass_data), and not summed from its shapes.
        pub fn is_mass_overridden(&self) -> bool {
            self.info().mass_overridden
        }

        /// Whether a step moves it. A static or disabled body is never awake.
        pub fn is_awake(&self) -> bool {
            self.store.bodies.rows.is_awake(self.slot)
        }

        /// Its shapes, the newest first.
        pub fn shapes(&self) -> impl Iterator<Item = ShapeId> + use<'a> {
            let store = self.store;
            store.graph.shapes_of(self.slot).map(|shape| store.shapes.id(shape))
        }
    };
}
pub(crate) use body_getters;

/// The same for a `BodyMut`.
macro_rules! body_setters {
    ($vector:ty) => {
        /// The body, to read.
        pub fn get(&self) -> Body<'_> {
            Body { store: &self.world.store, slot: self.id.slot() }
        }

        /// Teleports the body's origin, and keeps its rotation.
        pub fn set_position(&mut self, position: impl Into<Position>) -> Result<&mut Self> {
            self.set_pose(Pose::new(position, self.get().rotation()))
        }

        /// Sets the velocity that takes the body to `target` in a step of `dt` seconds, turning the shorter way.
        ///
        /// Unlike a teleport, this lets a kinematic body push and carry others. The velocity stays, so call it before
        /// every step.
        pub fn set_target_pose(&mut self, target: Pose, dt: f32) -> Result<&mut Self> {
            self.edit(BodyEdit::Target(target, dt))
        }

        /// Adds a force at the centre of mass, in newtons, until the end of the next step.
        pub fn apply_force(&mut self, force: impl Into<$vector>) -> Result<&mut Self> {
            self.edit(BodyEdit::Force(Applied { linear: force.into(), ..Applied::default() }))
        }

        /// Adds a force at a point of the world until the end of the next step.
        pub fn apply_force_at(&mut self, force: impl Into<$vector>, point: impl Into<Position>) -> Result<&mut Self> {
            let point = Some(point.into());
            self.edit(BodyEdit::Force(Applied { linear: force.into(), point, ..Applied::default() }))
        }

        /// Takes back the forces and torques that were added since the last step.
        pub fn clear_forces(&mut self) -> Result<&mut Self> {
            self.edit(BodyEdit::ClearForces)
        }

        /// Changes the velocity at once by an impulse at the centre of mass, in N·s.
        pub fn apply_impulse(&mut self, impulse: impl Into<$vector>) -> Result<&mut Self> {
            self.edit(BodyEdit::Impulse(Applied { linear: impulse.into(), ..Applied::default() }))
        }

        /// Changes the velocity at once by an impulse at a point of the world.
        pub fn apply_impulse_at(
            &mut self,
            impulse: impl Into<$vector>,
            point: impl Into<Position>,
        ) -> Result<&mut Self> {
            let point = Some(point.into());
            self.edit(BodyEdit::Impulse(Applied { linear: impulse.into(), point, ..Applied::default() }))
        }

        /// Overrides the mass, centre of mass and inertia that its shapes give, or with `None` goes back to those.
        ///
        /// The origin stays where it is. The override outlasts changes of shapes and of type.
        pub fn set_mass_data(&mut self, mass: impl Into<Option<MassData>>) -> Result<&mut Self> {
            self.edit(BodyEdit::Mass(mass.into()))
        }

        /// Wakes the body with its island, and restarts its sleep timer.
        pub fn wake(&mut self) -> Result<&mut Self> {
            self.edit(BodyEdit::Awake(true))
        }

        /// Stops the body and its island, and puts them to sleep.
        ///
        /// # Errors
        /// If one of them [may not sleep](Self::set_can_sleep), or they touch a kinematic body that is moving.
        pub fn sleep(&mut self) -> Result<&mut Self> {
            self.edit(BodyEdit::Awake(false))
        }

        /// Forgets the points and forces of its contacts, so that the next step starts them afresh. It ends no contact and
        /// wakes nothing.
        pub fn clear_contact_cache(&mut self) -> Result<&mut Self> {
            self.edit(BodyEdit::ClearContactCache)
        }
    };
}
pub(crate) use body_setters;
