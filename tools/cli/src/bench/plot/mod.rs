//! A study as a picture: speed-up against the ideal, above the stages of each case.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::study::{Row, Study};

type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;

// Sizes in pixels.
const WIDTH: i32 = 900;
const MARGIN: i32 = 24;
const SPEEDUP_HEIGHT: i32 = 460;
const LINE: i32 = 24;

const INK: RGBColor = RGBColor(38, 43, 56);
const FAINT: RGBColor = RGBColor(226, 229, 235);
const IDEAL: RGBColor = RGBColor(150, 156, 168);
/// Okabe and Ito's colours, which stay distinct under colour blindness, and three more.
const COLORS: [RGBColor; 10] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
    RGBColor(204, 121, 167),
    RGBColor(240, 228, 66),
    RGBColor(51, 34, 136),
    RGBColor(136, 34, 85),
    RGBColor(120, 126, 138),
];
/// The projection runs at least this far: the width of a desktop CPU.
const PROJECT_TO: usize = 8;
const KEYS_PER_LINE: usize = 6;

fn color(index: usize) -> RGBColor {
    COLORS[index % COLORS.len()]
}

fn font(size: i32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK)
}

/// `plotters` escapes markup, but XML has no way at all to hold a control character.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

pub fn render(study: &Study) -> Result<String> {
    let stages = study.results.first().map_or(0, |row| row.breakdown.stages.len());
    let lines = 2 + stages.div_ceil(KEYS_PER_LINE) + study.series().count() + study.results.len();
    let top = if study.results.iter().any(|row| row.speedup.is_some()) { SPEEDUP_HEIGHT } else { 0 };
    let mut svg = String::new();
    {
        let size = (WIDTH as u32, (top + LINE * lines as i32 + MARGIN) as u32);
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        let (above, below) = page.split_vertically(top);
        if top > 0 {
            draw_speedup(&above, study)?;
        }
        draw_stages(&below, study)?;
        page.present()?;
    }
    Ok(svg)
}

/// Amdahl's law through a measured point: its serial time stays, and the rest is shared among more workers.
fn projected(speedup: f64, serial_share: f64, measured_on: usize, workers: usize) -> f64 {
    speedup / (serial_share + (1.0 - serial_share) * measured_on as f64 / workers as f64)
}

fn draw_speedup(panel: &Panel, study: &Study) -> Result<()> {
    let cores = study.machine.cpu.physical_cores;
    let most_measured = study.results.iter().map(|row| row.case.workers).max().unwrap_or(1);
    let most = most_measured.max(PROJECT_TO).max(2 * cores.min(most_measured));
    let best = study.results.iter().filter_map(|row| row.speedup).fold(most as f64, f64::max);
    panel.draw_text(&printable(&format!("Speed-up on {}", study.machine.cpu)), &font(21), (MARGIN, MARGIN - 6))?;
    let mut chart = ChartBuilder::on(panel)
        .margin(MARGIN)
        .margin_top(2 * MARGIN + 6)
        .x_label_area_size(40)
        .y_label_area_size(48)
        .build_cartesian_2d(1.0..most as f64, 0.0..best)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(FAINT)
        .axis_style(IDEAL)
        .label_style(font(15))
        .x_labels(most.min(16))
        .x_label_formatter(&|workers| format!("{workers:.0}"))
        .y_label_formatter(&|speedup| format!("{speedup:.0}x"))
        .x_desc("workers")
        .y_desc("speed-up over one worker")
        .draw()?;

    let solid = |color: RGBColor| move |(x, y)| PathElement::new([(x, y), (x + 20, y)], color.stroke_width(2));
    let ideal = LineSeries::new([(1.0, 1.0), (most as f64, most as f64)], IDEAL.stroke_width(1));
    chart.draw_series(ideal)?.label("ideal").legend(solid(IDEAL));
    let mut has_projection = false;
    for (index, series) in study.series().enumerate() {
        let measured: Vec<_> = series.iter().filter_map(|row| Some((row.case.workers as f64, row.speedup?))).collect();
        let line = LineSeries::new(measured.iter().copied(), color(index).stroke_width(2));
        chart.draw_series(line)?.label(printable(&series[0].case.series())).legend(solid(color(index)));
        chart.draw_series(measured.iter().map(|&point| Circle::new(point, 4, color(index).filled())))?;

        // Workers that took turns on a core say nothing of what more cores would do.
        let Some(last) = series.iter().rfind(|row| row.case.workers <= cores) else { continue };
        let (Some(speedup), from) = (last.speedup, last.case.workers) else { continue };
        let ahead = (from..=most).map(|n| (n as f64, projected(speedup, last.breakdown.serial_share, from, n)));
        chart.draw_series(DashedLineSeries::new(ahead, 6, 5, color(index).stroke_width(2)))?;
        has_projection |= from < most;
    }
    if has_projection {
        let dashes = |(x, y)| DashedPathElement::new([(x, y), (x + 20, y)], 5, 3, INK.stroke_width(2));
        let key = chart.draw_series(LineSeries::new([], INK))?;
        key.label("projection from the measured serial share: not measured").legend(dashes);
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperLeft).label_font(font(15)).background_style(WHITE.mix(0.85)).draw()?;
    Ok(())
}

/// A bar for each case, split by stage. Each series has its own scale, on which its slowest case fills the width.
fn draw_stages(panel: &Panel, study: &Study) -> Result<()> {
    const BAR_START: i32 = MARGIN + 90;
    const BAR_LENGTH: f64 = (WIDTH - BAR_START - 190) as f64;
    let label = font(15).pos(Pos::new(HPos::Left, VPos::Center));
    let block = |left, right, y: i32, index| Rectangle::new([(left, y - 8), (right, y + 8)], color(index).filled());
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

#[cfg(test)]
mod tests {
    use super::projected;

    #[test]
    fn the_projection_follows_amdahls_law() {
        // 10 µs serial and 90 µs shared take 55 µs on two workers and 20 µs on nine.
        assert!((projected(100.0 / 55.0, 10.0 / 55.0, 2, 9) - 100.0 / 20.0).abs() < 1e-12);
    }
}
