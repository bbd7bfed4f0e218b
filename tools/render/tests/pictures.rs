//! What a renderer draws, and what it refuses.

use talux::{BodyDef, BodyId, Geometry, World};
use talux_render::{Camera, Error, Overlay, Picture, Quality, Renderer};

const RED: [u8; 3] = [255, 0, 0];

fn pixel(picture: &Picture, [x, y]: [u32; 2]) -> [u8; 3] {
    picture.rgb().as_chunks().0[(y * picture.width() + x) as usize]
}

fn ball_at(position: [f64; 2]) -> (World, BodyId) {
    let mut world = World::new();
    let ball = world.create_body(BodyDef::dynamic().position(position)).unwrap();
    world.create_shape(ball, Geometry::circle(0.5).unwrap()).unwrap();
    (world, ball)
}

#[test]
fn a_given_camera_puts_a_body_where_it_is_with_y_up() {
    let (world, ball) = ball_at([2.0, 1.0]);
    let mut renderer = Renderer::new([80, 40]).unwrap();
    renderer.set_camera(Camera::new([0.0, 0.0], 8.0).unwrap());
    renderer.set_color(ball, RED);
    let picture = renderer.draw(&world);
    assert_eq!(pixel(picture, [58, 10]), RED);
    assert_eq!(pixel(picture, [58, 30]), pixel(picture, [0, 0]));
}

#[test]
fn the_automatic_camera_follows_until_it_is_told_what_to_keep_in_view() {
    let (mut world, ball) = ball_at([0.0, 0.0]);
    let mut renderer = Renderer::new([40, 40]).unwrap();
    renderer.set_color(ball, RED);
    world.body_mut(ball).unwrap().set_position([100.0, 0.0]).unwrap();
    assert_eq!(pixel(renderer.draw(&world), [10, 20]), RED);
    renderer.keep_in_view(&world);
    world.body_mut(ball).unwrap().set_position([0.0, 0.0]).unwrap();
    assert_ne!(pixel(renderer.draw(&world), [10, 20]), RED);
}

#[test]
fn a_draft_differs_little_from_the_fine_picture() {
    let shapes =
        [Geometry::circle(1.0), Geometry::rectangle(1.2, 0.6), Geometry::capsule([-1.0, 0.0], [1.0, 0.0], 0.5)];
    for (geometry, x) in shapes.into_iter().map(Result::unwrap).flat_map(|shape| [0.0, -2.0].map(|x| (shape, x))) {
        let mut world = World::new();
        let body = world
            .create_body(BodyDef::dynamic().position([x, 0.0]).rotation(talux::Rotation::from_angle(0.4)))
            .unwrap();
        world.create_shape(body, geometry).unwrap();
        let mut renderer = Renderer::new([40, 40]).unwrap();
        renderer.set_camera(Camera::new([0.0, 0.0], 4.0).unwrap());
        let fine = renderer.draw(&world).rgb();
        renderer.set_quality(Quality::Draft);
        let draft = renderer.draw(&world).rgb();
        // The shape's blue is 214 above the background's, so this is a third of a pixel's area.
        let worst = fine.iter().zip(&draft).map(|(fine, &draft)| fine.abs_diff(draft)).max().unwrap();
        assert!(worst < 72, "{geometry:?} at {x} is off by {worst}");
    }
}

#[test]
fn a_png_holds_the_same_pixels() {
    let mut renderer = Renderer::new([31, 17]).unwrap();
    let picture = renderer.draw(&ball_at([0.0, 0.0]).0);
    assert_eq!(tiny_skia::Pixmap::decode_png(&picture.png()).unwrap().data(), picture.rgba());
}

#[test]
fn bad_settings_are_refused() {
    assert_eq!(Renderer::<World>::new([0, 5]).err(), Some(Error::Size(0, 5)));
    assert_eq!(Renderer::<World>::new([5, 8193]).err(), Some(Error::Size(5, 8193)));
    assert_eq!([Camera::new([f64::NAN, 0.0], 1.0), Camera::new([0.0, 0.0], 0.0)], [Err(Error::View), Err(Error::View)]);
    assert_eq!("Joints".parse(), Ok(Overlay::Joints));
    assert!("wires".parse::<Overlay>().unwrap_err().to_string().contains("bounds, contacts and joints"));
}

#[cfg(feature = "d3")]
#[test]
fn a_ball_in_3d_is_seen_in_perspective_at_either_quality() {
    use talux::d3::{BodyDef, Geometry, Position, World};
    use talux_render::d3::Camera;

    let mut world = World::new();
    let ball = world.create_body(BodyDef::dynamic().position([5.0, 0.0, 0.0])).unwrap();
    world.create_shape(ball, Geometry::sphere(1.0).unwrap()).unwrap();
    let mut renderer = Renderer::new([40, 40]).unwrap();
    renderer.set_color(ball, RED);
    renderer.set_camera(Camera::new(Some(Position::new(0.0, 0.0, 10.0)), Some(Position::ORIGIN), Some(90.0)).unwrap());
    for quality in [Quality::Draft, Quality::Fine] {
        renderer.set_quality(quality);
        // It is half as far to the right as it is ahead, and the picture's edge is as far as it is ahead.
        let is_red = [[30, 20], [20, 20], [34, 20]].map(|place| pixel(renderer.draw(&world), place)[0] > 80);
        assert_eq!(is_red, [true, false, false]);
    }
}

#[cfg(feature = "d3")]
#[test]
fn threads_change_no_pixel() {
    let mut world = talux::d3::World::new();
    world.create_shape(world.ground(), talux::d3::Geometry::sphere(1.0).unwrap()).unwrap();
    let mut renderer = Renderer::new([300, 500]).unwrap();
    renderer.set_quality(Quality::Draft);
    let alone = renderer.draw(&world).clone();
    renderer.set_threads(3.try_into().unwrap());
    renderer.draw(&talux::d3::World::new());
    assert!(*renderer.draw(&world) == alone);
}
