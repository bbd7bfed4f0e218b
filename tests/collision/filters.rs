//! Categories, masks and groups.

use talux::{BodyDef, Filter, ShapeDef};

use crate::common::*;

#[test]
fn groups_override_masks_for_slow_and_fast_bodies_alike() {
    let filter = |category: u64, mask: u64, group: i32| Filter::default().category(category).mask(mask).group(group);
    let top = 1 << 63;
    for (wall, ball, collide) in [
        (filter(top, 2, 0), filter(2, top, 0), true),
        (filter(1, 2, 0), filter(2, 2, 0), false),
        (filter(1, 0, 3), filter(1, 0, 3), true),
        (filter(1, 0, 3), filter(1, 0, 4), false),
        (filter(1, 1, -3), filter(1, 1, -3), false),
        (filter(1, 1, -3), filter(1, 1, -4), true),
    ] {
        for speed in [2.0, 200.0] {
            let mut world = weightless();
            add(&mut world, BodyDef::fixed(), ShapeDef::new(rectangle(0.1, 1.0)).filter(wall));
            let body = add(&mut world, moving([-1.0, 0.0], [speed, 0.0]), ShapeDef::new(circle(0.1)).filter(ball));
            run(&mut world, 60);
            near!(state(&world, body)[0], if collide { -0.2 } else { speed - 1.0 }, 0.005, "{wall:?} {ball:?}");
        }
    }
}
