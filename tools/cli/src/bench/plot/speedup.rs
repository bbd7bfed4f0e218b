//! Speed-up against workers: measured, projected and ideal.

use anyhow::Result;
use plotters::prelude::*;

use super::{FAINT, IDEAL, INK, Key, Panel, chart_on, font};
use crate::bench::study::Study;

/// The projection is drawn at least this far. Any further would squeeze a small machine's measurements into a corner.
const PROJECT_TO: usize = 16;

pub fn keys(study: &Study, colors: &[RGBColor]) -> Vec<Key> {
    if study.projection.is_none() && study.results.iter().all(|row| row.speedup.is_none() || row.case.workers == 1) {
        return Vec::new();
    }
    let series = study.series().zip(colors).map(|(rows, &color)| Key::solid(rows[0].case.series(), color));
    let projection = Key { dashed: true, ..Key::solid("projection from recorded blocks: not measured".into(), INK) };
    series.chain([Key::solid("ideal".into(), IDEAL)]).chain(study.projection.as_ref().map(|_| projection)).collect()
}

pub fn draw(panel: &Panel, study: &Study, colors: &[RGBColor]) -> Result<()> {
    let most_measured = study.results.iter().map(|row| row.case.workers).max().unwrap_or(1);
    let projected = || study.projection.iter().flat_map(|forecast| &forecast.series);
    let counts = || projected().flat_map(|series| &series.points).map(|point| point.workers);
    let reach = counts().filter(|&count| count >= PROJECT_TO.max(2 * most_measured)).min().or_else(|| counts().max());
    let most = reach.unwrap_or(0).max(most_measured).max(2);
    let best = study.results.iter().filter_map(|row| row.speedup).fold(most as f64, f64::max);
    let title = format!("Speed-up on {}", study.machine.cpu);
    let mut chart = chart_on(panel, &title)?.build_cartesian_2d(1.0..most as f64, 0.0..best)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(FAINT)
        .axis_style(IDEAL)
        .label_style(font(15))
        .x_labels(most.min(16))
        .x_label_formatter(&|workers| format!("{workers:.0}"))
        .y_label_formatter(&|speedup| format!("{speedup}x"))
        .x_desc("workers")
        .y_desc("speed-up over one worker")
        .draw()?;

    chart.draw_series(LineSeries::new([(1.0, 1.0), (most as f64, most as f64)], IDEAL.stroke_width(1)))?;
    for (rows, color) in study.series().zip(colors) {
        let measured: Vec<_> = rows.iter().filter_map(|row| Some((row.case.workers as f64, row.speedup?))).collect();
        chart.draw_series(LineSeries::new(measured.iter().copied(), color.stroke_width(2)))?;
        chart.draw_series(measured.iter().map(|&point| Circle::new(point, 4, color.filled())))?;
    }
    for (series, color) in projected().zip(colors) {
        let shown = series.points.iter().filter(|point| point.workers <= most);
        let points: Vec<_> = shown.map(|point| (point.workers as f64, point.speedup)).collect();
        chart.draw_series(points.iter().map(|&point| Circle::new(point, 4, color.stroke_width(1))))?;
        chart.draw_series(DashedLineSeries::new(points, 6, 5, color.stroke_width(2)))?;
    }
    Ok(())
}
