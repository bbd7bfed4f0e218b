//! Step time against the size of a scene, on logarithmic axes.

use std::ops::Range;

use anyhow::Result;
use indexmap::IndexMap;
use plotters::prelude::*;

use super::{FAINT, IDEAL, Key, Panel, chart_on, font};
use crate::bench::study::Study;
use crate::output::count;

/// The bodies and the mean step time of each case, by rising size, for each scene, back end and worker count.
pub type Lines = IndexMap<String, Vec<(f64, f64)>>;

/// Only those that were measured at more than one size.
pub fn lines(study: &Study) -> Lines {
    let mut lines = Lines::new();
    for row in study.results.iter().filter(|row| row.case.bodies > 0 && row.step_us.mean > 0.0) {
        let name = format!("{}, {}, {}", row.case.scene, row.case.backend, count(row.case.workers, "worker"));
        lines.entry(name).or_default().push((row.case.bodies as f64, row.step_us.mean));
    }
    lines.values_mut().for_each(|points| points.sort_by(|a, b| a.0.total_cmp(&b.0)));
    lines.retain(|_, points| points.len() > 1);
    lines
}

pub fn keys(lines: &Lines, colors: &[RGBColor]) -> Vec<Key> {
    let series = lines.keys().zip(colors).map(|(name, &color)| Key::solid(name.clone(), color));
    series.chain((!lines.is_empty()).then(|| Key::solid("the same time for each body".into(), IDEAL))).collect()
}

/// Where a line would go if each body took as long as at its smallest size.
fn proportional(points: &[(f64, f64)]) -> [(f64, f64); 2] {
    let (first, last) = (points[0], points[points.len() - 1]);
    [first, (last.0, first.1 * last.0 / first.0)]
}

/// The range of some positive values, with room at both ends.
fn around(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (least, most) = values.fold((f64::MAX, 0.0), |(least, most), value| (value.min(least), value.max(most)));
    least / 1.5..most * 1.5
}

/// 1, 2 and 5 times the powers of ten within `range`.
fn ticks(range: &Range<f64>) -> Vec<f64> {
    let round = (0..12).flat_map(|power| [1, 2, 5].map(|digit| (digit * 10_u64.pow(power)) as f64 / 1e3));
    round.filter(|value| range.contains(value)).collect()
}

pub fn draw(panel: &Panel, lines: &Lines, colors: &[RGBColor]) -> Result<()> {
    let all = || lines.values().flat_map(|points| points.iter().copied().chain(proportional(points)));
    let axis = |range: Range<f64>| range.clone().log_scale().with_key_points(ticks(&range));
    let (bodies, times) = (axis(around(all().map(|point| point.0))), axis(around(all().map(|point| point.1))));
    let mut chart = chart_on(panel, "Step time against size")?.build_cartesian_2d(bodies, times)?;
    let plain = |value: &f64| format!("{}", *value as f32);
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(FAINT)
        .axis_style(IDEAL)
        .label_style(font(15))
        .x_label_formatter(&plain)
        .y_label_formatter(&plain)
        .x_desc("bodies")
        .y_desc("µs per step")
        .draw()?;
    for (points, color) in lines.values().zip(colors) {
        chart.draw_series(LineSeries::new(proportional(points), IDEAL.stroke_width(1)))?;
        chart.draw_series(LineSeries::new(points.iter().copied(), color.stroke_width(2)))?;
        chart.draw_series(points.iter().map(|&point| Circle::new(point, 4, color.filled())))?;
    }
    Ok(())
}
