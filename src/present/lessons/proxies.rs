//! Why removing the attribute does not remove the bias.

use super::sample::audit;
use crate::{
    base::{Problem, numbers::percent},
    learn::{Variant, family::Family},
    present::{
        blocks::{Figure, Grid, Sheet, shown},
        chart::{Axis, Chart, Mark, Row, Rows, Shape},
    },
    recipe::{Attribute, Label, Recipe},
    report::Report,
    table::Table,
};

/// In the order in which the dial takes them away. The last three always stay.
const FEATURES: [&str; 9] = [
    "sex",
    "relationship",
    "marital_status",
    "occupation",
    "hours_per_week",
    "age",
    "education",
    "workclass",
    "capital_gain",
];

fn train(
    table: &Table,
    features: &[&str],
    change: &dyn Fn(&mut Recipe),
) -> Result<Report, Problem> {
    audit(table, "adult", &|recipe| {
        *recipe = recipe.clone().quick_look();
        recipe.protected = vec![Attribute::of("sex")];
        recipe.features = features.iter().map(|&name| name.into()).collect();
        recipe.training.models = vec![Family::Lr];
        recipe.training.variants = vec![Variant::Baseline];
        change(recipe);
    })
}

fn bars(title: &str, axis: &str, values: Vec<(String, f64)>) -> Figure {
    let mut chart = Rows { axis: Axis::percent(axis, &[0.0, 0.3]), ..Rows::default() };
    let mut grid = Grid::new(title, &["Who", axis]);
    for (label, value) in values {
        grid.rows.push(vec![label.clone(), percent(value)]);
        let mark = Mark { value, shape: Shape::Bar, hint: percent(value), ..Mark::default() };
        chart.rows.push(Row { label, marks: vec![mark] });
    }
    Figure::new(Chart::Rows(chart), grid)
}

pub fn fill(table: &Table, hidden: usize, sheet: &mut Sheet) -> Result<(), Problem> {
    let features = &FEATURES[hidden..];
    let income = train(table, features, &|_| {})?;
    let rate = |group: &str| {
        let cells = income.groups.iter().find(|row| row.group == group)?.cells();
        Some(cells.selected / cells.n)
    };
    let [women, men] = ["Female", "Male"].map(rate);
    let accuracy = |report: &Report| report.models.first().and_then(|row| row.accuracy);
    sheet.text(format!(
        "The model predicts a high income for {} of women and {} of men. It is right about {} of people.",
        shown(women, percent),
        shown(men, percent),
        shown(accuracy(&income), percent),
    ));
    if hidden == 0 {
        sheet.text("It is told each person's sex.");
    } else {
        let guessing = train(table, features, &|recipe| {
            recipe.protected = vec![Attribute::of("race")];
            let positive = vec!["Female".into()];
            recipe.outcome = Some(Label { column: "sex".into(), positive, ..Label::default() });
        })?;
        let floor = guessing.models.first().and_then(|row| {
            let men = row.tn? + row.fp?;
            Some(men / (men + row.tp? + row.r#fn?))
        });
        sheet.text(format!(
            "From the same columns, a person's sex can be guessed {} of the time. Always guessing “male” gets {}.",
            shown(accuracy(&guessing), percent),
            shown(floor, percent),
        ));
    }
    let rates = [("Women", women), ("Men", men)].into_iter();
    let rates = rates.filter_map(|(who, rate)| Some((who.to_owned(), rate?))).collect();
    sheet.figures([bars("Predicted to earn over $50,000", "Share of the test rows", rates)]);
    sheet.note(format!("Columns in use: {}.", features.join(", ")));
    Ok(())
}
