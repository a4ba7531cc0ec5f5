//! An attribute's groups, as a job needs them.

use serde::{Deserialize, Serialize};

use crate::{
    base::{Reason, collect::pick, text::fold},
    measure::chance::FRACTIONAL,
    recipe::{
        Recipe,
        class::{Class, Disclosure},
        grouping::Grouping,
        plan::Plan,
    },
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Cohorts {
    pub attribute: String,
    pub classes: Vec<Class>,
    pub codes: Vec<u16>,
    pub reference: usize,
    /// The main question is about it.
    pub is_main: bool,
    pub tolerance: f64,
    pub seed: u64,
    pub draws: u32,
    counts_whole_people: bool,
}

impl Cohorts {
    pub fn of(plan: &Plan, attribute: &Grouping) -> Self {
        let Recipe { tolerance, seed, draws, ref main, .. } = plan.recipe;
        Self {
            attribute: attribute.name.clone(),
            classes: attribute.classes.clone(),
            codes: attribute.codes.clone(),
            reference: attribute.reference,
            is_main: main.as_ref().is_some_and(|it| fold(&it.attribute) == fold(&attribute.name)),
            tolerance,
            seed,
            draws,
            counts_whole_people: plan.cases.counts_whole_people(),
        }
    }

    pub fn select(self, rows: &[u32]) -> Self {
        Self { codes: pick(&self.codes, rows), ..self }
    }

    pub fn class(&self, row: usize) -> usize {
        self.codes[row].into()
    }

    pub fn label(&self, class: usize) -> &str {
        &self.classes[class].label
    }

    pub fn reference_label(&self) -> String {
        self.label(self.reference).into()
    }

    pub fn is_disclosed(&self, class: usize) -> bool {
        self.classes[class].disclosure != Disclosure::Nothing
    }

    /// Fails if this class gets no verdict.
    pub fn judgeable(&self, class: usize) -> Result<(), Reason> {
        if self.draws == 0 {
            Err("tests are turned off")
        } else if !self.counts_whole_people {
            Err(FRACTIONAL)
        } else if self.classes[class].is_unknown {
            Err("the class is unknown, so it is not judged")
        } else {
            Ok(())
        }
    }
}
