//! The controls and the readings around the picture.

use egui::{
    Align, Align2, Button, Color32, ComboBox, Context, FontId, Layout, Painter, RichText, Slider, SliderClamping,
    Theme, Ui, vec2,
};
use talux::Backend;
use talux::limits::MAX_WORKERS;
use talux_render::Overlay;
use talux_scenes::AnyBuiltIn;
use talux_scheduler::topology::Topology;

use super::message::{Command, Gesture, Request, Settings, Status, Verdict};
use super::plot;
use crate::output::count;

/// That of the renderer's pictures.
pub const BACKGROUND: Color32 = Color32::from_rgb(18, 22, 33);
pub const BRIGHT: Color32 = Color32::from_rgb(240, 243, 250);
pub const FAINT: Color32 = Color32::from_rgb(140, 151, 174);
const GOOD: Color32 = Color32::from_rgb(78, 217, 160);
const WARNING: Color32 = Color32::from_rgb(247, 214, 92);
const BAD: Color32 = Color32::from_rgb(255, 120, 140);

const SPEEDS: [(f32, &str); 4] = [(0.1, "0.1×"), (0.25, "0.25×"), (1.0, "1×"), (f32::INFINITY, "max")];

pub fn set_style(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.interact_size.y = 22.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (Color32::from_rgb(27, 33, 48), Color32::from_rgb(33, 40, 58));
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (Color32::from_rgb(52, 104, 204), BRIGHT);
        visuals.slider_trailing_fill = true;
        visuals.widgets.noninteractive.bg_stroke.color = Color32::from_rgb(46, 55, 77);
        let widgets = &mut visuals.widgets;
        let (plain, lit) = (Color32::from_rgb(46, 55, 77), Color32::from_rgb(66, 78, 106));
        for (widget, fill) in [
            (&mut widgets.inactive, plain),
            (&mut widgets.open, plain),
            (&mut widgets.hovered, lit),
            (&mut widgets.active, lit),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, BRIGHT);
        }
        widgets.noninteractive.fg_stroke.color = Color32::from_rgb(200, 208, 224);
    });
}

/// They show the `status`, change the `settings`, and add to the `requests`.
pub struct Panels<'a> {
    pub status: &'a Status,
    pub settings: &'a mut Settings,
    pub requests: &'a mut Vec<Request>,
}

impl Panels<'_> {
    /// Which scene it is, and what is drawn of it.
    pub fn scene(&mut self, ui: &mut Ui) {
        let list = ComboBox::from_id_salt("scenes").selected_text(&self.status.scene).width(170.0).height(480.0);
        ui.allocate_ui(vec2(170.0, ui.available_height()), |ui| {
            list.truncate().show_ui(ui, |ui| {
                for scene in AnyBuiltIn::all() {
                    if ui
                        .selectable_label(scene.name == self.status.scene, scene.name)
                        .on_hover_text(scene.description)
                        .clicked()
                    {
                        self.requests.push(Request::Open(scene.name.into()));
                    }
                }
            })
        });
        self.button(ui, "Restart", "Open the scene afresh, and read its file again (R)", Request::Reopen);
        self.button(ui, "Fit", "Show whatever moves (F)", Request::Play(Command::Point(Gesture::Fit)));
        ui.add_space(12.0);
        for &overlay in Overlay::ALL {
            let mut is_shown = self.settings.overlays.contains(&overlay);
            if ui.checkbox(&mut is_shown, overlay.name()).changed() {
                self.settings.overlays.retain(|&other| other != overlay);
                self.settings.overlays.extend(is_shown.then_some(overlay));
            }
        }
    }

    /// Playing, stepping and going back.
    pub fn time(&mut self, ui: &mut Ui) {
        let status = self.status;
        let play = if status.paused { ("▶", "Play (Space)") } else { ("⏸", "Pause (Space)") };
        for ((icon, hint), command) in [
            (("⏮", "Rewind as far as it goes (Home)"), Command::Seek(0)),
            (("⏪", "One step back (Left)"), Command::StepBy(-1)),
            (play, Command::TogglePause),
            (("⏩", "One step on (Right)"), Command::StepBy(1)),
        ] {
            self.button(ui, icon, hint, Request::Play(command));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (speed, name) in SPEEDS.into_iter().rev() {
                ui.selectable_value(&mut self.settings.speed, speed, name);
            }
            let mut step = status.seeking.map_or(status.step, |(goal, _)| goal);
            ui.monospace(format!("step {step:<6}{:>7.2} s ", step as f64 * f64::from(status.dt)));
            ui.spacing_mut().slider_width = (ui.available_width() - 8.0).max(0.0);
            let (first, last) = status.reach.clone().into_inner();
            // A slider with nowhere to go would show its handle in the middle.
            let slider = Slider::new(&mut step, first..=last.max(first + 1)).clamping(SliderClamping::Edits);
            if ui.add(slider.show_value(false).smart_aim(false)).changed() {
                self.requests.push(Request::Play(Command::Seek(step)));
            }
        });
    }

    /// What the steps run on, how long they take, and what comes of them.
    pub fn engine(&mut self, ui: &mut Ui) {
        let (status, engine) = (self.status, &mut self.settings.engine);
        heading(ui, "Workers", &count(Topology::get().physical_cores, "physical core"));
        let most = Topology::get().logical_cores.clamp(2, MAX_WORKERS).max(engine.workers);
        ui.spacing_mut().slider_width = ui.available_width() - 48.0;
        ui.add(Slider::new(&mut engine.workers, 1..=most)).on_hover_text("The threads that share a step (Up, Down)");
        ui.horizontal_wrapped(|ui| {
            for &backend in Backend::ALL {
                let choice = Button::new(backend.name()).selected(backend == engine.backend).min_size(vec2(63.0, 0.0));
                let choice =
                    ui.add_enabled(backend.is_supported(), choice).on_disabled_hover_text("This CPU cannot run it");
                if choice.on_hover_text("The back end: the instruction set that a step runs on (B)").clicked() {
                    engine.backend = backend;
                }
            }
        });

        let mean = plot::recent_mean(&status.timings);
        heading(ui, "Step time", &mean.map_or_else(String::new, |mean| plot::duration(mean.total())));
        if cfg!(debug_assertions) {
            ui.colored_label(WARNING, "This is a debug build, which is far slower.");
        }
        plot::chart(ui, &status.timings);
        plot::legend(ui, mean);

        heading(ui, "Hash of the state", &format!("step {}", status.step));
        ui.horizontal(|ui| {
            ui.label(RichText::new(format!("{:016x}", status.hash)).font(FontId::monospace(18.0)).color(BRIGHT));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let hint =
                    "Take the last steps again on the present workers and back end, and compare their hashes (A)";
                self.button(ui, "Run again", hint, Request::Play(Command::RunAgain));
            });
        });
        let (color, text) = describe(status.verdict);
        ui.colored_label(color, text);

        let counters = &status.counters;
        heading(ui, "World", &format!("drawn in {}", plot::duration(status.drawing)));
        let numbers = [
            ("bodies", counters.bodies),
            ("awake", counters.awake_bodies),
            ("contacts", counters.contacts),
            ("joints", counters.joints),
            ("particles", counters.particles),
            ("islands", counters.islands),
        ];
        plot::table(ui, numbers.map(|(name, number)| (None, name, number.to_string())));
    }

    fn button(&mut self, ui: &mut Ui, text: &str, hint: &str, request: Request) {
        if ui.add(Button::new(text).min_size(vec2(32.0, 0.0))).on_hover_text(hint).clicked() {
            self.requests.push(request);
        }
    }
}

fn heading(ui: &mut Ui, title: &str, reading: &str) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).size(14.5).color(BRIGHT));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(reading));
    });
}

fn describe(verdict: Option<Verdict>) -> (Color32, String) {
    match verdict {
        None => (FAINT, "Change the workers or the back end, and run again. It stays the same.".into()),
        Some(Verdict::Same { steps, first, again }) => {
            (GOOD, format!("✔ {} on {again} had the same hash as on {first}.", count(steps, "step")))
        }
        Some(Verdict::Different { step, first, again }) => {
            (BAD, format!("Step {step} on {again} had another hash than on {first}. That is a fault in Talux."))
        }
    }
}

/// Writes over the foot of the picture what has gone wrong or is under way, or else what the pointer does.
pub fn notice(painter: &Painter, status: &Status) {
    let (color, text) = match (&status.error, status.seeking) {
        (Some(error), _) => (BAD, error.clone()),
        (_, Some((goal, left))) => (WARNING, format!("Going to step {goal}: {} left", count(left as usize, "step"))),
        _ if status.is_3d => {
            (FAINT, "Drag a body to pull it, or elsewhere to orbit. Shift-drag pans, and the wheel zooms.".into())
        }
        _ => (FAINT, "Drag a body to pull it, or elsewhere to pan. The wheel zooms.".into()),
    };
    let area = painter.clip_rect().shrink(12.0);
    let text = painter.layout(text, FontId::proportional(12.5), color, area.width());
    let place = Align2::LEFT_BOTTOM.anchor_size(area.left_bottom(), text.size());
    painter.rect_filled(place.expand(4.0), 4.0, BACKGROUND.gamma_multiply(0.85));
    painter.galley(place.min, text, color);
}
