//! Finds the islands in which every body has been slow for long enough.

use crate::base::float::min;
use crate::graph::Graph;
use crate::graph::islands::Walks;
use crate::graph::members::Members;
use crate::graph::rows::RowOrder;

/// Seconds between checks. A check may walk every slow body, so doing it in each step would cost more than it saves.
pub(crate) const CHECK_INTERVAL: f32 = 0.06;
/// A body is speeding up if it would gain its sleep speed in this many seconds.
const PATIENCE: f32 = 5.0;
/// A drive is moving a body that has this share of the drive's speed.
pub(crate) const DRIVEN: f32 = 0.01;
/// More contacts than this hold a body still, and what acceleration it shows is the sweeps' noise.
const MOST_LOOSE_CONTACTS: usize = 2;

/// Whether a body that has been slow for `time` seconds may sleep.
#[inline]
pub(crate) fn has_rested(time: f32, time_to_sleep: f32) -> bool {
    time >= time_to_sleep && time > 0.0
}

/// Adds a step to the seconds `since` the last check, and says whether to check now. In a pack each member has a clock of
/// its own, and `has_rested` is asked of rows to see which of them have a drowsy body.
pub(crate) fn is_check_due(
    (since, dt): (&mut f32, f32),
    is_anyone_drowsy: bool,
    (members, order): (&mut Members, &RowOrder),
    has_rested: impl Fn(usize) -> bool,
) -> bool {
    let run = |since: &mut f32| *since = min(*since + dt, CHECK_INTERVAL);
    let restart_if_out = |since: &mut f32| *since >= CHECK_INTERVAL && std::mem::take(since) > 0.0;
    if members.list.is_empty() {
        run(since);
        return is_anyone_drowsy && restart_if_out(since);
    }
    for member in members.list.iter_mut() {
        run(&mut member.since_sleep_check);
        member.is_check_due = false;
    }
    let mut is_due = false;
    for row in (0..order.awake).take_while(|_| is_anyone_drowsy).filter(|&row| has_rested(row)) {
        let index = members.index_of(order.slots[row]);
        let member = &mut members.list[index];
        member.is_check_due |= restart_if_out(&mut member.since_sleep_check);
        is_due |= member.is_check_due;
    }
    is_due
}

/// Puts in the queue of `walks` the islands that may sleep. `has_rested` is asked of rows, and `lets_sleep` of the
/// bodies that are in an island or touch it.
pub(crate) fn find_islands(
    (graph, order): (&Graph, &RowOrder),
    walks: &mut Walks,
    has_rested: impl Fn(usize) -> bool,
    lets_sleep: impl Fn(u32) -> bool + Copy,
) {
    walks.queue.clear();
    let series = walks.marks.begin_series();
    for (row, &body) in order.slots[..order.awake].iter().enumerate() {
        if has_rested(row) && !walks.marks.has_reached_in(series, body) {
            if !graph.is_dynamic(body) {
                walks.queue.push(body);
            } else if lets_sleep(body) {
                walks.island(graph, body, series, lets_sleep);
            }
        }
    }
}

/// Whether a slow body, which has `gained` this much speed since the last check, is on its way to being fast.
pub(crate) fn is_speeding_up(graph: &Graph, body: u32, gained: f32, sleep_speed: f32) -> bool {
    let is_loose = || graph.is_jointed(body) || graph.solved_contacts_of(body).nth(MOST_LOOSE_CONTACTS).is_none();
    gained * PATIENCE > sleep_speed * CHECK_INTERVAL && is_loose()
}
