//! The real window, worked with real keys and a real pointer.

use tiny_skia::Pixmap;

use crate::common::Folder;
use crate::desktop::{Desktop, without_display};

/// A picture whose middle is at column 300 and row 288 of the screen, under the bar of 38 rows.
const WINDOW: &str = "--paused --size 600x500";

/// The first dynamic body is blue, and nothing else in the picture is.
fn is_ball(screen: &Pixmap, [x, y]: [u32; 2]) -> bool {
    screen.pixel(x, y).is_some_and(|pixel| i32::from(pixel.blue()) - i32::from(pixel.red()) > 50)
}

#[test]
fn without_a_display_it_says_so() {
    let output = without_display(Folder::new().command("view small")).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(
        message.contains("cannot open a window") && message.contains("DISPLAY") && !message.contains(".rs"),
        "{message}"
    );
}

#[test]
fn a_2d_scene_is_stepped_rewound_and_dragged_and_ends_with_the_hash_of_run() {
    let folder = Folder::new();
    // Fifty pixels to a metre. After one second the ball is 4.5 m up.
    let desktop = Desktop::open(&folder, &format!("drop.json {WINDOW} --view 0,5,12"));
    desktop.await_screen("2d-start", |screen| is_ball(screen, [295, 63]));
    desktop.xdotool("key shift+Right");
    desktop.await_screen("2d-fallen", |screen| is_ball(screen, [295, 313]) && !is_ball(screen, [295, 63]));

    desktop.xdotool("mousemove 300 313 mousedown 1 mousemove 150 200 key shift+Right");
    desktop.await_title("paused at step 120");
    desktop.await_screen("2d-dragged", |screen| is_ball(screen, [140, 195]) && is_ball(screen, [160, 210]));
    desktop.xdotool("mouseup 1 key Home");
    desktop.await_title("paused at step 0");
    desktop.xdotool("mousemove 500 300 mousedown 1 mousemove 600 400 mouseup 1");
    desktop.await_screen("2d-panned", |screen| is_ball(screen, [395, 163]));

    desktop.xdotool("key Up b shift+Right Left a");
    desktop.await_title("paused at step 59");
    let is_green =
        |pixel: &tiny_skia::PremultipliedColorU8| pixel.green() > 190 && pixel.red() < 100 && pixel.blue() < 180;
    let verdict =
        |screen: &Pixmap| (390..470).any(|y| (610..625).any(|x| screen.pixel(x, y).as_ref().is_some_and(is_green)));
    desktop.await_screen("2d-checked", verdict);
    let hash = folder.json("run drop.json --steps 59")["hash"].as_str().unwrap().to_owned();
    assert_eq!(desktop.quit(), format!("drop.json: step 59 on 2 workers with scalar, hash {hash}\n"));
}

#[test]
fn a_3d_snapshot_is_orbited_zoomed_and_played() {
    let folder = Folder::new();
    let ball = r#"{"position": [4, 0, 0], "shapes": [{"radius": 1}]}"#;
    folder.write("ball.json", format!(r#"{{"dimensions": 3, "gravity": [0, 0, 0], "bodies": [{ball}]}}"#));
    folder.stdout("run ball.json --steps 7 --save ball.snapshot");
    // Twenty-five pixels to a metre, at the depth of the target.
    let desktop = Desktop::open(&folder, &format!("ball.snapshot {WINDOW} --eye 0,0,10 --target 0,0,0 --fov 90"));
    desktop.await_title("paused at step 7");
    desktop.await_screen("3d-start", |screen| is_ball(screen, [400, 288]));
    desktop.xdotool("mousemove 50 100 mousedown 3 mousemove 550 100 mouseup 3");
    desktop.await_screen("3d-orbited", |screen| is_ball(screen, [200, 288]) && !is_ball(screen, [400, 288]));
    desktop.xdotool("mousemove 200 288 click --repeat 3 4");
    desktop.await_screen("3d-zoomed", |screen| is_ball(screen, [200, 288]) && is_ball(screen, [200, 320]));
    desktop.xdotool("key space");
    desktop.await_title("ball.snapshot - Talux");
    assert!(!desktop.quit().contains("step 7 "));
}
