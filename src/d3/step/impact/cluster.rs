//! Takes a cluster through one substep, from impact to impact.
//!
//! Bodies travel in straight lines to the moment at which a gap closes. The points that are closing then are solved together,
//! so that a symmetric hit stays symmetric, and those that this drives shut are solved next, so that a blow passes down a row
//! (Smith and others 2012). Each bounce follows Poisson: the impulse that stops the approach, and then the restitution's share
//! of it again, with friction acting on both.

use talux_kernels::d3::body::Bodies;
use talux_kernels::d3::contact::Params;

use super::member::Member;
use super::point::{Point, Role};
use crate::base::float::{max, min};

/// A substep has at most this many events, and one more for each point. What is left then does not bounce.
const MOST_EVENTS: usize = 16;
/// The most sweeps over the points for one half of an impact.
const MOST_SWEEPS: usize = 48;
/// No more bounces begin once each point has been solved about this often in a substep, which bounds its cost.
const BUDGET: usize = 4 * MOST_SWEEPS;
/// A gap that would be overshot by less than this share of [`Params::met`] is not closing.
const NOISE: f32 = 0.05;
/// A solve has converged when a sweep changes no speed by more than this many times [`Params::met`] a second.
const SETTLED: f32 = 0.02;

pub(in crate::d3::step) struct Cluster<'a> {
    members: &'a mut [Member],
    points: &'a mut [Point],
    /// How many times a point has been solved in this substep.
    work: usize,
}

impl<'a> Cluster<'a> {
    pub(super) fn new(members: &'a mut [Member], points: &'a mut [Point]) -> Self {
        Self { members, points, work: 0 }
    }

    /// Answers the impacts of the substep that the bodies are about to move through.
    ///
    /// # Safety
    /// Nothing else may be touching the rows of its dynamic bodies.
    #[allow(unsafe_code, reason = "writes the rows of its own bodies")]
    pub unsafe fn travel(mut self, bodies: &Bodies<'_>, params: &Params) {
        self.members.iter_mut().for_each(|member| member.load(bodies));
        self.points.iter_mut().for_each(|point| point.measure(self.members));
        if self.next_event(params.h, params).is_none() {
            return;
        }
        self.members.iter_mut().for_each(|member| member.weigh(bodies));
        let (mut left, mut events) = (params.h, 0);
        while let Some(wait) = self.next_event(left, params) {
            events += 1;
            if events > MOST_EVENTS + self.points.len() || self.work > BUDGET * self.points.len() {
                self.stop_everything(left, params);
                break;
            }
            if wait > 0.0 {
                self.advance(wait);
                left -= wait;
            }
            self.bounce(0.5 * params.h - left, params);
        }
        self.advance(left);
        // SAFETY: promised by the caller.
        self.members.iter().for_each(|member| unsafe { member.store(bodies, params.h) });
    }

    /// The time until the first gap closes that would be overshot within `left` seconds.
    fn next_event(&self, left: f32, params: &Params) -> Option<f32> {
        let waits = self.points.iter().filter_map(|point| {
            let (approach, gap) = (point.approach(self.members), max(point.gap, 0.0));
            (approach * left > gap + NOISE * params.met)
                .then(|| if gap > NOISE * params.met { gap / approach } else { 0.0 })
        });
        waits.reduce(min)
    }

    fn advance(&mut self, time: f32) {
        for point in self.points.iter_mut() {
            (point.gap, point.role) = (point.gap - point.approach(self.members) * time, Role::Idle);
        }
        self.members.iter_mut().for_each(|member| member.travel = member.travel + member.velocity * time);
    }

    /// Solves the points that are closed, this `late` after the middle of the substep.
    fn bounce(&mut self, late: f32, params: &Params) {
        let members = &*self.members;
        let is_closed = |point: &Point| point.gap < params.met;
        for manifold in self.points.chunk_by_mut(|_, next| !next.is_first) {
            let closed = manifold.iter().filter(|point| is_closed(point));
            let Some(approach) = closed.map(|point| point.approach(members)).reduce(max) else { continue };
            let (is_bouncy, was_stopped) =
                (manifold[0].restitution > 0.0, manifold.iter().any(|point| point.role == Role::Stopped));
            let role = match is_bouncy {
                true if approach > max(params.bounce_speed, SETTLED * params.met) => Role::Bouncing,
                true if approach <= SETTLED * params.met && !was_stopped => Role::Idle,
                _ => Role::Stopped,
            };
            // A substep's velocity is that of its middle, which a falling body has not at the moment that it lands.
            let [a, b] = manifold[0].members.map(|index| members[index].fall);
            let target = if role == Role::Bouncing { late * manifold[0].normal().dot(a - b) } else { 0.0 };
            for point in manifold.iter_mut().filter(|point| is_closed(point)) {
                (point.role, point.target, point.fastest) = (role, target, max(point.fastest, approach + target));
            }
        }
        self.stop(params);
        let mut gives_back = false;
        for point in self.points.iter_mut().filter(|point| point.role == Role::Bouncing) {
            let [normal, one, two] = point.impulse;
            (point.least, gives_back) = (normal * (1.0 + point.restitution), true);
            point.apply(self.members, [point.least, one, two]);
        }
        if gives_back {
            self.solve(params);
        }
    }

    /// Ends a chain of impacts that will not end by itself, so that no gap is overshot in the time that is `left`.
    fn stop_everything(&mut self, left: f32, params: &Params) {
        for point in self.points.iter_mut() {
            (point.role, point.target) = (Role::Stopped, -max(point.gap, 0.0) / left);
        }
        self.stop(params);
    }

    /// Starts an impact, and brings the points that have a part in it to their targets.
    fn stop(&mut self, params: &Params) {
        for manifold in self.points.chunk_by_mut(|_, next| !next.is_first) {
            let has_part = |point: &&Point| point.role != Role::Idle;
            // An even share for each point first. That is the answer if a face lands flat, which sweeps are slow to find.
            let (mut lacking, mut answer) = (0.0, 0.0);
            for point in manifold.iter().filter(has_part) {
                lacking += point.target + point.approach(self.members);
                answer +=
                    manifold.iter().filter(has_part).map(|other| point.coupling(other, self.members)).sum::<f32>();
            }
            for point in manifold.iter_mut().filter(|point| point.role != Role::Idle) {
                (point.impulse, point.least) = ([0.0; 3], 0.0);
                point.weigh(self.members);
                if lacking > 0.0 && point.can_yield() && answer > 0.0 {
                    point.apply(self.members, [lacking / answer, 0.0, 0.0]);
                }
            }
        }
        self.solve(params);
    }

    fn solve(&mut self, params: &Params) {
        for _ in 0..MOST_SWEEPS {
            let mut change = 0.0;
            for point in self.points.iter_mut().filter(|point| point.role != Role::Idle) {
                (change, self.work) = (max(change, point.solve(self.members)), self.work + 1);
            }
            if change < SETTLED * params.met {
                break;
            }
        }
    }
}
