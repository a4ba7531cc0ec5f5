//! Drawing in CSS pixels. Text is never measured, so charts draw alike with or without a page.

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::base::text::{is_disruptive, shorten};

/// Series whose colours have a meaning. The last is the colour of text, past the palette's end.
pub const COOL: usize = 0;
pub const WARM: usize = 1;
pub const CALM: usize = 2;
pub const ASIDE: usize = 3;
pub const FAINT: usize = 4;
pub const NEUTRAL: usize = 7;
pub const INK: usize = u16::MAX as usize;
pub const LINE: f64 = 19.0;
const FONT: f64 = 12.0;

pub struct Theme {
    pub paper: RGBColor,
    pub ink: RGBColor,
    pub muted: RGBColor,
    pub grid: RGBColor,
    /// After Okabe and Ito's palette, which colour-blind readers can tell apart.
    series: [RGBColor; 8],
}

const fn rgb(hex: u32) -> RGBColor {
    RGBColor((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

impl Theme {
    pub const LIGHT: Self = Self {
        paper: rgb(0xffffff),
        ink: rgb(0x1b2430),
        muted: rgb(0x5a6572),
        grid: rgb(0xe7eaee),
        series: [
            rgb(0x0072b2),
            rgb(0xd55e00),
            rgb(0x009e73),
            rgb(0xcc79a7),
            rgb(0xe69f00),
            rgb(0x56b4e9),
            rgb(0x6b4c9a),
            rgb(0x777777),
        ],
    };
    pub const DARK: Self = Self {
        paper: rgb(0x1a2029),
        ink: rgb(0xe6eaf0),
        muted: rgb(0xa0abb9),
        grid: rgb(0x2b3440),
        series: [
            rgb(0x56b4e9),
            rgb(0xf0833a),
            rgb(0x2fc79b),
            rgb(0xe29ac3),
            rgb(0xf0e442),
            rgb(0x3585c0),
            rgb(0xb09ae0),
            rgb(0xaaaaaa),
        ],
    };

    pub fn colour(&self, series: usize) -> RGBColor {
        if series == INK { self.ink } else { self.series[series % self.series.len()] }
    }
}

#[derive(Clone, Debug)]
pub struct Spot {
    pub at: (f64, f64),
    pub text: String,
    pub choice: Option<(String, String)>,
}

/// A generous estimate for a sans-serif face.
pub fn text_width(text: &str) -> f64 {
    let width = |c: char| match c {
        'i' | 'l' | 'j' | 't' | 'f' | 'r' | ' ' | '.' | ',' | '(' | ')' | '-' => 0.38,
        'm' | 'w' | 'M' | 'W' | '%' | '…' => 0.97,
        '\u{2e80}'.. => 1.05,
        _ if c.is_uppercase() => 0.72,
        _ => 0.62,
    };
    text.chars().map(width).sum::<f64>() * FONT
}

pub fn fitted(text: &str, room: f64) -> String {
    let attempts = (2..=text.chars().count().min(90)).rev().map(|chars| shorten(text, chars));
    attempts.into_iter().find(|text| text_width(text) <= room).unwrap_or_else(|| shorten(text, 2))
}

/// Long names often differ only at the end, so it is the middle that goes.
fn both_ends(text: &str, room: f64) -> String {
    let letters: Vec<_> = text.chars().collect();
    let cut = |kept: usize| {
        letters[..kept.div_ceil(2)]
            .iter()
            .chain(&['…'])
            .chain(&letters[letters.len() - kept / 2..])
            .collect()
    };
    let attempts = [text.to_owned()].into_iter().chain((1..letters.len().min(90)).rev().map(cut));
    attempts.into_iter().find(|text| text_width(text) <= room).unwrap_or_else(|| shorten(text, 2))
}

/// One line or, if that is too wide, two. Only the second is ever cut short.
pub fn wrapped(text: &str, room: f64) -> Vec<String> {
    let breaks = text.match_indices(' ').map(|(at, _)| at).take(30);
    match breaks.take_while(|&at| text_width(&text[..at]) <= room).last() {
        Some(at) if text_width(text) > room => {
            vec![text[..at].into(), both_ends(&text[at + 1..], room)]
        }
        _ => vec![both_ends(text, room)],
    }
}

/// Where each entry of a legend starts, wrapped to the width, and the height that it takes.
pub fn legend_layout(labels: &[String], width: f64) -> (Vec<(f64, f64)>, f64) {
    let (mut x, mut y) = (0.0, LINE / 2.0);
    let place = |label: &String| {
        let size = if label.is_empty() { 0.0 } else { text_width(label).min(width - 30.0) + 28.0 };
        if x > 0.0 && x + size > width {
            (x, y) = (0.0, y + LINE);
        }
        x += size;
        (x - size, y)
    };
    let places: Vec<_> = labels.iter().map(place).collect();
    let height = places.last().map_or(0.0, |(_, y)| y + LINE / 2.0 + 4.0);
    (places, height)
}

pub struct Pen<'a, Backend: DrawingBackend> {
    area: &'a DrawingArea<Backend, Shift>,
    scale: f64,
    spots: Vec<Spot>,
    /// The room that a title has taken.
    top: f64,
    pub width: f64,
    pub theme: &'a Theme,
}

// Drawing fails only when a canvas is lost, and then the chart's table still stands.
impl<'a, Backend: DrawingBackend> Pen<'a, Backend> {
    pub fn new(
        area: &'a DrawingArea<Backend, Shift>,
        width: f64,
        scale: f64,
        theme: &'a Theme,
    ) -> Self {
        area.fill(&theme.paper).ok();
        Self { area, scale, spots: Vec::new(), top: 0.0, width, theme }
    }

    /// Everything that is drawn afterwards goes under it.
    pub fn title(&mut self, title: &str) {
        for line in wrapped(title, self.width - 8.0) {
            self.text(&line, (4.0, LINE * 0.7), HPos::Left, self.theme.ink);
            self.top += LINE;
        }
        self.top += LINE / 2.0;
    }

    pub fn finish(self) -> Vec<Spot> {
        self.area.present().ok();
        self.spots
    }

    fn at(&self, (x, y): (f64, f64)) -> (i32, i32) {
        let place = |value: f64| (value.clamp(-1e5, 1e5) * self.scale).round() as i32;
        (place(x), place(y + self.top))
    }

    fn stroke(&self, colour: impl Color, thickness: f64) -> ShapeStyle {
        colour.stroke_width((thickness * self.scale).round().max(1.0) as u32)
    }

    pub fn line(&self, points: &[(f64, f64)], colour: impl Color, thickness: f64) {
        let points: Vec<_> = points.iter().map(|&point| self.at(point)).collect();
        self.area.draw(&PathElement::new(points, self.stroke(colour, thickness))).ok();
    }

    pub fn dashes(&self, from: (f64, f64), to: (f64, f64)) {
        let steps = (libm::hypot(to.0 - from.0, to.1 - from.1) / 4.0).clamp(1.0, 5_000.0);
        let along = |step: u32| (f64::from(step) / steps).min(1.0);
        let point =
            |step| (from.0 + (to.0 - from.0) * along(step), from.1 + (to.1 - from.1) * along(step));
        (0..steps as u32)
            .step_by(2)
            .for_each(|step| self.line(&[point(step), point(step + 1)], self.theme.muted, 1.0));
    }

    pub fn dot(&self, at: (f64, f64), radius: f64, colour: impl Color) {
        self.area
            .draw(&Circle::new(self.at(at), (radius * self.scale) as i32, colour.filled()))
            .ok();
    }

    pub fn ring(&self, at: (f64, f64), colour: impl Color) {
        self.area
            .draw(&Circle::new(self.at(at), (4.5 * self.scale) as i32, self.stroke(colour, 1.5)))
            .ok();
    }

    pub fn area(&self, outline: &[(f64, f64)], colour: impl Color) {
        if outline.len() > 2 {
            self.area
                .draw(&Polygon::new(
                    outline.iter().map(|&point| self.at(point)).collect::<Vec<_>>(),
                    colour.filled(),
                ))
                .ok();
        }
    }

    pub fn block(&self, from: (f64, f64), to: (f64, f64), colour: impl Color) {
        self.area.draw(&Rectangle::new([self.at(from), self.at(to)], colour.filled())).ok();
    }

    pub fn text(&self, text: &str, at: (f64, f64), align: HPos, colour: RGBColor) {
        let printable: String =
            text.chars().map(|c| if is_disruptive(c) { ' ' } else { c }).collect();
        // The SVG backend shrinks a font by 1.24, and the canvas one does not.
        let factor = if std::any::type_name::<Backend>().contains("SVG") { 1.24 } else { 1.0 };
        let style = ("sans-serif", FONT * self.scale * factor)
            .into_font()
            .color(&colour)
            .pos(Pos::new(align, VPos::Center));
        self.area.draw_text(&printable, &style, self.at(at)).ok();
    }

    pub fn hint(&mut self, at: (f64, f64), text: String) -> &mut Spot {
        self.spots.push_mut(Spot { at, text, choice: None })
    }

    /// Entries past `colours` are rings, and empty ones are passed over. Returns the legend's height.
    pub fn legend(&self, labels: &[String], colours: &[usize]) -> f64 {
        let (places, height) = legend_layout(labels, self.width);
        for (series, (label, (x, y))) in
            labels.iter().zip(places).enumerate().filter(|(_, (label, _))| !label.is_empty())
        {
            if let Some(&series) = colours.get(series) {
                self.dot((x + 6.0, y), 4.5, self.theme.colour(series));
            } else {
                self.ring((x + 6.0, y), self.theme.muted);
            }
            self.text(&fitted(label, self.width - 30.0), (x + 16.0, y), HPos::Left, self.theme.ink);
        }
        height
    }
}

pub fn title_height(title: &str, width: f64) -> f64 {
    (wrapped(title, width - 8.0).len() as f64 + 0.5) * LINE
}
