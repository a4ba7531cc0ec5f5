//! Turning thresholds and workers' outputs into parts of the report.

use super::{
    Mitigator, Part,
    judge::{Judge, Surroundings},
    scored::Scored,
    work::{Treated, detail},
};
use crate::{
    base::text::grouped,
    learn::encode::Encoder,
    measure::random::stream,
    mitigate::{
        sample,
        thresholds::{self, Lottery, Rule},
        yardsticks::Vicinity,
    },
    recipe::{
        grouping::{CROSS, Grouping},
        mitigation::Method,
        plan::Plan,
    },
    report::{
        Report,
        mitigation::{BiasRow, Key, MitigationRow},
    },
};

const MOST_NEIGHBOURED: usize = 20_000;

/// A run's judged rows, and what its results are compared with.
pub struct Baseline {
    scored: Scored,
    surroundings: Surroundings,
    /// By attribute: the blind policy and the most profitable one.
    policies: std::collections::BTreeMap<usize, [Vec<Lottery>; 2]>,
}

impl Baseline {
    fn judge<'a>(&'a self, plan: &'a Plan, place: usize) -> Judge<'a> {
        let (attribute, scored) = (&plan.attributes[place], &self.scored);
        let [blind, most_profitable] =
            self.policies[&place].each_ref().map(|policy| scored.chances(plan, attribute, policy));
        let decided =
            scored.decisions.as_ref().map(|all| all.iter().map(|&each| each.into()).collect());
        Judge {
            plan,
            attribute,
            rows: &scored.rows,
            unmitigated: decided.unwrap_or(blind),
            most_profitable,
            surroundings: &self.surroundings,
        }
    }
}

impl Part {
    fn new(key: Key) -> Self {
        Self { key, report: Report::default(), validation: None, details: Vec::new() }
    }

    fn failed(key: Key, reason: &str) -> Self {
        let cautions = vec![format!("It gave no result: {reason}.")];
        let row =
            MitigationRow { reason: Some(reason.into()), cautions, ..MitigationRow::of(&key) };
        Self { report: Report { mitigations: vec![row], ..Report::default() }, ..Self::new(key) }
    }

    fn record(&mut self, judge: &Judge, known: MitigationRow, chances: &[f64]) {
        judge.judge(&self.key, known, chances, &mut self.report);
        if self.key.run <= 1 {
            self.details.push(detail("decision", judge.rows, chances));
        }
    }
}

impl Mitigator {
    fn surroundings(&mut self, plan: &Plan, fitted_on: &[u32], rows: &[u32]) -> Surroundings {
        let features = &self.features.as_ref().ok_or("consistency needs features")?.values;
        if rows.len() > MOST_NEIGHBOURED {
            self.notes.push(format!(
                "Consistency is measured among a random {} rows.",
                grouped(MOST_NEIGHBOURED as u64)
            ));
        }
        let places =
            sample(rows.len(), MOST_NEIGHBOURED, &mut stream(plan.recipe.seed, "consistency", &[]));
        let rows: Vec<_> = places.iter().map(|&place| rows[place as usize]).collect();
        Ok((Vicinity::new(&Encoder::fit(features, fitted_on).encode(features, &rows)), places))
    }

    fn is_feature(&self, attribute: &Grouping) -> bool {
        let mut features = self.features.iter().flat_map(|chosen| &chosen.names);
        features.any(|name| attribute.name.split(CROSS).any(|column| column == name))
    }

    /// Fits the rules on `fitted` and reports them on the first of the `judged` runs. Any others
    /// only get a baseline.
    pub(super) fn solve_thresholds(
        &mut self,
        plan: &Plan,
        fitted: &Scored,
        judged: Vec<(u32, Scored)>,
    ) {
        let (Some((model, variant)), Some(&(run, _))) = (self.decider, judged.first()) else {
            return;
        };
        let settings = &plan.recipe.mitigation;
        let mut baselines = Vec::new();
        for (run, scored) in judged {
            let surroundings = self.surroundings(plan, &fitted.rows, &scored.rows);
            baselines.push((run, Baseline { scored, surroundings, policies: Default::default() }));
        }
        for &place in &self.attributes {
            let attribute = &plan.attributes[place];
            let curves = fitted.curves(plan, attribute);
            let solve =
                |rule| thresholds::solve(&curves, rule, settings.break_even, settings.tolerance);
            // These two need no program, so they cannot fail.
            let plain = [Rule::Blind, Rule::MaxProfit].map(|rule| solve(rule).unwrap_or_default());
            baselines
                .iter_mut()
                .for_each(|(_, baseline)| drop(baseline.policies.insert(place, plain.clone())));
            let (scored, judge) = (&baselines[0].1.scored, baselines[0].1.judge(plan, place));
            let asked =
                Method::THRESHOLDS.into_iter().filter(|method| settings.methods.contains(method));
            for method in [Method::None].into_iter().chain(asked) {
                let key = Key {
                    method,
                    attribute: attribute.name.clone(),
                    model: model.name().into(),
                    variant,
                    run,
                    strength: None,
                };
                let needs_attribute = run > 0 && self.is_feature(attribute);
                let mut known =
                    MitigationRow { converged: true, needs_attribute, ..MitigationRow::of(&key) };
                let mut part = Part::new(key);
                match method.rule().map(solve) {
                    None => part.record(&judge, known, &judge.unmitigated),
                    Some(Err(reason)) => part = Part::failed(part.key, reason),
                    Some(Ok(policy)) => {
                        let groups = attribute.classes.iter().zip(&policy).zip(&curves.groups);
                        let groups: Vec<_> = groups
                            .filter(|(_, curve)| curve.cuts.len() > 1)
                            .map(|(group, _)| group)
                            .collect();
                        known.needs_attribute |=
                            groups.windows(2).any(|pair| pair[0].1 != pair[1].1);
                        for (class, lottery) in groups {
                            part.report.policies.extend(fitted.describe(
                                &part.key,
                                &class.label,
                                lottery,
                            ));
                        }
                        part.record(&judge, known, &scored.chances(plan, attribute, &policy));
                    }
                }
                self.parts.insert((place, method, run, 0), part);
            }
        }
        self.baselines.extend(baselines);
    }

    pub(super) fn judge_learned(
        &self,
        plan: &Plan,
        key: &Key,
        place: usize,
        treated: Result<Box<Treated>, String>,
    ) -> Part {
        let treated = match treated {
            Ok(treated) => *treated,
            Err(reason) => return Part::failed(key.clone(), &reason),
        };
        let attribute = &plan.attributes[place];
        let mut part = Part {
            validation: treated.validation,
            details: treated.details,
            ..Part::new(key.clone())
        };
        for row in part.details.iter_mut().flat_map(|detail| &mut detail.rows) {
            *row = self.learnable[*row as usize];
        }
        for (pair, bound) in treated.bias {
            let [group, reference] = pair.map(|class| attribute.classes[class].label.clone());
            part.report.bias_bounds.push(BiasRow { group, reference, bound, ..BiasRow::of(key) });
        }
        let [s_acc_raw, s_acc, s_acc_floor] = treated.group_accuracy;
        let known = MitigationRow {
            converged: !treated.stopped_early,
            needs_attribute: self.is_feature(attribute),
            params: treated.params.into_iter().collect(),
            s_acc_raw,
            s_acc,
            s_acc_floor,
            ..MitigationRow::of(key)
        };
        part.record(&self.baselines[&key.run].judge(plan, place), known, &treated.chances);
        part
    }
}
