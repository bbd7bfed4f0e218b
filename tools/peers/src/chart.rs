//! The race as a picture: a row for each scene, with its times for each count of workers and then its errors.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::race::{Heat, Mark, Results};
use crate::table::millis;

type Page<'a> = DrawingArea<SVGBackend<'a>, Shift>;

// Sizes in pixels.
const MARGIN: i32 = 24;
const HEAD: i32 = 116;
const NAMES: i32 = 112;
const BAR: i32 = 14;
const ROW: i32 = 3 * BAR + 18;
/// The longest bar of a time, and its column.
const TIMES: [i32; 2] = [190, 320];
const ERRORS: [i32; 2] = [100, 150];

const INK: RGBColor = RGBColor(38, 43, 56);
const MUTED: RGBColor = RGBColor(104, 111, 126);
const FAINT: RGBColor = RGBColor(226, 229, 235);
/// For each engine. They are Okabe and Ito's, which stay distinct under colour blindness.
const COLORS: [RGBColor; 3] = [RGBColor(0, 114, 178), RGBColor(230, 159, 0), RGBColor(204, 121, 167)];

fn write(page: &Page, text: &str, at: (i32, i32), size: i32, color: RGBColor) -> Result<()> {
    let style = ("sans-serif", size).into_font().color(&color).pos(Pos::new(HPos::Left, VPos::Center));
    Ok(page.draw_text(text, &style, at)?)
}

pub fn render(results: &Results) -> Result<String> {
    let rows: Vec<_> = results.heats.chunk_by(|a, b| a.scene == b.scene).collect();
    let column = |index: usize| MARGIN + NAMES + TIMES[1] * index as i32;
    let columns = rows.first().map_or(&[][..], |heats| heats);
    let right = column(columns.len().max(2)) + ERRORS[1];
    let mut svg = String::new();
    {
        let size = ((right + MARGIN) as u32, (HEAD + ROW * rows.len() as i32 + MARGIN / 2) as u32);
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        draw_head(&page, results)?;
        for (index, heat) in columns.iter().enumerate() {
            let title = format!("ms a step, {} worker{}", heat.workers, if heat.workers == 1 { "" } else { "s" });
            write(&page, &title, (column(index), HEAD - 14), 16, INK)?;
        }
        write(&page, "Solution error, mm", (column(columns.len()), HEAD - 14), 16, INK)?;

        for (row, heats) in rows.iter().enumerate() {
            let top = HEAD + ROW * row as i32;
            let middle = top + ROW / 2;
            page.draw(&PathElement::new([(MARGIN, top), (right, top)], FAINT))?;
            write(&page, heats[0].scene, (MARGIN, middle), 17, INK)?;
            let longest = greatest(heats, |mark| mark.step);
            for (index, heat) in heats.iter().enumerate() {
                draw_bars(&page, (column(index), middle), heat, |mark| mark.step, f64::from(TIMES[0]) / longest)?;
                write(&page, &format!("{:.1}×", heat.ratio()), (column(index) + TIMES[0] + 56, middle), 20, COLORS[0])?;
            }
            let error = |mark: &Mark| mark.accuracy.error;
            let scale = f64::from(ERRORS[0]) / greatest(&heats[..1], error);
            draw_bars(&page, (column(heats.len()), middle), &heats[0], error, scale)?;
        }
        page.present()?;
    }
    Ok(svg)
}

/// Never zero, so that it can be divided by.
fn greatest(heats: &[Heat], value: impl Fn(&Mark) -> f64) -> f64 {
    heats.iter().flat_map(|heat| &heat.marks).map(value).fold(1e-9, f64::max)
}

fn draw_head(page: &Page, results: &Results) -> Result<()> {
    let [mean, least] = results.ratios();
    let title = format!("Talux against the faster peer: {mean:.1}× in the geometric mean, {least:.1}× at least");
    write(page, &title, (MARGIN, 26), 22, INK)?;
    let Results { machine, backend, rounds, .. } = results;
    write(page, &format!("{machine}. Talux on {backend}. The best of {rounds} rounds."), (MARGIN, 50), 15, MUTED)?;
    let key = |index: usize| MARGIN + 84 * index as i32;
    for (index, (engine, color)) in results.engines.iter().zip(COLORS).enumerate() {
        page.draw(&Rectangle::new([(key(index), 66), (key(index) + 12, 78)], color.filled()))?;
        write(page, &format!("{engine:?}"), (key(index) + 18, 73), 16, INK)?;
    }
    write(page, "Shorter is better. Each scene has a scale of its own.", (key(results.engines.len()), 73), 15, MUTED)
}

/// A bar for each engine, labelled in thousandths of the unit of `value`.
fn draw_bars(page: &Page, (left, middle): (i32, i32), heat: &Heat, value: fn(&Mark) -> f64, scale: f64) -> Result<()> {
    for ((mark, color), place) in heat.marks.iter().zip(COLORS).zip(-1..) {
        let (end, y) = (left + ((scale * value(mark)).round() as i32).max(1), middle + BAR * place);
        page.draw(&Rectangle::new([(left, y - BAR / 2 + 1), (end, y + BAR / 2 - 1)], color.filled()))?;
        write(page, &millis(value(mark)), (end + 5, y + 1), 14, INK)?;
    }
    Ok(())
}
