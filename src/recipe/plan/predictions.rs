//! A predicted number or class, beside the true one.

use crate::{
    base::{
        Kind, Problem, Remedy,
        collect::distinct,
        text::{fold, quoted},
        vocabulary::SCALES,
    },
    recipe::modelling::Prediction,
    table::{Column, Table},
};

const MOST_CLASSES: usize = 20;
/// Whole numbers with no more values than this are classes as well.
const FEW_LEVELS: usize = 7;

pub struct Predicted {
    /// Each audited row's prediction less its true value, where both are numbers.
    pub errors: Option<Vec<f64>>,
    pub classes: Option<Classes>,
}

pub struct Classes {
    pub labels: Vec<String>,
    /// From the lowest.
    pub are_ordered: bool,
    /// Each audited row's predicted class, and its true one.
    pub by_row: Vec<[u8; 2]>,
}

impl Predicted {
    /// Every one of the rows has both values.
    pub fn new(table: &Table, prediction: &Prediction, rows: &[u32]) -> Result<Self, Problem> {
        let columns = [&*table.column(&prediction.column)?, &*table.column(&prediction.actual)?];
        let are_amounts =
            columns.iter().any(|it| it.kind != Kind::Text) && prediction.order.is_empty();
        if are_amounts {
            columns.iter().try_for_each(|it| it.require_amounts())?;
        }
        let error = |&row: &u32| Some(columns[0].number(row)? - columns[1].number(row)?);
        let are_levels = columns.iter().all(|it| {
            it.distinct() <= FEW_LEVELS && it.numbers.iter().all(|level| level.fract() == 0.0)
        });
        Ok(Self {
            errors: are_amounts.then(|| rows.iter().filter_map(error).collect()),
            classes: (!are_amounts || are_levels)
                .then(|| Classes::new(columns, &prediction.order, rows))
                .transpose()?,
        })
    }
}

impl Classes {
    fn new(
        [predicted, actual]: [&Column; 2],
        order: &[String],
        rows: &[u32],
    ) -> Result<Self, Problem> {
        let present = |column: &Column| {
            let counts = column.counts(rows.iter().copied());
            (0..counts.len())
                .filter(|&code| counts[code] > 0)
                .map(|code| column.label(code as u32))
                .collect::<Vec<_>>()
        };
        let mut labels =
            if order.is_empty() { present(actual) } else { distinct(order.iter().cloned()) };
        if labels.len() > MOST_CLASSES {
            return Err(Problem::new(format!(
                "“{}” has {} classes, and a prediction may have {MOST_CLASSES}. Merge some with a formula.",
                actual.name,
                labels.len()
            )));
        }
        let scale = SCALES
            .iter()
            .find(|scale| labels.iter().all(|label| scale.iter().any(|step| step.is(label))));
        if let Some(scale) = scale.filter(|_| order.is_empty()) {
            labels.sort_by_key(|label| scale.iter().position(|step| step.is(label)));
        }
        let place = |label: &String| labels.iter().position(|it| fold(it) == fold(label));
        for column in [actual, predicted] {
            let strangers: Vec<_> =
                present(column).into_iter().filter(|label| place(label).is_none()).collect();
            if !strangers.is_empty() {
                let message = format!(
                    "“{}” has {}, which is not among the classes of “{}”: {}. Correct its spelling, name it in the order of the classes, or leave those rows out.",
                    column.name,
                    quoted(&strangers),
                    actual.name,
                    quoted(&labels)
                );
                return Err(Problem::new(message)
                    .offer(Remedy::LeaveOut { column: column.name.clone(), values: strangers }));
            }
        }
        let by_code = [predicted, actual].map(|column| {
            (0..column.distinct() as u32)
                .map(|code| place(&column.label(code)).unwrap_or(0) as u8)
                .collect::<Vec<_>>()
        });
        let of_row = |&row: &u32| {
            [
                by_code[0][predicted.codes[row as usize] as usize],
                by_code[1][actual.codes[row as usize] as usize],
            ]
        };
        Ok(Self {
            are_ordered: !order.is_empty() || scale.is_some() || actual.kind != Kind::Text,
            by_row: rows.iter().map(of_row).collect(),
            labels,
        })
    }
}
