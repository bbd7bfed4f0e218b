//! A private X server, with a window of `talux view` on it. It needs `Xvfb` and `xdotool`.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tiny_skia::{IntSize, Pixmap};

use crate::common::Folder;

/// It ends with the test, however that goes.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

pub struct Desktop<'a> {
    folder: &'a Folder,
    display: String,
    viewer: Process,
    _server: Process,
}

impl<'a> Desktop<'a> {
    /// With no window manager, the window lies at the screen's top left corner.
    pub fn open(folder: &'a Folder, arguments: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -nolisten tcp -noreset -screen 0 1000x620x24 -fbdir".split(' ')).arg(folder.path(""));
        let mut server = Process(server.stdout(Stdio::piped()).spawn().expect("cannot start Xvfb"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());
        let mut viewer = without_display(folder.command(&format!("view {arguments}")));
        viewer.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1").stdout(Stdio::piped());
        let desktop = Self { folder, display, viewer: Process(viewer.spawn().unwrap()), _server: server };
        desktop.await_title("- Talux");
        desktop.xdotool("search --name Talux windowfocus --sync");
        desktop
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("cannot run xdotool").stdout).unwrap()
    }

    pub fn await_title(&self, words: &str) {
        eventually(words, || self.xdotool("search --name Talux getwindowname").contains(words));
    }

    /// Waits until the screen is `right`. The last look at it is kept as `NAME.png` in Cargo's `target/tmp`.
    pub fn await_screen(&self, name: &str, right: impl Fn(&Pixmap) -> bool) {
        let keep = |screen: Pixmap| screen.save_png(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png")));
        let was_right = poll(|| right(&self.screen()));
        keep(self.screen()).unwrap();
        assert!(was_right, "the screen never showed {name}");
    }

    /// Closes the window, and returns what the program printed.
    pub fn quit(mut self) -> String {
        self.xdotool("key ctrl+q");
        eventually("the end", || self.viewer.0.try_wait().unwrap().is_some());
        let mut printed = String::new();
        self.viewer.0.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
        assert!(self.viewer.0.wait().unwrap().success());
        printed
    }

    /// The server keeps the screen as an XWD file: a header of big-endian words, and at the end four bytes for each pixel.
    fn screen(&self) -> Pixmap {
        let file = fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let [width, height] = [4, 5].map(|word| u32::from_be_bytes(file.as_chunks().0[word]));
        let mut pixels = file[file.len() - (4 * width * height) as usize..].to_vec();
        for pixel in pixels.as_chunks_mut::<4>().0 {
            *pixel = [pixel[2], pixel[1], pixel[0], u8::MAX];
        }
        Pixmap::from_vec(pixels, IntSize::from_wh(width, height).unwrap()).unwrap()
    }
}

pub fn without_display(mut command: Command) -> Command {
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

/// Whether something comes true before it is plain that it never will.
fn poll(mut is_true: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !is_true() {
        if start.elapsed() > Duration::from_secs(120) {
            return false;
        }
        thread::sleep(Duration::from_millis(200));
    }
    true
}

fn eventually(what: &str, is_true: impl FnMut() -> bool) {
    assert!(poll(is_true), "waited in vain for {what:?}");
}
