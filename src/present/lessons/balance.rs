//! How the balance indices react as one class shrinks or grows.

use crate::{
    base::{
        numbers::{people, percent},
        text::listed,
    },
    present::{
        blocks::{Figure, Grid, Sheet, decimals},
        chart::{Axis, Chart, Mark, Row, Rows, Shape},
    },
    recipe::Recipe,
};

const OTHERS: u32 = 100;

pub fn fill(last: u32, classes: u32, sheet: &mut Sheet) {
    let size = |class| f64::from(if class == classes { last } else { OTHERS });
    let counts: Vec<_> = (1..=classes).map(size).collect();
    let total: f64 = counts.iter().sum();
    let mut sizes = Rows { axis: Axis::percent("Share of people", &[0.0, 1.0]), ..Rows::default() };
    let mut size_table = Grid::new("The classes", &["Class", "People", "Share"]);
    for (name, &count) in ('A'..).zip(&counts) {
        let (value, hint) = (count / total, format!("{} people", people(count)));
        size_table.rows.push(vec![name.into(), people(count), percent(value)]);
        let marks = vec![Mark { value, shape: Shape::Bar, hint, ..Mark::default() }];
        sizes.rows.push(Row { label: name.into(), marks });
    }

    let recipe = Recipe::default();
    let mut indices = Rows {
        axis: Axis::new("0 is concentrated, 1 is even", &[0.0, 1.0]),
        series: vec!["No flag".into(), "Higher risk".into()],
        guide: Some(recipe.risk.others),
        ..Rows::default()
    };
    let (mut index_table, mut flags) = (Grid::new("The indices", &["Index", "Value"]), Vec::new());
    for index in recipe.all_indices() {
        let value = index.of(&counts);
        let is_flagged = value < recipe.risk.threshold(index);
        flags.extend(is_flagged.then(|| index.label()));
        index_table.rows.push(vec![index.label(), decimals(value)]);
        let mark =
            Mark { value, series: is_flagged.into(), hint: decimals(value), ..Mark::default() };
        indices.rows.push(Row { label: index.label(), marks: vec![mark] });
    }
    let (share, line) = (percent(f64::from(last) / total), recipe.risk.others);
    sheet.text(match flags.is_empty() {
        true => format!("The last class is {share} of the people. No index is under {line}."),
        false => {
            format!("The last class is {share} of the people. Under {line}: {}.", listed(&flags))
        }
    });
    sheet.figures([
        Figure::new(Chart::Rows(sizes), size_table),
        Figure::new(Chart::Rows(indices), index_table),
    ]);
}
