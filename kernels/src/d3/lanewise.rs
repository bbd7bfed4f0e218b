//! Scratch that is a struct of vectors, so that kernels use its fields as they would local variables.

use bytemuck::Pod;

use crate::lanes::Floats;

/// Defines a struct that is made of nothing but vectors of the lanes `L`, and so is plain data.
macro_rules! lanewise {
    ($(
        $(#[$doc:meta])*
        $visibility:vis struct $name:ident<L $(, const $size:ident)*> {
            $($(#[$field_doc:meta])* $field_visibility:vis $field:ident: $type:ty,)+
        }
    )+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[repr(C)]
        $visibility struct $name<L $(, const $size: usize)*> { $($(#[$field_doc])* $field_visibility $field: $type,)+ }

        #[allow(unsafe_code, reason = "the derive refuses generic structs")]
        // SAFETY: every field is plain data.
        unsafe impl<L: $crate::lanes::Lanes $(, const $size: usize)*> bytemuck::Zeroable for $name<L $(, $size)*>
        where $($type: bytemuck::Pod),+ {}

        #[allow(unsafe_code, reason = "the derive refuses generic structs")]
        // SAFETY: as above, and fields that are all made of one type leave no padding.
        unsafe impl<L: $crate::lanes::Lanes $(, const $size: usize)*> bytemuck::Pod for $name<L $(, $size)*>
        where $($type: bytemuck::Pod),+ {}
    )+};
}
pub(super) use lanewise;

/// The cache lines that a block takes of a struct, given that struct of one lane.
pub(super) const fn lines_of<OfOneLane>() -> usize {
    size_of::<OfOneLane>() / size_of::<f32>()
}

/// The struct that has this `index` among those that `lines` hold end to end.
#[inline(always)]
pub(super) fn part_of<T: Pod>(lines: &mut [Floats], index: usize) -> &mut T {
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(lines);
    bytemuck::from_bytes_mut(&mut bytes[index * size_of::<T>()..][..size_of::<T>()])
}
