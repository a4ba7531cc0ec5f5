//! An attribute's groups, as a job needs them.

use serde::{Deserialize, Serialize};

use crate::{
    base::{
        Reason,
        collect::pick,
        ids::{AttributeId, ClassId},
    },
    recipe::{class::Class, grouping::Grouping, plan::Plan},
    report::claims::{Allowance, Key, Quantity, Role, Slice},
};

/// Who is compared with whom, and whether that can be tested.
#[derive(Clone, Serialize, Deserialize)]
pub struct Frame {
    pub id: AttributeId,
    pub name: String,
    pub classes: Vec<Class>,
    pub reference: usize,
    /// The most favoured group, where groups are set against it too.
    pub highest: Option<usize>,
    pub seed: u64,
    pub draws: u32,
    /// The decision that is good for the person, or that more of an amount is.
    pub favourable: bool,
    /// The test over strata is exact, however many people there are.
    pub is_exact: bool,
    counts_whole_people: bool,
}

impl Frame {
    pub fn of(plan: &Plan, id: AttributeId) -> Self {
        Self::of_grouping(plan, id, plan.attribute(id))
    }

    pub fn of_grouping(plan: &Plan, id: AttributeId, attribute: &Grouping) -> Self {
        Self {
            id,
            name: attribute.name.clone(),
            classes: attribute.classes.clone(),
            reference: attribute.reference,
            highest: None,
            seed: plan.recipe.seed,
            draws: plan.recipe.draws,
            favourable: plan.favourable(),
            is_exact: plan.recipe.terms().counts_expected && plan.cases.are_independent(),
            counts_whole_people: plan.cases.counts_whole_people(),
        }
    }

    pub fn label(&self, class: usize) -> &str {
        &self.classes[class].label
    }

    /// The groups that the others are set against.
    pub fn standards(&self) -> impl Iterator<Item = usize> {
        [self.reference].into_iter().chain(self.highest.filter(|&it| it != self.reference))
    }

    pub fn role(&self, against: usize) -> Role {
        Role {
            to_reference: against == self.reference,
            to_highest: Some(against) == self.highest,
            only_describes: false,
        }
    }

    pub fn key(&self, [group, against]: [usize; 2], quantity: Quantity, slice: Slice) -> Key {
        Key {
            attribute: self.id,
            group: ClassId(group),
            against: ClassId(against),
            quantity,
            allowance: Allowance::Nothing,
            slice,
        }
    }

    /// Fails if significance cannot be judged.
    pub fn testable(&self) -> Result<(), Reason> {
        match self.draws {
            0 => Err(Reason::TestsOff),
            _ if !self.counts_whole_people => Err(Reason::Fractional),
            _ => Ok(()),
        }
    }

    /// Fails if this class gets no verdict.
    pub fn judgeable(&self, class: usize) -> Result<(), Reason> {
        self.testable()?;
        if self.classes[class].is_unknown { Err(Reason::UnknownClass) } else { Ok(()) }
    }
}

/// The same, with each row's class and stratum.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cohorts {
    pub frame: Frame,
    pub codes: Vec<u16>,
    pub strata: Option<Vec<u16>>,
}

impl Cohorts {
    pub fn of(plan: &Plan, id: AttributeId) -> Self {
        let attribute = plan.attribute(id);
        Self {
            frame: Frame::of(plan, id),
            codes: attribute.codes.clone(),
            strata: strata_of(plan, attribute).map(|within| within.codes.clone()),
        }
    }

    pub fn select(&self, rows: &[u32]) -> Self {
        Self {
            frame: self.frame.clone(),
            codes: pick(&self.codes, rows),
            strata: self.strata.as_ref().map(|strata| pick(strata, rows)),
        }
    }

    pub fn class(&self, row: usize) -> usize {
        self.codes[row].into()
    }

    pub fn stratum(&self, row: usize) -> usize {
        self.strata.as_ref().map_or(0, |strata| strata[row].into())
    }
}

/// None where every stratum would hold a single group.
pub fn strata_of<'a>(plan: &'a Plan, attribute: &Grouping) -> Option<&'a Grouping> {
    plan.within
        .as_ref()
        .filter(|within| !attribute.columns.iter().all(|own| within.columns.contains(own)))
}

/// Fails for so few people that their amount would be one person's, or give two each other's.
pub fn shown_for(heads: usize) -> Result<(), Reason> {
    match heads {
        0 | 1 => Err(Reason::OnePerson),
        2 => Err(Reason::TwoPeople),
        _ => Ok(()),
    }
}
