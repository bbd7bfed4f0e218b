//! One joint's geometry, for a solver that takes joints one at a time.

use bytemuck::Zeroable;

use super::ends::Placement;
use super::jacobian::JacobianRow;
use super::kinds::{Kind, Moved, Start};
use super::{Joint, JointKernel, Params, Part, Solver, Winding};
use crate::d2::body::Bodies;
use crate::d2::math::{Rotation, Vec2};
use crate::lanes::{BLOCK, Ids};
use crate::view::View;

/// The coordinates that the joints of one kernel have.
#[derive(Clone, Copy, Debug)]
pub struct Coordinates {
    /// How many there are.
    pub count: usize,
    /// How many of them, from the first, are held at zero. The others are the joint's axes.
    pub rigid: usize,
    /// The one that is an angle.
    pub turn: Option<usize>,
    /// Whether the last two are one vector.
    pub planar: bool,
    /// How many ropes or rods it has: one between its anchors, or one from each to a fixed point.
    pub ropes: usize,
}

impl JointKernel {
    /// The coordinates that its joints have.
    #[inline]
    pub fn coordinates(self) -> Coordinates {
        self.measures().coordinates
    }
}

/// The geometry of one [`Solver`], in one lane.
pub(super) struct Measures {
    coordinates: Coordinates,
    start: fn(&Part<'_>, View<'_, Joint>, Placement<f32>) -> Begun,
    read: fn(&Start<f32>, [&Shift; 2]) -> Reading,
    positions: fn(&Start<f32>, [&Shift; 2]) -> [f32; 3],
    wind: fn(&Start<f32>, Angles, [f32; 2]) -> Angles,
}

/// A joint at the start of the step, and its winding then.
type Begun = (Start<f32>, Angles);
/// A [`Winding`] as a kind has it.
type Angles = [f32; 3];

impl Measures {
    pub const fn of<S: Solver>() -> Self {
        let turn = match S::Kind::TURN {
            Some(turn) if turn < S::COORDINATES => Some(turn),
            _ => None,
        };
        let (rigid, planar, ropes) = (S::Kind::RIGID, S::Kind::PLANAR, S::Kind::ROPES);
        Self {
            coordinates: Coordinates { count: S::COORDINATES, rigid, turn, planar, ropes },
            start: S::Kind::start,
            read: read::<S::Kind>,
            positions: |start, [a, b]| S::Kind::measure(start, &[a.moved(), b.moved()]).1,
            wind: S::Kind::wind,
        }
    }
}

fn read<K: Kind>(start: &Start<f32>, [a, b]: [&Shift; 2]) -> Reading {
    let moved = [a.moved(), b.moved()];
    let (levers, positions) = K::measure(start, &moved);
    let by_body = |JacobianRow { linear: [a, b], angular, .. }: JacobianRow<f32>| {
        [[-a.x, -a.y, -angular[0]], [b.x, b.y, angular[1]]]
    };
    let ([first, second, third], [a, b]) = (K::jacobians(&levers), levers.arms);
    Reading {
        positions,
        jacobians: [by_body(first), by_body(second), by_body(third)],
        arms: [[a.x, a.y], [b.x, b.y]],
        spans: K::spans(start, &moved, &levers, positions[0]),
    }
}

/// How far a body has come in this step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shift {
    /// Of its centre of mass.
    pub offset: [f32; 2],
    /// Counter-clockwise.
    pub angle: f32,
    /// The cosine and the sine of the angle.
    pub rotation: [f32; 2],
}

impl Shift {
    /// From a displacement along x and y, and an angle.
    #[inline]
    pub fn new([x, y, angle]: [f32; 3]) -> Self {
        let Rotation { cos, sin } = Rotation::from_angle(angle);
        Self { offset: [x, y], angle, rotation: [cos, sin] }
    }

    #[inline]
    fn moved(&self) -> Moved<f32> {
        let Self { offset: [x, y], angle, rotation: [cos, sin] } = *self;
        Moved { offset: Vec2 { x, y }, angle, rotation: Rotation { cos, sin } }
    }
}

/// A joint at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// The value of each coordinate.
    pub positions: [f32; 3],
    /// By coordinate and then by body, how fast it grows with that body's speeds along x and y, and its spin.
    pub jacobians: [[[f32; 3]; 2]; 3],
    /// From each centre of mass to where the joint's force acts.
    pub arms: [[f32; 2]; 2],
    /// The length of the rod or rope that pulls at each body. Infinite where there is none.
    pub spans: [f32; 2],
}

/// Measures a joint as its bodies move through a step.
#[derive(Clone, Copy)]
pub struct Gauge {
    kernel: JointKernel,
    start: Start<f32>,
    winding: [f32; 3],
}

impl Default for Gauge {
    fn default() -> Self {
        let start = Start { arms: [Vec2::zero(); 2], offsets: [Vec2::zero(); 2], angle: 0.0, ratio: 0.0 };
        Self { kernel: JointKernel::Hinge, start, winding: [0.0; 3] }
    }
}

impl Gauge {
    /// The joint in `slot`, from the bodies' present poses.
    pub fn new(bodies: &Bodies<'_>, joints: View<'_, Joint>, params: &Params, slot: u32) -> Self {
        let (kernel, ids, mut ends) = (joints.get(slot).solved_by(), Ids([slot; BLOCK]), super::Ends::zeroed());
        ends.find_rows(bodies, joints, &ids[..1]);
        let mut part = Part { bodies, params, ids: &ids, ends: &mut ends, at: 0 };
        let placement = part.place::<f32>(joints);
        let (start, winding) = (kernel.measures().start)(&part, joints, placement);
        Self { kernel, start, winding }
    }

    /// The joint once its bodies have made these shifts.
    pub fn read(&self, shifts: [&Shift; 2]) -> Reading {
        (self.kernel.measures().read)(&self.start, shifts)
    }

    /// Only the [`Reading::positions`].
    pub fn positions(&self, shifts: [&Shift; 2]) -> [f32; 3] {
        (self.kernel.measures().positions)(&self.start, shifts)
    }

    /// The joint's winding at the end of a step in which its bodies have turned this far.
    pub fn winding(&self, turned: [f32; 2]) -> Winding {
        let [one, two, count] = (self.kernel.measures().wind)(&self.start, self.winding, turned);
        Winding { angles: [one, two], count, unused: 0.0 }
    }
}
