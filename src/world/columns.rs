//! A world's data a column at a time, borrowed and in the order in which it is stored.
//!
//! Columns are iterators and not slices, so that the layout behind them stays free to change.

/// Defines the columns of a dimension, given its types of a vector and of a torque. It must add those of `BodyColumns` that
/// depend on its layout, among which are `centers_of_mass` and `rotations`.
macro_rules! columns {
    ($vector:ty, $turn:ty) => {
        impl World {
            /// Every body, the ground included, as columns.
            pub fn body_columns(&self) -> BodyColumns<'_> {
                BodyColumns { store: &self.store, len: self.store.bodies.rows.order.slots.len() }
            }

            /// Every contact as columns.
            pub fn contact_columns(&self) -> ContactColumns<'_> {
                ContactColumns { world: self }
            }

            /// Every joint as columns.
            pub fn joint_columns(&self) -> JointColumns<'_> {
                JointColumns { world: self }
            }
        }

        /// Columns of body data. They list the bodies in the same order as each other, and promise no more about it: it may
        /// differ between two worlds of the same hash.
        #[derive(Clone, Copy)]
        pub struct BodyColumns<'a> {
            store: &'a Store,
            len: usize,
        }

        impl<'a> BodyColumns<'a> {
            /// The same columns for the awake bodies alone.
            #[must_use]
            pub fn awake(self) -> Self {
                Self { len: self.store.bodies.rows.order.awake, ..self }
            }

            /// Which body each entry is about.
            pub fn ids(self) -> impl ExactSizeIterator<Item = BodyId> + 'a {
                self.store.bodies.rows.order.slots[..self.len].iter().map(|&slot| self.store.bodies.id(slot))
            }

            /// The poses of their origins.
            pub fn poses(self) -> impl ExactSizeIterator<Item = Pose> + 'a {
                let centers = self
                    .centers_of_mass()
                    .zip(self.rotations())
                    .map(|(position, rotation)| Pose { position, rotation });
                let origin = |(center, local): (Pose, $vector)| center.origin(local);
                centers.zip(self.store.bodies.rows.extents.iter().map(|extent| extent.local_center.into())).map(origin)
            }

            /// The numbers that you gave them.
            pub fn user_data(self) -> impl ExactSizeIterator<Item = u64> + 'a {
                let bodies = &self.store.bodies;
                bodies.rows.order.slots[..self.len].iter().map(|&slot| bodies.info[slot as usize].traits.user_data)
            }
        }

        /// Columns of [contact](super::Contact) data, in the same order as each other and in no particular one.
        #[derive(Clone, Copy)]
        pub struct ContactColumns<'a> {
            world: &'a World,
        }

        impl<'a> ContactColumns<'a> {
            /// The shapes A and B that each entry is about.
            pub fn shapes(self) -> impl Iterator<Item = [ShapeId; 2]> + 'a {
                self.world.contacts().map(|contact| contact.shapes())
            }

            /// The bodies of A and B.
            pub fn bodies(self) -> impl Iterator<Item = [BodyId; 2]> + 'a {
                self.world.contacts().map(|contact| contact.bodies())
            }

            /// The unit directions from A to B.
            pub fn normals(self) -> impl Iterator<Item = $vector> + 'a {
                self.world.contacts().map(|contact| contact.normal())
            }

            /// The [forces](super::Contact::force) on B.
            pub fn forces(self) -> impl Iterator<Item = $vector> + 'a {
                self.world.contacts().map(|contact| contact.force())
            }
        }

        /// Columns of [joint](super::Joint) data, in the same order as each other and in no particular one.
        #[derive(Clone, Copy)]
        pub struct JointColumns<'a> {
            world: &'a World,
        }

        impl<'a> JointColumns<'a> {
            /// Which joint each entry is about.
            pub fn ids(self) -> impl Iterator<Item = JointId> + 'a {
                self.world.joints().map(|joint| joint.id())
            }

            /// Their bodies A and B.
            pub fn bodies(self) -> impl Iterator<Item = [BodyId; 2]> + 'a {
                self.world.joints().map(|joint| joint.bodies())
            }

            /// Their [anchors](super::Joint::anchors).
            pub fn anchors(self) -> impl Iterator<Item = [Position; 2]> + 'a {
                self.world.joints().map(|joint| joint.anchors())
            }

            /// Their [reaction forces](super::Joint::reaction_force).
            pub fn reaction_forces(self) -> impl Iterator<Item = $vector> + 'a {
                self.world.joints().map(|joint| joint.reaction_force())
            }

            /// Their [reaction torques](super::Joint::reaction_torque).
            pub fn reaction_torques(self) -> impl Iterator<Item = $turn> + 'a {
                self.world.joints().map(|joint| joint.reaction_torque())
            }
        }
    };
}
pub(crate) use columns;
