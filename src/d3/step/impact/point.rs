//! A point of contact, as a cluster sees it.

use talux_kernels::d3::manifold::Contact;

use super::member::{Member, Twist};
use crate::base::float::{max, min};
use crate::d3::geometry::Form;
use crate::d3::math::{Rotation, Vec3};
use crate::d3::store::Store;

/// A point's part in the impact that is being solved.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// None: it is open, or it is bouncy and must wait for its turn.
    Idle,
    /// It is stopped, and passes a blow on at once.
    Stopped,
    /// It is stopped, and then gives back its restitution's share of that.
    Bouncing,
}

/// Pairs are for bodies A and B.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub members: [usize; 2],
    /// Whether it is the first of its manifold.
    pub is_first: bool,
    pub restitution: f32,
    friction: f32,
    /// The normal, from A to B, and two tangents. They stay as they are for the step.
    axes: [Vec3; 3],
    /// The point of B's core in B's frame, if it goes round with B. That of a curved core stays where the curve touches.
    corner: Option<Vec3>,
    /// From B's centre of mass to that point and the gap, at the start of the step, and from A's to B's when they meet.
    first_arm: Vec3,
    first_gap: f32,
    between: Vec3,
    radius: f32,
    // The rest is for this substep.
    pub gap: f32,
    arms: [Vec3; 2],
    /// The effective mass along the normal, and one that suits every direction across it.
    masses: [f32; 2],
    pub role: Role,
    /// The speed at which it is to part, and the least normal impulse.
    pub target: f32,
    pub least: f32,
    /// Of the impact that is being solved, along the axes.
    pub impulse: [f32; 3],
    /// The impulse on B in all the impacts of the step, and the greatest speed of one.
    pub total: Vec3,
    pub fastest: f32,
}

impl Point {
    /// Those of one `patch` of the contact in `slot`.
    pub fn of_manifold(store: &Store, slot: u32, patch: &Contact, members: [usize; 2]) -> impl Iterator<Item = Self> {
        let (record, manifold) = (&store.contacts.records[slot as usize], &patch.manifold);
        let [a, b] = record.bodies.map(|body| store.bodies.center_pose(body));
        let (normal, apart) = (a.rotation * Vec3::from(manifold.normal), b.position - a.position);
        let across = Rotation::between(Vec3::Z, normal) * Vec3::X;
        let form = &store.shapes.geometry(store.graph.contacts.edges[slot as usize].shapes[1]).form;
        let has_corners = matches!(form, Form::Sphere | Form::Capsule | Form::Cuboid | Form::Hull(_));
        manifold.points().iter().enumerate().map(move |(index, &point)| {
            let first_arm = b.rotation * Vec3::of(point);
            Self {
                members,
                is_first: index == 0,
                restitution: patch.restitution,
                friction: patch.friction,
                axes: [normal, across, normal.cross(across)],
                corner: has_corners.then_some(Vec3::of(point)),
                first_arm,
                first_gap: normal.dot(apart + first_arm) - point[3],
                between: if manifold.when > 0.0 { a.rotation * Vec3::from(manifold.offset) } else { apart },
                radius: manifold.radius,
                gap: 0.0,
                arms: [Vec3::ZERO; 2],
                masses: [0.0; 2],
                role: Role::Idle,
                target: 0.0,
                least: 0.0,
                impulse: [0.0; 3],
                total: Vec3::ZERO,
                fastest: 0.0,
            }
        })
    }

    pub fn normal(&self) -> Vec3 {
        self.axes[0]
    }

    /// Whether it may meet at more than the `least` speed within `dt` seconds. A corner that is in the air may swing round.
    pub fn may_be_struck(mut self, members: &[Member], is_loaded: bool, least: f32, dt: f32) -> bool {
        self.measure(members);
        let spin = members[self.members[1]].velocity.angular.length();
        let swing =
            self.corner.filter(|_| !is_loaded).map_or(0.0, |corner| spin * corner.length() * min(spin * dt, 2.0));
        let speed = self.approach(members) + swing;
        speed > least && 2.0 * speed * dt > self.gap
    }

    /// Finds its gap and its arms at the start of a substep.
    pub fn measure(&mut self, members: &[Member]) {
        let ([a, b], normal) = (self.members.map(|index| &members[index]), self.normal());
        let core = self.corner.map_or(self.first_arm, |corner| b.rotation * corner);
        let swung = if self.corner.is_some() { core - self.first_arm } else { b.moved.angular.cross(core) };
        let arm = core - normal * self.radius;
        self.arms = [self.between + arm, arm];
        self.gap = self.first_gap + normal.dot(b.moved.linear + swung - a.moved.at(self.between + self.first_arm));
        self.role = Role::Idle;
    }

    /// How B's side of it moves against A's, if the bodies move so.
    fn slip(&self, [a, b]: [Twist; 2]) -> Vec3 {
        b.at(self.arms[1]) - a.at(self.arms[0])
    }

    fn velocity(&self, members: &[Member]) -> Vec3 {
        self.slip(self.members.map(|index| members[index].velocity))
    }

    /// How fast its gap is closing.
    pub fn approach(&self, members: &[Member]) -> f32 {
        -self.normal().dot(self.velocity(members))
    }

    /// The changes of velocity that an impulse on B gives both bodies.
    fn answers(&self, members: &[Member], impulse: Vec3) -> [Twist; 2] {
        [
            members[self.members[0]].answer(-impulse, self.arms[0]),
            members[self.members[1]].answer(impulse, self.arms[1]),
        ]
    }

    /// How fast it parts for each unit of normal impulse at `other`, which has the same bodies.
    pub fn coupling(&self, other: &Self, members: &[Member]) -> f32 {
        self.normal().dot(self.slip(other.answers(members, other.normal())))
    }

    /// Finds its effective masses.
    pub fn weigh(&mut self, members: &[Member]) {
        let [pressing, one, two] = self.axes.map(|axis| self.slip(self.answers(members, axis)));
        let [first, second, both] = [self.axes[1].dot(one), self.axes[2].dot(two), self.axes[1].dot(two)];
        // The greater eigenvalue, so that no direction is overshot.
        let sliding = 0.5 * (first + second) + (0.25 * (first - second) * (first - second) + both * both).sqrt();
        let (pressing, held) = (self.normal().dot(pressing), 1e-6 * max(sliding, self.normal().dot(pressing)));
        self.masses = [pressing, sliding].map(|speed| if speed > held { 1.0 / speed } else { 0.0 });
    }

    /// Whether locks leave its bodies a way to give along the normal.
    pub fn can_yield(&self) -> bool {
        self.masses[0] > 0.0
    }

    /// Brings its impulse to this.
    pub fn apply(&mut self, members: &mut [Member], impulse: [f32; 3]) {
        let change = (0..3).fold(Vec3::ZERO, |sum, axis| sum + self.axes[axis] * (impulse[axis] - self.impulse[axis]));
        for (index, answer) in self.members.into_iter().zip(self.answers(members, change)) {
            members[index].velocity = members[index].velocity + answer;
        }
        (self.impulse, self.total) = (impulse, self.total + change);
    }

    /// One step of Gauss–Seidel, along the normal and then across it. Returns by how much that changed its speed.
    pub fn solve(&mut self, members: &mut [Member]) -> f32 {
        let ([pressing, sliding], before, [old, one, two]) = (self.masses, self.velocity(members), self.impulse);
        let normal = max(old + pressing * (self.target - self.normal().dot(before)), self.least);
        self.apply(members, [normal, one, two]);
        if self.friction > 0.0 {
            let slip = self.velocity(members);
            let wanted = Vec3::new(one - sliding * self.axes[1].dot(slip), two - sliding * self.axes[2].dot(slip), 0.0);
            let share = min(self.friction * normal / max(wanted.length(), f32::MIN_POSITIVE), 1.0);
            self.apply(members, [normal, wanted.x * share, wanted.y * share]);
        }
        (self.velocity(members) - before).length()
    }
}
