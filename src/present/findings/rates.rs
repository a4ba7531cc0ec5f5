//! Groups whose rate differs from the reference's.

use super::{
    statement::{Contrast, Side, Statement},
    strata,
};
use crate::{
    measure::gaps::Measure,
    report::evidence::{Compared, Evidence},
};

fn contrast<'a>(compared: &Compared<'a>) -> Option<Contrast<'a>> {
    let side = |group, rate: Option<f64>, people| Some(Side { group, rate: rate?, people });
    Some(Contrast {
        own: side(compared.group, compared.mean(|row| row.rate), compared.mean(|row| row.people))?,
        reference: side(
            &compared.rows[0].reference,
            compared.mean(|row| row.reference_rate),
            compared.mean(|row| row.reference_people),
        )?,
        interval: compared.interval(|row| [row.low, row.high])?,
        agreeing: compared.verdict()?.1,
    })
}

pub fn disparity(evidence: Evidence, measure: Measure) -> Option<Statement> {
    let mut differing = evidence.compared(measure);
    differing.retain(Compared::is_disparity);
    let contrasts: Vec<_> = differing.iter().filter_map(contrast).collect();
    let mut statement = Statement::of(evidence, measure, &contrasts, None)?;
    statement.text += &strata::like_with_like(evidence, measure, &differing);
    Some(statement)
}
