//! The form that each numeric control took, and its fitted shape.

use crate::{
    present::{
        blocks::{Figure, Grid, Sheet},
        chart::{Axis, Chart, Plot, Point, Series},
    },
    report::{
        Report,
        amounts::{Form, Scale, ShapeRow},
    },
    words::figures::{self, amount},
};

fn form_name(form: Form) -> &'static str {
    match form {
        Form::Line => "a straight line",
        Form::Curve => "a curve",
        Form::Step => "a line or curve with a step in it",
        Form::Classes => "classes, one for each value",
    }
}

pub fn fill(report: &Report, attribute: &str, sheet: &mut Sheet) {
    let rows: Vec<_> = report.shapes.iter().filter(|row| row.attribute == attribute).collect();
    let describe = |row: &&ShapeRow| {
        let subject = figures::subject(report, row.scale, &row.target);
        format!(
            "For {subject}, “{}” enters as {}.",
            report.name_of(&row.column),
            form_name(row.form)
        )
    };
    sheet.list(rows.iter().map(describe).collect());
    let drawn: Vec<_> =
        rows.iter().filter(|row| row.x.len() > 1).map(|row| figure(report, row)).collect();
    if !drawn.is_empty() {
        sheet.fold("Each control's fitted shape", |sheet| sheet.figures(drawn));
    }
}

fn figure(report: &Report, row: &ShapeRow) -> Figure {
    const EFFECT: &str = "Against the average person";
    let (name, quantity) = (report.name_of(&row.column), row.scale.quantity());
    let subject = figures::subject(report, row.scale, &row.target);
    let mut table =
        Grid::new(format!("What “{name}” adds to {subject}, all else alike"), &[&name, EFFECT]);
    let mut points = Vec::new();
    for (&x, &y) in row.x.iter().zip(&row.y) {
        let cells = vec![amount(x), figures::gap(quantity, y)];
        let y = if row.scale == Scale::LogPoints { libm::expm1(y) } else { y };
        points.push(Point { x, y, hint: cells.join(": "), ..Point::default() });
        table.rows.push(cells);
    }
    let percent = matches!(row.scale, Scale::LogPoints | Scale::Decision);
    let plot = Plot {
        x: Axis::new(&name, &[]),
        y: Axis { percent, ..Axis::new(EFFECT, &[0.0]) },
        series: vec![Series { points, joined: row.form != Form::Classes, ..Series::default() }],
        guide: None,
    };
    Figure::new(Chart::Plot(plot), table)
}
