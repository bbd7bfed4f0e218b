//! What a joint to something fixed forbids a body of a cluster to do.
//!
//! A cluster can answer a blow for such a body by itself. It cannot for one that is jointed to others, or that may be at a limit.

use talux_kernels::d3::joint::JointKernel;

use super::member::Twist;
use crate::d3::def::JointKind;
use crate::d3::math::Vec3;
use crate::d3::store::Store;
use crate::graph::colors::UNSOLVED;

/// The most Jacobian rows that the joints of one body may have.
pub(super) const MOST_HOLDS: usize = 6;

/// The Jacobian rows of a body's joints, padded with zeros, unless it is more than a pendulum.
pub(super) fn holds(store: &Store, body: u32) -> Option<[Twist; MOST_HOLDS]> {
    let (mut joints, mut count) = ([(0, 0); MOST_HOLDS], 0);
    for joint in
        store.graph.joints_of(body).filter(|&(slot, _)| store.graph.joints.edges[slot as usize].color != UNSOLVED)
    {
        (*joints.get_mut(count)?, count) = (joint, count + 1);
    }
    joints[..count].sort_unstable();
    let mut rows = [Twist::default(); MOST_HOLDS];
    let mut vacant = rows.iter_mut();
    for &(slot, side) in &joints[..count] {
        let data = store.joints.data(slot);
        if store.graph.is_dynamic(data.joint.bodies[1 - side]) {
            return None;
        }
        let [own, other] = [side, 1 - side]
            .map(|it| store.bodies.pose(data.joint.bodies[it]).to_world(Vec3::of(data.joint.anchors[it])));
        let center = store.bodies.center_pose(body);
        let along = |linear: Vec3| Twist { linear, angular: (own - center.position).cross(linear) };
        let about = |axis: Vec3| Twist { linear: Vec3::ZERO, angular: center.rotation * data.frame(side) * axis };
        let pin = [along(Vec3::X), along(Vec3::Y), along(Vec3::Z), about(Vec3::X), about(Vec3::Y)];
        let rod = [along((own - other).normalized().unwrap_or(Vec3::Y))];
        let own_rows: &[Twist] = match (data.kind, data.kernel(), data.limits()) {
            (JointKind::Ball, JointKernel::Ball, _) => &pin[..3],
            (JointKind::Revolute, _, None) => &pin,
            (JointKind::Distance, _, Some([least, greatest])) if least == greatest => &rod,
            // A spring gives no impulse, and a rope that a blow pulls taut takes its share afterwards.
            (JointKind::Distance | JointKind::Mouse, ..) => &[],
            _ => return None,
        };
        for &row in own_rows {
            *vacant.next()? = row;
        }
    }
    Some(rows)
}
