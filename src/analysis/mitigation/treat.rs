//! One method fitted on one run's training rows, as a job.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::results::Detail;
use crate::{
    base::Reason,
    learn::{
        Variant,
        encode::{Matrix, Samples},
        logistic,
        split::Split,
    },
    measure::{laws::sigmoid, random::stream},
    mitigate::{
        Grouped, bayes, lfr,
        lfr::{
            Lfr,
            search::{Preference, Validation},
        },
        lipschitz::Representatives,
        rebalance, regularised, sample, yardsticks,
    },
    work::{
        Job,
        dataset::{Course, Workspace},
    },
};

pub const MOST_LFR_ROWS: usize = 30_000;
/// The largest group is compared with this many of the next largest.
const BIAS_BOUNDS: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Treatment {
    Lfr { a_z: f64, a_x: Vec<f64>, prototypes: Vec<u32> },
    Lipschitz { scale: f64, weights: Vec<f64>, representatives: u32, parity: Option<f64> },
    Regularised { eta: f64 },
    Massaging { naive_bayes: bool },
    Reweighing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Treat {
    pub treatment: Treatment,
    pub run: u32,
    /// For every row of the dataset.
    pub groups: Arc<Vec<u16>>,
    pub group_count: usize,
    /// A positive decision pays when a positive outcome is likelier than this.
    pub cut: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Treated {
    /// Each test row's chance of a positive decision.
    pub chances: Vec<f64>,
    pub stopped_early: bool,
    pub params: Vec<(String, f64)>,
    pub validation: Option<Validation>,
    /// From the features, from the representation, and the floor.
    pub group_accuracy: [Option<f64>; 3],
    /// These two are for the first run only.
    pub bias: Vec<([usize; 2], f64)>,
    pub details: Vec<Detail>,
}

struct Fitting<'a> {
    job: &'a Treat,
    seed: u64,
    split: Split,
    train: Grouped,
    test: Grouped,
}

impl Job for Treat {
    type Output = Result<Treated, String>;

    fn run(self, workspace: &mut Workspace) -> Self::Output {
        self.fit(workspace).map_err(String::from)
    }
}

impl Treat {
    fn fit(&self, workspace: &mut Workspace) -> Result<Treated, Reason> {
        let prepared = workspace.prepared(&Course::of(self.run, Variant::Baseline).stage(None));
        let (labels, seed) = (&workspace.dataset.labels, workspace.dataset.seed);
        let split = workspace.dataset.split(self.run);
        let grouped = |x: &Matrix, rows: &[u32]| Grouped {
            samples: Samples {
                x: x.clone(),
                y: rows.iter().map(|&row| labels[row as usize]).collect(),
            },
            groups: rows.iter().map(|&row| self.groups[row as usize]).collect(),
            group_count: self.group_count,
        };
        let (train, test) =
            (grouped(&prepared.train.x, &split.train), grouped(&prepared.query, &split.test));
        let fitting = Fitting { job: self, seed, split, train, test };
        let mut treated = match &self.treatment {
            Treatment::Lfr { a_z, a_x, prototypes } => fitting.lfr(*a_z, a_x, prototypes),
            Treatment::Lipschitz { scale, weights, representatives, parity } => {
                fitting.lipschitz(*scale, weights, *representatives as usize, *parity)?
            }
            Treatment::Regularised { eta } => {
                let plain = logistic::fit(&fitting.train.samples, &vec![1.0; fitting.train.rows()]);
                fitting.linear(&if *eta > 0.0 {
                    regularised::fit(&fitting.train, *eta, &plain)
                } else {
                    plain
                })
            }
            Treatment::Massaging { naive_bayes } => fitting.massaging(*naive_bayes),
            Treatment::Reweighing => {
                let weights = rebalance::reweigh(&fitting.train);
                let model = logistic::fit(&fitting.train.samples, &weights);
                Treated {
                    details: vec![Detail::new("weight", &fitting.split.train, &weights)],
                    ..fitting.linear(&model)
                }
            }
        };
        treated.details.retain(|_| self.run == 1);
        Ok(treated)
    }
}

impl Fitting<'_> {
    fn decide(&self, log_odds: Vec<f64>) -> Treated {
        let decide = |margin| f64::from(sigmoid(margin) > self.job.cut);
        Treated { chances: log_odds.into_iter().map(decide).collect(), ..Treated::default() }
    }

    fn linear(&self, model: &logistic::Logistic) -> Treated {
        let margins = logistic::margins(&model.weights, &self.test.samples.x);
        Treated { stopped_early: !model.converged, ..self.decide(margins) }
    }

    fn massaging(&self, naive_bayes: bool) -> Treated {
        let old = &self.train.samples;
        let ranking =
            if naive_bayes { bayes::margins(old, &old.x) } else { lfr::plain_margins(&self.train) };
        let new = Samples { x: old.x.clone(), y: rebalance::massage(&self.train, &ranking) };
        let mut treated = match naive_bayes {
            true => self.decide(bayes::margins(&new, &self.test.samples.x)),
            false => self.linear(&logistic::fit(&new, &vec![1.0; new.y.len()])),
        };
        let changed = old.y.iter().zip(&new.y).filter(|(old, new)| old != new).count();
        treated.params.push(("relabelled".into(), changed as f64));
        let labels: Vec<f64> = new.y.iter().map(|&label| label.into()).collect();
        treated.details.push(Detail::new("label", &self.split.train, &labels));
        treated
    }

    fn lipschitz(
        &self,
        scale: f64,
        weights: &[f64],
        most: usize,
        parity: Option<f64>,
    ) -> Result<Treated, Reason> {
        let Treat { run, cut, .. } = *self.job;
        let mut random = stream(self.seed, "representatives", &[run.into()]);
        let chosen = Representatives::new(&self.train, weights, most, &mut random);
        let chances = chosen.solve(scale, cut, parity)?;
        let mut bias = Vec::new();
        if let ([largest, others @ ..], 1) = (&self.train.by_size()[..], run) {
            for pair in others.iter().take(BIAS_BOUNDS).map(|&group| [group, *largest]) {
                bias.push((pair, chosen.bias(pair, scale)?));
            }
        }
        let rows: Vec<_> =
            chosen.rows.iter().map(|&place| self.split.train[place as usize]).collect();
        let sizes: Vec<_> = chosen.outcomes.iter().map(|cell| cell[0] + cell[1]).collect();
        Ok(Treated {
            chances: chosen.extend(&chances, scale, &self.test.samples.x),
            params: vec![("representatives".into(), rows.len() as f64)],
            bias,
            details: [("representative_chance", &chances), ("stands_for", &sizes)]
                .map(|(name, values)| Detail {
                    is_of_representatives: true,
                    ..Detail::new(name, &rows, values)
                })
                .into(),
            ..Treated::default()
        })
    }

    /// Fits on four fifths of the training rows, and chooses on the other fifth.
    fn lfr(&self, parity: f64, a_x: &[f64], prototypes: &[u32]) -> Treated {
        let Self { train, test, split, .. } = self;
        let Treat { run, cut, .. } = *self.job;
        let mut random = stream(self.seed, "lfr", &[run.into()]);
        let (fit_rows, validation_rows) = split.fold(0, 5);
        let kept = sample(fit_rows.len(), MOST_LFR_ROWS, &mut random);
        let place = |row: u32| split.train.partition_point(|&other| other < row) as u32;
        let fit =
            train.select(&kept.iter().map(|&at| place(fit_rows[at as usize])).collect::<Vec<_>>());
        let held_out = train.select(&validation_rows.into_iter().map(place).collect::<Vec<_>>());
        let ranking = lfr::plain_margins(&fit);
        let mut models = Vec::new();
        for prototypes in prototypes.iter().map(|&count| count as usize) {
            let start = lfr::start(&fit, prototypes, &ranking, &mut random);
            let setting = |&fidelity| lfr::LfrSetting { prototypes, parity, fidelity };
            models.extend(a_x.iter().map(|a_x| Lfr::fit(&fit, setting(a_x), start.clone())));
        }
        let marks: Vec<_> =
            models.iter().map(|model| Validation::of(model, &held_out, cut)).collect();
        let best = Preference::BestDifference.choose(&marks).unwrap_or(0);
        let (model, mark) = (&models[best], marks[best]);

        let views = [train, test].map(|rows| model.represent(&rows.samples.x));
        let prototype = |k: usize| Detail {
            name: format!("prototype_{}", k + 1),
            is_of_representatives: false,
            rows: [&split.train[..], &split.test].concat(),
            values: views
                .iter()
                .flat_map(|view| (0..view.rows).map(move |row| view.numbers(row)[k]))
                .collect(),
        };
        let params = [
            ("prototypes", model.setting.prototypes as f64),
            ("a_x", model.setting.fidelity),
            ("validation_accuracy", mark.accuracy),
            ("validation_discrimination", mark.discrimination),
        ];
        Treated {
            chances: model.decide(&views[1], cut),
            stopped_early: !model.converged,
            params: params.map(|(name, value)| (name.into(), value)).to_vec(),
            validation: Some(mark),
            group_accuracy: [
                yardsticks::group_accuracy(train, test, [&train.samples.x, &test.samples.x]).ok(),
                yardsticks::group_accuracy(train, test, [&views[0], &views[1]]).ok(),
                yardsticks::majority_floor(train, test).ok(),
            ],
            bias: Vec::new(),
            details: (0..model.setting.prototypes).map(prototype).collect(),
        }
    }
}
