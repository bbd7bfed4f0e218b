//! Walking: along the ground, along walls, and up steps.

use super::planes::{Plane, Planes, nearest};
use super::probe::Probe;
use super::route::Route;
use super::travel::{MAX_CASTS, STILL};
use crate::base::float::{max, min};
use crate::d3::math::{Position, Vec3};
use crate::d3::store::characters::{Ground, LEAST_RISE, Walker};

/// What came of trying to step onto an obstacle.
enum Climb {
    /// It stands on this ground, with this share of its move left.
    Done(f32, Ground),
    /// This was in the way from the start of the step's top.
    Barred(Plane),
    Failed,
}

impl Probe<'_> {
    /// Walks along the ground as far as `wish` is long, which is level. Walls take from the character's velocity. A dynamic
    /// body only holds it up, and then it returns true.
    pub fn stride(&self, walker: &mut Walker, route: &mut Route, mut wish: Vec3) -> bool {
        let Some(Ground { mut normal, point, .. }) = walker.ground else { return false };
        // How far above its feet it stands, as it does on a slope or an edge. Steps are measured from there.
        let mut perch = min(max(self.height_of(point, route.at), 0.0), self.settings.step_height);
        let (mut walls, mut may_turn) = (Planes::default(), true);
        for _ in 0..MAX_CASTS {
            let by = nearest(wish, &walls, self.unit, |wall| self.barrier(wall, normal));
            let Some((left, plane)) = self.advance(&mut route.at, walker.along(normal, by)) else { break };
            route.meet(plane);
            wish = wish * left;
            if self.is_walkable(plane.normal) {
                normal = plane.normal;
                continue;
            }
            match self.step_up(&mut route.at, by * left, &plane, perch) {
                Climb::Done(left, ground) => {
                    (wish, normal, perch) =
                        (wish * left, ground.normal, max(self.height_of(ground.point, route.at), 0.0));
                    route.mark();
                }
                // It may be a wall beside the step, along which the next try then goes.
                Climb::Barred(wall) if std::mem::take(&mut may_turn) => walls.insert(wall),
                _ => walls.insert(plane),
            }
        }
        route.mark();
        let firm = |wall: &Plane| self.barrier(wall, normal).filter(|_| !self.is_dynamic(wall));
        walker.own = nearest(walker.own, &walls, self.unit, firm);
        walls.iter().any(|wall| self.is_dynamic(wall))
    }

    /// The limit that a wall sets on level moves, which are to be tilted into the ground that has this `normal`. It is square
    /// to the crease between the two, so neither a steep slope nor a sloping ceiling lifts or wedges the character.
    fn barrier(&self, wall: &Plane, normal: Vec3) -> Option<(Vec3, f32)> {
        let across = wall.normal - normal * (self.rise(wall.normal) / max(self.rise(normal), LEAST_RISE));
        self.level(across).normalized().map(|across| (across, 0.0))
    }

    /// Goes up, `by` a level move and down, if that ends on ground that is not too high.
    fn step_up(&self, position: &mut Position, by: Vec3, obstacle: &Plane, perch: f32) -> Climb {
        let (mut trial, highest) = (*position, perch + self.settings.step_height + self.tolerance);
        if self.height_of(obstacle.point, trial) > highest {
            return Climb::Failed;
        }
        self.advance(&mut trial, self.up * highest);
        let stop = self.advance(&mut trial, by);
        let left = stop.map_or(0.0, |(left, _)| left);
        if (1.0 - left) * by.length() < STILL * self.unit {
            return stop.map_or(Climb::Failed, |(_, wall)| Climb::Barred(wall));
        }
        let lifted = self.rise(trial - *position);
        let Some((drop, ground)) = self.footing(trial, lifted).ground else { return Climb::Failed };
        if lifted - drop <= STILL * self.unit && left > 0.0 || self.height_of(ground.point, *position) > highest {
            return Climb::Failed;
        }
        *position = trial - self.up * drop;
        Climb::Done(left, ground)
    }
}
