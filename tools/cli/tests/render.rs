//! `talux render`

mod common;

use common::Folder;
use tiny_skia::Pixmap;

/// Ten pixels to a metre, with the ground's top at row 110 and x = 0 at column 60.
const VIEW: &str = "--size 120x120 --view 0,5,12";

fn picture(options: &str) -> Pixmap {
    let folder = Folder::new();
    folder.stdout(&format!("render drop.json -o out.png {options}"));
    Pixmap::decode_png(&folder.read("out.png")).unwrap()
}

#[test]
fn a_picture_shows_the_ball_where_it_has_fallen_to() {
    // After one second the ball's centre is 4.5 m up.
    let picture = picture(&format!("--steps 60 {VIEW}"));
    let is_empty = |x, y| picture.pixel(x, y) == picture.pixel(0, 0);
    assert!(!is_empty(58, 65) && !is_empty(5, 115));
    assert!(is_empty(58, 15) && is_empty(68, 65) && is_empty(58, 73));
}

#[test]
fn a_sleeping_body_is_dimmed() {
    let blue = |steps, row| picture(&format!("--steps {steps} {VIEW}")).pixel(58, row).unwrap().blue();
    assert!(blue(300, 105) < blue(60, 65));
}

#[test]
fn overlays_add_to_the_picture() {
    let plain = picture("--steps 90 --size 120x120");
    for overlay in ["bounds", "contacts"] {
        assert!(picture(&format!("--steps 90 --size 120x120 --show {overlay}")) != plain, "{overlay}");
    }
}

#[test]
fn an_animation_has_a_frame_for_every_few_steps_and_keeps_true_time() {
    let folder = Folder::new();
    folder.stdout("render drop.json -o out.gif --steps 58 --size 64x48");
    let bytes = folder.read("out.gif");
    let frames: Vec<_> = gif::Decoder::new(bytes.as_slice()).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!((frames.len(), frames[0].width, frames[0].height), (30, 64, 48));
    assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 100);
    let changed = |frame: &gif::Frame| frame.buffer.iter().filter(|&&index| Some(index) != frame.transparent).count();
    assert!(changed(&frames[0]) == 64 * 48 && (1..100).contains(&changed(&frames[29])));
}

#[test]
fn an_empty_scene_and_a_distant_view_are_drawn_blank() {
    let folder = Folder::new();
    folder.write("empty.json", r#"{"bodies": []}"#);
    folder.stdout("render empty.json -o a.png --size 32x32");
    folder.stdout("render drop.json -o b.png --size 32x32 --steps 90 --view -1e300,0,0.01 --show bounds,contacts");
    assert_eq!(folder.read("a.png"), folder.read("b.png"));
}

#[test]
fn a_close_view_of_a_vast_shape_shows_its_edge_where_it_is() {
    // The surface of each passes through the origin, with this slope.
    let grounds = [
        (0.0, r#""position": [0, -1], "shapes": [{"type": "box", "half_extents": [100000, 1]}]"#),
        (0.0, r#""position": [0, -100000], "shapes": [{"radius": 100000}]"#),
        (0.0, r#""position": [0, -1000], "shapes": [{"type": "box", "half_extents": [100000, 500], "radius": 500}]"#),
        (0.5, r#""shapes": [{"type": "polygon", "points": [[-65536, -32768], [65536, 32768], [0, -49152]]}]"#),
    ];
    let folder = Folder::new();
    for (slope, ground) in grounds {
        let far = r#"{"position": [90000, 90000], "shapes": [{"radius": 1}]}"#;
        let rod = r#"{"type": "distance", "a": 0, "b": 1, "anchor": [-90000, 0], "anchor_b": [90000, 90000]}"#;
        folder
            .write("vast.json", format!(r#"{{"bodies": [{{"type": "static", {ground}}}, {far}], "joints": [{rod}]}}"#));
        folder.stdout("render vast.json -o out.png --steps 0 --size 200x200 --view 0,0,0.01 --show bounds,joints");
        let picture = Pixmap::decode_png(&folder.read("out.png")).unwrap();
        let (sky, earth) = (picture.pixel(0, 0), picture.pixel(199, 199));
        for x in [10, 60, 140, 190] {
            let edge = (100.0 - slope * (f64::from(x) - 100.0)) as u32;
            assert!(sky != earth && [sky, earth] == [edge - 4, edge + 4].map(|y| picture.pixel(x, y)), "{ground}");
        }
    }
}

#[test]
fn bad_options_are_refused() {
    let folder = Folder::new();
    folder.assert_refused("render drop.json -o out.jpg", "must end in .png or .gif");
    folder.assert_refused("render drop.json -o out.png --size 0x10", "WIDTHxHEIGHT");
    folder.assert_refused("render drop.json -o out.png --view 0,0,nan", "X,Y,WIDTH");
}
