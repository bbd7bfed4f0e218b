//! Doubly linked lists threaded through items that have two ends, such as the contacts of a shape.
//!
//! A link names an item and one of its ends: `2 × item + side`. The order of a list reaches no result.

use crate::base::id::NONE;

/// By side, the previous and the next link.
pub(super) type Links = [[u32; 2]; 2];

/// An item that is in one list for each of its two ends.
pub(super) trait Linked {
    fn links(&self) -> &Links;
    fn links_mut(&mut self) -> &mut Links;
}

impl Linked for Links {
    #[inline]
    fn links(&self) -> &Links {
        self
    }

    #[inline]
    fn links_mut(&mut self) -> &mut Links {
        self
    }
}

#[inline]
fn at<T: Linked>(items: &mut [T], link: u32) -> &mut [u32; 2] {
    &mut items[link as usize / 2].links_mut()[link as usize % 2]
}

#[inline]
pub(super) fn insert<T: Linked>(items: &mut [T], head: &mut u32, item: u32, side: usize) {
    let link = 2 * item + side as u32;
    *at(items, link) = [NONE, *head];
    if *head != NONE {
        at(items, *head)[0] = link;
    }
    *head = link;
}

#[inline]
pub(super) fn remove<T: Linked>(items: &mut [T], head: &mut u32, item: u32, side: usize) {
    let [previous, next] = items[item as usize].links()[side];
    if previous == NONE {
        *head = next;
    } else {
        at(items, previous)[1] = next;
    }
    if next != NONE {
        at(items, next)[0] = previous;
    }
}

/// The item that a link names, if any, and which of its sides.
#[inline]
pub(super) fn follow(link: u32) -> Option<(u32, usize)> {
    (link != NONE).then_some((link / 2, link as usize % 2))
}

/// Each item of the list at `head`, and which of its sides is in this list.
#[inline]
pub(super) fn iter<T: Linked>(items: &[T], head: u32) -> impl Iterator<Item = (u32, usize)> {
    let mut link = head;
    std::iter::from_fn(move || follow(link).inspect(|&(item, side)| link = items[item as usize].links()[side][1]))
}
