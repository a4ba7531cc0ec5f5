//! What the fit makes of each numeric control.

use super::contrast::Fitting;
use crate::{
    measure::regression::{
        design::{Bend, Predictor},
        fit::Regression,
    },
    report::amounts::{Form, ShapeRow},
};

/// Each point is the middle of so large a share of the rows. A mean would give away a lone extreme.
const POINTS: usize = 20;
const FEWEST_ROWS_A_POINT: usize = 3;

/// `given` has the controls as numbers, and `fit` as they were shaped.
pub fn rows(attribute: &str, given: &Fitting, shaped: &Fitting, fit: &Regression) -> Vec<ShapeRow> {
    let of_control = |(place, name): (usize, &String)| {
        let Predictor::Numbers(values) = &given.controls.predictors[place] else { return None };
        let span = &fit.design.spans[place];
        let own = fit
            .coefficients
            .iter()
            .enumerate()
            .map(|(term, &it)| if span.contains(&term) { it } else { 0.0 });
        let effects = fit.design.times(&own.collect::<Vec<_>>());
        let mut points: Vec<_> = values
            .iter()
            .zip(effects)
            .filter_map(|(value, effect)| Some([(*value)?, effect]))
            .collect();
        points.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        let middle = |points: &[[f64; 2]], part: usize| {
            let mut values: Vec<_> = points.iter().map(|it| it[part]).collect();
            *values.select_nth_unstable_by(points.len() / 2, f64::total_cmp).1
        };
        let size = (points.len() / POINTS).max(FEWEST_ROWS_A_POINT);
        let (x, mut y): (Vec<_>, Vec<_>) =
            points.chunks_exact(size).map(|own| (middle(own, 0), middle(own, 1))).unzip();
        let level = y.iter().sum::<f64>() / y.len() as f64;
        y.iter_mut().for_each(|effect| *effect -= level);
        Some(ShapeRow {
            attribute: attribute.into(),
            target: given.target.name.clone(),
            scale: given.target.scale,
            column: name.clone(),
            form: match shaped.controls.predictors[place] {
                Predictor::Numbers(_) => Form::Line,
                Predictor::Curve(_, Bend { step: None, .. }) => Form::Curve,
                Predictor::Curve(..) => Form::Step,
                Predictor::Classes(_) => Form::Classes,
            },
            x,
            y,
        })
    };
    given.controls.names.iter().enumerate().filter_map(of_control).collect()
}
