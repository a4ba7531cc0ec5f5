//! Would a less discriminatory model do as well? Candidates are chosen among on the folds of the
//! first run's training rows, and only the chosen one is tested, once, on its test rows.

pub mod candidate;
mod trial;

use std::rc::Rc;

use futures::future::join_all;

use super::{
    context::{Context, Place},
    models::predictions::Predictions,
};
use crate::{
    base::{collect::distinct, order::Arrange},
    learn::{
        Load,
        boosting::GbSetting,
        family,
        family::{Family, Setting},
        forest::RfSetting,
        logistic::{LrSetting, Penalty},
    },
    measure::regression::{design::Predictor, shares::telling_share},
    recipe::{features::Chosen, plan::Plan},
    report::{Part, comparing::AlternativeRow},
};
use candidate::{Candidate, Learner, Scoring};
use trial::{Marks, Trial};

/// So many features, those that tell most about the worst-off group, are each dropped in turn.
const MOST_DROPPED: usize = 16;
/// How many times a dropped feature's gain these larger changes must bring, to be preferred.
const ANOTHER_MODEL: f64 = 1.5;
const LEARNS_FROM_ATTRIBUTE: f64 = 2.0;
const ETAS: [f64; 3] = [1.0, 3.0, 10.0];
/// A slower model is not refitted for each feature: boosting stands in for it.
const MOST_SECONDS_TO_REFIT: f64 = 3.0;

struct Tried {
    candidate: Candidate,
    scoring: Scoring,
    validation: Marks,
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
        let scoring = match candidate.learner {
            Learner::Given => trial.given(),
            Learner::Audited(_) => {
                trial.fit(&jobs, &candidate, plan.features().unwrap_or(features)).await
            }
            Learner::Model(_) | Learner::Regularised { .. } | Learner::Reweighed { .. } => {
                trial.fit(&jobs, &candidate, features).await
            }
        };
        Tried { validation: trial.marks(&scoring.validation), candidate, scoring }
    };
    let setting = model.as_ref().map(|model| model.setting);
    let baseline = tried(Candidate::of(setting.map_or(Learner::Given, Learner::Audited))).await;

    let learners = learners_to_refit(setting, trial.rows.len(), features);
    let first = first_candidates(&plan, features, setting, &learners, &baseline.validation);
    let mut all = join_all(first.into_iter().map(&tried)).await;
    let floor = baseline.validation.auc.map(|auc| auc - settings.accepted_loss);
    let joint = learners
        .iter()
        .flat_map(|&learner| joint_drops(&all, learner, floor, features.names.len()));
    all.extend(join_all(joint.collect::<Vec<_>>().into_iter().map(&tried)).await);

    let chosen = choose(&all, &learners, &baseline.validation, floor);
    let mut rows = vec![AlternativeRow {
        baseline: true,
        ..trial.row(&baseline.candidate, &baseline.scoring)
    }];
    for (place, it) in all.iter().enumerate() {
        let row = trial.row(&it.candidate, &it.scoring);
        rows.push(if chosen == Some(place) {
            trial.judge(row, [&baseline.scoring, &it.scoring])
        } else {
            row
        });
    }
    let marks: Vec<_> = rows.iter().map(|row| (row.ratio, row.auc)).collect();
    for (row, own) in rows.iter_mut().zip(&marks) {
        row.frontier =
            !marks.iter().any(|other| other != own && other.0 >= own.0 && other.1 >= own.1);
    }
    board.post(Place::Alternatives, Part { alternatives: rows, ..Part::default() });
}

/// The one that gains most on validation rows, with a handicap for the larger changes: another model
/// is harder to explain than a dropped feature, and some laws forbid learning from the attribute.
fn choose(
    all: &[Tried],
    refitted: &[Setting],
    baseline: &Marks,
    floor: Option<f64>,
) -> Option<usize> {
    let merit = |it: &Tried| {
        let handicap = match it.candidate.learner {
            Learner::Model(setting) if !refitted.contains(&setting) => ANOTHER_MODEL,
            Learner::Regularised { .. } | Learner::Reweighed { .. } => LEARNS_FROM_ATTRIBUTE,
            Learner::Given | Learner::Audited(_) | Learner::Model(_) => 1.0,
        };
        (it.validation.ratio.unwrap_or_default() - baseline.ratio.unwrap_or_default()) / handicap
    };
    (0..all.len())
        .filter(|&at| all[at].validation.auc >= floor && merit(&all[at]) > 0.0)
        .reduce(|best, next| if merit(&all[next]) > merit(&all[best]) { next } else { best })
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

fn first_candidates(
    plan: &Plan,
    features: &Chosen,
    audited: Option<Setting>,
    learners: &[Setting],
    baseline: &Marks,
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

    let Some((attribute, class)) = baseline.worst else { return all };
    let in_group = |row: usize| Some(usize::from(plan.attributes[attribute].codes[row]) == class);
    let numeric = features.values.numeric.iter().map(|it| Predictor::Numbers(it.iter().collect()));
    let predictors =
        numeric.chain(features.values.categorical.iter().map(|it| Predictor::Classes(it.clone())));
    let mut telling: Vec<_> =
        features.names.iter().zip(predictors.map(|it| telling_share(&it, in_group))).collect();
    telling.largest_first(|it| it.1);
    for (name, _) in telling.iter().take(MOST_DROPPED).filter(|_| telling.len() > 1) {
        all.extend(
            learners.iter().map(|&it| Candidate {
                learner: Learner::Model(it),
                dropped: vec![(*name).clone()],
            }),
        );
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
                && it.validation.auc >= floor
        })
        .collect();
    single.largest_first(|it| it.validation.ratio.unwrap_or_default());
    let joint = |count: usize| Candidate {
        learner,
        dropped: single[..count].iter().flat_map(|it| it.candidate.dropped.clone()).collect(),
    };
    (2..=single.len().min(3).min(feature_count - 1)).map(joint).collect()
}
