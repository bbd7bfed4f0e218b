//! The velocities that take bodies to their targets.

use bytemuck::{Pod, Zeroable};

use crate::d2::body::{Frame, Motion};
use crate::d2::math::{Rotation, Vec2};
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Floats, Quad};
use crate::view::{load_quads, store_quads};

/// A target nearer than this, in metres or radians, has been reached. Chasing rounding errors would prevent sleep.
const ARRIVED: f32 = 1e-6;

/// A block of bodies that have targets.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Aims {
    /// How each is turned now.
    pub frames: [Frame; BLOCK],
    /// How far its centre of mass is to go, and the cosine and sine that it is to have there.
    pub targets: [Quad; BLOCK],
    /// The velocity that takes it there, turning the shorter way. In place of the inverse mass is the square of the
    /// greatest share of a cap that this takes.
    pub velocities: [Motion; BLOCK],
    turns: [Floats; 2],
}

kernel! {
    /// Finds the velocities of the first `len` bodies, for a step of `dt` seconds. `caps` are those on speed and on spin.
    pub fn aim<L>(blocks: &'a mut [Aims], len: usize, dt: f32, metre: f32, caps: [f32; 2]) {
        let (arrived, dt, per_cap) = (ARRIVED * metre, L::splat(dt), [L::splat(1.0 / caps[0]), L::splat(1.0 / caps[1])]);
        let vectors = || (0..len.div_ceil(L::WIDTH)).map(|vector| (vector * L::WIDTH / BLOCK, vector * L::WIDTH % BLOCK));
        // Three short loops, so that the CPU can overlap the long chain of one angle with the next.
        for (index, at) in vectors() {
            let aims = &mut blocks[index];
            let [cos, sin, ..] = load_quads::<L>(bytemuck::cast_ref(&aims.frames), at);
            let [_, _, target_cos, target_sin] = load_quads::<L>(&aims.targets, at);
            let turn = Rotation { cos, sin }.to(Rotation { cos: target_cos, sin: target_sin });
            Vec2::new(turn.cos, turn.sin.only(turn.cos.le(L::zero()) | L::splat(ARRIVED).le(turn.sin.abs()))).store(&mut aims.turns, at);
        }
        for (index, at) in vectors() {
            let Vec2 { x: cos, y: sin } = Vec2::<L>::load(&blocks[index].turns, at);
            Rotation { cos, sin }.angle().store(&mut blocks[index].turns[0], at);
        }
        for (index, at) in vectors() {
            let aims = &mut blocks[index];
            let [x, y, ..] = load_quads::<L>(&aims.targets, at);
            let goes = L::splat(arrived * arrived).le(x * x + y * y);
            let (linear, spin) = (Vec2::new(x.only(goes) / dt, y.only(goes) / dt), L::load(&aims.turns[0], at) / dt);
            let (speed_share, spin_share) = (linear * per_cap[0], spin * per_cap[1]);
            let share = (spin_share * spin_share).max(speed_share.dot(speed_share));
            store_quads(&mut aims.velocities, 0, at, [linear.x, linear.y, spin, share]);
        }
    }
}
