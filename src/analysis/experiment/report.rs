//! The experiment's results as flat tables, and its answer in words.

use serde::Serialize;

use super::{Experiment, SHARES};
use crate::{
    analysis::queue::Queue,
    base::{
        Reason,
        numbers::percent,
        text::{counted, grouped, quoted},
    },
    learn::Variant,
    measure::{
        balance::Index,
        gaps::{self, Measure},
        ranks,
        tally::Tally,
    },
    recipe::{Recipe, saved::FORMAT},
    report::{Model, source_label},
};

pub const TABLES: [&str; 2] = ["trials", "gaps"];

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
    fn is_worse_than_even(&self) -> bool {
        let (lost, gained) = (f64::from(self.lost), f64::from(self.gained));
        lost - gained - 1.0 > 1.96 * (lost + gained).sqrt()
    }
}

impl Experiment {
    /// None until every job is in.
    pub fn report(&self) -> Option<ExperimentReport> {
        self.jobs_are_done().then_some(())?;
        let members = self.is_member.iter().filter(|&&member| member).count();
        let mut report = ExperimentReport {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION"),
            recipe: self.plan.recipe.clone(),
            sha256: self.plan.sha256.clone(),
            attribute: self.attribute.clone(),
            group: self.group.clone(),
            model: self.family.into(),
            variant: self.variant,
            present_share: members as f64 / self.is_member.len() as f64,
            findings: Vec::new(),
            notes: self.notes(),
            trials: Vec::new(),
            gaps: Vec::new(),
        };
        self.decisions.keys().for_each(|&id| self.record(id, &mut report));
        report.findings = report.sentences().unwrap_or_else(|| {
            vec!["The group has no test rows, so nothing can be said about it.".into()]
        });
        Some(report)
    }

    fn notes(&self) -> Vec<String> {
        let features = self.plan.features.as_ref().map_or(&[][..], |features| &features.names);
        let model = source_label(self.family.into(), self.variant);
        let approximated =
            self.dataset.approximated.note().filter(|_| Model::from(self.family) == Model::Svm);
        let trained = format!("One model is retrained: {model}, on {}.", quoted(features));
        [trained].into_iter().chain(approximated).chain(self.plan.notes.clone()).collect()
    }

    fn record(&self, id: u32, report: &mut ExperimentReport) {
        let (pools, share) = self.trial(id);
        let even = &self.decisions[&(id - id % SHARES.len() as u32)];
        let mut sides = [Tally::default(), Tally::default()];
        let (mut lost, mut gained) = (0, 0);
        for ((&row, &decision), &when_even) in pools.test.iter().zip(&self.decisions[&id]).zip(even)
        {
            let (member, truth) = (self.is_member[row as usize], self.dataset.labels[row as usize]);
            sides[usize::from(!member)].cells.add(Some(decision), Some(truth), 1.0);
            if member && decision != when_even {
                *(if decision == truth { &mut gained } else { &mut lost }) += 1;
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
    pub fn at(&self, share: f64) -> impl Iterator<Item = &Trial> + Clone {
        self.trials.iter().filter(move |trial| trial.share == share)
    }

    pub fn gaps_at(&self, share: f64, measure: Measure) -> impl Iterator<Item = f64> {
        let rows = self.gaps.iter().filter(move |row| (row.share, row.measure) == (share, measure));
        rows.filter_map(|row| row.value)
    }

    fn sentences(&self) -> Option<Vec<String>> {
        let (group, even, rarest) = (&self.group, SHARES[0], SHARES[SHARES.len() - 1]);
        let mean =
            |share, field: fn(&Trial) -> Option<f64>| ranks::mean(self.at(share).filter_map(field));
        let accuracy =
            |share, field: fn(&Trial) -> _| Some(format!("{:.1}%", 100.0 * mean(share, field)?));
        let own = |trial: &Trial| trial.group_accuracy;
        let others = |trial: &Trial| trial.rest_accuracy;
        let runs = self.at(even).count();
        let worse = |share| self.at(share).filter(|trial| trial.is_worse_than_even()).count();
        let in_runs = |share| format!("in {} of {}", worse(share), counted(runs, "run"));
        let distance = |share: &f64| libm::log(share / self.present_share).abs();
        let nearest = SHARES.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let answer = if nearest == even {
            format!(
                "“{group}” already makes up {} of the file, so it is not short of rows beside the rest.",
                percent(self.present_share)
            )
        } else {
            format!(
                "{} It makes up {} of the file. At {} of the training rows its accuracy is {}, and at half it is {}: a gain beyond chance {}.",
                if worse(nearest) * 2 > runs {
                    format!(
                        "A larger share of “{group}” would probably make the model more accurate for it."
                    )
                } else {
                    format!(
                        "There is no clear sign that a larger share of “{group}” would make the model more accurate for it."
                    )
                },
                percent(self.present_share),
                percent(nearest),
                accuracy(nearest, own)?,
                accuracy(even, own)?,
                in_runs(nearest),
            )
        };
        let sweep = format!(
            "As its share falls from half to {}, its accuracy goes from {} to {} (a loss beyond chance {}), and that of the rest from {} to {}.",
            percent(rarest),
            accuracy(even, own)?,
            accuracy(rarest, own)?,
            in_runs(rarest),
            accuracy(even, others)?,
            accuracy(rarest, others)?,
        );
        let ends = Measure::RATES.into_iter().filter_map(|measure| {
            let [from, to] = [even, rarest].map(|share| ranks::mean(self.gaps_at(share, measure)));
            Some((measure, from?, to?))
        });
        let (measure, from, to) =
            ends.max_by(|a, b| (a.2 - a.1).abs().total_cmp(&(b.2 - b.1).abs()))?;
        let moved = format!(
            "The gap that moves most is in {}: from {from:.3} to {to:.3}.",
            measure.label().to_lowercase()
        );
        let rows = |field| Some(grouped(mean(even, field)?.round() as u64));
        let sizes = format!(
            "Each model learns from about {} rows, and is tested on about {} of the group's.{}",
            rows(|trial| Some((trial.group_rows + trial.rest_rows) as f64))?,
            rows(|trial| Some(trial.group_test_rows))?,
            if runs == 1 { " With one run, this is provisional." } else { "" },
        );
        Some(vec![answer, sweep, moved, sizes])
    }
}
