//! The threshold rules, solved and judged.

use std::rc::Rc;

use futures::{FutureExt, future::join_all};
use serde::{Deserialize, Serialize};

use super::{
    baseline::{Baseline, Policies, Solved},
    results::Sweep,
    scored::Scored,
    setup::Brief,
};
use crate::{
    base::{collect::distinct, ids::AttributeId},
    mitigate::{curve::Curves, thresholds},
    recipe::mitigation::{Method, Mitigation},
    report::{
        mitigation::{Key, MitigationRow, Mitigator},
        source::{Model, Source},
    },
    work::{Effort, Job, dataset::Workspace},
};

/// For one attribute.
#[derive(Serialize, Deserialize)]
pub struct SolveRules {
    curves: Curves,
    methods: Vec<Method>,
    break_even: f64,
    tolerance: f64,
}

impl Job for SolveRules {
    type Output = Policies;

    fn run(self, _: &mut Workspace) -> Policies {
        let solve = |&method: &Method| {
            let solved =
                thresholds::solve(&self.curves, method.rule()?, self.break_even, self.tolerance);
            Some((method, solved.map_err(String::from)))
        };
        Policies {
            by_method: self.methods.iter().filter_map(solve).collect(),
            is_peopled: self.curves.groups.iter().map(|curve| curve.cuts.len() > 1).collect(),
        }
    }
}

/// The rules that were asked for, and the two that every result is measured against.
pub fn solve(brief: &Brief, fitted: &Scored) -> impl Future<Output = Solved> + use<> {
    let Mitigation { break_even, tolerance, .. } = brief.settings;
    let methods = distinct(
        [Method::Blind, Method::MaxProfit].into_iter().chain(brief.asked(Method::THRESHOLDS)),
    );
    let solve = |&id: &AttributeId| {
        let curves = fitted.curves(&brief.plan, brief.plan.attribute(id));
        let job = SolveRules { curves, methods: methods.clone(), break_even, tolerance };
        brief.jobs.run(job, Effort::urgent(0.01)).map(move |policies| (id, policies))
    };
    join_all(brief.attributes.iter().map(solve)).map(|all| Rc::new(all.into_iter().collect()))
}

/// Posts the unmitigated decisions, and each rule's, for every attribute.
pub fn report(brief: &Brief, source: Source, baseline: &Baseline) {
    for &id in &brief.attributes {
        let (judge, policies) = (baseline.judge(brief, id), &baseline.solved[&id]);
        for method in [Method::None].into_iter().chain(brief.asked(Method::THRESHOLDS)) {
            let key = Key {
                method,
                attribute: judge.attribute.name.clone(),
                model: Mitigator::Model(source.model),
                variant: source.variant,
                run: source.run,
                strength: None,
            };
            let needs_attribute = source.model != Model::Given && brief.is_feature(id);
            let mut known =
                MitigationRow { converged: true, needs_attribute, ..MitigationRow::of(&key) };
            let mut sweep = Sweep::default();
            match policies.by_method.get(&method) {
                None => judge.record(key, known, &judge.unmitigated, Vec::new(), &mut sweep),
                Some(Err(reason)) => sweep.fail(&key, reason),
                Some(Ok(policy)) => {
                    let groups =
                        judge.attribute.classes.iter().zip(policy).zip(&policies.is_peopled);
                    let groups: Vec<_> =
                        groups.filter_map(|(group, is)| is.then_some(group)).collect();
                    known.needs_attribute |= groups.windows(2).any(|pair| pair[0].1 != pair[1].1);
                    for (class, lottery) in groups {
                        sweep.part.policies.extend(baseline.judged.describe(
                            &key,
                            &class.label,
                            lottery,
                        ));
                    }
                    let chances = baseline.judged.chances(judge.plan, judge.attribute, policy);
                    judge.record(key, known, &chances, Vec::new(), &mut sweep);
                }
            }
            brief.results.post(id, method, source.run, sweep);
        }
    }
}
