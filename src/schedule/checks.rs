//! What debug builds check of a schedule before each solve. The solver's soundness rests on it.

use super::regions::TIERS;
use super::{Group, Kernel, Schedule};
use crate::graph::Graph;
use crate::graph::colors::{CONTACT_COLORS, JOINT_COLORS, SHARED_COLORS, UNSOLVED};
use crate::graph::islands::Marks;
use crate::graph::rows::RowOrder;

/// Whether the lists and the `direct` joints are every contact and joint that has an awake dynamic body, and each just once.
pub(crate) fn is_complete<K: Kernel>(
    schedule: &Schedule<K>,
    (graph, order): (&Graph, &RowOrder),
    direct: impl Iterator<Item = u32>,
) -> bool {
    let is_due = |color: u8, bodies: [u32; 2]| {
        color < UNSOLVED && bodies.iter().any(|&body| graph.is_dynamic(body) && order.is_awake(body))
    };
    let contacts = graph.contacts.iter();
    let due_contacts = contacts
        .filter(|&slot| is_due(graph.contacts.colors[slot as usize], graph.contacts.edges[slot as usize].bodies));
    let due_joints = (0..).zip(graph.joints.edges.iter()).filter(|(_, edge)| is_due(edge.color, edge.bodies));
    let contacts = schedule.groups().flat_map(|group| group.contacts).flat_map(|run| run.slots(&schedule.contact_ids));
    let joints = schedule.groups().flat_map(|group| group.joints).flat_map(|kind| kind.run.slots(&schedule.joint_ids));
    tally(contacts.copied()) == tally(due_contacts)
        && tally(joints.copied().chain(direct)) == tally(due_joints.map(|(slot, _)| slot))
}

/// A count and a sum of squares, so that one slot which is listed twice cannot make up for another that is missing.
fn tally(slots: impl Iterator<Item = u32>) -> (usize, u64) {
    slots.fold((0, 0), |(count, sum), slot| (count + 1, sum.wrapping_add(u64::from(slot).pow(2))))
}

/// Whether no two constraints of a colour share a dynamic body, and no two groups that are solved side by side have a body
/// in common that either writes.
pub(crate) fn is_disjoint<K: Kernel>(
    schedule: &Schedule<K>,
    (graph, order): (&Graph, &RowOrder),
    marks: &mut Marks,
) -> bool {
    let has_disjoint_groups = schedule.groups().enumerate().all(|(number, group)| {
        let owner = if number >= schedule.tier(1).start { schedule.common() } else { group.clone() };
        let mut rows = bodies_of(schedule, graph, group.clone(), |_| true, |_| true).map(|body| order.row(body));
        let is_closed = rows.all(|row| !schedule.rows.contains(&row) || owner.rows().any(|rows| rows.contains(&row)));
        // The shared colours hold both kinds of constraint. After them come the joints' own, and then the anchored ones.
        is_closed
            && (0..JOINT_COLORS + CONTACT_COLORS - SHARED_COLORS).all(|color| {
                let of_contacts = match color.checked_sub(JOINT_COLORS) {
                    Some(anchored) => Some(SHARED_COLORS + anchored),
                    None => Some(color).filter(|&color| color < SHARED_COLORS),
                };
                marks.begin();
                bodies_of(schedule, graph, group.clone(), |own| Some(own) == of_contacts, |own| own == color)
                    .all(|body| !graph.is_dynamic(body) || marks.visit(body))
            })
    });
    let written = |number: usize| {
        bodies_of(schedule, graph, schedule.group(number), |_| true, |_| true).filter(|&body| graph.is_dynamic(body))
    };
    has_disjoint_groups
        && (1..TIERS).all(|tier| {
            marks.begin();
            schedule.tier(tier).all(|number| {
                let is_new = written(number).all(|body| !marks.has_reached(body));
                written(number).for_each(|body| _ = marks.visit(body));
                is_new
            })
        })
}

/// Both bodies of each contact and joint of a group whose colour is wanted.
fn bodies_of<'a, K: Kernel>(
    schedule: &'a Schedule<K>,
    graph: &'a Graph,
    group: Group<'a, K>,
    wants_contacts: impl Fn(usize) -> bool,
    wants_joints: impl Fn(usize) -> bool,
) -> impl Iterator<Item = u32> {
    let contacts = group.contacts.iter().enumerate().filter(move |&(color, _)| wants_contacts(color));
    let contacts = contacts.flat_map(|(_, run)| run.slots(&schedule.contact_ids));
    let joints = group.joints.iter().filter(move |joints| wants_joints(joints.color.into()));
    let joints = joints.flat_map(|joints| joints.run.slots(&schedule.joint_ids));
    let contacts = contacts.flat_map(|&slot| graph.contacts.edges[slot as usize].bodies);
    contacts.chain(joints.flat_map(|&slot| graph.joints.edges[slot as usize].bodies))
}
