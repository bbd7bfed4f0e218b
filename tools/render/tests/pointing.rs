//! Pointing at things in a picture, and moving its camera.

use talux_render::Renderer;

fn assert_near([x, y]: [f32; 2], expected: [f32; 2]) {
    assert!((x - expected[0]).abs() < 0.01 && (y - expected[1]).abs() < 0.01, "{:?} is not {expected:?}", [x, y]);
}

#[test]
fn panning_carries_a_point_along_and_zooming_leaves_the_one_under_the_pointer() {
    let (world, mut renderer) = (talux::World::new(), Renderer::new([200, 100]).unwrap());
    renderer.set_camera(talux_render::Camera::new([0.0, 0.0], 20.0).unwrap());
    let point = renderer.projection(&world).point_at([130.0, 10.0]);
    assert_eq!(point, [3.0, 4.0].into());
    renderer.set_camera(renderer.projection(&world).panned([-20.0, 5.0]));
    assert_near(renderer.projection(&world).pixel_of(point), [110.0, 15.0]);
    renderer.set_camera(renderer.projection(&world).zoomed([110.0, 15.0], 2.0));
    assert_near(renderer.projection(&world).pixel_of(point), [110.0, 15.0]);
    assert_near(renderer.projection(&world).pixel_of([4.0, 4.0].into()), [130.0, 15.0]);
    // The narrowest view is 1 cm wide.
    renderer.set_camera(renderer.projection(&world).zoomed([110.0, 15.0], 1e30));
    assert_near(renderer.projection(&world).pixel_of([3.001, 4.0].into()), [130.0, 15.0]);
}

#[test]
fn a_following_camera_keeps_the_near_past_in_view_and_lets_go_of_the_far() {
    let (mut world, mut renderer) = (talux::World::new(), Renderer::new([100, 100]).unwrap());
    let ball = world.create_body(talux::BodyDef::dynamic()).unwrap();
    world.create_shape(ball, talux::Geometry::circle(0.5).unwrap()).unwrap();
    for x in 0..=100 {
        world.body_mut(ball).unwrap().set_position([f64::from(x), 0.0]).unwrap();
        renderer.follow(&world);
    }
    let is_seen = |x: f64| (0.0..100.0).contains(&renderer.projection(&world).pixel_of([x, 0.0].into())[0]);
    assert_eq!([100.0, 90.0, 50.0].map(is_seen), [true, true, false]);
}

#[cfg(feature = "d3")]
mod d3 {
    use talux::d3::{Position, World};
    use talux_render::d3::{Camera, Projection};

    use super::*;

    fn projection(camera: Camera) -> Projection {
        let mut renderer = Renderer::new([200, 100]).unwrap();
        renderer.set_camera(camera);
        renderer.projection(&World::new())
    }

    /// From 10 m in front of the origin, where a metre covers five pixels.
    fn front() -> Projection {
        projection(Camera::new(Some(Position::new(0.0, 0.0, 10.0)), Some(Position::ORIGIN), Some(90.0)).unwrap())
    }

    #[test]
    fn panning_and_zooming_act_at_the_depth_of_the_target() {
        let point = front().point_at([115.0, 30.0], Position::ORIGIN);
        assert!((point - Position::new(3.0, 4.0, 0.0)).length() < 1e-4);
        assert_near(projection(front().panned([-20.0, 5.0])).pixel_of(point).unwrap(), [95.0, 35.0]);
        let nearer = projection(front().zoomed([115.0, 30.0], 2.0));
        assert_near(nearer.pixel_of(point).unwrap(), [115.0, 30.0]);
        assert_near(nearer.pixel_of(Position::ORIGIN).unwrap(), [85.0, 70.0]);
        assert_eq!(front().pixel_of(Position::new(0.0, 0.0, 11.0)), None);
    }

    #[test]
    fn orbiting_turns_the_world_with_the_pointer_and_stops_at_the_pole() {
        let eye = |by| projection(front().orbited(by)).ray_at([0.0; 2]).origin;
        assert!((eye([50.0, 0.0]) - Position::new(-10.0, 0.0, 0.0)).length() < 1e-4);
        assert!(eye([0.0, 80.0]).y > 9.99 && eye([0.0, 80.0]).z > 0.0);
    }

    #[test]
    fn taking_hold_of_the_automatic_camera_does_not_move_it() {
        let (automatic, point) = (projection(Camera::default()), Position::new(1.0, 0.5, -0.5));
        for held in [automatic.panned([0.0; 2]), automatic.orbited([0.0; 2]), automatic.zoomed([9.0; 2], 1.0)] {
            assert_near(projection(held).pixel_of(point).unwrap(), automatic.pixel_of(point).unwrap());
        }
    }
}
