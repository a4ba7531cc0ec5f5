//! Charts as plain data, drawn with plotters on any backend.

mod axis;
mod bins;
mod heat;
mod pen;
mod plot;
mod rows;

use plotters::prelude::{DrawingBackend, IntoDrawingArea, SVGBackend};
use serde::{Deserialize, Serialize};

pub use axis::Axis;
pub use bins::{Bin, Bins};
pub use heat::{Heat, HeatCell};
use pen::Pen;
pub use pen::{CALM, COOL, INK, NEUTRAL, Spot, Theme, WARM};
pub use plot::{Plot, Point, Series};
pub use rows::{Mark, Row, Rows, Shape};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Chart {
    Rows(Rows),
    Plot(Plot),
    Heat(Heat),
    Bins(Bins),
}

impl Chart {
    /// In CSS pixels, as is `width`.
    pub fn height(&self, width: f64) -> f64 {
        match self {
            Self::Rows(rows) => rows.height(width),
            Self::Plot(plot) => plot.height(width),
            Self::Heat(heat) => heat.height(),
            Self::Bins(_) => Bins::HEIGHT,
        }
    }

    /// plotters' coordinates are whole numbers, so the backend has `scale` of them to a CSS pixel.
    /// Returns the places that have something to say on hover.
    pub fn draw<Backend: DrawingBackend>(
        &self,
        backend: Backend,
        width: f64,
        scale: f64,
        theme: &Theme,
    ) -> Vec<Spot> {
        let area = backend.into_drawing_area();
        let mut pen = Pen::new(&area, width, scale, theme);
        match self {
            Self::Rows(rows) => rows.draw(&mut pen),
            Self::Plot(plot) => plot.draw(&mut pen),
            Self::Heat(heat) => heat.draw(&mut pen),
            Self::Bins(bins) => bins.draw(&mut pen),
        }
        pen.finish()
    }

    pub fn to_svg(&self, width: f64) -> String {
        const SCALE: f64 = 4.0;
        let height = self.height(width);
        let mut svg = String::new();
        let size = ((width * SCALE) as u32, (height * SCALE) as u32);
        self.draw(SVGBackend::with_string(&mut svg, size), width, SCALE, &Theme::LIGHT);
        let drawn_size = format!("width=\"{}\" height=\"{}\"", size.0, size.1);
        svg.replacen(&drawn_size, &format!("width=\"{width}\" height=\"{height}\""), 1)
    }
}
