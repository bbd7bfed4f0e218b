//! The running plot of each stage's time.

use std::array::from_fn;
use std::collections::VecDeque;

use egui::{Align2, Color32, FontId, Mesh, Rect, Sense, Ui, pos2, vec2};

use super::message::{Timing, stage_names};
use super::panels::{BACKGROUND, BRIGHT, FAINT};

/// The steps in the plot: four seconds at 60 Hz.
pub const STEPS: usize = 240;
/// The most steps that a reading is the mean of.
const STEPS_IN_MEAN: usize = 60;
/// One step in this many may go over the top of the plot, so that a hiccup does not flatten the rest.
const ONE_PEAK_IN: usize = 20;

// Sizes in points.
const HEIGHT: f32 = 112.0;
const ROW_HEIGHT: f32 = 16.0;
const COLUMN_GAP: f32 = 16.0;

/// The stages that usually take longest have the colours that are easiest to tell apart.
fn color(stage: &str) -> Color32 {
    let [red, green, blue] = match stage {
        "sort" => [176, 190, 214],
        "particles" => [46, 196, 222],
        "pairs" => [247, 214, 92],
        "narrow" => [250, 146, 72],
        "transitions" => [240, 88, 118],
        "water" => [170, 226, 255],
        "solve" => [74, 134, 247],
        "continuous" => [214, 112, 226],
        "advance" => [78, 217, 160],
        "characters" => [176, 224, 96],
        "sleep" => [146, 122, 240],
        _ => [104, 116, 140],
    };
    Color32::from_rgb(red, green, blue)
}

/// The mean of the latest steps, as far back as they were taken on the same engine.
pub fn recent_mean(timings: &VecDeque<Timing>) -> Option<Timing> {
    let engine = timings.back()?.engine;
    let recent: Vec<_> =
        timings.iter().rev().take(STEPS_IN_MEAN).take_while(|timing| timing.engine == engine).collect();
    let mean = |stage: usize| recent.iter().map(|timing| timing.stages[stage]).sum::<f32>() / recent.len() as f32;
    Some(Timing { engine, stages: from_fn(mean) })
}

pub fn duration(millis: f32) -> String {
    match millis {
        ..0.9995 => format!("{:.0} µs", 1e3 * millis),
        ..9.995 => format!("{millis:.2} ms"),
        ..99.95 => format!("{millis:.1} ms"),
        _ => format!("{millis:.0} ms"),
    }
}

/// The time at the top of the plot: a round number, so that it seldom changes, which leaves room for the labels.
fn ceiling(timings: &VecDeque<Timing>) -> f32 {
    let mut totals: Vec<_> = timings.iter().map(Timing::total).collect();
    totals.sort_by(|a, b| b.total_cmp(a));
    let needed = 1.2 * totals.get(totals.len() / ONE_PEAK_IN).unwrap_or(&0.0);
    let round = (-2..6).flat_map(|power| [1.0, 2.0, 3.0, 5.0].map(|digit| digit * libm::exp10f(power as f32)));
    round.into_iter().find(|&round| round >= needed).unwrap_or(needed)
}

/// A bar for each step, in which its stages are stacked, and a line wherever the engine changed.
pub fn chart(ui: &mut Ui, timings: &VecDeque<Timing>) {
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let (area, top, font) = (response.rect, ceiling(timings), FontId::proportional(11.0));
    let left_of = |index: usize| area.right() - (timings.len() - index) as f32 * area.width() / STEPS as f32;
    painter.rect_filled(area, 3.0, BACKGROUND);
    if timings.is_empty() {
        return;
    }
    let (mut bars, colors) = (Mesh::default(), stage_names().map(color).collect::<Vec<_>>());
    for (index, timing) in timings.iter().enumerate() {
        let mut floor = area.bottom();
        for (time, &color) in timing.stages.iter().zip(&colors) {
            let roof = floor - HEIGHT * time / top;
            bars.add_colored_rect(Rect::from_x_y_ranges(left_of(index)..=left_of(index + 1), roof..=floor), color);
            floor = roof;
        }
    }
    painter.add(bars);
    for (share, height) in [(1.0, area.top()), (0.5, area.center().y)] {
        painter.hline(area.x_range(), height, (1.0, BRIGHT.gamma_multiply(0.12)));
        let label = painter.layout_no_wrap(duration(share * top), font.clone(), FAINT);
        let place = Align2::LEFT_TOP.anchor_size(pos2(area.left() + 3.0, height + 2.0), label.size());
        painter.rect_filled(place.expand(1.0), 2.0, BACKGROUND.gamma_multiply(0.85));
        painter.galley(place.min, label, FAINT);
    }
    let mut end = area.right();
    for index in (1..timings.len()).rev().filter(|&index| timings[index].engine != timings[index - 1].engine) {
        let (start, engine) = (left_of(index), timings[index].engine);
        painter.vline(start, area.y_range(), (1.0, BRIGHT.gamma_multiply(0.7)));
        let label =
            painter.layout_no_wrap(format!("{} × {}", engine.workers, engine.backend.name()), font.clone(), BRIGHT);
        if start + label.size().x + 4.0 < end {
            painter.galley(pos2(start + 3.0, area.top() + 2.0), label, BRIGHT);
        }
        end = start;
    }
}

pub fn legend(ui: &mut Ui, mean: Option<Timing>) {
    let time = |stage: usize| mean.map_or_else(String::new, |mean| duration(mean.stages[stage]));
    table(ui, stage_names().enumerate().map(|(stage, name)| (Some(color(name)), name, time(stage))));
}

/// Names and readings in two columns, each after a swatch if it has a colour.
pub fn table<'a>(ui: &mut Ui, entries: impl IntoIterator<Item = (Option<Color32>, &'a str, String)>) {
    let entries: Vec<_> = entries.into_iter().collect();
    let (rows, width) = (entries.len().div_ceil(2), 0.5 * (ui.available_width() - COLUMN_GAP));
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), rows as f32 * ROW_HEIGHT), Sense::hover());
    for (index, (swatch, name, reading)) in entries.into_iter().enumerate() {
        let offset = vec2((index / rows) as f32 * (width + COLUMN_GAP), ((index % rows) as f32 + 0.5) * ROW_HEIGHT);
        let (start, font) = (response.rect.min + offset, FontId::proportional(12.0));
        let indent = swatch.map_or(0.0, |color| {
            painter.rect_filled(Rect::from_center_size(start + vec2(4.0, 0.0), vec2(8.0, 8.0)), 2.0, color);
            13.0
        });
        painter.text(start + vec2(indent, 0.0), Align2::LEFT_CENTER, name, font.clone(), FAINT);
        painter.text(start + vec2(width, 0.0), Align2::RIGHT_CENTER, reading, font, BRIGHT);
    }
}
