//! Finds the islands in which every body has been slow for long enough.

use talux_kernels::BLOCK;
use talux_scheduler::{Stage, Team};

use crate::base::bits::set_bits;
use crate::base::float::min;
use crate::base::parts::for_each_part;
use crate::graph::Graph;
use crate::graph::islands::Walks;
use crate::graph::members::Members;
use crate::graph::rows::{RowOrder, Spare};

/// Seconds between checks. A check may walk every slow body, so doing it in each step would cost more than it saves.
pub(crate) const CHECK_INTERVAL: f32 = 0.06;
/// A body is speeding up if it would gain its sleep speed in this many seconds.
const PATIENCE: f32 = 5.0;
/// A drive is moving a body that has this share of the drive's speed.
pub(crate) const DRIVEN: f32 = 0.01;
/// More contacts than this hold a body still, and what acceleration it shows is the sweeps' noise.
const MOST_LOOSE_CONTACTS: usize = 2;
/// The fewest blocks of rows worth a worker's while.
const GRAIN: usize = 32;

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
/// bodies that have rested or touch an island. `spare` is scratch, with a quad for each row.
pub(crate) fn find_islands(
    (graph, order): (&Graph, &RowOrder),
    (walks, spare): (&mut Walks, &mut [Spare]),
    team: &mut Team<'_>,
    has_rested: impl Fn(usize) -> bool + Sync,
    lets_sleep: impl Fn(u32) -> bool + Sync,
) {
    // All workers judge the bodies, which leaves one to follow the links among those that are ready.
    let (blocks, ready): (_, &mut [u16]) = (order.awake.div_ceil(BLOCK), bytemuck::cast_slice_mut(spare));
    let is_ready = |row: usize| {
        let body = order.slots[row];
        has_rested(row) && graph.members.is_check_due(body) && (!graph.is_dynamic(body) || lets_sleep(body))
    };
    for_each_part(team, Stage { blocks, grain: GRAIN }, (ready, 1), |blocks, ready| {
        for (block, bits) in blocks.zip(ready) {
            let rows = block * BLOCK..order.awake.min((block + 1) * BLOCK);
            *bits = rows.rev().fold(0, |bits, row| bits << 1 | u16::from(is_ready(row)));
        }
    });
    let accept = |body: u32| match order.row(body) {
        row if row < order.awake && graph.is_dynamic(body) => ready[row / BLOCK] >> (row % BLOCK) & 1 != 0,
        _ => lets_sleep(body),
    };
    walks.queue.clear();
    let series = walks.marks.begin_series();
    for row in (0..blocks).flat_map(|block| set_bits(ready[block].into()).map(move |bit| block * BLOCK + bit)) {
        let body = order.slots[row];
        if !graph.is_dynamic(body) {
            walks.queue.push(body);
        } else if !walks.marks.has_reached_in(series, body) {
            walks.island(graph, body, series, accept);
        }
    }
}

/// Calls `update`, on all workers, with the row and the timer of each awake body whose world is being checked.
pub(crate) fn for_each_checked<T: Copy + Send + Sync>(
    (members, order): (&Members, &RowOrder),
    (team, rests): (&mut Team<'_>, &mut [T]),
    update: impl Fn(usize, &mut T) + Sync,
) {
    let stage = Stage { blocks: order.awake.div_ceil(BLOCK), grain: GRAIN };
    for_each_part(team, stage, (&mut rests[..order.awake], BLOCK), |blocks, rests| {
        let checked = (blocks.start * BLOCK..).zip(rests).filter(|&(row, _)| members.is_check_due(order.slots[row]));
        checked.for_each(|(row, rest)| update(row, rest));
    });
}

/// Whether a slow body, which has `gained` this much speed since the last check, is on its way to being fast. It would
/// have got there if it has `rested` for long, and then it only trembles.
pub(crate) fn is_speeding_up(graph: &Graph, body: u32, gained: f32, sleep_speed: f32, rested: f32) -> bool {
    let is_loose = || graph.is_jointed(body) || graph.solved_contacts_of(body).nth(MOST_LOOSE_CONTACTS).is_none();
    gained * PATIENCE > sleep_speed * CHECK_INTERVAL && rested < PATIENCE && is_loose()
}
