//! Where the time of each case goes.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{LINE, MARGIN, Panel, WIDTH, colors, font, printable};
use crate::bench::study::{Row, Study};

const KEYS_PER_LINE: usize = 6;

fn stage_count(study: &Study) -> usize {
    study.results.first().map_or(0, |row| row.breakdown.stages.len())
}

pub fn height(study: &Study) -> i32 {
    let lines = 2 + stage_count(study).div_ceil(KEYS_PER_LINE) + study.series().count() + study.results.len();
    LINE * lines as i32 + MARGIN
}

/// A bar for each case, split by stage. Each series has its own scale, on which its slowest case fills the width.
pub fn draw(panel: &Panel, study: &Study) -> Result<()> {
    const BAR_START: i32 = MARGIN + 90;
    const BAR_LENGTH: f64 = (WIDTH - BAR_START - 190) as f64;
    let colors = colors::distinct(stage_count(study));
    let label = font(15).pos(Pos::new(HPos::Left, VPos::Center));
    let block =
        |left, right, y: i32, index: usize| Rectangle::new([(left, y - 8), (right, y + 8)], colors[index].filled());
    let total = |row: &Row| row.breakdown.stages.iter().map(|stage| stage.us).sum::<f64>();

    panel.draw_text("Time per stage, in the traced round", &font(21), (MARGIN, 8))?;
    let mut y = LINE;
    for (index, stage) in study.results.iter().take(1).flat_map(|row| row.breakdown.stages.iter().enumerate()) {
        let place = (index % KEYS_PER_LINE) as i32;
        y += if place == 0 { LINE } else { 0 };
        let x = MARGIN + place * (WIDTH - 2 * MARGIN) / KEYS_PER_LINE as i32;
        panel.draw(&block(x, x + 16, y, index))?;
        panel.draw_text(stage.name, &label, (x + 22, y))?;
    }
    y += LINE / 3;
    for series in study.series() {
        y += LINE;
        panel.draw_text(&printable(&series[0].case.series()), &label, (MARGIN, y))?;
        let scale = BAR_LENGTH / series.iter().map(total).fold(f64::EPSILON, f64::max);
        for row in series {
            y += LINE;
            panel.draw_text(&crate::output::count(row.case.workers, "worker"), &label, (MARGIN + 10, y))?;
            let x = |us: f64| BAR_START + (us * scale).round() as i32;
            let mut elapsed = 0.0;
            for (index, stage) in row.breakdown.stages.iter().enumerate() {
                panel.draw(&block(x(elapsed), x(elapsed + stage.us), y, index))?;
                elapsed += stage.us;
            }
            let note = format!("{elapsed:.0} µs, {:.0}% serial", 100.0 * row.breakdown.serial_share);
            panel.draw_text(&note, &label, (x(elapsed) + 8, y))?;
        }
    }
    Ok(())
}
