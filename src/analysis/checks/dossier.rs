//! The rows behind some claims, which a check may change and then test again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    analysis::{
        adjusting::{
            contrast::{Contrasts, Fitting},
            targets::Adjustable,
        },
        amounts::compare::CompareAmounts,
        cohorts::Cohorts,
        decisions::comparisons,
    },
    base::{collect::pick, ids::StratumId},
    measure::tally::Cases,
    recipe::plan::{Plan, Subject, controls::Controls},
    report::{
        amounts::Scale,
        checks::Check,
        claims::{Allowance, Claim, Key, Quantity, Slice},
    },
};

/// The claims differ only in their groups.
#[derive(Clone, Serialize, Deserialize)]
pub struct Dossier {
    pub key: Key,
    pub groups: Vec<usize>,
    /// Its controls are all that the claims allow for, with any strata.
    pub fitting: Fitting,
    /// Its reference is whom the claims are against.
    pub cohorts: Cohorts,
    /// Each row's number, where the classes are bands of it.
    pub numbers: Option<Vec<Option<f64>>>,
    /// The column of working time, and each row's, where the claims do not allow for it.
    pub hours: Option<(String, Vec<Option<f64>>)>,
    /// Columns that the audit does not use, as classes.
    pub unused: Controls,
}

impl Dossier {
    /// `rows` are the plan's, one for each of the target's values, and of the unused columns'.
    pub fn new(
        plan: &Plan,
        key: Key,
        groups: Vec<usize>,
        (rows, target): (Vec<u32>, Adjustable),
        unused: Controls,
    ) -> Self {
        let mut cohorts = Cohorts::of(plan, key.attribute).select(&rows);
        cohorts.frame.reference = key.against.0;
        let controls = if key.allowance == Allowance::Controls {
            plan.controls.select(&rows)
        } else {
            Controls::default()
        };
        let fitting = Fitting { target, controls, cases: plan.cases.people_only().select(&rows) };
        let banded = plan.attribute(key.attribute).banded.as_ref();
        let numbers = banded
            .map(|column| rows.iter().map(|&row| column.number(plan.rows[row as usize])).collect());
        let time = match &plan.subject {
            Subject::Amounts(amounts) if key.quantity.further().is_none() => {
                amounts.working_time.as_ref()
            }
            _ => None,
        };
        let hours = time.filter(|it| !fitting.controls.names.contains(&it.column.name)).map(|it| {
            (
                it.column.name.clone(),
                rows.iter().map(|&row| it.share(plan.rows[row as usize])).collect(),
            )
        });
        let mut dossier = Self { key, groups, fitting, cohorts, numbers, hours, unused };
        if let Some(StratumId(stratum)) = key.slice.stratum {
            dossier = dossier.keeping(|row| dossier.cohorts.stratum(row) == stratum);
        }
        dossier.cohorts.strata.take_if(|_| key.is_raw() || key.slice.stratum.is_some());
        let mut dossier = dossier.condensed();
        if let Some((within, codes)) = plan.within.as_ref().zip(dossier.cohorts.strata.as_ref())
            && let Some(fitting) = dossier.fitting.with_strata(&within.name, codes)
        {
            dossier.fitting = fitting;
        }
        dossier
    }

    pub fn len(&self) -> usize {
        self.cohorts.codes.len()
    }

    pub fn keeping(&self, stays: impl Fn(usize) -> bool) -> Self {
        self.select(&(0..self.len() as u32).filter(|&row| stays(row as usize)).collect::<Vec<_>>())
    }

    fn select(&self, rows: &[u32]) -> Self {
        Self {
            key: self.key,
            groups: self.groups.clone(),
            fitting: self.fitting.select(rows),
            cohorts: self.cohorts.select(rows),
            numbers: self.numbers.as_ref().map(|all| pick(all, rows)),
            hours: self.hours.as_ref().map(|(name, all)| (name.clone(), pick(all, rows))),
            unused: self.unused.select(rows),
        }
    }

    /// Plain decisions that are alike become one row with a count, so a million rows check at once.
    fn condensed(self) -> Self {
        let Fitting { target, controls, cases } = &self.fitting;
        let has_columns = !controls.is_empty() || !self.unused.is_empty();
        if target.scale != Scale::Decision || has_columns || !cases.are_independent() {
            return self;
        }
        let mut alike = hashbrown::HashMap::new();
        for row in 0..self.len() {
            let number = self.numbers.as_ref().and_then(|all| all[row]).map(f64::to_bits);
            let key = (
                self.cohorts.class(row),
                self.cohorts.stratum(row),
                target.values[row] > 0.0,
                number,
            );
            alike.entry(key).or_insert((row as u32, 0.0)).1 += cases.count(row);
        }
        let mut firsts: Vec<_> = alike.into_values().collect();
        firsts.sort_unstable_by_key(|&(row, _)| row);
        let (rows, people): (Vec<_>, _) = firsts.into_iter().unzip();
        let mut condensed = self.select(&rows);
        condensed.fitting.cases.people = Some(people);
        condensed
    }

    pub fn contrasts(&self) -> Contrasts<'_> {
        Contrasts::new(&self.fitting, &self.cohorts, self.key.against.0)
    }

    /// The groups' claims on these rows, each by the test that the audit used.
    pub fn claims(&self) -> Vec<Claim> {
        let Fitting { target, controls, cases } = &self.fitting;
        let is_fitted = self.key.allowance == Allowance::Controls && !controls.is_empty();
        let mut claims = match target.scale {
            _ if self.len() == 0 => Vec::new(),
            Scale::Decision if !is_fitted => {
                let decisions = Some(target.values.iter().map(|&it| it > 0.0).collect());
                let strata = self.cohorts.strata.clone().filter(|_| !controls.is_empty());
                comparisons::pooled(
                    &Cohorts { strata, ..self.cohorts.clone() },
                    &Cases { decisions, ..cases.clone() },
                    &self.groups,
                )
            }
            Scale::Amount if !is_fitted => self.averages(),
            Scale::Decision | Scale::Amount | Scale::LogPoints | Scale::Score => {
                self.contrasts().claims(Slice::WHOLE)
            }
        };
        claims.retain(|claim| self.groups.contains(&claim.key.group.0) && claim.p.is_some());
        if self.key.quantity.is_rate() || self.key.quantity.further().is_some() {
            claims.iter_mut().for_each(|claim| claim.key.quantity = self.key.quantity);
        }
        claims
    }

    fn averages(&self) -> Vec<Claim> {
        let is_compared = |&row: &u32| {
            let class = self.cohorts.class(row as usize);
            class == self.key.against.0 || self.groups.contains(&class)
        };
        let compare = CompareAmounts {
            cohorts: self.cohorts.clone(),
            amounts: Arc::new(self.fitting.target.values.clone()),
            cases: Arc::new(self.fitting.cases.clone()),
            resamples: self.cohorts.frame.draws,
        };
        let wanted =
            if self.key.quantity == Quantity::Median { Quantity::Median } else { Quantity::Mean };
        let mut claims =
            compare.of_slice(Slice::WHOLE, (0..self.len() as u32).filter(is_compared).collect());
        claims.retain(|claim| claim.key.quantity == wanted);
        claims
    }
}

/// A claim as it came out under one check.
#[derive(Clone, Serialize, Deserialize)]
pub struct Trial {
    pub check: Check,
    pub subject: Option<String>,
    pub claim: Claim,
}
