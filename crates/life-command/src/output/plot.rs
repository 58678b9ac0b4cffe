//! A series as a picture. Its pixels are the cells of a [`Grid`], which life-io can save.

use std::ops::RangeInclusive;
use std::path::Path;

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_9X15};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, Polyline, PrimitiveStyle, Rectangle, StyledDrawable};
use embedded_graphics::text::{Alignment, Text};
use life_core::{Error, Grid, Stepper};
use life_io::image::{View, save_png};

use crate::error::Result;

const PAGE: Size = Size::new(960, 720);
const LEFT: i32 = 110;
const WIDTH: i32 = 800;
/// The title of each panel, and the rows of its top and its bottom.
const PANELS: [(&str, i32, i32); 3] = [
    ("population", 40, 340),
    ("width of the live cells", 390, 500),
    ("height of the live cells", 550, 660),
];

pub(super) struct Plot {
    generations: RangeInclusive<u64>,
    /// For each column of pixels that has samples, the least and the greatest in each panel.
    columns: Vec<(i32, [[f64; 2]; 3])>,
}

impl Plot {
    pub(super) fn new(generations: RangeInclusive<u64>) -> Plot {
        let columns = Vec::new();
        Plot {
            generations,
            columns,
        }
    }

    pub(super) fn add(&mut self, generation: u64, values: [f64; 3]) {
        let x = self.x_of(generation);
        match self.columns.last_mut() {
            Some((last, spans)) if *last == x => {
                for ([least, most], value) in spans.iter_mut().zip(values) {
                    (*least, *most) = (least.min(value), most.max(value));
                }
            }
            _ => self.columns.push((x, values.map(|value| [value; 2]))),
        }
    }

    fn x_of(&self, generation: u64) -> i32 {
        let (&start, &end) = (self.generations.start(), self.generations.end());
        let part = (generation - start) as f64 / (end - start).max(1) as f64;
        LEFT + (part * f64::from(WIDTH)).round() as i32
    }

    pub(super) fn save(&self, path: &Path) -> Result {
        let mut page = Page(Grid::new(PAGE.width as usize, PAGE.height as usize)?);
        let (&start, &end) = (self.generations.start(), self.generations.end());
        // Long labels need more room.
        let stride = round_step((end - start) as f64 / if end < 1_000_000 { 10.0 } else { 5.0 });
        let marks =
            (start.div_ceil(stride as u64)..=end / stride as u64).map(|i| i * stride as u64);
        let pen = |width| PrimitiveStyle::with_stroke(BinaryColor::On, width);
        for (panel, (title, top, bottom)) in PANELS.into_iter().enumerate() {
            let most = self.columns.iter().map(|(_, spans)| spans[panel][1]);
            let most = most.fold(1.0, f64::max);
            let step = round_step(most / f64::from((bottom - top) / 35));
            let steps = (most / step).ceil();
            let y_of = |value| bottom - (value / steps / step * f64::from(bottom - top)) as i32;

            page.text(title, (LEFT, top - 12), Alignment::Left)?;
            let corners = (Point::new(LEFT, top), Point::new(LEFT + WIDTH, bottom));
            Rectangle::with_corners(corners.0, corners.1).draw_styled(&pen(1), &mut page)?;
            for value in (0..=steps as u32).map(|i| f64::from(i) * step) {
                let y = y_of(value);
                page.text(&label(value, step), (LEFT - 10, y + 4), Alignment::Right)?;
                page.dots((LEFT - 4, y), (LEFT + WIDTH, y))?;
            }
            for x in marks.clone().map(|generation| self.x_of(generation)) {
                page.dots((x, top), (x, bottom + 4))?;
            }
            let points = (self.columns.iter())
                .flat_map(|(x, spans)| spans[panel].map(|value| Point::new(*x, y_of(value))));
            Polyline::new(&points.collect::<Vec<_>>()).draw_styled(&pen(2), &mut page)?;
        }
        let bottom = PANELS[2].2;
        for generation in marks {
            let at = (self.x_of(generation), bottom + 22);
            page.text(&label(generation as f64, stride), at, Alignment::Center)?;
        }
        let at = (LEFT + WIDTH / 2, bottom + 46);
        page.text("generation", at, Alignment::Center)?;
        Ok(save_png(path, &page.0, View::of(&page.0))?)
    }
}

/// The least whole number that is 1, 2 or 5 times a power of ten, and no less than `least`.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powi(least.max(1.0).log10() as i32);
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
    steps.find(|&step| step >= least).unwrap_or(10.0 * power)
}

/// A multiple of `step`, with the digits that tell it from the next.
fn label(value: f64, step: f64) -> String {
    match step {
        _ if value == 0.0 || step < 1e6 => format!("{value}"),
        _ => {
            let digits = value.log10() as usize - step.log10() as usize;
            format!("{value:.digits$e}")
        }
    }
}

struct Page(Grid);

impl Page {
    fn text(&mut self, text: &str, at: (i32, i32), alignment: Alignment) -> Result<Point, Error> {
        let style = MonoTextStyle::new(&FONT_9X15, BinaryColor::On);
        Text::with_alignment(text, at.into(), style, alignment).draw(self)
    }

    /// A dotted line.
    fn dots(&mut self, from: (i32, i32), to: (i32, i32)) -> Result<(), Error> {
        let dots = Line::new(from.into(), to.into()).points().step_by(4);
        self.draw_iter(dots.map(|dot| Pixel(dot, BinaryColor::On)))
    }
}

impl OriginDimensions for Page {
    fn size(&self) -> Size {
        PAGE
    }
}

impl DrawTarget for Page {
    type Color = BinaryColor;
    type Error = Error;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Error>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        let page = self.bounding_box();
        let mut pixels = pixels.into_iter().filter(|pixel| page.contains(pixel.0));
        pixels.try_for_each(|Pixel(at, _)| self.0.set_cell(at.x.into(), at.y.into(), true))
    }
}
