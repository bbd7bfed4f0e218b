//! Takes the vectors of a batch through a kernel in stages, each one vector behind the last.
//!
//! A sweep is a long chain of dependent operations between a gather and a scatter, too long for the CPU to overlap with
//! the next vector's. In stages, one vector's chain runs beside another's gather, and each stage fits the registers.
//! On Zen 3 that is a tenth faster than two vectors side by side, and a third faster for a colour of one vector.

/// Runs stages on each vector of a batch. It is compiled once for plain blocks and once for those with `Extras`.
///
/// The first stage gives a value, which the later ones have as `$relay`. Those are numbered from 1 to at most 3.
macro_rules! pipeline {
    ($lanes:ident, $batch:ident, |$index:ident, $block:ident, $extras:ident, $at:ident, $relay:ident|
        $first:block $($lag:literal => $stage:block)+
    ) => {
        if $batch.extras.is_empty() {
            pipeline!(@run $lanes, $batch, $index, $block, $extras = None, $at, $relay, $first $($lag $stage)+);
        } else {
            pipeline!(@run $lanes, $batch, $index, $block, $extras = Some(&mut $batch.extras[$index]), $at, $relay, $first $($lag $stage)+);
        }
    };
    (@run $lanes:ident, $batch:ident, $index:ident, $block:ident, $extras:ident = $find:expr, $at:ident, $relay:ident,
        $first:block $($lag:literal $stage:block)+
    ) => {
        let count = $batch.len.min($batch.blocks.len() * $crate::BLOCK).div_ceil($lanes::WIDTH);
        let mut relays = [std::mem::MaybeUninit::uninit(); 4];
        for turn in 0..count + [$($lag),+].len() {
            if turn < count {
                pipeline!(@place $lanes, $batch, turn, $index, $block, $extras = $find, $at);
                relays[turn % 4].write($first);
            }
            $(
                let vector = turn.wrapping_sub($lag);
                if vector < count {
                    pipeline!(@place $lanes, $batch, vector, $index, $block, $extras = $find, $at);
                    #[allow(unsafe_code, unused_variables)]
                    // SAFETY: the first stage has written it for this vector.
                    let $relay = unsafe { relays[vector % 4].assume_init_mut() };
                    $stage
                }
            )+
        }
    };
    (@place $lanes:ident, $batch:ident, $vector:ident, $index:ident, $block:ident, $extras:ident = $find:expr, $at:ident) => {
        let ($index, $at) = ($vector / ($crate::BLOCK / $lanes::WIDTH), $vector * $lanes::WIDTH % $crate::BLOCK);
        #[allow(unsafe_code)]
        // SAFETY: the count of vectors is at most that which the blocks hold.
        let $block = unsafe { $batch.blocks.get_unchecked_mut($index) };
        #[allow(unused_variables)]
        let $extras: Option<&mut $crate::d2::contact::Extras> = $find;
    };
}
pub(super) use pipeline;
