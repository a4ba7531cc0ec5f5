//! Five short lessons. Their words are here, and the engine supplies their numbers.

mod balance;
mod chance;
mod criteria;
mod proxies;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::blocks::{Block, Selection, Sheet};
use crate::{
    analysis::{audit::Audit, jobs::perform_all},
    base::Problem,
    recipe::{Recipe, plan::Plan, saved},
    report::Report,
    table::Table,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Lesson {
    Balance,
    Compas,
    Fico,
    Proxies,
    Chance,
}

/// Something to move.
pub struct Dial {
    pub label: &'static str,
    pub stops: &'static [&'static str],
    pub start: usize,
}

pub struct Text {
    /// Its name in a link.
    pub key: &'static str,
    pub title: &'static str,
    pub opening: &'static str,
    pub sample: Option<&'static str>,
    pub dials: &'static [Dial],
    pub question: &'static str,
    pub answer: &'static str,
}

/// Its figures are the threshold explorer's.
const FICO: Text = Text {
    key: "fico",
    title: "What each rule costs",
    opening: "A lender sees a credit score and must choose whom to accept. One default wipes out the gain from several repaid loans, so a loan pays only above the break-even chance of repayment. Each rule below is a different idea of fairness, solved for the most profit that it allows.",
    sample: Some("fico"),
    dials: &[],
    question: "Which rule gives up the most profit? Do all the people who gain a loan under it benefit?",
    answer: "Demographic parity gives up the most. To accept every group at one rate, it refuses likely repayers in some groups and lends to likely defaulters in others, and a default harms the borrower too. Equal opportunity looks only at people who would repay, and costs much less. Equalised odds lies between them: it makes every group share the error rates of the group whose scores are least informative, partly by lot.",
};

impl Lesson {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn text(self) -> &'static Text {
        match self {
            Self::Balance => &balance::TEXT,
            Self::Compas => &criteria::TEXT,
            Self::Fico => &FICO,
            Self::Proxies => &proxies::TEXT,
            Self::Chance => &chance::TEXT,
        }
    }

    /// `places` has the stop that each dial is at, and `table` the lesson's sample.
    pub fn blocks(self, table: Option<&Table>, places: &[usize]) -> Result<Vec<Block>, Problem> {
        let selection = Selection::new();
        let mut sheet = Sheet::new(Some(&selection));
        let dials = self.text().dials;
        let place = |dial: usize| {
            places.get(dial).map_or(dials[dial].start, |&at| at.min(dials[dial].stops.len() - 1))
        };
        let number = |dial: usize| dials[dial].stops[place(dial)].parse().unwrap_or_default();
        let table = table.ok_or_else(|| Problem::new("The lesson's sample is not loaded."));
        match self {
            Self::Balance => balance::fill(number(0), number(1), &mut sheet),
            Self::Compas => criteria::fill(table?, [number(0), number(1)], &mut sheet)?,
            Self::Fico => {}
            Self::Proxies => proxies::fill(table?, place(0), &mut sheet)?,
            Self::Chance => chance::fill(number(0), number(1), &mut sheet),
        }
        Ok(sheet.blocks)
    }
}

/// A small audit of a sample, with changes to its recipe, run to its end on this thread.
fn audit(table: &Table, sample: &str, change: &dyn Fn(&mut Recipe)) -> Result<Report, Problem> {
    let mut recipe = saved::bundled(sample).unwrap_or_default();
    (recipe.draws, recipe.explore) = (0, false);
    change(&mut recipe);
    let mut audit = Audit::start(table, Plan::new(table, &recipe)?);
    perform_all(&mut audit.scheduler)?;
    Ok(audit.results())
}
