//! One joint's geometry, for a solver that takes joints one at a time.

use bytemuck::Zeroable;

use super::kinds::{Distance, Gear, Kind, Motor, Moved, Prismatic, Pulley, Revolute, Start, Wheel};
use super::{DISTANCE, GEAR, HINGE, Joint, MOTOR, PRISMATIC, PULLEY, Params, Part, REVOLUTE, WHEEL, Winding};
use crate::d2::body::Bodies;
use crate::d2::math::{Rotation, Vec2};
use crate::lanes::{BLOCK, Ids};
use crate::view::View;

/// Evaluates `$body` with `$kind` naming the [`Kind`] of a kernel.
macro_rules! with_kind {
    ($kernel:expr, $kind:ident => $body:expr) => {
        with_kind!($kernel, $kind, $body, HINGE | REVOLUTE => Revolute, PRISMATIC => Prismatic, WHEEL => Wheel,
            DISTANCE => Distance, PULLEY => Pulley, GEAR => Gear, MOTOR => Motor)
    };
    ($kernel:expr, $kind:ident, $body:expr, $($name:pat => $type:ty),+) => {
        match $kernel {
            $($name => {
                type $kind = $type;
                $body
            })+
            other => unreachable!("there is no joint kernel {other}"),
        }
    };
}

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
}

impl Coordinates {
    /// Those of `kernel`.
    #[inline]
    pub fn of(kernel: u32) -> Self {
        if kernel == HINGE {
            return Self { count: 2, rigid: 2, turn: None, planar: false };
        }
        with_kind!(kernel, K => Self { count: K::LINES, rigid: K::RIGID, turn: K::TURN, planar: K::PLANAR })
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
    pub lines: [[[f32; 3]; 2]; 3],
    /// From each centre of mass to where the joint's force acts.
    pub arms: [[f32; 2]; 2],
    /// The length of the rod or rope that pulls at each body. Infinite where there is none.
    pub spans: [f32; 2],
}

/// Measures a joint as its bodies move through a step.
#[derive(Clone, Copy)]
pub struct Gauge {
    kernel: u32,
    start: Start<f32>,
    winding: [f32; 3],
}

impl Default for Gauge {
    fn default() -> Self {
        let start = Start { arms: [Vec2::zero(); 2], offsets: [Vec2::zero(); 2], angle: 0.0, ratio: 0.0 };
        Self { kernel: HINGE, start, winding: [0.0; 3] }
    }
}

impl Gauge {
    /// The joint in `slot`, from the bodies' present poses.
    pub fn new(bodies: &Bodies<'_>, joints: View<'_, Joint>, params: &Params, slot: u32) -> Self {
        let (kernel, ids, mut ends) = (joints.get(slot).kernel, Ids([slot; BLOCK]), super::Ends::zeroed());
        ends.find_rows(bodies, joints, &ids);
        let mut part = Part { bodies, params, ids: &ids, ends: &mut ends, at: 0 };
        let placement = part.place::<f32>(joints);
        let (start, winding) = with_kind!(kernel, K => K::start(&part, joints, placement));
        Self { kernel, start, winding }
    }

    /// The joint once its bodies have made these shifts.
    pub fn read(&self, shifts: [&Shift; 2]) -> Reading {
        let moved = [shifts[0].moved(), shifts[1].moved()];
        let (levers, positions, lines) = with_kind!(self.kernel, K => {
            let (levers, positions) = K::measure(&self.start, &moved);
            (levers, positions, K::lines(&levers))
        });
        let rope = |side: usize| (self.start.offsets[side] + levers.arms[side] + moved[side].offset).length();
        Reading {
            positions,
            lines: lines.map(|line| {
                let ([a, b], angular) = (line.linear, line.angular);
                [[-a.x, -a.y, -angular[0]], [b.x, b.y, angular[1]]]
            }),
            arms: levers.arms.map(|arm| [arm.x, arm.y]),
            spans: match self.kernel {
                DISTANCE => [positions[0]; 2],
                PULLEY => [rope(0), rope(1)],
                _ => [f32::INFINITY; 2],
            },
        }
    }

    /// Only the [`Reading::positions`].
    pub fn positions(&self, shifts: [&Shift; 2]) -> [f32; 3] {
        with_kind!(self.kernel, K => K::measure(&self.start, &[shifts[0].moved(), shifts[1].moved()]).1)
    }

    /// The joint's winding at the end of a step in which its bodies have turned this far.
    pub fn winding(&self, turned: [f32; 2]) -> Winding {
        let [one, two, count] = with_kind!(self.kernel, K => K::wind(&self.start, self.winding, turned));
        Winding { angles: [one, two], count, unused: 0.0 }
    }
}
