//! Destroys the joints that a step has overloaded.

use talux_kernels::d3::joint::JointKernel;

use super::forests::Forests;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d3::edit::joints::destroy_joint;
use crate::d3::store::Store;
use crate::edit::identities::report_break;
use crate::schedule::Schedule;

/// The slots of the joints that this step solves and that can break.
pub(super) struct Breakable(Buffer<u32>);

impl Breakable {
    pub fn new(memory: &Memory) -> Self {
        Self(Buffer::new(memory))
    }

    /// Lists them, and returns how many there are. Only the general kernel watches a joint's load.
    pub fn find(&mut self, store: &Store, schedule: &Schedule<JointKernel>, forests: &Forests) -> Result<usize> {
        let runs = schedule.groups().flat_map(|group| group.joints).filter(|it| it.kernel == JointKernel::General);
        let swept =
            runs.flat_map(|it| schedule.joint_ids[it.run.range()].iter().flat_map(|ids| ids.0).take(it.run.len));
        self.0.clear();
        swept
            .chain(forests.joints_where(|branch| branch.kernel == JointKernel::General))
            .filter(|&slot| store.joints.axes[slot as usize].thresholds != [f32::MAX; 2])
            .try_for_each(|slot| self.0.try_push(slot))?;
        Ok(self.0.len())
    }

    /// Destroys those that broke, with events in the order of their slots.
    pub fn destroy_broken(&mut self, store: &mut Store) {
        self.0.retain(|&slot| store.joints.axes[slot as usize].is_broken > 0.0);
        self.0.sort_unstable();
        for &slot in self.0.iter() {
            report_break(store, store.joints.slots.id(slot), store.joints.info[slot as usize].user_data);
            destroy_joint(store, slot);
        }
    }
}
