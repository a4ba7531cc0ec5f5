//! The experiment's results as flat tables.

use serde::Serialize;

use super::{Experiment, SHARES, draw::Pools};
use crate::{
    base::{Reason, text::quoted},
    exchange::experiment::TABLES,
    learn::{Variant, family::Setting},
    measure::{
        balance::Index,
        gaps::{self, Measure},
        tally::Tally,
    },
    recipe::{Recipe, saved::FORMAT},
    report::source::{Model, source_label},
};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExperimentReport {
    format: u32,
    version: &'static str,
    pub recipe: Recipe,
    sha256: String,
    pub attribute: String,
    pub group: String,
    model: Model,
    variant: Variant,
    /// The group's share of the file.
    pub present_share: f64,
    pub findings: Vec<String>,
    pub notes: Vec<String>,
    pub trials: Vec<Trial>,
    pub gaps: Vec<TrialGap>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trial {
    pub run: u32,
    pub share: f64,
    pub group_rows: usize,
    pub rest_rows: usize,
    gini: f64,
    shannon: f64,
    simpson: f64,
    iir: f64,
    pub group_test_rows: f64,
    pub group_accuracy: Option<f64>,
    pub rest_accuracy: Option<f64>,
    /// The group's test rows that only the even mix gets right, and that only this mix does.
    pub lost: u32,
    pub gained: u32,
    reason: Option<Reason>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TrialGap {
    pub run: u32,
    pub share: f64,
    pub measure: Measure,
    pub value: Option<f64>,
    group_rate: Option<f64>,
    rest_rate: Option<f64>,
    reason: Option<Reason>,
}

impl Trial {
    /// McNemar's test at 5%, with the continuity correction.
    pub fn is_worse_than_even(&self) -> bool {
        let (lost, gained) = (f64::from(self.lost), f64::from(self.gained));
        lost - gained - 1.0 > 1.96 * (lost + gained).sqrt()
    }
}

impl Experiment {
    /// None until every job is in. `present` adds the findings.
    pub fn results(&self) -> Option<ExperimentReport> {
        let decisions = self.decisions.get()?;
        let members = self.is_member.iter().filter(|&&member| member).count();
        let mut report = ExperimentReport {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION"),
            recipe: self.plan.recipe.clone(),
            sha256: self.plan.sha256.clone(),
            attribute: self.attribute.clone(),
            group: self.group.clone(),
            model: self.decider.0.into(),
            variant: self.decider.1,
            present_share: members as f64 / self.is_member.len() as f64,
            findings: Vec::new(),
            notes: self.notes(),
            trials: Vec::new(),
            gaps: Vec::new(),
        };
        for (pools, by_share) in self.runs.iter().zip(decisions) {
            for (share, decisions) in SHARES.into_iter().zip(by_share) {
                self.record(pools, share, [decisions, &by_share[0]], &mut report);
            }
        }
        Some(report)
    }

    fn notes(&self) -> Vec<String> {
        let features = self.plan.features().map_or(&[][..], |features| &features.names);
        let (family, variant) = self.decider;
        let model = source_label(family.into(), variant);
        let uses_kernel =
            self.plan.recipe.training.settings(family).into_iter().any(Setting::uses_kernel);
        let approximated = self.scheduler.dataset().approximated.note().filter(|_| uses_kernel);
        let trained = format!("One model is retrained: {model}, on {}.", quoted(features));
        [trained]
            .into_iter()
            .chain(approximated.map(|it| it.to_string()))
            .chain(self.plan.notes.iter().map(ToString::to_string))
            .collect()
    }

    /// `even` has the decisions of the model that learnt from an even mix.
    fn record(
        &self,
        pools: &Pools,
        share: f64,
        [decisions, even]: [&[bool]; 2],
        report: &mut ExperimentReport,
    ) {
        let labels = &self.scheduler.dataset().labels;
        let mut sides = [Tally::default(), Tally::default()];
        let (mut lost, mut gained) = (0, 0);
        for ((&row, &decision), &when_even) in pools.test.iter().zip(decisions).zip(even) {
            let (member, truth) = (self.is_member[row as usize], labels[row as usize]);
            sides[usize::from(!member)].cells.add(Some(decision), Some(truth), 1.0);
            if member && decision != when_even {
                gained += u32::from(decision == truth);
                lost += u32::from(decision != truth);
            }
        }
        let (run, counts) = (pools.run, pools.counts(share));
        let [gini, shannon, simpson, iir] =
            Index::CLASSIC.map(|index| index.of(&counts.map(|count| count as f64)));
        let [group, rest] = sides.each_ref().map(|side| side.cells.accuracy());
        report.trials.push(Trial {
            run,
            share,
            group_rows: counts[0],
            rest_rows: counts[1],
            gini,
            shannon,
            simpson,
            iir,
            group_test_rows: sides[0].cells.n,
            group_accuracy: group.ok(),
            rest_accuracy: rest.ok(),
            lost,
            gained,
            reason: group.and(rest).err(),
        });
        for measure in Measure::RATES {
            let gap = gaps::gap(measure, &sides, self.plan.recipe.undefined);
            let [group, rest] = sides.each_ref().map(|side| measure.of_group(side));
            report.gaps.push(TrialGap {
                run,
                share,
                measure,
                value: gap.ok().map(|gap| gap.mean),
                group_rate: group.ok(),
                rest_rate: rest.ok(),
                reason: group.and(rest).err(),
            });
        }
    }
}

impl ExperimentReport {
    pub const TABLES: [&str; 2] = TABLES;

    pub fn at(&self, share: f64) -> impl Iterator<Item = &Trial> + Clone {
        self.trials.iter().filter(move |trial| trial.share == share)
    }

    pub fn gaps_at(&self, share: f64, measure: Measure) -> impl Iterator<Item = f64> {
        let rows = self.gaps.iter().filter(move |row| (row.share, row.measure) == (share, measure));
        rows.filter_map(|row| row.value)
    }
}
