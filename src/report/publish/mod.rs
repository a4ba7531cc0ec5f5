//! The copy of a report that may leave the building.
//!
//! It is an allow-list: a table that is not named here is published empty.

mod amounts;
mod comparing;
mod notes;
mod runs;

use super::{
    Data, Report,
    evidence::Basis,
    hidden::{Hidden, HiddenClass, Withheld},
    mitigation::MitigationRow,
    rows::{
        AdjustedRow, BalanceRow, ComparisonRow, GroupRow, ModelRow, ProxyRow, StratumRow,
        WithheldRow,
    },
    source::GIVEN,
};
use crate::{measure::gaps::Measure, recipe::Recipe};

fn to_decimals(value: f64, decimals: i32) -> f64 {
    let unit = libm::pow(10.0, decimals.into());
    (value * unit).round() / unit + 0.0
}

fn blur(value: &mut Option<f64>, decimals: i32) {
    *value = value.map(|value| to_decimals(value, decimals));
}

fn kept<Row: Clone>(rows: &[Row], mut edit: impl FnMut(&mut Row) -> bool) -> Vec<Row> {
    let mut rows = rows.to_vec();
    rows.retain_mut(|row| edit(row));
    rows
}

/// `full` is the audit of everyone, and `remade` its whole-file tables without the hidden classes.
pub fn published(full: &Report, remade: &Report, hidden: &Hidden) -> Report {
    let is_named = |attribute: &str, class: &str| !hidden.is_small(attribute, class);
    let left_out = kept(&full.data.left_out, |it| it.rows >= hidden.size.into());
    let rows_used = remade.data.rows_used;
    let mut copy = Report {
        format: full.format,
        version: full.version.clone(),
        complete: full.complete,
        recipe: Recipe { smallest_group: Some(hidden.size), ..full.recipe.clone() },
        data: Data {
            rows: rows_used + left_out.iter().map(|it| it.rows).sum::<u64>(),
            rows_used,
            left_out,
            ..full.data.clone()
        },
        wording: full.wording.clone(),
        notes: notes::published(full, hidden),
        withheld: withheld(full, hidden),
        classes: remade.classes.clone(),
        balance: kept(&remade.balance, |row| balance(row, full, remade)),
        representation: remade.representation.clone(),
        models: kept(&remade.models, |row| overall(row, hidden)),
        medians: remade.medians.clone(),
        groups: kept(&remade.groups, |row| group(row, hidden)),
        gaps: remade.gaps.clone(),
        comparisons: kept(&remade.comparisons, |row| comparison(row, hidden)),
        adjusted: kept(&remade.adjusted, |row| adjusted(row, &remade.strata, hidden)),
        strata: kept(&remade.strata, |row| is_open(row, hidden)),
        impact: remade.impact.clone(),
        scoring: remade.scoring.clone(),
        scoring_comparisons: remade.scoring_comparisons.clone(),
        scoring_adjusted: kept(&remade.scoring_adjusted, |row| {
            adjusted(row, &remade.scoring_strata, hidden)
        }),
        scoring_strata: kept(&remade.scoring_strata, |row| is_open(row, hidden)),
        proxies: kept(&full.proxies, proxy),
        mitigations: kept(&full.mitigations, mitigation),
        policies: kept(&full.policies, |row| is_named(&row.attribute, &row.group)),
        bias_bounds: kept(&full.bias_bounds, |row| {
            is_named(&row.attribute, &row.group) && is_named(&row.attribute, &row.reference)
        }),
        ..Report::default()
    };
    copy.append(&runs::published(full, hidden));
    copy.append(&amounts::published(full, remade, hidden));
    copy.append(&comparing::published(full, hidden));
    copy
}

/// Small classes go unnamed. Any other keeps its verdicts.
fn withheld(full: &Report, hidden: &Hidden) -> Vec<WithheldRow> {
    let row = |HiddenClass { attribute, class, why, .. }: &HiddenClass| {
        let differs = |&measure: &Measure| {
            let compared = full.evidence(attribute, GIVEN, Basis::Decisions).compared(measure);
            compared.iter().any(|it| it.group == class && it.is_disparity())
        };
        let is_hidden =
            |&measure: &Measure| *why != Withheld::Outcomes || measure != Measure::Independence;
        let disparities = Measure::RATES
            .into_iter()
            .filter(|_| !why.is_small())
            .filter(is_hidden)
            .filter(differs);
        WithheldRow {
            attribute: attribute.clone(),
            group: (!why.is_small()).then(|| class.clone()),
            why: *why,
            disparities: disparities.collect(),
        }
    };
    let mut rows = Vec::new();
    for row in hidden.classes.iter().map(row) {
        if !rows.contains(&row) {
            rows.push(row);
        }
    }
    rows
}

/// The flag is the full audit's. The value goes where it would be one of fewer classes.
fn balance(row: &mut BalanceRow, full: &Report, remade: &Report) -> bool {
    let same = |other: &&BalanceRow| {
        (&other.attribute, other.run, &other.index) == (&row.attribute, row.run, &row.index)
    };
    let flag = full.balance.iter().find(same).and_then(|other| other.higher_risk);
    if remade.classes_of(&row.attribute).count() < full.classes_of(&row.attribute).count() {
        (row.value, row.reason) = (None, Some("it would show the size of a hidden class".into()));
    }
    row.higher_risk = flag;
    true
}

fn overall(row: &mut ModelRow, hidden: &Hidden) -> bool {
    if hidden.overall_errors {
        [row.tp, row.fp, row.tn, row.r#fn, row.accuracy, row.precision, row.recall, row.f1_macro] =
            [None; 8];
        row.reason = Some(Withheld::Outcomes.explanation(hidden.size));
    }
    blur(&mut row.auc, 3);
    true
}

fn group(row: &mut GroupRow, hidden: &Hidden) -> bool {
    if let Some(why) = hidden.why(&row.attribute, &row.group) {
        [row.tp, row.fp, row.tn, row.r#fn, row.auc] = [None; 5];
        row.reason = Some(why.explanation(hidden.size));
    }
    true
}

fn comparison(row: &mut ComparisonRow, hidden: &Hidden) -> bool {
    let why = [&row.group, &row.reference]
        .into_iter()
        .find_map(|class| hidden.why(&row.attribute, class));
    if let Some(why) = why.filter(|_| row.measure != Measure::Independence) {
        row.reason = Some(why.explanation(hidden.size));
    }
    true
}

fn is_open(row: &StratumRow, hidden: &Hidden) -> bool {
    let is_open = |class: &String| {
        hidden.open_strata.contains(&[&row.attribute, class, &row.stratum].map(String::clone))
    };
    row.measure == Measure::Independence && is_open(&row.group) && is_open(&row.reference)
}

/// Where it rests on hidden strata, only its verdict and its size in whole points are given.
fn adjusted(row: &mut AdjustedRow, strata: &[StratumRow], hidden: &Hidden) -> bool {
    let mut own = strata.iter().filter(|it| {
        (&it.attribute, it.measure, &it.group) == (&row.attribute, row.measure, &row.group)
    });
    if !own.all(|stratum| is_open(stratum, hidden)) {
        runs::blur_adjusted(row);
    }
    row.measure == Measure::Independence || hidden.why(&row.attribute, &row.group).is_none()
}

fn proxy(row: &mut ProxyRow) -> bool {
    for share in [&mut row.accuracy, &mut row.floor, &mut row.balanced_accuracy] {
        *share = to_decimals(*share, 2);
    }
    true
}

fn mitigation(row: &mut MitigationRow) -> bool {
    let MitigationRow {
        accuracy,
        discrimination,
        consistency,
        utility_share,
        tpr,
        fpr,
        ppv,
        npv,
        oae,
        treatment,
        ..
    } = row;
    for figure in
        [accuracy, discrimination, consistency, utility_share, tpr, fpr, ppv, npv, oae, treatment]
    {
        blur(figure, 2);
    }
    true
}

#[cfg(test)]
mod tests {
    use super::published;
    use crate::report::{Report, hidden::Hidden};

    #[test]
    fn a_table_that_is_not_listed_is_published_empty() {
        let full = Report::from_json(include_bytes!("../../../tests/formats/report-1-given.json"))
            .unwrap();
        let copy = published(&full, &full, &Hidden { size: 1, ..Hidden::default() });
        assert!(!full.curves.is_empty() && copy.curves.is_empty());
        assert_eq!(copy.groups, full.groups);
    }
}
