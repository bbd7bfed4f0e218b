//! Checks what a file says of shapes, contacts and joints, and builds the graph from it.

use super::State;
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::edit::contacts::reserve_contacts;
use crate::edit::{Bodies, Parts, Shapes};
use crate::graph::colors::{CONTACT_COLORS, CROWDED, JOINT_COLORS, SHARED_COLORS, UNSOLVED, contact_bit};
use crate::graph::pair_set::{key, pair};
use crate::graph::transitions::Transition;
use crate::state::section::require;
use crate::state::slots::require_live;

/// Threads each body's list of shapes, in which every one of them must come once. Each shape has only its older sibling.
pub(crate) fn thread_shapes(store: &mut impl State) -> Result<()> {
    const TANGLED: &str = "the shapes of a body are not in one list";
    let Parts { graph, bodies, shapes, .. } = store.parts();
    let (slots, nodes) = (shapes.slots(), &mut graph.shapes);
    nodes.iter_mut().for_each(|shape| shape.siblings[0] = NONE);
    graph.bodies.iter_mut().for_each(|body| body.shapes = NONE);
    for slot in slots.iter() {
        let older = nodes[slot as usize].siblings[1];
        if older != NONE {
            require_live(slots, older, TANGLED)?;
            require(shapes.body(older) == shapes.body(slot), TANGLED)?;
            require(std::mem::replace(&mut nodes[older as usize].siblings[0], slot) == NONE, TANGLED)?;
        }
    }
    for newest in slots.iter().filter(|&slot| nodes[slot as usize].siblings[0] == NONE) {
        graph.bodies[shapes.body(newest) as usize].shapes = newest;
    }
    // A ring has no newest shape, and a second list has taken the first one's place: neither is counted.
    let listed: usize = bodies.slots().iter().map(|body| graph.shapes_of(body).count()).sum();
    require(listed == slots.live, TANGLED)
}

/// What a message calls the contact that has this key.
pub(crate) fn contact_name(key: u64) -> String {
    let [a, b] = pair(key);
    format!("the contact of the shapes in slots {a} and {b}")
}

/// Checks a contact's shapes and colour, and adds it without an event. The caller must write its record.
pub(crate) fn restore_contact(store: &mut impl State, shapes: [u32; 2], color: u8) -> Result<u32> {
    for shape in shapes {
        require_live(store.shapes().slots(), shape, "one of its shapes does not exist")?;
    }
    let bodies = shapes.map(|shape| store.shapes().body(shape));
    require(bodies[0] != bodies[1], "its shapes are on one body")?;
    require(bodies.iter().all(|&body| store.is_enabled(body)), "one of its bodies is disabled")?;
    let sensed = shapes.iter().any(|&shape| store.shapes().is_sensor(shape));
    let suits = match bodies.map(|body| store.graph().is_dynamic(body)) {
        _ if sensed => color == UNSOLVED,
        [true, true] => usize::from(color) < SHARED_COLORS || color == CROWDED,
        [false, true] => (SHARED_COLORS..CONTACT_COLORS).contains(&color.into()) || color == CROWDED,
        [_, false] => false,
    };
    require(suits, "its colour does not suit its shapes and bodies")?;
    if color != UNSOLVED {
        require_solvable(store, bodies, if color == CROWDED { 0 } else { contact_bit(color) })?;
    }

    reserve_contacts(store, &[key(shapes)], 0, None)?;
    let (mut begin, parts) = (Transition { shapes, bodies, slot: 0, color, begins: true }, store.parts());
    begin.slot = parts.graph.apply_one(begin, (parts.bodies.order_mut(), parts.caches));
    store.note_transition(&begin);
    Ok(begin.slot)
}

/// Accepts the bodies and the colour of a joint. One that `acts` on nothing, whatever its bodies, is never solved.
pub(crate) fn check_joint(store: &impl State, bodies: [u32; 2], color: u8, acts: bool) -> Result<()> {
    for body in bodies {
        require_live(store.bodies().slots(), body, "one of its bodies does not exist")?;
    }
    require(bodies[0] != bodies[1], "it joins a body to itself")?;
    let enabled = bodies.iter().all(|&body| store.is_enabled(body));
    let moves = bodies.iter().any(|&body| store.graph().is_dynamic(body));
    match (color, enabled && moves && acts) {
        (UNSOLVED, false) => Ok(()),
        (CROWDED, true) => require_solvable(store, bodies, 0),
        (_, true) if usize::from(color) < JOINT_COLORS => require_solvable(store, bodies, 1 << color),
        _ => require(false, "its colour does not suit its bodies"),
    }
}

/// Accepts the two bodies of a contact or joint that is solved, and whose colour is the bit `color` or none.
fn require_solvable(store: &impl State, pair: [u32; 2], color: u32) -> Result<()> {
    let (graph, order) = (store.graph(), store.bodies().order());
    let [a, b] = pair.map(|body| graph.is_dynamic(body).then_some(body));
    let taken = [a, b].into_iter().flatten().any(|body| graph.colors[body as usize] & color != 0);
    require(!taken, "one of its bodies has another contact or joint of its colour")?;
    let split = a.zip(b).is_some_and(|(a, b)| order.is_awake(a) != order.is_awake(b));
    require(!split, "one of its bodies is awake and the other asleep")
}
