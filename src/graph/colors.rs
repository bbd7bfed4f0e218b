//! Graph colours: constraints of one colour share no dynamic body, so lanes and workers can solve them together.
//!
//! A constraint takes the lowest colour that its bodies have free when it begins, and keeps it. Colours therefore
//! follow from the order of ids alone.

/// Contacts between dynamic bodies, and joints, take these colours. A dense pile needs about nine.
pub(crate) const SHARED_COLORS: usize = 12;
/// Contacts with static and kinematic bodies have colours of their own. They are solved last, so that a pile cannot
/// push a body through the floor, and a body with a thousand contacts still has one free for the ground.
pub(crate) const ANCHORED_COLORS: usize = 4;
pub(crate) const CONTACT_COLORS: usize = SHARED_COLORS + ANCHORED_COLORS;
/// Joints take the shared colours, and then any that a body's 32 bits have left.
pub(crate) const JOINT_COLORS: usize = 32 - ANCHORED_COLORS;

/// A constraint that found no colour.
pub(crate) const CROWDED: u8 = 32;
/// A sensor overlap or a suspended joint, which the solver never sees.
pub(crate) const UNSOLVED: u8 = 33;
/// An unused contact slot.
pub(crate) const VACANT: u8 = 34;

/// The bit of a body's colour mask that a contact of `color` takes.
#[inline]
pub(crate) fn contact_bit(color: u8) -> u32 {
    let anchored = usize::from(color) >= SHARED_COLORS;
    1 << (usize::from(color) + if anchored { JOINT_COLORS - SHARED_COLORS } else { 0 })
}

/// How many of the shared colours a body has `taken`.
#[inline]
pub(crate) fn shared_count(taken: u32) -> u32 {
    (taken & ((1 << SHARED_COLORS) - 1)).count_ones()
}

/// A joint's colour among those of contacts: the shared ones are the same, and the rest follow the anchored ones.
pub(crate) fn number_of_joint_color(color: u8) -> Option<usize> {
    let number = usize::from(color);
    (color < CROWDED).then_some(if number < SHARED_COLORS { number } else { number + ANCHORED_COLORS })
}

#[inline]
fn lowest_free(taken: u32, count: usize, first: usize) -> u8 {
    let free = taken.trailing_ones() as usize;
    if free < count { (first + free) as u8 } else { CROWDED }
}

/// The colour for a contact between dynamic bodies that have `taken` between them.
#[inline]
pub(super) fn for_shared_contact(taken: u32) -> u8 {
    lowest_free(taken, SHARED_COLORS, 0)
}

/// The colour for a contact whose one dynamic body has `taken`.
#[inline]
pub(super) fn for_anchored_contact(taken: u32) -> u8 {
    lowest_free(taken >> JOINT_COLORS, ANCHORED_COLORS, SHARED_COLORS)
}

/// The colour for a joint whose dynamic bodies have `taken` between them.
pub(super) fn for_joint(taken: u32) -> u8 {
    lowest_free(taken, JOINT_COLORS, 0)
}
