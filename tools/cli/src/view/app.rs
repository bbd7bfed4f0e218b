//! One frame of the window: its layout, and the picture in its middle.

use anyhow::Result;
use egui::load::SizedTexture;
use egui::{
    CentralPanel, Color32, ColorImage, Context, Frame, Image, Response, Sense, SidePanel, TextureHandle,
    TextureOptions, TopBottomPanel, Ui, Vec2, ViewportCommand, vec2,
};

use super::input::Input;
use super::message::{Command, Request, Settings, Status};
use super::panels::{self, Panels};
use super::runner::Runner;
use super::window::Flow;

// Sizes in points.
const SIDE_WIDTH: f32 = 300.0;
const BAR_HEIGHT: f32 = 38.0;

pub struct App {
    runner: Runner,
    settings: Settings,
    texture: Option<TextureHandle>,
    title: String,
    input: Input,
}

impl App {
    pub fn new(runner: Runner, settings: Settings) -> Self {
        Self { runner, settings, texture: None, title: String::new(), input: Input::default() }
    }

    /// The size of a window in which the picture has the size that was asked for.
    pub fn first_size(&self) -> Vec2 {
        Vec2::from(self.settings.size) + vec2(SIDE_WIDTH, 2.0 * BAR_HEIGHT)
    }

    /// The last status, unless the world's thread has failed.
    pub fn close(self) -> Result<Status> {
        self.runner.check().map(|()| self.runner.status())
    }

    pub fn update(&mut self, context: &Context) -> Flow {
        if self.title.is_empty() {
            panels::set_style(context);
        }
        self.take_picture(context);
        let (status, mut settings, mut requests) = (self.runner.status(), self.settings.clone(), Vec::new());
        self.set_title(context, &status);

        let mut panels = Panels { status: &status, settings: &mut settings, requests: &mut requests };
        let frame = Frame::new().fill(context.style().visuals.panel_fill).inner_margin(vec2(12.0, 0.0));
        let bar = |panel: TopBottomPanel| panel.frame(frame).exact_height(BAR_HEIGHT);
        let side = SidePanel::right("engine").frame(frame).exact_width(SIDE_WIDTH).resizable(false);
        side.show(context, |ui| egui::ScrollArea::vertical().show(ui, |ui| panels.engine(ui)));
        bar(TopBottomPanel::top("scene")).show(context, |ui| ui.horizontal_centered(|ui| panels.scene(ui)));
        bar(TopBottomPanel::bottom("time")).show(context, |ui| ui.horizontal_centered(|ui| panels.time(ui)));
        let center = CentralPanel::default().frame(Frame::new().fill(panels::BACKGROUND));
        let picture = center.show(context, |ui| self.picture(ui, &status)).inner;
        settings.size = (picture.rect.size() * context.pixels_per_point()).round().into();
        let flow = self.input.read(&picture, &mut settings.engine, &mut requests);

        if settings != self.settings {
            self.runner.send(Request::Play(Command::Configure(settings.clone())));
            self.settings = settings;
        }
        requests.into_iter().for_each(|request| self.runner.send(request));
        if self.runner.check().is_ok() { flow } else { Flow::Break(()) }
    }

    fn take_picture(&mut self, context: &Context) {
        let Some(picture) = self.runner.take_picture() else { return };
        let image = ColorImage::from_rgba_premultiplied(picture.size().map(|side| side as usize), picture.rgba());
        match &mut self.texture {
            Some(texture) => texture.set(image, TextureOptions::LINEAR),
            None => self.texture = Some(context.load_texture("picture", image, TextureOptions::LINEAR)),
        }
    }

    fn set_title(&mut self, context: &Context, status: &Status) {
        let state = match status.seeking {
            Some((goal, _)) => format!(", going to step {goal}"),
            None if status.paused => format!(", paused at step {}", status.step),
            None => String::new(),
        };
        let title = format!("{}{state} - Talux", status.scene);
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn picture(&self, ui: &mut Ui, status: &Status) -> Response {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::DRAG);
        let area = response.rect;
        if let Some(texture) = &self.texture {
            Image::new(SizedTexture::from(texture)).paint_at(ui, area);
        }
        if let Some(ends) = status.tether.map(|ends| ends.map(|place| area.lerp_inside(Vec2::from(place)))) {
            painter.line_segment(ends, (1.5, Color32::WHITE));
            for end in ends {
                painter.circle(end, 3.5, Color32::WHITE, (1.0, panels::BACKGROUND));
            }
        }
        panels::notice(&painter, status);
        response
    }
}
