//! The four ways in which a pose lies in the caller's array: as an angle or a cosine and sine, in 32 or 64 bits.

use allocator_api2::vec::Vec;
use talux::limits::MAX_POSITION;
use talux::{BodyId, Error, Pose, Position, Rotation};

use crate::args::{Loose, Place};
use crate::host::Heap;
use crate::status::{Failure, Outcome};
use crate::trig;

/// How many poses are converted together: enough to fill lanes, and few enough for the stack and the nearest cache.
pub(crate) const BATCH: usize = 128;

/// `float` or `double`.
pub(crate) trait Real: Copy + PartialEq + Into<f64> + From<f32> {
    fn round(number: f64) -> Self;
}

impl Real for f32 {
    #[inline]
    fn round(number: f64) -> Self {
        number as f32
    }
}

impl Real for f64 {
    #[inline]
    fn round(number: f64) -> Self {
        number
    }
}

/// One pose in the caller's array.
pub(crate) trait Format: Copy {
    /// The engine's form of it.
    type Pose: Copy + Default;

    /// Whether it holds every bit of a pose.
    const EXACT: bool;

    /// Writes at most a [`BATCH`] of poses.
    fn encode(poses: &[Self::Pose], out: &mut [Place<Self>]);

    fn decode(self) -> Self::Pose;

    /// Whether the engine is sure to accept it, if that is quick to tell.
    #[inline]
    fn is_surely_valid(self) -> bool {
        false
    }

    /// Decodes at most a [`BATCH`] into `poses`, but each part that is what the pose there is encoded as keeps its bits.
    /// That is why a pose which is pulled and pushed back never drifts.
    fn decode_over(given: &[Loose<Self>], poses: &mut [Self::Pose]);
}

/// The `new` coordinate, unless that is what the `old` one is encoded as.
#[inline]
pub(crate) fn coordinate<R: Real>(new: R, old: f64) -> f64 {
    if new == R::round(old) { old } else { new.into() }
}

impl<R: Real> Format for [R; 4] {
    type Pose = Pose;

    const EXACT: bool = size_of::<R>() == size_of::<f64>();

    #[inline]
    fn encode(poses: &[Pose], out: &mut [Place<Self>]) {
        for (&Pose { position, rotation }, out) in poses.iter().zip(out) {
            out.write([R::round(position.x), R::round(position.y), rotation.cos.into(), rotation.sin.into()]);
        }
    }

    #[inline]
    fn decode(self) -> Pose {
        let [x, y, cos, sin] = self.map(R::into);
        Pose::new([x, y], Rotation { cos: cos as f32, sin: sin as f32 })
    }

    #[inline]
    fn decode_over(given: &[Loose<Self>], poses: &mut [Pose]) {
        for (pose, given) in poses.iter_mut().zip(given.iter().map(|given| given.get())) {
            let position = [coordinate(given[0], pose.position.x), coordinate(given[1], pose.position.y)];
            *pose = Pose::new(position, given.decode().rotation);
        }
    }
}

impl<R: Real> Format for [R; 3] {
    type Pose = Pose;

    const EXACT: bool = false;

    #[inline]
    fn encode(poses: &[Pose], out: &mut [Place<Self>]) {
        // Columns, so that the loop over angles runs on lanes.
        let (mut cos, mut sin) = ([1.0; BATCH], [0.0; BATCH]);
        for ((pose, cos), sin) in poses.iter().zip(&mut cos).zip(&mut sin) {
            (*cos, *sin) = (pose.rotation.cos, pose.rotation.sin);
        }
        let angles = &mut cos[..poses.len().next_multiple_of(8).min(BATCH)];
        angles.iter_mut().zip(sin).for_each(|(cos, sin)| *cos = trig::angle(Rotation { cos: *cos, sin }));
        for ((pose, &angle), out) in poses.iter().zip(&*angles).zip(out) {
            out.write([R::round(pose.position.x), R::round(pose.position.y), angle.into()]);
        }
    }

    #[inline]
    fn decode(self) -> Pose {
        let [x, y, angle] = self.map(R::into);
        Pose::new([x, y], angle as f32)
    }

    #[inline]
    fn is_surely_valid(self) -> bool {
        self.iter().map(|&part| (part.into() as f32).abs()).sum::<f32>() < 0.5 * MAX_POSITION as f32
    }

    #[inline]
    fn decode_over(given: &[Loose<Self>], poses: &mut [Pose]) {
        /// More than the angle, in radians, by which encoding and decoding can turn a rotation.
        const NEAR: f32 = 2e-6;
        let (mut angles, mut rotations) = ([0.0; BATCH], [Rotation { cos: 0.0, sin: 0.0 }; BATCH]);
        angles.iter_mut().zip(given).for_each(|(angle, given)| *angle = given.get()[2].into() as f32);
        let len = given.len().min(BATCH);
        Rotation::from_angles(&angles[..len], &mut rotations[..len]).expect("the lengths are the same");
        for ((pose, given), &new) in poses.iter_mut().zip(given).zip(&rotations) {
            let ([x, y, angle], old) = (given.get(), pose.rotation);
            let is_near = (old.cos * new.sin - old.sin * new.cos).abs() < NEAR;
            let is_kept = is_near && new != old && angle == trig::angle(old).into();
            let position = [coordinate(x, pose.position.x), coordinate(y, pose.position.y)];
            *pose = Pose::new(position, if is_kept { old } else { new });
        }
    }
}

/// Room for what is on its way between the caller's arrays and the engine, which takes or refuses a whole call at once.
pub(crate) struct Scratch<P> {
    poses: Vec<P, Heap>,
    ids: Vec<BodyId, Heap>,
    /// The length of both, in a world that must not grow.
    pub fixed: Option<usize>,
}

fn room<T: Copy + Default>(items: &mut Vec<T, Heap>, count: usize, fixed: Option<usize>) -> Outcome<&mut [T]> {
    if fixed.is_some_and(|most| count > most) {
        return Err(Error::Full("bodies").into());
    }
    if items.len() < count {
        items.try_reserve(count - items.len()).map_err(|_| Error::OutOfMemory)?;
        items.resize(count, T::default());
    }
    Ok(&mut items[..count])
}

impl<P: Copy + Default> Scratch<P> {
    pub fn new(heap: Heap, fixed: Option<usize>) -> Outcome<Self> {
        let mut scratch = Self { poses: Vec::new_in(heap), ids: Vec::new_in(heap), fixed };
        scratch.poses_and_ids(fixed.unwrap_or(0))?;
        Ok(scratch)
    }

    pub fn poses(&mut self, count: usize) -> Outcome<&mut [P]> {
        room(&mut self.poses, count, self.fixed)
    }

    pub fn poses_and_ids(&mut self, count: usize) -> Outcome<(&mut [P], &mut [BodyId])> {
        Ok((room(&mut self.poses, count, self.fixed)?, room(&mut self.ids, count, self.fixed)?))
    }
}

/// Accepts a place within the world.
pub(crate) fn check_position(position: Position) -> Outcome<Position> {
    let inside = position.x.abs() <= MAX_POSITION && position.y.abs() <= MAX_POSITION;
    if inside { Ok(position) } else { Err(Failure::Range("a position is NaN, or past the edge of the world")) }
}
