//! A study as a picture: the speed-up, the time against size, and the stages of each case, one above the other.

mod colors;
mod size;
mod speedup;
mod stages;

use anyhow::Result;
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::study::Study;

type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;

// Sizes in pixels.
const WIDTH: i32 = 900;
const MARGIN: i32 = 24;
const CHART_HEIGHT: i32 = 440;
const LINE: i32 = 24;

const INK: RGBColor = RGBColor(38, 43, 56);
const FAINT: RGBColor = RGBColor(226, 229, 235);
const IDEAL: RGBColor = RGBColor(150, 156, 168);
const KEYS_PER_LINE: usize = 2;

/// An entry in the legend, which is below its chart so that it can be of any length.
struct Key {
    name: String,
    color: RGBColor,
    dashed: bool,
}

impl Key {
    fn solid(name: String, color: RGBColor) -> Self {
        Self { name, color, dashed: false }
    }
}

fn font(size: i32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK)
}

/// `plotters` escapes markup, but XML has no way at all to hold a control character.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

pub fn render(study: &Study) -> Result<String> {
    let (series, sizes) = (study.series().count(), size::lines(study));
    let colors = colors::distinct(series + sizes.len());
    let (speedup_colors, size_colors) = colors.split_at(series);
    let (speedup_keys, size_keys) = (speedup::keys(study, speedup_colors), size::keys(&sizes, size_colors));
    let mut svg = String::new();
    {
        let height = height(&speedup_keys) + height(&size_keys) + stages::height(study);
        let page = SVGBackend::with_string(&mut svg, (WIDTH as u32, height as u32)).into_drawing_area();
        page.fill(&WHITE)?;
        let rest = draw_chart(&page, &speedup_keys, |panel| speedup::draw(panel, study, speedup_colors))?;
        let rest = draw_chart(&rest, &size_keys, |panel| size::draw(panel, &sizes, size_colors))?;
        stages::draw(&rest, study)?;
        page.present()?;
    }
    Ok(svg)
}

/// Of a chart and its legend. A chart with no keys has nothing to show, and is left out.
fn height(keys: &[Key]) -> i32 {
    if keys.is_empty() { 0 } else { CHART_HEIGHT + LINE * keys.len().div_ceil(KEYS_PER_LINE) as i32 }
}

/// Draws a chart and its legend at the top of `page`, and returns what is left below them.
fn draw_chart<'a>(page: &Panel<'a>, keys: &[Key], draw: impl FnOnce(&Panel) -> Result<()>) -> Result<Panel<'a>> {
    if keys.is_empty() {
        return Ok(page.clone());
    }
    draw(&page.split_vertically(CHART_HEIGHT).0)?;
    let label = font(15).pos(Pos::new(HPos::Left, VPos::Center));
    for (index, key) in keys.iter().enumerate() {
        let x = MARGIN + (index % KEYS_PER_LINE) as i32 * (WIDTH - 2 * MARGIN) / KEYS_PER_LINE as i32;
        let y = CHART_HEIGHT + LINE * (index / KEYS_PER_LINE) as i32;
        let (ends, style) = ([(x, y), (x + 21, y)], key.color.stroke_width(2));
        if key.dashed {
            page.draw(&DashedPathElement::new(ends, 5, 3, style))?;
        } else {
            page.draw(&PathElement::new(ends, style))?;
        }
        page.draw_text(&printable(&key.name), &label, (x + 28, y))?;
    }
    Ok(page.split_vertically(height(keys)).1)
}

/// Writes a title, and leaves room for it and for the axes' labels.
fn chart_on<'a, 'b>(panel: &'a Panel<'b>, title: &str) -> Result<ChartBuilder<'a, 'static, SVGBackend<'b>>> {
    panel.draw_text(&printable(title), &font(21), (MARGIN, MARGIN - 6))?;
    let mut chart = ChartBuilder::on(panel);
    chart.margin(MARGIN).margin_top(2 * MARGIN + 6).x_label_area_size(40).y_label_area_size(64);
    Ok(chart)
}
