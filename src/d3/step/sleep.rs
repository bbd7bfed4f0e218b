//! Puts to sleep the islands in which every body has been slow for long enough, and is neither driven nor speeding up.

use talux_kernels::d3::joint::Axis;
use talux_kernels::d3::manifold::Contact;
use talux_scheduler::Team;

use crate::d3::math::Vec3;
use crate::d3::store::contacts::Contacts;
use crate::d3::store::rows::Rows;
use crate::d3::store::{Space, Store, space};
use crate::edit::Bodies;
use crate::edit::wake::put_islands_to_sleep;
use crate::graph::colors::UNSOLVED;
use crate::step::sleep::{DRIVEN, find_islands, for_each_checked, has_rested, is_check_due, is_speeding_up};

/// A contact that uses less than this share of its friction is not about to slip.
const GRIPPING: f32 = 0.9;

/// Runs the clock for sleep, and says whether to [`check`] in this step.
pub(super) fn is_due(Store { clock, settings, graph, bodies, .. }: &mut Store, dt: f32, drowsy: bool) -> bool {
    let has_rested = |row: usize| has_rested(bodies.rows.rest[row].time, settings.time_to_sleep);
    let members = (&mut graph.members, &bodies.rows.order);
    is_check_due((&mut clock.since_sleep_check, dt), drowsy && settings.sleep, members, has_rested)
}

pub(super) fn check(store: &mut Store, team: &mut Team<'_>) {
    let mut spare = store.bodies.rows.spare.take();
    let (space, rows, time_to_sleep) = (space!(store), &store.bodies.rows, store.settings.time_to_sleep);
    let lets_sleep = |body: u32| {
        if space.graph.is_dynamic(body) {
            has_rested(rows.rest[rows.row(body)].time, time_to_sleep) && is_settled(space, &store.contacts, body)
        } else {
            space.bodies.is_still(body)
        }
    };
    let is_rested = |row: usize| has_rested(rows.rest[row].time, time_to_sleep);
    find_islands((space.graph, &rows.order), (&mut store.walks, &mut spare), team, is_rested, lets_sleep);
    store.bodies.rows.spare = spare;
    let Rows { order, rest, velocities, .. } = &mut store.bodies.rows;
    for_each_checked((&store.graph.members, order), (team, rest), |row, rest| {
        if has_rested(rest.time, time_to_sleep) {
            rest.earlier = velocities[row].linear;
        }
    });
    put_islands_to_sleep(store);
}

/// Whether a slow body will stay slow, and nothing means it to move.
fn is_settled(space: &Space<'_>, contacts: &Contacts, body: u32) -> bool {
    let ((linear, angular), row) = (space.bodies.velocity(body), space.bodies.rows.row(body));
    let is_driving = |axis: &Axis| {
        axis.motor_force > 0.0
            && axis.motor_speed != 0.0
            && linear.length() + angular.length() > DRIVEN * axis.motor_speed.abs()
    };
    let is_driven = space.graph.joints_of(body).any(|(slot, _)| {
        space.graph.joints.edges[slot as usize].color != UNSOLVED
            && space.joints.axes[slot as usize].each.iter().any(is_driving)
    });
    let gained = (linear - Vec3::from(space.bodies.rows.rest[row].earlier)).length();
    let sleep_speed = space.bodies.rows.thresholds[row].sleep_speed;
    !is_driven
        && (!is_speeding_up(space.graph, body, gained, sleep_speed, space.bodies.rows.rest[row].time)
            || is_seated(space, contacts, body))
}

/// Whether a body stands on a face that it neither tips on nor slides over. It then does only what its support does, and if it
/// speeds up, that is the sway of the contacts' springs.
fn is_seated(space: &Space<'_>, contacts: &Contacts, body: u32) -> bool {
    let pull = Vec3::from(space.bodies.rows.accelerations[space.bodies.rows.row(body)].linear);
    space.graph.solved_contacts_of(body).any(|(slot, side)| {
        let Contact { bodies, friction, manifold, forces, .. } = &contacts.records[slot as usize];
        let normal = space.bodies.center_pose(bodies[0]).rotation * Vec3::from(manifold.normal);
        let (rubbing, load) =
            (Vec3::from(forces.friction).length() + forces.twist.abs(), forces.normal.iter().sum::<f32>());
        forces.normal.iter().filter(|&&force| force > 0.0).count() >= 3
            && rubbing < GRIPPING * friction * load
            && normal.dot(if side == 0 { pull } else { -pull }) > 0.0
    })
}
