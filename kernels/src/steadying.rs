//! The rotary inertia that keeps a tower from buckling: which bodies need it, and how their faces then give.
//!
//! A face is a spring against tilting, and the sweeps can make it only about as stiff as its bodies' moment of inertia over the
//! square of a substep. Under their own weight, two dozen boxes on such springs buckle as a mast does (Greenhill 1881).
//!
//! By Hardy's inequality, a tower of any height stands if each face has the stiffness P n² a, where P is its load, n the number of
//! layers above it and a their height. The load tells that number, so a face can say on its own what inertia it needs. A body that
//! is *steadied* has that inertia against turning, and its own mass. So a tower falls, lands and slides as it should, and topples
//! nearly so, since its inertia about its foot comes almost wholly from its masses.

use crate::lanes::Lanes;
use crate::softness::Softness;

/// How many times the inertia that Hardy's bound asks for a face is given, so that a tower hardly leans or sways.
const MARGIN: f32 = 16.0;
/// A face is left alone until it needs this many times the inertia of a body, as it does under a dozen unit boxes.
const LEAST: f32 = 60.0;
/// That is this many times m r² for a rectangle, which stands in for the inertia of a body that is steadied already.
const LEAST_OF_REACH: f32 = LEAST / 3.0;
/// With more than this many times m r² of the smaller body, a face's points could not be told apart.
pub const MOST: f32 = 150.0;
/// A body that is lighter than its neighbour by more than this is under a load, and its weight tells nothing of a depth.
const LIGHTEST: f32 = 4.0;
/// The points of a whole face are about this share of its body's reach from their middle. A smaller face is one of several that
/// share the body's load, and so lies deeper than its own load says, by up to this many times.
const WHOLE_FACE: f32 = 0.8;
const MOST_SHARERS: f32 = 2.0;
/// A face is level enough for a tower if its normal has a greater cosine than this with the vertical, which is 3.6°.
pub(crate) const LEVEL: f32 = 0.998;
/// A tower has not begun to buckle while its load is within this share of a face's width from the middle of each.
pub(crate) const PLUMB: f32 = 1e-3;

/// What steadying needs to know of a body.
#[derive(Clone, Copy, Debug)]
pub struct Build<L> {
    /// Zero unless it is dynamic.
    pub inverse_mass: L,
    /// About the axis on which it turns most easily.
    pub inverse_inertia: L,
    /// No point of it is farther than this from its centre of mass.
    pub reach: L,
}

/// Where one body stands on another.
#[derive(Clone, Copy, Debug)]
pub struct Face<L> {
    /// The normal force.
    pub load: L,
    /// The distance between the bodies' centres along the normal.
    pub height: L,
    /// The mean square of the distances of its points from their middle.
    pub spread: L,
}

/// Says what inertia the faces of towers need.
#[derive(Clone, Copy, Debug)]
pub struct Steadying {
    /// The inertia for each unit of P (g n)² a.
    factor: f32,
}

impl Steadying {
    /// For contacts whose springs ring at `hertz`, under a gravity of this strength.
    pub fn new(hertz: f32, gravity: f32) -> Self {
        let rate = std::f32::consts::TAU * hertz * gravity;
        Self { factor: if rate * rate > 0.0 { MARGIN / (rate * rate) } else { 0.0 } }
    }

    /// The inertia that two dynamic bodies need for a face between them.
    pub fn needed(self, face: Face<f32>, bodies: [Build<f32>; 2]) -> f32 {
        self.needed_in_lanes(face, bodies)
    }

    #[inline(always)]
    fn needed_in_lanes<L: Lanes>(self, face: Face<L>, [a, b]: [Build<L>; 2]) -> L {
        let sharers = a.reach.max(b.reach) * L::splat(WHOLE_FACE) / face.spread.sqrt();
        let load = face.load * sharers.max(L::one()).min(L::splat(MOST_SHARERS));
        let (lighter, heavier) = (a.inverse_mass.max(b.inverse_mass), a.inverse_mass.min(b.inverse_mass));
        let layers = load * lighter.min(heavier * L::splat(LIGHTEST));
        let unit = (a.reach * a.reach / a.inverse_mass).min(b.reach * b.reach / b.inverse_mass);
        (L::splat(self.factor) * load * layers * layers * face.height.abs()).min(unit * L::splat(MOST))
    }

    /// Whether their need is worth meeting, and either body has less.
    #[inline(always)]
    pub(crate) fn is_short<L: Lanes>(self, face: Face<L>, bodies @ [a, b]: [Build<L>; 2]) -> L::Mask {
        let needed = self.needed_in_lanes(face, bodies);
        (a.is_far_from(needed) | b.is_far_from(needed)) & (a.lacks(needed) | b.lacks(needed))
    }
}

#[allow(private_bounds, reason = "the methods are private too")]
impl<L: Lanes> Build<L> {
    /// Whether it can turn, and has more inertia than any shape of its mass and reach could have.
    #[inline(always)]
    pub(crate) fn is_steadied(self) -> L::Mask {
        (self.inverse_inertia * self.reach * self.reach).lt(self.inverse_mass) & self.inverse_inertia.gt(L::zero())
    }

    /// Whether `inertia` is far more than its own.
    #[inline(always)]
    fn is_far_from(self, inertia: L) -> L::Mask {
        (inertia * self.inverse_inertia).gt(L::splat(LEAST))
            | (inertia * self.inverse_mass).gt(self.reach * self.reach * L::splat(LEAST_OF_REACH))
    }

    /// Whether `inertia` is more than it has, and enough to make it steadied.
    #[inline(always)]
    fn lacks(self, inertia: L) -> L::Mask {
        (inertia * self.inverse_inertia).gt(L::one()) & (inertia * self.inverse_mass).gt(self.reach * self.reach)
    }
}

/// The [scale](Softness::scale) of each contact of a vector, if the `steadied` ones are so many times `softer`. Their springs have
/// more mass than others, and a tower of springs that are too stiff for its bodies' masses never stops bouncing.
#[inline(always)]
pub(crate) fn scales<L: Lanes>(steadied: L::Mask, Softness { scale, .. }: Softness, softer: f32) -> L {
    L::select(steadied, L::splat(scale / (scale + softer * (1.0 - scale))), L::splat(scale))
}

/// Makes two points give as one face in the `steadied` lanes.
///
/// Each point is otherwise a spring of its own effective mass, and the two resist a tilt only as well as the bodies' masses
/// allow. As one face, each way in which they can give is a spring of the mass that it moves, so a tilt meets the whole inertia.
/// `wanted` and `coupling` are as [`solve_points`](crate::points::solve_points) takes them, `rigid` is the coupling with no
/// softness, and `give` the share of its `impulse` that each point's softness adds to it.
#[inline(always)]
pub(crate) fn give_as_face<L: Lanes>(
    steadied: L::Mask,
    [give, impulse, rigid]: [[L; 2]; 3],
    wanted: &mut [L; 2],
    coupling: &mut [L; 2],
) {
    for point in 0..2 {
        let shared = give[point] * rigid[point] * impulse[1 - point];
        wanted[point] = L::select(steadied, wanted[point] + shared, wanted[point]);
        coupling[point] = L::select(steadied, rigid[point], coupling[point]);
    }
}
