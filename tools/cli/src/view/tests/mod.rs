//! The viewer without a window.

mod app;
mod session;
mod timeline;

use std::fs;

use talux::Backend;
use tempfile::TempDir;

use super::message::{Engine, Settings};
use super::runner::Scene;
use super::session::{Player, start};
use crate::sight::AnyCamera;
use crate::source::Source;

const SCALAR: Engine = Engine { backend: Backend::Scalar, workers: 1 };
const PORTABLE: Engine = Engine { backend: Backend::Portable, workers: 2 };

/// A scene file that holds one ball, of radius 1 at the origin, with no gravity.
struct Ball {
    _folder: TempDir,
    scene: Scene,
    /// It sees from −10 to 10 across a square picture, at the ball's depth.
    camera: AnyCamera,
}

impl Ball {
    fn in_2d() -> Self {
        let camera = AnyCamera::D2(talux_render::Camera::new([0.0, 0.0], 20.0).unwrap());
        Self::new(r#"{"gravity": [0, 0], "bodies": [{"shapes": [{"radius": 1}]}]}"#, camera)
    }

    fn in_3d() -> Self {
        let camera = talux_render::d3::Camera::new(Some([0.0, 0.0, 10.0].into()), Some([0.0; 3].into()), Some(90.0));
        let text = r#"{"dimensions": 3, "gravity": [0, 0, 0], "bodies": [{"shapes": [{"radius": 1}]}]}"#;
        Self::new(text, AnyCamera::D3(camera.unwrap()))
    }

    fn new(text: &str, camera: AnyCamera) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("ball.json");
        fs::write(&path, text).unwrap();
        Self { _folder: folder, scene: Scene { path, bodies: None }, camera }
    }

    fn paused(&self) -> Box<dyn Player> {
        start(Source::open(&self.scene.path, None).unwrap(), Some(self.camera), &settings(SCALAR), true).unwrap()
    }
}

fn settings(engine: Engine) -> Settings {
    Settings::new(engine, &[], [40.0, 40.0])
}
