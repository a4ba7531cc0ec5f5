//! One labelled row for each item, with dots, bars or boxes along a shared axis.

use plotters::{prelude::*, style::text_anchor::HPos};
use serde::{Deserialize, Serialize};

use super::{
    Axis,
    pen::{LINE, Pen, fitted, legend_layout, text_width, wrapped},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    pub axis: Axis,
    pub rows: Vec<Row>,
    /// The legend, by colour. It may be empty.
    pub series: Vec<String>,
    /// A legend for colours that have a meaning of their own.
    pub key: Vec<(usize, String)>,
    /// What the marks' rings stand for.
    pub ring: Option<String>,
    /// A dashed line across all rows.
    pub guide: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub label: String,
    /// Each gets a lane of its own.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub value: f64,
    pub series: usize,
    pub shape: Shape,
    pub interval: Option<[f64; 2]>,
    /// A second value to compare with, such as the chance level.
    pub ring: Option<f64>,
    /// A threshold, as a dashed line across its row.
    pub limit: Option<f64>,
    pub hint: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    #[default]
    Dot,
    Bar,
    /// A bar that starts elsewhere than at 0.
    Step {
        from: f64,
    },
    /// The value is the median, and the interval the whiskers.
    Box {
        quartiles: [f64; 2],
        outliers: Vec<f64>,
    },
}

const LANE: f64 = 12.0;
const FOOT: f64 = 2.0 * LINE + 4.0;

impl Row {
    fn height(&self) -> f64 {
        LANE * (self.marks.len().max(1) + 1) as f64
    }
}

impl Mark {
    fn values(&self) -> impl Iterator<Item = f64> {
        let outliers =
            if let Shape::Box { outliers, .. } = &self.shape { &outliers[..] } else { &[] };
        [self.value]
            .into_iter()
            .chain(self.interval.into_iter().flatten())
            .chain(self.ring)
            .chain(self.limit)
            .chain(outliers.iter().copied())
    }
}

impl Rows {
    /// Drops the other rows, and says so.
    pub fn keep_first(&mut self, most: usize) {
        if self.rows.len() > most {
            self.axis.label =
                format!("{most} of {} rows shown. {}", self.rows.len(), self.axis.label);
            self.rows.truncate(most);
        }
    }

    fn legend(&self) -> Vec<String> {
        self.series
            .iter()
            .chain(self.key.iter().map(|(_, label)| label))
            .chain(&self.ring)
            .cloned()
            .collect()
    }

    pub(super) fn height(&self, width: f64) -> f64 {
        legend_layout(&self.legend(), width).1
            + self.rows.iter().map(Row::height).sum::<f64>()
            + FOOT
    }

    pub(super) fn draw<Backend: DrawingBackend>(&self, pen: &mut Pen<Backend>) {
        let theme = pen.theme;
        let colours: Vec<_> =
            (0..self.series.len()).chain(self.key.iter().map(|(series, _)| *series)).collect();
        let mut top = pen.legend(&self.legend(), &colours);
        let bottom = self.height(pen.width) - FOOT;
        let labels = self
            .rows
            .iter()
            .map(|row| text_width(&row.label))
            .fold(0.0, f64::max)
            .min(pen.width * 0.5);
        let (left, right) = (labels + 14.0, pen.width - 20.0);
        let values =
            self.rows.iter().flat_map(|row| &row.marks).flat_map(Mark::values).chain(self.guide);
        let scale = self.axis.scale(values, [left, right]);
        for (x, label) in scale.ticks(56.0) {
            pen.line(&[(x, top), (x, bottom)], theme.grid, 1.0);
            pen.text(&label, (x, bottom + LINE * 0.6), HPos::Center, theme.muted);
        }
        let title = fitted(&self.axis.label, pen.width);
        pen.text(
            &title,
            (left.midpoint(right).min(pen.width - text_width(&title) / 2.0), bottom + LINE * 1.6),
            HPos::Center,
            theme.muted,
        );
        if let Some(guide) = self.guide {
            pen.dashes((scale.at(guide), top), (scale.at(guide), bottom));
        }
        let has_lanes = self.rows.iter().any(|row| row.marks.len() > 1);
        for row in &self.rows {
            let lines = wrapped(&row.label, labels);
            for (line, text) in lines.iter().enumerate() {
                let shift = LANE * (line as f64 - (lines.len() - 1) as f64 / 2.0);
                let at = (labels + 2.0, top + row.height() / 2.0 + shift);
                pen.text(text, at, HPos::Right, theme.ink);
            }
            if has_lanes {
                pen.line(&[(left, top), (right, top)], theme.grid, 1.0);
            }
            for (lane, mark) in row.marks.iter().enumerate() {
                let y = top + LANE * (lane + 1) as f64;
                let (at, colour) = (|value| (scale.at(value), y), theme.colour(mark.series));
                let band = |from, to, half: f64, colour| {
                    pen.block((scale.at(from), y - half), (scale.at(to), y + half), colour)
                };
                if let Some(limit) = mark.limit {
                    pen.dashes((scale.at(limit), top), (scale.at(limit), top + row.height()));
                }
                if let Some(ring) = mark.ring {
                    pen.line(&[at(ring), at(mark.value)], theme.muted.mix(0.25), 1.0);
                }
                if let Some(ends) = mark.interval {
                    pen.line(&ends.map(at), colour.mix(0.6), 2.0);
                }
                match &mark.shape {
                    Shape::Dot => pen.dot(at(mark.value), 4.5, colour),
                    Shape::Bar => {
                        band(0.0, mark.value, if row.marks.len() > 1 { 5.0 } else { 7.0 }, colour)
                    }
                    Shape::Step { from } => {
                        band(from.min(mark.value), from.max(mark.value), 7.0, colour);
                        pen.line(
                            &[(scale.at(mark.value), y - 7.0), (scale.at(mark.value), y + 7.0)],
                            colour,
                            1.0,
                        );
                    }
                    Shape::Box { quartiles: [low, high], outliers } => {
                        band(*low, *high, 4.5, colour);
                        pen.line(
                            &[(scale.at(mark.value), y - 6.0), (scale.at(mark.value), y + 6.0)],
                            theme.ink,
                            2.0,
                        );
                        outliers.iter().for_each(|&outlier| pen.dot(at(outlier), 2.0, colour));
                    }
                }
                mark.ring.into_iter().for_each(|value| pen.ring(at(value), theme.muted));
                pen.hint(at(mark.value), format!("{}: {}", row.label, mark.hint));
            }
            top += row.height();
        }
    }
}
