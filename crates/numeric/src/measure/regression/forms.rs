//! The form in which a numeric control enters a fit: whichever has the lowest AIC.
//!
//! For a decision, each form is weighed by one step of Newton's method from the fit with straight
//! lines. So every candidate costs one least-squares fit, however many classes it has.

use super::{
    basis::DEGREES,
    design::{Bend, Design, Predictor},
    fit::Regression,
    gram::Gram,
};
use crate::{
    base::collect::pick,
    measure::{laws::sigmoid, square, tally::Cases},
};

/// The choice reads no more. Beyond it a curve costs nothing, and a bend that the sample misses could matter.
const MOST_ROWS: usize = 20_000;
/// Of a fit's numeric controls, so many are given a form, and the others stay lines.
const MOST_SHAPED: usize = 20;
const FEWEST_PEOPLE_A_CLASS: f64 = 5.0;
const MOST_TERMS: usize = 900;
/// With a cut-off in a control, or a sharp bend where one group gathers, the usual curve leaves a
/// false gap. So a finer curve and a step are tried too.
const FINE_DEGREES: usize = 2 * DEGREES;
/// On each side of a step.
const FEWEST_ROWS_A_SIDE: usize = 20;

pub struct Evidence<'a> {
    pub target: &'a [f64],
    pub is_decision: bool,
    pub cases: &'a Cases,
    /// Each row's group, whose own gap must not pass for a bend.
    pub groups: &'a [u16],
}

/// The predictors, with each number for which `is_free` holds in its best form.
pub fn shaped(
    predictors: &[Predictor],
    is_free: impl Fn(usize) -> bool,
    evidence: &Evidence,
) -> Vec<Predictor> {
    let mut all = predictors.to_vec();
    let is_number =
        |&place: &usize| is_free(place) && matches!(predictors[place], Predictor::Numbers(_));
    let free: Vec<_> = (0..all.len()).filter(is_number).take(MOST_SHAPED).collect();
    let Some(trial) = (!free.is_empty()).then(|| Trial::new(predictors, evidence)).flatten() else {
        return all;
    };
    for place in free {
        let Predictor::Numbers(values) = &predictors[place] else { continue };
        let line = Some(predictors[place].clone()).filter(|_| trial.has_every_row);
        let others: Vec<_> = (0..all.len())
            .filter(|&it| it != place)
            .map(|it| all[it].select(&trial.rows))
            .collect();
        let room = MOST_TERMS.saturating_sub(Design::of(trial.rows.len(), &others).terms);
        let most_classes = room.min((trial.people / FEWEST_PEOPLE_A_CLASS) as usize);
        let step = trial.likeliest_step(&others, values);
        let smooth = [DEGREES, FINE_DEGREES].map(|degrees| Bend { degrees, step: None });
        let stepped = [1, DEGREES]
            .into_iter()
            .filter(|_| step.is_some())
            .map(|degrees| Bend { degrees, step });
        let curves =
            smooth.into_iter().chain(stepped).map(|bend| Predictor::Curve(values.clone(), bend));
        let forms = line.into_iter().chain(curves).chain(as_classes(values, most_classes));
        let weighed = forms.filter_map(|form| Some((trial.aic(&others, &form)?, form)));
        // The simpler form keeps a tie.
        let best = weighed.reduce(|best, next| if next.0 < best.0 - 1e-6 { next } else { best });
        best.into_iter().for_each(|(_, form)| all[place] = form);
    }
    all
}

/// None unless the values are whole, and few enough. The missing ones are a class too.
fn as_classes(values: &[Option<f64>], most: usize) -> Option<Predictor> {
    let mut levels = Vec::new();
    for &value in values.iter().flatten() {
        if let Err(place) = levels.binary_search_by(|level: &f64| level.total_cmp(&value)) {
            if value.fract() != 0.0 || levels.len() >= most {
                return None;
            }
            levels.insert(place, value);
        }
    }
    let code = |value: &Option<f64>| {
        value.map_or(levels.len(), |it| levels.partition_point(|&level| level < it)) as u16
    };
    Some(Predictor::Classes(values.iter().map(code).collect()))
}

/// A weighted least-squares problem that stands in for the fit.
struct Trial {
    rows: Vec<u32>,
    has_every_row: bool,
    groups: Vec<u16>,
    response: Vec<f64>,
    weights: Vec<f64>,
    people: f64,
    is_decision: bool,
}

impl Trial {
    fn new(lines: &[Predictor], evidence: &Evidence) -> Option<Self> {
        let count = evidence.target.len();
        let rows: Vec<_> = (0..count as u32).step_by(count.div_ceil(MOST_ROWS).max(1)).collect();
        let (cases, target) = (evidence.cases.select(&rows), pick(evidence.target, &rows));
        let counts: Vec<_> = (0..rows.len()).map(|row| cases.count(row)).collect();
        let mut trial = Self {
            has_every_row: rows.len() == count,
            groups: pick(evidence.groups, &rows),
            people: counts.iter().sum(),
            is_decision: evidence.is_decision,
            response: target,
            weights: counts,
            rows,
        };
        if trial.is_decision {
            let lines: Vec<_> = lines.iter().map(|it| it.select(&trial.rows)).collect();
            let design = trial.design(&lines);
            trial.linearise(&Regression::logistic(&design, &cases, &trial.response).ok()?.fitted);
        }
        Some(trial)
    }

    /// Turns decisions into log odds about those that were fitted.
    fn linearise(&mut self, margins: &[f64]) {
        /// Of the mean variance. Without a floor, one surprise among near-certain rows would decide.
        const FLOOR: f64 = 0.25;
        let variance = |margin: f64| sigmoid(margin) * sigmoid(-margin);
        let least =
            FLOOR * margins.iter().map(|&it| variance(it)).sum::<f64>() / margins.len() as f64;
        for ((response, weight), &margin) in
            self.response.iter_mut().zip(&mut self.weights).zip(margins)
        {
            let variance = variance(margin).max(least);
            *response = margin + (*response - sigmoid(margin)) / variance;
            *weight *= variance;
        }
    }

    fn design(&self, predictors: &[Predictor]) -> Design {
        let mut design = Design::of(self.rows.len(), predictors);
        design.add_classes(&self.groups, self.groups.first().map_or(0, |&first| first.into()));
        design
    }

    /// Each row's residual, and the terms that were fitted.
    fn residuals(&self, others: &[Predictor], form: Predictor) -> Option<(Vec<f64>, usize)> {
        let design = self.design(&[others, &[form]].concat());
        let gram = Gram::new(&design, &self.weights).ok()?;
        let weighted: Vec<_> =
            self.response.iter().zip(&self.weights).map(|(it, weight)| it * weight).collect();
        let fitted = design.times(&gram.solve(&design.sums(&weighted)));
        Some((
            self.response.iter().zip(fitted).map(|(it, fitted)| it - fitted).collect(),
            gram.rank(),
        ))
    }

    fn aic(&self, others: &[Predictor], form: &Predictor) -> Option<f64> {
        let (residuals, terms) = self.residuals(others, form.select(&self.rows))?;
        let squares = |all: &[f64]| {
            all.iter().zip(&self.weights).map(|(&it, weight)| weight * square(it)).sum::<f64>()
        };
        // What is under this is rounding, by which no form is better than another.
        let left = squares(&residuals).max(1e-12 * squares(&self.response));
        let deviance = if self.is_decision { left } else { self.people * libm::log(left) };
        // The best of many places for a step gains about this much by chance. The finer curve pays
        // too, so that a true line is kept as often as it would be without it.
        let searching = libm::log(self.rows.len() as f64)
            * match form {
                Predictor::Curve(_, Bend { step: Some(_), .. }) => 2.0,
                Predictor::Curve(_, Bend { degrees: FINE_DEGREES, .. }) => 1.0,
                _ => 0.0,
            };
        Some(deviance + 2.0 * terms as f64 + searching).filter(|it| it.is_finite())
    }

    /// The value above which a jump adds most to a straight line.
    fn likeliest_step(&self, others: &[Predictor], values: &[Option<f64>]) -> Option<f64> {
        let values = pick(values, &self.rows);
        let (residuals, _) = self.residuals(others, Predictor::Numbers(values.clone()))?;
        let mut rows: Vec<_> =
            (0..values.len()).filter_map(|row| Some((values[row]?, row))).collect();
        rows.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let total = |of: &dyn Fn(f64) -> f64| {
            rows.iter().map(|&(value, row)| self.weights[row] * of(value)).sum::<f64>()
        };
        let everyone = total(&|_| 1.0);
        let mean = total(&|value| value) / everyone;
        let spread = total(&|value| square(value - mean));
        let [mut weight, mut moment, mut residual] = [0.0; 3];
        let gains = rows.windows(2).enumerate().filter_map(|(place, pair)| {
            let (value, row) = pair[0];
            weight += self.weights[row];
            moment += self.weights[row] * (value - mean);
            residual += self.weights[row] * residuals[row];
            let unexplained = weight * (1.0 - weight / everyone) - square(moment) / spread;
            let has_room = (place + 1).min(rows.len() - place - 1) >= FEWEST_ROWS_A_SIDE;
            (has_room && value < pair[1].0 && unexplained > 1e-9 * weight)
                .then(|| (square(residual) / unexplained, value))
        });
        gains.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, value)| value)
    }
}
