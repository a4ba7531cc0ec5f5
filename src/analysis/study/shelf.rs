//! The audits that a study draws on, each cut down to what the study reads.

use super::{
    Against, Gauge,
    thesis::{self, ThesisDataset},
};
use crate::{
    base::{Problem, order::Arrange},
    measure::{amounts, gaps::Measure, ranks},
    recipe::Recipe,
    report::{
        Data, Report,
        rows::{GapRow, ModelRow},
        source::{Decider, Model, Run},
    },
};

#[derive(Default)]
pub struct Shelf {
    pub audits: Vec<Audited>,
}

pub struct Audited {
    pub name: String,
    pub known: Option<&'static ThesisDataset>,
    pub sha256: String,
    pub rows: u64,
    pub recipe: Recipe,
    pub complete: bool,
    /// A later report took the place of some results.
    pub overwritten: bool,
    pub attributes: Vec<Attribute>,
    pub models: Vec<ModelRow>,
}

pub struct Attribute {
    pub name: String,
    pub classes: Vec<String>,
    /// Class counts by run, the whole file first.
    pub counts: Vec<Vec<f64>>,
    amounts: [Option<f64>; 4],
    /// Sorted by `key`, then by run.
    gaps: Vec<GapRow>,
}

fn key(row: &GapRow) -> (Decider, Measure) {
    ((row.model, row.variant), row.measure)
}

impl Shelf {
    /// Reports on the same people and decisions become one dataset, so none is counted twice.
    pub fn add(&mut self, report: &Report, fallback_name: &str) -> Result<(), Problem> {
        if report.gaps.iter().all(|row| row.value.is_none()) {
            return Err(Problem::new(
                "The report has no gaps. A study needs audits of decisions or of trained models.",
            ));
        }
        let known = thesis::recognise(report);
        let title = known.map(|known| known.title).or(report.recipe.title.as_deref());
        let title = title.unwrap_or(fallback_name);
        let mut new = Audited {
            name: title.into(),
            known,
            // Published copies withhold their hashes, which must not make them one file.
            sha256: match report.data.sha256.as_str() {
                Data::WITHHELD_HASH => format!(
                    "{}: {} rows, {}",
                    Data::WITHHELD_HASH,
                    report.data.rows,
                    report.recipe.columns().join(", ")
                ),
                hash => hash.into(),
            },
            rows: report.data.rows_used,
            recipe: report.recipe.clone(),
            complete: report.complete,
            overwritten: false,
            attributes: report
                .attributes()
                .iter()
                .map(|name| Attribute::of(report, name))
                .collect(),
            models: report.models.clone(),
        };
        if let Some(old) = self.audits.iter_mut().find(|old| old.asks_the_same(&new)) {
            old.absorb(new);
            return Ok(());
        }
        let mut copy = 1;
        while self.audits.iter().any(|old| old.name == new.name) {
            copy += 1;
            new.name = format!("{title} ({copy})");
        }
        let place = self.audits.partition_point(|old| old.name < new.name);
        self.audits.insert(place, new);
        Ok(())
    }
}

impl Audited {
    fn asks_the_same(&self, other: &Self) -> bool {
        let question = |recipe: &Recipe| {
            let labels = [&recipe.outcome, &recipe.decision].map(|label| {
                label.clone().map(|label| (label.column, label.positive, label.above, label.below))
            });
            let score = recipe.score.clone().map(|score| (score.column, score.threshold));
            (labels, score, recipe.filters.clone(), recipe.read.sheet.clone())
        };
        self.sha256 == other.sha256 && question(&self.recipe) == question(&other.recipe)
    }

    /// Audits of one file, or of one published dataset, are resampled together.
    pub fn shares_people_with(&self, other: &Self) -> bool {
        self.sha256 == other.sha256
            || self.known.zip(other.known).is_some_and(|(a, b)| a.title == b.title)
    }

    fn absorb(&mut self, mut new: Self) {
        let comparable = self.recipe.undefined == new.recipe.undefined;
        let is_redone = |model, variant| {
            new.models.iter().any(|row| (row.model, row.variant) == (model, variant))
        };
        for mut old in std::mem::take(&mut self.attributes) {
            match new.attributes.iter_mut().find(|attribute| attribute.name == old.name) {
                None if comparable => new.attributes.push(old),
                // Other models' gaps stay only if they were measured on the same splits.
                Some(attribute) if comparable && attribute.counts == old.counts => {
                    new.overwritten |= old.gaps.iter().any(|row| is_redone(row.model, row.variant));
                    old.gaps.retain(|row| !is_redone(row.model, row.variant));
                    attribute.gaps.append(&mut old.gaps);
                    attribute.gaps.arrange_by_key(key);
                    new.complete &= self.complete || new.overwritten;
                }
                _ => new.overwritten = true,
            }
        }
        let has_gaps = |row: &ModelRow| {
            let mut gaps = new.attributes.iter().flat_map(|attribute| &attribute.gaps);
            gaps.any(|gap| key(gap).0 == (row.model, row.variant))
        };
        self.models.retain(|row| !is_redone(row.model, row.variant) && has_gaps(row));
        new.models.append(&mut self.models);
        new.overwritten |= self.overwritten;
        *self = Self { name: std::mem::take(&mut self.name), ..new };
    }

    pub fn is_given(&self) -> bool {
        self.models.iter().any(|row| row.model == Model::Given)
    }
}

impl Attribute {
    fn of(report: &Report, name: &str) -> Self {
        let classes =
            |run| report.classes.iter().filter(move |row| row.run == run && row.attribute == name);
        let runs = [Run::WholeFile].into_iter().chain((1..).map(Run::Split));
        let counts = runs.map(|run| classes(run).map(|row| row.count).collect::<Vec<_>>());
        let amount = |index| {
            report.balance.iter().find(|row| row.attribute == name && row.index == index)?.value
        };
        // A gap in mean score is in the score's units, which other datasets do not share.
        let in_own_units = report.groups.iter().any(|row| {
            let mut means = row.mean_score_positive.iter().chain(&row.mean_score_negative);
            means.any(|mean| !(0.0..=1.0).contains(mean))
        });
        let is_comparable = |row: &&GapRow| {
            !in_own_units
                || !matches!(row.measure, Measure::BalancePositive | Measure::BalanceNegative)
        };
        let gaps = report.gaps.iter().filter(|row| row.attribute == name).filter(is_comparable);
        let mut gaps: Vec<_> = gaps.cloned().collect();
        gaps.arrange_by_key(key);
        Self {
            name: name.into(),
            classes: classes(Run::WholeFile).map(|row| row.class.clone()).collect(),
            counts: counts.take_while(|counts| !counts.is_empty()).collect(),
            amounts: amounts::NAMES.map(amount),
            gaps,
        }
    }

    /// A run whose counts were withheld gets the whole file's balance.
    pub fn balance(&self, gauge: Gauge, run: Run) -> Option<f64> {
        match gauge {
            Gauge::Classes(index) => {
                Some(index.of(self.counts.get(u32::from(run) as usize).or(self.counts.first())?))
            }
            Gauge::Amounts(place) => self.amounts[place],
        }
    }

    /// The balance in each run's training rows or, where nothing was trained, in the file.
    pub fn balances(&self, gauge: Gauge) -> impl Iterator<Item = f64> {
        let runs = self.counts.len() as u32;
        (u32::from(runs > 1)..runs).filter_map(move |run| self.balance(gauge, run.into()))
    }

    /// One row for each run.
    pub fn gaps(&self, decider: Decider, measure: Measure) -> &[GapRow] {
        let from = self.gaps.partition_point(|row| key(row) < (decider, measure));
        &self.gaps[from..self.gaps.partition_point(|row| key(row) <= (decider, measure))]
    }

    pub fn mean_gap(&self, decider: Decider, measure: Measure, against: Against) -> Option<f64> {
        ranks::mean(self.gaps(decider, measure).iter().filter_map(|row| against.of(row)))
    }
}
