//! The thread, and the controls over it.

use std::fs;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::Result;
use egui::{Context, DroppedFile, Event, Modifiers, Pos2, RawInput, Rect, Shape, vec2};
use talux_render::{Picture, Quality};

use super::{Ball, SCALAR, settings};
use crate::sight::AnyCamera;
use crate::view::app::App;
use crate::view::message::{Command, Status};
use crate::view::runner::Runner;
use crate::view::session::{Player, Task};

/// The app in a context that has no window.
struct Screen {
    app: App,
    context: Context,
    /// Each piece of text in the last frame, and its middle.
    texts: Vec<(String, Pos2)>,
}

impl Screen {
    fn new(ball: &Ball, player: Box<dyn Player>) -> Self {
        let runner = Runner::spawn(player, ball.scene.clone(), settings(SCALAR), || {}).unwrap();
        Self { app: App::new(runner, settings(SCALAR)), context: Context::default(), texts: Vec::new() }
    }

    fn frame(&mut self, input: RawInput) {
        let input = RawInput { screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(900.0, 620.0))), ..input };
        let output = self.context.run(input, |context| assert!(self.app.update(context).is_continue()));
        let text = |shape| match shape {
            Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect().center())),
            _ => None,
        };
        self.texts = output.shapes.into_iter().filter_map(|clipped| text(clipped.shape)).collect();
    }

    /// Waits until a text is shown that starts with these words.
    fn find(&mut self, words: &str) -> Pos2 {
        let start = Instant::now();
        loop {
            self.frame(RawInput::default());
            if let Some(&(_, place)) = self.texts.iter().find(|(text, _)| text.starts_with(words)) {
                return place;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "{words:?} is not among {:?}", self.texts);
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn click(&mut self, words: &str) {
        let (pos, button, modifiers) = (self.find(words), egui::PointerButton::Primary, Modifiers::NONE);
        for pressed in [true, false] {
            let events = vec![Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }];
            self.frame(RawInput { events, ..RawInput::default() });
        }
    }
}

#[test]
fn the_buttons_step_change_the_back_end_and_check_the_hash() {
    let ball = Ball::in_2d();
    let mut screen = Screen::new(&ball, ball.paused());
    for button in ["⏩", "⏩", "⏩", "⏪"] {
        screen.click(button);
    }
    screen.find("step 2 ");
    screen.click("portable");
    screen.click("Run again");
    screen.find("✔ 2 steps on 1 worker with portable had the same hash as on 1 worker with scalar");
}

#[test]
fn a_file_that_has_gone_bad_is_reported_and_the_scene_goes_on_until_another_is_dropped() {
    let (ball, other) = (Ball::in_2d(), Ball::in_3d());
    let mut screen = Screen::new(&ball, ball.paused());
    fs::write(&ball.scene.path, r#"{"bodies": [{"shapes": [{"radios": 1}]}]}"#).unwrap();
    screen.click("Restart");
    screen.click("⏩");
    screen.find("step 1 ");
    assert!(screen.texts.iter().any(|(text, _)| text.contains("ball.json") && text.contains("radios")));

    let dropped_files = vec![DroppedFile { path: Some(other.scene.path.clone()), ..DroppedFile::default() }];
    screen.frame(RawInput { dropped_files, ..RawInput::default() });
    screen.find("Drag a body to pull it, or elsewhere to orbit");
}

/// A player whose step says that it has begun, and lasts until the other end of `gate` is dropped.
struct Heavy {
    inner: Box<dyn Player>,
    begun: mpsc::Sender<()>,
    gate: Receiver<()>,
}

impl Player for Heavy {
    fn step(&mut self, now: Instant) -> Result<()> {
        let _ = (self.begun.send(()), self.gate.recv());
        self.inner.step(now)
    }

    fn obey(&mut self, command: Command, now: Instant) -> Result<()> {
        self.inner.obey(command, now)
    }

    fn next_task(&self, now: Instant, may_draw: bool) -> Task {
        self.inner.next_task(now, may_draw)
    }

    fn draw(&mut self, quality: Quality) -> Result<Picture> {
        self.inner.draw(quality)
    }

    fn status(&self) -> Status {
        self.inner.status()
    }

    fn camera(&self) -> AnyCamera {
        self.inner.camera()
    }
}

#[test]
fn the_window_answers_during_a_step_and_the_world_hears_of_it_before_the_next() {
    let (ball, (begun, has_begun), (open, gate)) = (Ball::in_2d(), mpsc::channel(), mpsc::channel());
    let mut screen = Screen::new(&ball, Box::new(Heavy { inner: ball.paused(), begun, gate }));
    screen.click("▶");
    has_begun.recv().unwrap();
    screen.click("⏩");
    drop(open);
    screen.find("step 2 ");
    let status = screen.app.close().unwrap();
    assert!(status.paused && status.step == 2);
}
