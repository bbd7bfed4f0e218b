//! Puts to sleep the islands in which every body has been slow for long enough, and is neither driven nor speeding up.

use talux_scheduler::Team;

use crate::d2::math::Vec2;
use crate::d2::store::Store;
use crate::d2::store::contacts::Contacts;
use crate::d2::store::rows::Rows;
use crate::d2::store::space::{Space, space};
use crate::edit::wake::put_islands_to_sleep;
use crate::graph::colors::UNSOLVED;
use crate::step::sleep::{DRIVEN, find_islands, for_each_checked, has_rested, is_check_due, is_speeding_up};

/// Whether a body lets an island that it is in or touches sleep. Of another type, only a body that is moving does not.
pub(super) fn lets_sleep(space: &Space<'_>, body: u32) -> bool {
    let (rows, row) = (&space.bodies.rows, space.bodies.rows.row(body));
    let velocity = rows.velocities[row];
    if velocity.inverse_mass > 0.0 {
        has_rested(rows.rest[row].time, space.settings.time_to_sleep)
    } else {
        velocity.linear == [0.0; 2] && velocity.angular == 0.0
    }
}

/// Runs the clock for sleep, and says whether to [`check`] in this step.
pub(super) fn is_due(Store { clock, settings, graph, bodies, .. }: &mut Store, dt: f32, drowsy: bool) -> bool {
    let has_rested = |row: usize| has_rested(bodies.rows.rest[row].time, settings.time_to_sleep);
    let members = (&mut graph.members, &bodies.rows.order);
    is_check_due((&mut clock.since_sleep_check, dt), drowsy && settings.sleep, members, has_rested)
}

pub(super) fn check(store: &mut Store, team: &mut Team<'_>) {
    let mut spare = store.bodies.rows.spare.take();
    let (space, time_to_sleep) = (space!(store), store.settings.time_to_sleep);
    let lets_sleep = |body: u32| {
        lets_sleep(space, body) && (!space.bodies.is_dynamic(body) || is_settled(space, &store.contacts, body))
    };
    let rows = &store.bodies.rows;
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
    let (rows, row) = (&space.bodies.rows, space.bodies.rows.row(body));
    let (velocity, reach) = (rows.velocities[row], rows.extents[row].reach);
    let (speed, spin) = (Vec2::from(velocity.linear).length(), velocity.angular.abs());
    let solved = || space.graph.solved_contacts_of(body).map(|(slot, _)| slot as usize);
    let is_carried = space.shapes.special > 0
        && solved().map(|slot| &contacts.records[slot]).any(|contact| {
            let belt = contact.surface.conveyor_speed.abs();
            belt > 0.0 && contact.surface.friction > 0.0 && speed + spin * reach > DRIVEN * belt
        });
    let is_driven = space.graph.joints_of(body).any(|(slot, _)| {
        let (joint, is_solved) =
            (&space.joints.records[slot as usize], space.graph.joints.edges[slot as usize].color != UNSOLVED);
        let motors = joint.axes.iter().filter(|axis| is_solved && axis.motor_force > 0.0 && axis.motor_speed != 0.0);
        motors.into_iter().any(|axis| speed + spin > DRIVEN * axis.motor_speed.abs())
    });
    if is_carried || is_driven {
        return false;
    }

    let gained = Vec2::from(velocity.linear) - rows.rest[row].earlier.into();
    !is_speeding_up(space.graph, body, gained.length(), rows.rest[row].speed, rows.rest[row].time)
}
