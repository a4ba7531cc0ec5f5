//! The rate along an attribute that is a number.

use super::between;
use crate::{
    base::numbers::{p_value, percent},
    present::{
        blocks::{Figure, Grid, Sheet},
        chart::{Axis, Chart, Plot, Point, Series},
    },
    recipe::Question,
    report::Report,
    words::figures::amount,
};

pub fn fill(report: &Report, attribute: &str, sheet: &mut Sheet) {
    let Some(row) = report.continuous.iter().find(|row| row.attribute == attribute) else { return };
    let (name, event) = (report.name_of(attribute), &report.wording.decision[0]);
    let Some(gap) = row.gap else {
        return sheet.note(format!(
            "No curve is drawn along {name}, because {}.",
            row.reason.as_deref().unwrap_or_default()
        ));
    };
    let mut table = Grid::new(
        format!("Share who {event} along {name}, with no bands"),
        &[&name, "Fitted rate", "95% band"],
    );
    let mut points = Vec::new();
    for (((&x, &y), &low), &high) in row.x.iter().zip(&row.rate).zip(&row.low).zip(&row.high) {
        table.rows.push(vec![amount(x), percent(y), between(Some([low, high]), percent)]);
        points.push(Point {
            x,
            y,
            y_interval: Some([low, high]),
            hint: format!("{}: {}", amount(x), percent(y)),
            ..Point::default()
        });
    }
    let series = vec![Series { points, joined: true, ..Series::default() }];
    sheet.figures([Figure::new(
        Chart::Plot(Plot {
            x: Axis::new(&name, &[]),
            y: Axis::percent(format!("Share who {event}"), &[0.0]),
            series,
            guide: None,
        }),
        table,
    )]);
    let test = row.chance.zip(row.p).map(|(chance, p)| {
        format!(", where chance would give {:.1} (p {})", 100.0 * chance, p_value(p))
    });
    let rows = if report.recipe.question() == Question::Models {
        " It is the headline model's, on the first run's test rows."
    } else {
        ""
    };
    sheet.note(format!("Along {name}, two people's fitted rates differ by {:.1} points on average{}. The curve is a smooth fit, so it blurs a sharp step.{rows}", 100.0 * gap, test.unwrap_or_default()));
}
