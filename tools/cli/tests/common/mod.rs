//! Running the binary in a folder of its own.

#![allow(dead_code, reason = "each test file uses some of these")]

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A ball 9 m above the ground, which it reaches after 80 steps.
pub const DROP: &str = r#"{"bodies": [
  {"type": "static", "position": [0, -0.5], "shapes": [{"type": "box", "half_extents": [50, 0.5]}]},
  {"name": "ball", "position": [0, 9.5], "shapes": [{"type": "circle", "radius": 0.5}]}
]}"#;

pub struct Folder(TempDir);

pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    /// A folder that holds `drop.json`.
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("drop.json", DROP);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_talux"));
        command.current_dir(self.0.path()).args(arguments.split(' '));
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The output of a command that must succeed.
    pub fn stdout(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, Some(0), "talux {arguments}: {}", outcome.stderr);
        outcome.stdout
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{arguments} --json"))).unwrap()
    }

    pub fn assert_refused(&self, arguments: &str, cause: &str) {
        let Outcome { status, stdout, stderr } = self.run(arguments);
        assert_eq!((status, stdout.as_str()), (Some(2), ""), "talux {arguments}: {stderr}");
        assert!(stderr.contains(cause) && stderr.matches("error:").count() == 1, "talux {arguments}: {stderr}");
    }
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
