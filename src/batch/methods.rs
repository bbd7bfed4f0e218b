//! What a batch and its members offer in every dimension.

/// Makes a dimension's `World` one that can be batched, given the types of a vector and of a torque. The other types are
/// those in scope.
macro_rules! batch_methods {
    ($vector:ty, $torque:ty) => {
        use $crate::base::error::{Error, Result};
        use $crate::base::id::{BodyId, JointId, ShapeId};
        use $crate::batch::BatchError;
        use $crate::def::{Identity, Motor, Predicate, QueryFilter};
        use $crate::saving::transplant::{BODIES, JOINTS, SHAPES};

        /// Many [`World`]s that one call steps.
        pub type WorldBatch = $crate::batch::WorldBatch<World>;
        /// One world of a [`WorldBatch`].
        pub type Member<'a> = $crate::batch::Member<'a, World>;

        impl $crate::batch::Batchable for World {
            fn with_settings(settings: Settings) -> Result<Self> {
                Self::builder().settings(settings).build()
            }

            fn has_journal(&self) -> bool {
                self.is_recording()
            }

            fn choose_backend(&mut self, backend: $crate::Backend) -> Result<()> {
                self.set_backend(backend)
            }

            fn trade_scratch(&mut self, other: &mut Self) {
                self.stepper.trade_scratch(&mut other.stepper);
            }

            fn duplicate(&self) -> Result<Self> {
                self.try_clone()
            }
        }

        impl Member<'_> {
            /// Its [ground](World::ground).
            pub fn ground(&self) -> BodyId {
                self.site().ground()
            }

            /// A body, to read.
            #[inline]
            pub fn body(&self, id: BodyId) -> Result<Body<'_>> {
                self.site().body(BodyId::from_bits(self.id_there(BODIES, id.to_bits())))
            }

            /// A body, to change.
            #[inline]
            pub fn body_mut(&mut self, id: BodyId) -> Result<BodyMut<'_>> {
                let id = BodyId::from_bits(self.id_there(BODIES, id.to_bits()));
                self.site_mut().body_mut(id)
            }

            /// A joint, to read.
            #[inline]
            pub fn joint(&self, id: JointId) -> Result<Joint<'_>> {
                self.site().joint(JointId::from_bits(self.id_there(JOINTS, id.to_bits())))
            }

            /// A joint, to change.
            #[inline]
            pub fn joint_mut(&mut self, id: JointId) -> Result<JointMut<'_>> {
                let id = JointId::from_bits(self.id_there(JOINTS, id.to_bits()));
                self.site_mut().joint_mut(id)
            }

            /// A shape, to read.
            pub fn shape(&self, id: ShapeId) -> Result<Shape<'_>> {
                self.site().shape(ShapeId::from_bits(self.id_there(SHAPES, id.to_bits())))
            }

            /// See [`World::cast_ray`].
            #[inline]
            pub fn cast_ray(&self, ray: Ray, filter: QueryFilter<impl Predicate>) -> Result<Option<CastHit>> {
                self.site().cast_ray(ray, filter)
            }

            /// See [`World::cast_rays`].
            #[inline]
            pub fn cast_rays(
                &self,
                rays: &[Ray],
                filter: QueryFilter<impl Predicate>,
                hits: &mut [Option<CastHit>],
            ) -> Result<()> {
                self.site().cast_rays(rays, filter, hits)
            }

            /// See [`World::events`].
            pub fn events(&self) -> impl Iterator<Item = Event> {
                self.site().events_through(self.own_events())
            }

            /// See [`World::events_with_identities`].
            pub fn events_with_identities(&self) -> impl Iterator<Item = (Event, [Identity; 2])> {
                self.events().zip(self.site().identities_through(self.own_events()))
            }
        }

        /// Actions and observations as arrays. Each has a row for each world, with an item for each id. A world stops at the
        /// first item of its row that it refuses.
        impl WorldBatch {
            /// Sets the speeds of motors, and keeps their strengths.
            pub fn write_motor_speeds(&mut self, joints: &[JointId], speeds: &[f32]) -> Result<(), BatchError> {
                self.act(joints, speeds, |member, id, speed| {
                    let mut joint = member.joint_mut(id)?;
                    let motor =
                        joint.get().motor().ok_or(Error::Invalid("the joint has no motor to set the speed of"))?;
                    joint.set_motor(Motor { speed, ..motor }).map(drop)
                })
            }

            /// Adds forces at the centres of mass, until the end of the next step.
            pub fn apply_forces(&mut self, bodies: &[BodyId], forces: &[$vector]) -> Result<(), BatchError> {
                self.act(bodies, forces, |member, id, force| member.body_mut(id)?.apply_force(force).map(drop))
            }

            /// Adds torques until the end of the next step.
            pub fn apply_torques(&mut self, bodies: &[BodyId], torques: &[$torque]) -> Result<(), BatchError> {
                self.act(bodies, torques, |member, id, torque| member.body_mut(id)?.apply_torque(torque).map(drop))
            }

            /// Reads the poses of bodies' origins.
            pub fn read_poses(&mut self, bodies: &[BodyId], poses: &mut [Pose]) -> Result<(), BatchError> {
                self.observe(bodies, poses, |member, id| Ok(member.body(id)?.pose()))
            }

            /// Reads the velocities of bodies.
            pub fn read_velocities(
                &mut self,
                bodies: &[BodyId],
                velocities: &mut [Velocity],
            ) -> Result<(), BatchError> {
                let velocity = |body: Body<'_>| Velocity::new(body.velocity(), body.angular_velocity());
                self.observe(bodies, velocities, |member, id| member.body(id).map(velocity))
            }

            /// Reads whether bodies have any [contact](Body::contacts).
            pub fn read_touching(&mut self, bodies: &[BodyId], touching: &mut [bool]) -> Result<(), BatchError> {
                self.observe(bodies, touching, |member, id| Ok(member.body(id)?.contacts().next().is_some()))
            }

            /// Reads the [angles](Joint::angle) of joints.
            pub fn read_joint_angles(&mut self, joints: &[JointId], angles: &mut [f32]) -> Result<(), BatchError> {
                self.observe(joints, angles, |member, id| Ok(member.joint(id)?.angle()))
            }

            /// Reads the [speeds](Joint::speed) of joints.
            pub fn read_joint_speeds(&mut self, joints: &[JointId], speeds: &mut [f32]) -> Result<(), BatchError> {
                self.observe(joints, speeds, |member, id| Ok(member.joint(id)?.speed()))
            }

            /// Casts `rays`, which are in the frame of `body` and pass through it. Writes the share of each ray that lies
            /// before its first hit, which is 1 if it has none.
            pub fn cast_lidar(
                &mut self,
                body: BodyId,
                rays: &[Ray],
                filter: QueryFilter<impl Predicate + Copy>,
                fractions: &mut [f32],
            ) -> Result<(), BatchError> {
                /// The rays that are cast together.
                const FAN: usize = 32;
                let filter = filter.exclude(body);
                self.for_each_of_width(fractions, rays.len(), |member, row| {
                    let (pose, mut turned, mut hits) = (member.body(body)?.pose(), [Ray::default(); FAN], [None; FAN]);
                    for (rays, fractions) in rays.chunks(FAN).zip(row.chunks_mut(FAN)) {
                        for (ray, own) in turned.iter_mut().zip(rays) {
                            *ray =
                                Ray::new(pose.to_world(own.origin - Position::ORIGIN), pose.rotation * own.translation);
                        }
                        member.cast_rays(&turned[..rays.len()], filter, &mut hits[..rays.len()])?;
                        fractions.iter_mut().zip(&hits).for_each(|(it, hit)| *it = hit.map_or(1.0, |hit| hit.fraction));
                    }
                    Ok(())
                })
            }

            fn act<Id: Copy + Sync, T: Copy + Sync>(
                &mut self,
                ids: &[Id],
                table: &[T],
                apply: impl Fn(&mut Member<'_>, Id, T) -> Result<()> + Sync,
            ) -> Result<(), BatchError> {
                self.for_each_given(table, ids.len(), |member, row| {
                    ids.iter().zip(row).try_for_each(|(&id, &item)| apply(member, id, item))
                })
            }

            fn observe<Id: Copy + Sync, T: Send>(
                &mut self,
                ids: &[Id],
                table: &mut [T],
                read: impl Fn(&Member<'_>, Id) -> Result<T> + Sync,
            ) -> Result<(), BatchError> {
                self.for_each_of_width(table, ids.len(), |member, row| {
                    ids.iter().zip(row).try_for_each(|(&id, place)| read(member, id).map(|item| *place = item))
                })
            }
        }
    };
}
pub(crate) use batch_methods;
