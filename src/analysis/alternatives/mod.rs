//! Would a less discriminatory model do as well? Every applicant is scored by a fit that did not see
//! them, and each candidate that is accurate enough is tested, with a correction for their number.

pub mod candidate;
pub mod stripping;
mod trial;

use std::rc::Rc;

use candidate::{Candidate, Learner};
use futures::future::join_all;
use trial::{Marks, Trial};

use super::{
    context::{Context, Place},
    models::predictions::Predictions,
};
use crate::{
    base::{collect::distinct, order::Arrange},
    learn::{
        Load,
        boosting::GbSetting,
        family::{self, Family, Setting},
        forest::RfSetting,
        logistic::{LrSetting, Penalty},
    },
    measure::{estimate::ends, regression::shares::telling_share},
    recipe::{features::Chosen, plan::Plan},
    report::{
        Part,
        claims::judge,
        comparing::{AlternativeRow, Fairness},
    },
};

/// So many features, those that tell most about the worst-off group, are each dropped in turn.
const MOST_DROPPED: usize = 16;
/// How many times a dropped feature's gain these larger changes must bring, to be preferred.
const ANOTHER_MODEL: f64 = 1.5;
const LEARNS_FROM_ATTRIBUTE: f64 = 2.0;
/// A feature whose loss costs less AUC than this adds nothing to the prediction.
const IDLE: f64 = 0.002;
const ETAS: [f64; 3] = [1.0, 3.0, 10.0];
/// A slower model is not refitted for each feature: boosting stands in for it.
const MOST_SECONDS_TO_REFIT: f64 = 3.0;

struct Tried {
    candidate: Candidate,
    values: Vec<f64>,
    marks: Marks,
}

/// `model` gives the headline model in the first run, or None where the file's score is the baseline.
pub async fn search(
    Context { plan, jobs, board }: Context,
    model: impl Future<Output = Option<Rc<Predictions>>>,
) {
    let Some((settings, features)) = plan.recipe.alternatives.zip(plan.comparing.features.as_ref())
    else {
        return;
    };
    let model = model.await;
    let trial = Trial::new(&plan, settings, model.as_deref());
    let tried = async |candidate: Candidate| {
        let values = match candidate.learner {
            Learner::Given => trial.given(),
            Learner::Audited(_) => {
                trial.fit(&jobs, &candidate, plan.features().unwrap_or(features)).await
            }
            Learner::Model(_) | Learner::Regularised { .. } | Learner::Reweighed { .. } => {
                trial.fit(&jobs, &candidate, features).await
            }
        };
        Tried { marks: trial.marks(&values), candidate, values }
    };
    let setting = model.as_ref().map(|model| model.setting);
    let baseline = tried(Candidate::of(setting.map_or(Learner::Given, Learner::Audited))).await;

    let learners = learners_to_refit(setting, trial.rows.len(), features);
    let telling = most_telling(&plan, features, &baseline.marks);
    let first = first_candidates(&plan, features, setting, &learners, &baseline.marks, &telling);
    let mut all = join_all(first.into_iter().map(&tried)).await;
    if setting.is_none() {
        let stripped = telling.iter().zip(trial.strip(&jobs, features, telling.clone()).await);
        all.extend(stripped.filter_map(|(&place, values)| {
            let candidate =
                Candidate { learner: Learner::Given, dropped: vec![features.names[place].clone()] };
            values.map(|values| Tried { marks: trial.marks(&values), candidate, values })
        }));
    }
    let floor = baseline.marks.auc.map(|auc| auc - settings.accepted_loss);
    let joint = learners
        .iter()
        .flat_map(|&learner| joint_drops(&all, learner, floor, features.names.len()));
    all.extend(join_all(joint.collect::<Vec<_>>().into_iter().map(&tried)).await);

    let mut rows = vec![AlternativeRow {
        baseline: true,
        ..trial.row(&baseline.candidate, &baseline.values, &baseline.marks)
    }];
    rows.extend(all.iter().map(|it| trial.row(&it.candidate, &it.values, &it.marks)));
    let accurate = all.iter().zip(&mut rows[1..]).filter(|(it, _)| it.marks.auc >= floor);
    let mut tested: Vec<_> = accurate
        .filter_map(|(it, row)| Some((it, row, trial.gain([&baseline.values, &it.values])?)))
        .collect();
    let judgements = judge::apart(&tested.iter().map(|(.., (_, test))| test.p).collect::<Vec<_>>());
    for ((it, row, (gain, test)), judgement) in tested.iter_mut().zip(judgements) {
        (row.ratio_difference, [row.low, row.high]) = (Some(*gain), ends(Some(test.interval)));
        row.verdict = Some(Fairness::of(*gain, judgement.verdict));
        row.drops_nothing_useful = drops_nothing_useful(it, &all, &baseline);
    }
    let merit = |(it, row, _): &(&Tried, &mut AlternativeRow, _)| {
        merit(it, row, if setting.is_some() { &learners } else { &[] })
    };
    let best = tested
        .iter_mut()
        .filter(|(_, row, _)| row.ratio_difference > Some(0.0))
        .reduce(|best, next| if merit(next) > merit(best) { next } else { best });
    best.into_iter().for_each(|(_, row, _)| row.chosen = true);
    let marks: Vec<_> = rows.iter().map(|row| (row.ratio, row.auc)).collect();
    for (row, own) in rows.iter_mut().zip(&marks) {
        row.frontier =
            !marks.iter().any(|other| other != own && other.0 >= own.0 && other.1 >= own.1);
    }
    board.post(Place::Alternatives, Part { alternatives: rows, ..Part::default() });
}

/// True if it lacks features, and is as accurate as the same model with them.
fn drops_nothing_useful(it: &Tried, all: &[Tried], baseline: &Tried) -> bool {
    let whole = all
        .iter()
        .find(|other| {
            other.candidate.learner == it.candidate.learner && other.candidate.dropped.is_empty()
        })
        .unwrap_or(baseline);
    !it.candidate.dropped.is_empty() && it.marks.auc >= whole.marks.auc.map(|auc| auc - IDLE)
}

/// What is confirmed comes first, and of that what gives up nothing. Then comes the gain, with
/// a handicap for the larger changes: another model is harder to explain than a dropped feature, and some
/// laws forbid learning from the attribute.
fn merit(it: &Tried, row: &AlternativeRow, refitted: &[Setting]) -> (bool, bool, f64) {
    const EACH_FURTHER_FEATURE: f64 = 0.25;
    let handicap = match it.candidate.learner {
        Learner::Model(setting) if !refitted.contains(&setting) => ANOTHER_MODEL,
        Learner::Regularised { .. } | Learner::Reweighed { .. } => LEARNS_FROM_ATTRIBUTE,
        Learner::Given | Learner::Audited(_) | Learner::Model(_) => {
            1.0 + EACH_FURTHER_FEATURE * it.candidate.dropped.len().saturating_sub(1) as f64
        }
    };
    let is_confirmed = row.verdict == Some(Fairness::Fairer);
    // A refit's gain over a given score is not owed to the feature that it lacks.
    let is_smallest_change = handicap < ANOTHER_MODEL;
    (
        is_confirmed,
        is_confirmed && row.drops_nothing_useful && is_smallest_change,
        row.ratio_difference.unwrap_or_default() / handicap,
    )
}

/// The models whose features are dropped.
fn learners_to_refit(audited: Option<Setting>, rows: usize, features: &Chosen) -> Vec<Setting> {
    let load = Load {
        rows: rows as f64,
        features: features.names.len() as f64,
        approximate_kernel: false,
    };
    match audited {
        Some(setting) if family::seconds(&[setting], &load) * 6.0 <= MOST_SECONDS_TO_REFIT => {
            vec![setting]
        }
        Some(_) => vec![Setting::untuned(Family::Gb)],
        None => [Family::Lr, Family::Gb].map(Setting::untuned).into(),
    }
}

/// The places of the features that tell most about the worst-off group.
fn most_telling(plan: &Plan, features: &Chosen, baseline: &Marks) -> Vec<usize> {
    let Some((attribute, class)) = baseline.worst.filter(|_| features.names.len() > 1) else {
        return Vec::new();
    };
    let in_group = |row: usize| Some(usize::from(plan.grouping(attribute).codes[row]) == class);
    let mut telling: Vec<_> = stripping::predictors(&features.values)
        .iter()
        .map(|it| telling_share(it, in_group))
        .enumerate()
        .collect();
    telling.largest_first(|it| it.1);
    telling.into_iter().take(MOST_DROPPED).map(|(place, _)| place).collect()
}

fn first_candidates(
    plan: &Plan,
    features: &Chosen,
    audited: Option<Setting>,
    learners: &[Setting],
    baseline: &Marks,
    telling: &[usize],
) -> Vec<Candidate> {
    let families = plan.recipe.training.models.iter().copied().filter(|_| audited.is_some());
    let families = distinct(families.chain([Family::Lr, Family::Rf, Family::Gb]));
    let mut settings: Vec<_> = families.into_iter().map(Setting::untuned).collect();
    settings.extend([
        Setting::Lr(LrSetting { c: 0.01, penalty: Penalty::L1, ..LrSetting::UNTUNED }),
        Setting::Rf(RfSetting { depth: Some(5), ..RfSetting::UNTUNED }),
        Setting::Gb(GbSetting { leaves: 7, rounds: 50, ..GbSetting::UNTUNED }),
    ]);
    // The audited model itself is a candidate only if it now does without a protected attribute.
    settings.retain(|&it| Some(it) != audited);
    settings
        .extend(audited.filter(|_| plan.features().is_some_and(|own| own.names != features.names)));
    let mut all: Vec<_> =
        settings.into_iter().map(|it| Candidate::of(Learner::Model(it))).collect();

    let Some((attribute, _)) = baseline.worst else { return all };
    for &place in telling {
        all.extend(learners.iter().map(|&it| Candidate {
            learner: Learner::Model(it),
            dropped: vec![features.names[place].clone()],
        }));
    }
    all.extend(ETAS.map(|eta| Candidate::of(Learner::Regularised { attribute, eta })));
    all.push(Candidate::of(Learner::Reweighed { attribute }));
    all
}

/// The two and the three features whose loss helped most, dropped together.
fn joint_drops(
    all: &[Tried],
    learner: Setting,
    floor: Option<f64>,
    feature_count: usize,
) -> Vec<Candidate> {
    let learner = Learner::Model(learner);
    let mut single: Vec<_> = all
        .iter()
        .filter(|it| {
            it.candidate.learner == learner
                && it.candidate.dropped.len() == 1
                && it.marks.auc >= floor
        })
        .collect();
    single.largest_first(|it| it.marks.ratio.unwrap_or_default());
    let joint = |count: usize| Candidate {
        learner,
        dropped: single[..count].iter().flat_map(|it| it.candidate.dropped.clone()).collect(),
    };
    (2..=single.len().min(3).min(feature_count - 1)).map(joint).collect()
}
