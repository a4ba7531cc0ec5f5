//! Charts as plain data, drawn with plotters on any backend.

mod axis;
mod bins;
mod heat;
mod pen;
mod plot;
mod rows;

pub use axis::Axis;
pub use bins::{Bin, Bins};
pub use heat::{Heat, HeatCell};
use pen::Pen;
pub use pen::{ASIDE, CALM, COOL, FAINT, INK, NEUTRAL, Spot, Theme, WARM};
pub use plot::{Plot, Point, Series};
use plotters::prelude::{DrawingBackend, IntoDrawingArea, SVGBackend};
pub use rows::{Mark, Row, Rows, Shape};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Chart {
    Rows(Rows),
    Plot(Plot),
    Heat(Heat),
    Bins(Bins),
    /// For a download, which has no caption beside it.
    Titled(String, Box<Chart>),
}

impl Chart {
    /// In CSS pixels, as is `width`.
    pub fn height(&self, width: f64) -> f64 {
        match self {
            Self::Rows(rows) => rows.height(width),
            Self::Plot(plot) => plot.height(width),
            Self::Heat(heat) => heat.height(),
            Self::Bins(_) => Bins::HEIGHT,
            Self::Titled(title, chart) => pen::title_height(title, width) + chart.height(width),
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
        self.draw_with(&mut pen);
        pen.finish()
    }

    fn draw_with<Backend: DrawingBackend>(&self, pen: &mut Pen<Backend>) {
        match self {
            Self::Rows(rows) => rows.draw(pen),
            Self::Plot(plot) => plot.draw(pen),
            Self::Heat(heat) => heat.draw(pen),
            Self::Bins(bins) => bins.draw(pen),
            Self::Titled(title, chart) => {
                pen.title(title);
                chart.draw_with(pen);
            }
        }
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
