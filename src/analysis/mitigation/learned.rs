//! The methods that fit a model of their own, each swept from weak to strong.

use std::{rc::Rc, sync::Arc};

use futures::future::join_all;

use super::{
    baseline::Baseline,
    judge::Judge,
    results::Sweep,
    setup::Brief,
    treat::{Treat, Treated, Treatment},
};
use crate::{
    base::ids::AttributeId,
    learn::Variant,
    mitigate::lfr::search::Preference,
    recipe::mitigation::{Method, Mitigation},
    report::{
        mitigation::{BiasRow, Key, MitigationRow, Mitigator},
        source::Run,
    },
    work::Effort,
};

/// One point of a sweep.
struct Step {
    model: Mitigator,
    strength: Option<f64>,
    treatment: Treatment,
}

fn steps(method: Method, settings: &Mitigation, weights: &[f64]) -> Vec<Step> {
    let over = |model, strengths: &[f64], treatment: &dyn Fn(f64) -> Treatment| {
        let step =
            |&strength| Step { model, strength: Some(strength), treatment: treatment(strength) };
        strengths.iter().map(step).collect()
    };
    let once = |model, treatment| Step { model, strength: None, treatment };
    let Mitigation { a_x, prototypes, representatives, .. } = settings;
    match method {
        Method::Lfr => over(Mitigator::Lfr, &settings.a_z, &|a_z| Treatment::Lfr {
            a_z,
            a_x: a_x.clone(),
            prototypes: prototypes.clone(),
        }),
        Method::Lipschitz => {
            over(Mitigator::Lipschitz, &settings.scales, &|scale| Treatment::Lipschitz {
                scale,
                weights: weights.to_vec(),
                representatives: *representatives,
                parity: settings.lipschitz_parity.then_some(settings.tolerance),
            })
        }
        Method::Regularised => {
            over(Mitigator::LOGISTIC, &settings.etas, &|eta| Treatment::Regularised { eta })
        }
        Method::Massaging => vec![
            once(Mitigator::NaiveBayes, Treatment::Massaging { naive_bayes: true }),
            once(Mitigator::LOGISTIC, Treatment::Massaging { naive_bayes: false }),
        ],
        Method::Reweighing => vec![once(Mitigator::LOGISTIC, Treatment::Reweighing)],
        Method::None
        | Method::MaxProfit
        | Method::Blind
        | Method::Parity
        | Method::Opportunity
        | Method::Odds => Vec::new(),
    }
}

/// Every method that was asked for, on every attribute, in one run.
pub async fn try_all(
    brief: &Brief,
    run: u32,
    baseline: impl Future<Output = Rc<Baseline>> + Clone,
) {
    let methods = || brief.asked(Method::LEARNED).filter(|_| !brief.learnable.is_empty());
    let all = brief.attributes.iter().flat_map(|&id| methods().map(move |method| (id, method)));
    join_all(all.map(|(id, method)| try_method(brief, id, method, run, baseline.clone()))).await;
}

async fn try_method(
    brief: &Brief,
    id: AttributeId,
    method: Method,
    run: u32,
    baseline: impl Future<Output = Rc<Baseline>>,
) {
    let (attribute, break_even) = (brief.plan.attribute(id), brief.settings.break_even);
    let groups = brief.learnable.iter().map(|&row| attribute.codes[row as usize]);
    let (groups, steps) =
        (Arc::new(groups.collect::<Vec<_>>()), steps(method, &brief.settings, &brief.weights));
    let effort = Effort::in_round(run, brief.seconds_of(method) / steps.len() as f64);
    let treat = |step: &Step| Treat {
        treatment: step.treatment.clone(),
        run,
        groups: groups.clone(),
        group_count: attribute.classes.len(),
        cut: if brief.plan.favourable() { break_even } else { 1.0 - break_even },
    };
    let treating = join_all(steps.iter().map(|step| brief.jobs.run(treat(step), effort)));
    let (baseline, outputs) = (baseline.await, treating.await);

    let (judge, mut sweep, mut marks) = (baseline.judge(brief, id), Sweep::default(), Vec::new());
    for (Step { model, strength, .. }, output) in steps.into_iter().zip(outputs) {
        let attribute = attribute.name.clone();
        let key = Key {
            method,
            attribute,
            model,
            variant: Variant::Baseline,
            run: Run::Split(run),
            strength,
        };
        match output {
            Err(reason) => sweep.fail(&key, &reason),
            Ok(treated) => {
                marks.extend(treated.validation);
                record(brief, id, &judge, key, treated, &mut sweep);
            }
        }
    }
    if marks.len() == sweep.part.mitigations.len() {
        for preference in Preference::ALL {
            if let Some(best) = preference.choose(&marks) {
                sweep.part.mitigations[best].chosen_by.push(preference);
            }
        }
    }
    brief.results.post(id, method, Run::Split(run), sweep);
}

fn record(
    brief: &Brief,
    id: AttributeId,
    judge: &Judge,
    key: Key,
    mut treated: Treated,
    sweep: &mut Sweep,
) {
    for row in treated.details.iter_mut().flat_map(|detail| &mut detail.rows) {
        *row = brief.learnable[*row as usize];
    }
    for (pair, bound) in treated.bias {
        let [group, reference] = pair.map(|class| judge.attribute.classes[class].label.clone());
        sweep.part.bias_bounds.push(BiasRow { group, reference, bound, ..BiasRow::of(&key) });
    }
    let [s_acc_raw, s_acc, s_acc_floor] = treated.group_accuracy;
    let known = MitigationRow {
        converged: !treated.stopped_early,
        needs_attribute: brief.is_feature(id),
        params: treated.params.into_iter().collect(),
        s_acc_raw,
        s_acc,
        s_acc_floor,
        ..MitigationRow::of(&key)
    };
    judge.record(key, known, &treated.chances, treated.details, sweep);
}
