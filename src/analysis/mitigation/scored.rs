//! Scores or decisions, turned so that a higher merit always leans to the favourable decision.

use crate::{
    analysis::models::{Decided, predictions::Predictions},
    base::Problem,
    exchange::exploration::in_words,
    mitigate::{
        curve::{Applicant, Curves},
        thresholds::Lottery,
    },
    recipe::{grouping::Grouping, plan::Plan},
    report::mitigation::{Key, PolicyRow},
};

#[derive(Clone)]
pub struct Scored {
    /// The plan's rows, in ascending order.
    pub rows: Vec<u32>,
    /// Each row's score; without scores, 1 for a positive decision and 0 for a negative one.
    pub scores: Vec<f64>,
    /// A score times this is its merit.
    pub sign: f64,
    pub decisions: Option<Vec<bool>>,
}

impl Scored {
    pub fn given(plan: &Plan) -> Self {
        let (cases, scores) = (&plan.cases, plan.cases.scores.as_ref());
        let mut rows =
            scores.map_or_else(|| (0..plan.rows.len() as u32).collect(), |s| s.rows().to_vec());
        rows.sort_unstable();
        let decided = |row: u32| cases.decisions.as_ref().is_some_and(|all| all[row as usize]);
        let score = |&row: &u32| scores.map_or(decided(row).into(), |scores| scores.value(row));
        let rises = scores.is_none_or(|scores| scores.high_is_positive);
        Self {
            scores: rows.iter().map(score).collect(),
            sign: if rises == plan.favourable() { 1.0 } else { -1.0 },
            decisions: cases
                .decisions
                .as_ref()
                .map(|_| rows.iter().map(|&row| decided(row)).collect()),
            rows,
        }
    }

    /// From a model's raw value for each row.
    pub fn predicted(plan: &Plan, model: &Predictions, mut values: Vec<(u32, f32)>) -> Self {
        values.sort_unstable_by_key(|&(row, _)| row);
        let boundary = model.setting.family().boundary();
        Self {
            rows: values.iter().map(|&(row, _)| row).collect(),
            scores: values.iter().map(|&(_, value)| model.score(value)).collect(),
            sign: if plan.favourable() { 1.0 } else { -1.0 },
            decisions: Some(values.iter().map(|&(_, value)| value > boundary).collect()),
        }
    }

    /// A model's decisions where accepting pays, as those of the remedies are. At an even
    /// break-even they are its own.
    pub fn deciding_at(self, plan: &Plan, break_even: f64) -> Self {
        if break_even == 0.5 {
            return self;
        }
        let cut = if plan.favourable() { break_even } else { 1.0 - break_even };
        Self { decisions: Some(self.scores.iter().map(|&score| score > cut).collect()), ..self }
    }

    pub fn tested(plan: &Plan, model: &Predictions) -> Self {
        let values = model.test_rows.iter().copied().zip(model.test.values.iter().copied());
        Self::predicted(plan, model, values.collect())
    }

    /// The given scores or decisions, or else the headline model's on the first run's test rows.
    pub fn audited(plan: &Plan, decided: &Decided) -> Result<Self, Problem> {
        match decided {
            Decided::Nothing => {
                Err(Problem::new("This needs scores, decisions or a trained model."))
            }
            Decided::Given => Ok(Self::given(plan)),
            Decided::Trained(trained) => {
                let untrained =
                    || Problem::new("This can be explored once the models are trained.");
                let headline = trained.headline_if_known().ok_or_else(untrained)?;
                Ok(Self::tested(plan, &trained.predictions(headline, 1)))
            }
        }
    }

    /// The part that is about `rows`, all of which it has.
    pub fn select(&self, rows: &[u32]) -> Self {
        let places = || rows.iter().filter_map(|row| self.rows.binary_search(row).ok());
        Self {
            rows: rows.to_vec(),
            scores: places().map(|place| self.scores[place]).collect(),
            sign: self.sign,
            decisions: self
                .decisions
                .as_ref()
                .map(|all| places().map(|place| all[place]).collect()),
        }
    }

    pub fn applicants(&self, plan: &Plan, attribute: &Grouping) -> Vec<Applicant> {
        let applicant = |(&row, score): (&u32, &f64)| Applicant {
            merit: self.sign * score + 0.0,
            group: attribute.codes[row as usize],
            good: plan.cases.outcome(row as usize).map(|outcome| outcome == plan.favourable()),
            count: plan.cases.weight(row as usize),
        };
        self.rows.iter().zip(&self.scores).map(applicant).collect()
    }

    pub fn curves(&self, plan: &Plan, attribute: &Grouping) -> Curves {
        Curves::new(self.applicants(plan, attribute), attribute.classes.len())
    }

    /// Each row's chance of a positive decision under a policy.
    pub fn chances(&self, plan: &Plan, attribute: &Grouping, policy: &[Lottery]) -> Vec<f64> {
        let chance = |(&row, score): (&u32, &f64)| {
            let accepted =
                policy[usize::from(attribute.codes[row as usize])].chance(self.sign * score);
            if plan.favourable() { accepted } else { 1.0 - accepted }
        };
        self.rows.iter().zip(&self.scores).map(chance).collect()
    }

    /// A group's lottery in the score's own terms.
    pub fn describe(&self, key: &Key, group: &str, lottery: &Lottery) -> Vec<PolicyRow> {
        let row = |&(bar, chance): &(f64, f64)| {
            let (accepts, threshold) = in_words(bar, self.sign);
            PolicyRow { group: group.into(), accepts, threshold, chance, ..PolicyRow::of(key) }
        };
        lottery.0.iter().map(row).collect()
    }
}
