//! A grid of shares from 0 to 1, shaded by value.

use plotters::{prelude::*, style::text_anchor::HPos};
use serde::{Deserialize, Serialize};

use super::pen::{LINE, Pen, fitted, text_width};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heat {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    pub cells: Vec<HeatCell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeatCell {
    pub row: usize,
    pub column: usize,
    pub value: f64,
    pub label: String,
    /// Too small to judge: bracketed, and left unshaded.
    pub is_thin: bool,
    pub hint: String,
}

const CELL: f64 = 30.0;

impl Heat {
    pub(super) fn height(&self) -> f64 {
        LINE + 4.0 + CELL * self.rows.len() as f64
    }

    pub(super) fn draw<Backend: DrawingBackend>(&self, pen: &mut Pen<Backend>) {
        let theme = pen.theme;
        let left = self
            .rows
            .iter()
            .map(|label| text_width(label))
            .fold(0.0, f64::max)
            .min(pen.width * 0.4)
            + 10.0;
        let width = ((pen.width - left) / self.columns.len().max(1) as f64).min(140.0);
        let centre = |row: usize, column: usize| {
            (left + width * (column as f64 + 0.5), LINE + 4.0 + CELL * (row as f64 + 0.5))
        };
        for (column, label) in self.columns.iter().enumerate() {
            pen.text(
                &fitted(label, width - 4.0),
                (centre(0, column).0, LINE / 2.0),
                HPos::Center,
                theme.ink,
            );
        }
        for (row, label) in self.rows.iter().enumerate() {
            pen.text(
                &fitted(label, left - 10.0),
                (left - 8.0, centre(row, 0).1),
                HPos::Right,
                theme.ink,
            );
        }
        for cell in &self.cells {
            let (x, y) = centre(cell.row, cell.column);
            let shade = if cell.is_thin {
                theme.grid.mix(0.5)
            } else {
                theme.colour(0).mix(0.08 + 0.6 * cell.value)
            };
            pen.block(
                (x - width / 2.0 + 1.0, y - CELL / 2.0 + 1.0),
                (x + width / 2.0 - 1.0, y + CELL / 2.0 - 1.0),
                shade,
            );
            let (label, ink) = if cell.is_thin {
                (format!("({})", cell.label), theme.muted)
            } else {
                (cell.label.clone(), theme.ink)
            };
            if text_width(&label) <= width {
                pen.text(&label, (x, y), HPos::Center, ink);
            }
            pen.hint((x, y), cell.hint.clone());
        }
    }
}
