//! The first thing that an opposing expert tries: a column of the file that the audit does not use.

use serde::{Deserialize, Serialize};

use super::dossier::Dossier;
use crate::{
    analysis::adjusting::contrast::Contrasts,
    base::order::Arrange,
    measure::regression::{design::Predictor, fit::Regression},
    report::claims::judge,
    work::{Job, dataset::Workspace},
};

/// So many of the likeliest columns are fitted.
const MOST_FITTED: usize = 2;

#[derive(Serialize, Deserialize)]
pub struct TryUnused(pub Dossier);

impl Job for TryUnused {
    /// Each group for which a column accounts for most of the gap, with that column.
    type Output = Vec<(usize, String)>;

    fn run(self, _: &mut Workspace) -> Self::Output {
        let Self(given) = self;
        let dossier = Dossier { fitting: given.fitting.shaped(&given.cohorts.codes), ..given };
        let of_group = |&group: &usize| Some((group, accounting_column(&dossier, group)?));
        dossier.groups.iter().filter_map(of_group).collect()
    }
}

/// With its standard error.
fn gap((fit, term): &(Regression, usize)) -> [f64; 2] {
    [fit.coefficients[*term], fit.precision_of_term(*term).guarded_error()]
}

fn accounting_column(dossier: &Dossier, group: usize) -> Option<String> {
    let contrasts = dossier.contrasts();
    let fitted = contrasts.fit_of_few(group).ok()?;
    let before = gap(&fitted);
    let accounts = |&place: &usize| {
        let mut with = dossier.clone();
        let unused = &dossier.unused;
        with.fitting.controls.add(&unused.names[place], unused.predictors[place].clone());
        with.contrasts().fit_of_few(group).is_ok_and(|it| judge::takes_most_of(before, gap(&it)))
    };
    let place =
        likeliest(dossier, &contrasts, &fitted).into_iter().take(MOST_FITTED).find(accounts)?;
    Some(dossier.unused.names[place].clone())
}

/// The columns' places, by how much of the gap their classes' mean residuals would take. That
/// needs one pass for each, where a fit needs several.
fn likeliest(
    dossier: &Dossier,
    contrasts: &Contrasts,
    (fit, term): &(Regression, usize),
) -> Vec<usize> {
    let (sways, cases) = (contrasts.sways(fit, *term), &dossier.fitting.cases);
    let taken = |column: &Predictor| {
        let Predictor::Classes(codes) = column else { return 0.0 };
        let mut classes = vec![[0.0; 3]; column.class_sizes().len()];
        for (row, &code) in codes.iter().enumerate() {
            let [people, residual, sway] = &mut classes[usize::from(code)];
            *people += cases.weight(row);
            *residual += cases.weight(row) * (dossier.fitting.target.values[row] - fit.fitted[row]);
            *sway += sways[row];
        }
        let present = classes.into_iter().filter(|[people, ..]| *people > 0.0);
        present.map(|[people, residual, sway]| sway * residual / people).sum::<f64>()
    };
    let shares = dossier.unused.predictors.iter().map(|it| taken(it) / fit.coefficients[*term]);
    let mut shares: Vec<_> = shares.enumerate().filter(|&(_, share)| share > 0.0).collect();
    shares.largest_first(|&(_, share)| share);
    shares.into_iter().map(|(place, _)| place).collect()
}
