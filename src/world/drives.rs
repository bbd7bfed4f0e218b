//! Pushing many bodies, and driving many joints, in one call.

/// Defines those calls, given the types of a vector and of a torque. The edits and the two checks are those of the dimension
/// that uses it.
macro_rules! bulk_drives {
    ($vector:ty, $turn:ty) => {
        /// [Applies](super::BodyMut::apply_force) to each body in `ids` the force in the same place, at its centre of mass.
        ///
        /// Returns how many ids were skipped because they are stale or the ground's.
        ///
        /// # Errors
        /// If the slices differ in length, or a force that is not skipped is out of range. Then no body has changed.
        pub fn apply_forces(&mut self, ids: &[BodyId], forces: &[$vector]) -> Result<usize> {
            let force = |index: usize| BodyEdit::Force(Applied { linear: forces[index], ..Applied::default() });
            self.push_all(ids, forces.len(), &force)
        }

        /// Like [`apply_forces`](Self::apply_forces), for [torques](super::BodyMut::apply_torque).
        pub fn apply_torques(&mut self, ids: &[BodyId], torques: &[$turn]) -> Result<usize> {
            let torque = |index: usize| BodyEdit::Force(Applied { angular: torques[index], ..Applied::default() });
            self.push_all(ids, torques.len(), &torque)
        }

        /// Like [`apply_forces`](Self::apply_forces), for [impulses](super::BodyMut::apply_impulse).
        pub fn apply_impulses(&mut self, ids: &[BodyId], impulses: &[$vector]) -> Result<usize> {
            let impulse = |index: usize| BodyEdit::Impulse(Applied { linear: impulses[index], ..Applied::default() });
            self.push_all(ids, impulses.len(), &impulse)
        }

        /// [Gives](super::JointMut::set_motor) each joint in `ids` the motor in the same place.
        ///
        /// Returns how many ids were skipped because they are stale, as that of a joint that has broken is.
        ///
        /// # Errors
        /// If the slices differ in length, or a joint would refuse its motor. Then no joint has changed.
        pub fn write_motors(&mut self, ids: &[JointId], motors: &[Motor]) -> Result<usize> {
            self.drive_all(ids, motors.len(), &|index, _| Ok(JointChange::Motor(Some(motors[index]))))
        }

        /// Like [`write_motors`](Self::write_motors), but each motor keeps its strength, which must be above zero.
        pub fn write_motor_speeds(&mut self, ids: &[JointId], speeds: &[f32]) -> Result<usize> {
            self.drive_all(ids, speeds.len(), &|index, joint| match joint.motor() {
                Some(motor) if motor.max_force > 0.0 => {
                    Ok(JointChange::Motor(Some(Motor { speed: speeds[index], ..motor })))
                }
                _ => Err(Error::Invalid("a joint needs a motor with a strength before it is given a speed")),
            })
        }

        /// Like [`write_motors`](Self::write_motors), for the [target](crate::Spring::target) of each joint's spring. It
        /// steers joints to angles or translations, as servos do. Each must have a spring.
        pub fn write_spring_targets(&mut self, ids: &[JointId], targets: &[f32]) -> Result<usize> {
            self.drive_all(ids, targets.len(), &|index, joint| match joint.spring() {
                Some(spring) => Ok(JointChange::Spring(Some(spring.target(targets[index])))),
                None => Err(Error::Invalid("a joint needs a spring before it is given a target")),
            })
        }

        /// Like [`read_poses`](Self::read_poses), for the [speeds](Joint::speed) of joints.
        pub fn read_joint_speeds(&self, ids: &[JointId], speeds: &mut [f32]) -> Result<usize> {
            check_lengths(ids.len(), speeds.len())?;
            let read =
                ids.iter().zip(speeds).filter_map(|(&id, speed)| self.joint(id).map(|it| *speed = it.speed()).ok());
            Ok(ids.len() - read.count())
        }

        /// Makes the `edit` of each index to the body there. Once the first has found room for its events, none can fail.
        fn push_all(&mut self, ids: &[BodyId], values: usize, edit: &dyn Fn(usize) -> BodyEdit) -> Result<usize> {
            check_lengths(ids.len(), values)?;
            let (_mode, ground) = (FloatMode::standard(), self.ground());
            let is_taken = |world: &Self, id| id != ground && world.contains_body(id);
            for (index, _) in ids.iter().enumerate().filter(|&(_, &id)| is_taken(self, id)) {
                check_push(&self.store, &edit(index))?;
            }
            // The list of bodies with forces is rid of its repeats whenever it is longer than there are slots.
            let bodies = &mut self.store.bodies;
            bodies.forced.reserve((bodies.forced.len() + ids.len()).min(bodies.slots.generations.len() + 2))?;
            let mut skipped = 0;
            for (index, &id) in ids.iter().enumerate() {
                if is_taken(self, id) { self.redo(Edit::Body(id, edit(index)))? } else { skipped += 1 }
            }
            Ok(skipped)
        }

        /// The same for joints.
        fn drive_all(
            &mut self,
            ids: &[JointId],
            values: usize,
            change: &dyn Fn(usize, Joint<'_>) -> Result<JointChange>,
        ) -> Result<usize> {
            check_lengths(ids.len(), values)?;
            let (_mode, mut skipped) = (FloatMode::standard(), 0);
            for (index, &id) in ids.iter().enumerate() {
                match self.joint(id) {
                    Ok(joint) => check_drive(&self.store, id.slot(), change(index, joint)?)?,
                    Err(_) => skipped += 1,
                }
            }
            for (index, &id) in ids.iter().enumerate() {
                if let Ok(joint) = self.joint(id) {
                    self.redo(Edit::Joint(id, JointEdit::Record(change(index, joint)?)))?;
                }
            }
            Ok(skipped)
        }
    };
}
pub(crate) use bulk_drives;
