//! Why is there a gap? A waterfall from the raw gap, through each column's share, to what is left.

use crate::{
    base::{collect::gathered, numbers::points, order::Arrange, text::counted},
    present::{
        blocks::{Figure, Grid, Sheet, shown},
        chart::{Axis, Chart, INK, Mark, NEUTRAL, Row, Rows, Shape},
    },
    report::{
        Report,
        amounts::{DriverRow, Scale},
    },
    words::figures,
};

const COLUMNS_SHOWN: usize = 8;
const GROUPS_SHOWN: usize = 4;

pub fn fill(report: &Report, attribute: &str, sheet: &mut Sheet) {
    let own = report.drivers.iter().filter(|row| row.attribute == attribute);
    let mut waterfalls = Vec::new();
    for (_, mut rows) in gathered(own, |row| &row.target) {
        // The logarithm is fitted beside the amount only where that is the sounder fit.
        let has_logarithm = rows.iter().any(|row| row.scale == Scale::LogPoints);
        rows.retain(|row| !has_logarithm || row.scale == Scale::LogPoints);
        let mut groups = gathered(rows.into_iter(), |row| &row.group);
        let size = |group: &String| {
            report
                .classes_of(attribute)
                .find(|row| row.class == *group)
                .map_or(0.0, |row| row.count)
        };
        // A large gap in a large group says the most.
        groups.largest_first(|(group, rows)| rows[0].raw.abs() * size(group).sqrt());
        let most = if sheet.is_brief() { 1 } else { GROUPS_SHOWN };
        waterfalls.extend(groups.into_iter().take(most).map(|(_, rows)| waterfall(report, rows)));
    }
    if waterfalls.is_empty() {
        return;
    }
    sheet.heading(format!("Why is there a gap by {}?", report.name_of(attribute)));
    sheet.figures(waterfalls);
    sheet.note("A column's share is its coefficient in a straight-line fit, times the difference of the two groups in it. The shares and the rest add up to the raw gap. R² says how well that fit stands in; it names no cause. The largest gaps are drawn, and the table “drivers” has them all.");
}

fn waterfall(report: &Report, mut rows: Vec<&DriverRow>) -> Figure {
    rows.largest_first(|row| row.contribution.abs());
    let first = rows[0];
    let is_logarithm = first.scale == Scale::LogPoints;
    // A logarithm's steps are drawn between the gaps in per cent that they lead from and to.
    let drawn = |level: f64| if is_logarithm { libm::expm1(level) } else { level };
    let text = |size: f64| {
        if is_logarithm {
            format!("{}%", points(size))
        } else {
            figures::gap(first.scale.quantity(), size)
        }
    };
    let others = rows.split_off(rows.len().min(COLUMNS_SHOWN));
    let mut shares: Vec<_> =
        rows.iter().map(|row| (report.name_of(&row.column), row.contribution)).collect();
    shares.extend((!others.is_empty()).then(|| {
        (counted(others.len(), "other column"), others.iter().map(|row| row.contribution).sum())
    }));

    let title = format!(
        "“{}” against “{}”, in {}",
        first.group,
        first.reference,
        figures::subject(report, first.scale, &first.target)
    );

    let mut table = Grid::new(title, &["Part", "Size"]);
    let mut chart = Rows { guide: Some(0.0), ..Rows::default() };
    let mut step = |label: String, ends: [f64; 2], series: usize| {
        let [from, to] = ends.map(drawn);
        let size = if series == INK { to } else { from - to };
        table.rows.push(vec![label.clone(), text(size)]);
        let mark = Mark {
            value: to,
            series,
            shape: Shape::Step { from },
            hint: text(size),
            ..Mark::default()
        };
        chart.rows.push(Row { label: format!("{label} ({})", text(size)), marks: vec![mark] });
    };
    step("Raw gap".into(), [0.0, first.raw], INK);
    let mut left = first.raw;
    for (label, share) in shares {
        step(label, [left, left - share], NEUTRAL);
        left -= share;
    }
    step("Left unexplained".into(), [0.0, first.unexplained], INK);
    let label = format!("The gap; R² {}", shown(first.r_squared, |it| format!("{it:.2}")));
    chart.axis =
        Axis { percent: is_logarithm || first.scale == Scale::Decision, ..Axis::new(label, &[]) };
    Figure::new(Chart::Rows(chart), table)
}
