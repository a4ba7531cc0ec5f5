//! Lines and points on two axes.

use plotters::{prelude::*, style::text_anchor::HPos};
use serde::{Deserialize, Serialize};

use super::{
    Axis,
    pen::{LINE, Pen, fitted, legend_layout, text_width},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    /// A dashed line between two points, such as the diagonal.
    pub guide: Option<[[f64; 2]; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub label: String,
    pub points: Vec<Point>,
    /// Its place in the palette, where that is not its place in the chart.
    pub colour: Option<usize>,
    pub joined: bool,
    pub dotted: bool,
    /// One place on or near the line, drawn over everything.
    pub chosen: Option<Point>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub x_interval: Option<[f64; 2]>,
    pub y_interval: Option<[f64; 2]>,
    /// Drawn with a halo.
    pub marked: bool,
    pub hint: String,
    /// The selector that a click on it sets, and the value.
    pub choice: Option<(String, String)>,
}

impl Plot {
    fn legend(&self) -> Vec<String> {
        self.series
            .iter()
            .filter(|_| self.series.len() > 1)
            .map(|series| series.label.clone())
            .collect()
    }

    pub(super) fn height(&self, width: f64) -> f64 {
        legend_layout(&self.legend(), width).1 + (width * 0.7).clamp(240.0, 420.0).round()
    }

    pub(super) fn draw<Backend: DrawingBackend>(&self, pen: &mut Pen<Backend>) {
        let theme = pen.theme;
        let colours: Vec<_> =
            self.series.iter().enumerate().map(|(place, it)| it.colour.unwrap_or(place)).collect();
        let head = pen.legend(&self.legend(), &colours);
        pen.text(
            &fitted(&self.y.label, pen.width),
            (0.0, head + LINE / 2.0),
            HPos::Left,
            theme.muted,
        );
        let (top, bottom) = (head + LINE + 12.0, self.height(pen.width) - 2.0 * LINE - 4.0);
        let points = || self.series.iter().flat_map(|series| &series.points);
        let y = self.y.scale(
            points().flat_map(|p| p.y_interval.into_iter().flatten().chain([p.y])),
            [bottom, top],
        );
        let y_ticks = y.ticks(36.0);
        let (left, right) = (
            y_ticks.iter().map(|(_, label)| text_width(label)).fold(0.0, f64::max) + 12.0,
            pen.width - 20.0,
        );
        let x = self.x.scale(
            points().flat_map(|p| p.x_interval.into_iter().flatten().chain([p.x])),
            [left, right],
        );
        for (at, label) in y_ticks {
            pen.line(&[(left, at), (right, at)], theme.grid, 1.0);
            pen.text(&label, (left - 9.0, at), HPos::Right, theme.muted);
        }
        for (at, label) in x.ticks(52.0) {
            pen.line(&[(at, top), (at, bottom)], theme.grid, 1.0);
            pen.text(&label, (at, bottom + LINE * 0.7), HPos::Center, theme.muted);
        }
        pen.text(
            &fitted(&self.x.label, pen.width - left),
            (left.midpoint(right), bottom + LINE * 1.7),
            HPos::Center,
            theme.muted,
        );
        let place =
            |[across, up]: [f64; 2]| (x.at(across).clamp(left, right), y.at(up).clamp(top, bottom));
        if let Some([from, to]) = self.guide {
            pen.dashes(place(from), place(to));
        }
        // The first series is the main one, so it is drawn last, on top.
        for (index, series) in self.series.iter().enumerate().rev() {
            let colour = theme.colour(colours[index]);
            // A line with no dots has its intervals as a band.
            let has_band = series.joined && !series.dotted;
            let edge = |side: usize| {
                series.points.iter().filter_map(move |p| Some(place([p.x, p.y_interval?[side]])))
            };
            if has_band {
                pen.area(&edge(0).chain(edge(1).rev()).collect::<Vec<_>>(), colour.mix(0.15));
            }
            if series.joined && series.points.len() > 1 {
                pen.line(
                    &series.points.iter().map(|p| place([p.x, p.y])).collect::<Vec<_>>(),
                    colour,
                    2.0,
                );
            }
            for point in &series.points {
                let at = place([point.x, point.y]);
                let across = point.x_interval.map(|ends| ends.map(|end| place([end, point.y])));
                let up = point
                    .y_interval
                    .filter(|_| !has_band)
                    .map(|ends| ends.map(|end| place([point.x, end])));
                across.into_iter().chain(up).for_each(|ends| pen.line(&ends, colour.mix(0.4), 1.0));
                if point.marked {
                    pen.dot(at, 10.0, colour.mix(0.3));
                }
                if series.dotted {
                    pen.dot(at, if series.joined { 3.0 } else { 4.5 }, colour);
                }
                if !point.hint.is_empty() {
                    pen.hint(at, point.hint.clone()).choice.clone_from(&point.choice);
                }
            }
        }
        for (index, series) in self.series.iter().enumerate().rev() {
            let Some(point) = &series.chosen else { continue };
            let at = place([point.x, point.y]);
            pen.dot(at, 7.5, theme.paper);
            pen.dot(at, 6.0, theme.colour(colours[index]));
            pen.hint(at, point.hint.clone());
        }
    }
}
