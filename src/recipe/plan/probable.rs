//! An attribute whose classes are known only as each row's chances of being in them.

use std::rc::Rc;

use super::people;
use crate::{
    base::{
        Problem,
        text::{fold, quoted},
    },
    measure::tally::Cases,
    recipe::{Attribute, class::Class, grouping::Grouping, modelling::Probabilities},
    table::{Column, Table},
};

/// Rounding, or a small class that has no column, may take this much from a row's sum.
const SLACK: f64 = 0.02;

pub struct Probable {
    /// Its classes' people are expected numbers, and its codes each row's likeliest class.
    pub grouping: Grouping,
    /// By class, then by audited row.
    pub chances: Vec<Vec<f64>>,
}

impl Probable {
    /// Every one of the rows has a value in each column.
    pub fn new(
        table: &Table,
        settings: &Probabilities,
        rows: &[u32],
        cases: &Cases,
    ) -> Result<Self, Problem> {
        let columns: Vec<Rc<Column>> = settings
            .columns
            .iter()
            .map(|name| people::amounts(table, name))
            .collect::<Result<_, _>>()?;
        let mut chances: Vec<Vec<f64>> = columns
            .iter()
            .map(|it| rows.iter().filter_map(|&row| it.number(row)).collect())
            .collect();
        let mut codes = Vec::new();
        for (place, &row) in rows.iter().enumerate() {
            let sum: f64 = chances.iter().map(|own| own[place]).sum();
            if (sum - 1.0).abs() > SLACK || chances.iter().any(|own| own[place] < 0.0) {
                let way = if (sum - 100.0).abs() < 100.0 * SLACK {
                    "Divide them by 100 with formulas"
                } else {
                    "Name every class's column, or make one for the rest with a formula"
                };
                return Err(Problem::new(format!(
                    "Row {}: {} add up to {}, but probabilities must sum to 1, with none below 0. {way}.",
                    table.line_of(row as usize),
                    quoted(&settings.columns),
                    (sum * 1e4).round() / 1e4
                )));
            }
            chances.iter_mut().for_each(|own| own[place] /= sum);
            codes.push(
                (0..chances.len())
                    .max_by(|&a, &b| chances[a][place].total_cmp(&chances[b][place]))
                    .unwrap_or(0) as u16,
            );
        }
        let class = |(name, own): (&String, &Vec<f64>)| Class {
            people: own
                .iter()
                .enumerate()
                .map(|(row, chance)| chance * cases.weight(row))
                .sum::<f64>()
                .round(),
            ..Class::named(name.clone())
        };
        let classes: Vec<_> = settings.columns.iter().zip(&chances).map(class).collect();
        let named = settings
            .reference
            .as_ref()
            .and_then(|name| settings.columns.iter().position(|it| fold(it) == fold(name)));
        let reference = named
            .or((0..classes.len()).max_by(|&a, &b| classes[a].people.total_cmp(&classes[b].people)))
            .unwrap_or(0);
        let name = settings.attribute.clone();
        Ok(Self {
            grouping: Grouping {
                columns: vec![name.clone()],
                settings: Attribute::of(&name),
                name,
                classes,
                codes,
                reference,
                amounts: None,
                banded: None,
            },
            chances,
        })
    }
}
