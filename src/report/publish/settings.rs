//! The recipe and the notes in a published copy. Neither names a value that few people have.

use super::protection::Protection;
use crate::{
    base::{Discretion, Exclusion, collect::distinct},
    recipe::{
        Attribute, Filter, Label, Recipe, amount::Amount, comparing::Stages,
        mitigation::Mitigation, modelling::Prediction, presentation::Presentation, rows::LeftOut,
    },
    report::remark::Remark,
    table::{Formula, ReadOptions, date},
};

const WITHHELD: &str = "(withheld)";

/// Every field is named, so that a new one does not compile until it is placed.
pub fn recipe(recipe: Recipe, discretion: &Discretion) -> Recipe {
    let Recipe {
        format,
        title,
        job,
        read,
        filters,
        protected,
        intersections,
        probabilities,
        prediction,
        design,
        outcome,
        decision,
        score,
        amount,
        stages,
        positive_is,
        adjust,
        linear,
        period,
        rivals,
        alternatives,
        count,
        weight,
        person,
        id,
        job_title,
        one_row_each,
        within,
        unknown,
        known,
        confirmed,
        outcome_seen,
        main,
        features,
        not_features,
        training,
        mitigation,
        seed,
        undefined,
        tolerance,
        draws,
        indices,
        risk,
        explore,
        checks,
        smallest_group: _,
        report,
    } = recipe;
    let value = |value: String| {
        if value.is_empty() || discretion.shows(&value) { value } else { WITHHELD.into() }
    };
    let values = |values: Vec<String>| distinct(values.into_iter().map(value));
    // A formula may single someone out, by a value or by a comparison with a number.
    let formula =
        |it: Formula| match it.texts().all(|text| discretion.shows(text) || date::is_date(text))
            && !it.formula.contains('=')
        {
            true => it,
            false => Formula { formula: WITHHELD.into(), ..it },
        };
    let filter =
        |filter: Filter| Filter { keep: values(filter.keep), drop: values(filter.drop), ..filter };
    let attribute = |Attribute {
                         column,
                         bands,
                         cuts,
                         categories,
                         merge,
                         expected,
                         unknown,
                         known,
                         reference,
                         population,
                     }: Attribute| {
        Attribute {
            column,
            bands,
            cuts,
            categories: categories
                .into_iter()
                .filter(|(class, _)| discretion.shows(class))
                .collect(),
            merge: merge
                .into_iter()
                .map(|(into, members)| (value(into), values(members)))
                .collect(),
            expected: values(expected),
            unknown: values(unknown),
            known: values(known),
            reference: reference.map(value),
            population: population
                .into_iter()
                .filter(|(class, _)| discretion.shows(class))
                .collect(),
        }
    };
    let label = |label: Label| Label {
        positive: values(label.positive),
        negative: values(label.negative),
        left_out: values(label.left_out),
        ..label
    };
    Recipe {
        format,
        title,
        job,
        read: ReadOptions {
            formulas: read.formulas.into_iter().map(formula).collect(),
            ..ReadOptions::default()
        },
        filters: filters.into_iter().map(filter).collect(),
        protected: protected.into_iter().map(attribute).collect(),
        intersections,
        probabilities,
        prediction: prediction.map(|it| Prediction { order: values(it.order), ..it }),
        design,
        outcome: outcome.map(label),
        decision: decision.map(label),
        score,
        amount: amount.map(|it| Amount {
            per_year: None,
            women: values(it.women),
            men: values(it.men),
            ..it
        }),
        stages: stages.map(|it| Stages {
            passed: values(it.passed),
            failed: values(it.failed),
            left_out: values(it.left_out),
            ..it
        }),
        positive_is,
        adjust,
        linear,
        period,
        rivals,
        alternatives,
        count,
        weight,
        person,
        id,
        job_title,
        one_row_each,
        within,
        unknown: values(unknown),
        known: values(known),
        confirmed,
        outcome_seen,
        main,
        features,
        not_features,
        training,
        mitigation: Mitigation { thresholds: Default::default(), ..mitigation },
        seed,
        undefined,
        tolerance,
        draws,
        indices,
        risk,
        explore,
        checks,
        smallest_group: Some(discretion.size),
        // Those whose findings are published are put back once the findings are known.
        report: Presentation { comments: Default::default(), ..report },
    }
}

pub fn left_out(left_out: &LeftOut, protection: &Protection) -> LeftOut {
    let reason = left_out.reason.published(&protection.discretion).unwrap_or(WITHHELD.into());
    LeftOut {
        rows: super::count(left_out.rows as f64, protection) as u64,
        filtered: left_out.filtered,
        reason: Exclusion::Worded(reason),
    }
}

/// None if too little of it would be left.
pub fn remark(mut remark: Remark, protection: &Protection) -> Option<Remark> {
    let discretion = &protection.discretion;
    match &mut remark {
        Remark::Noted(note) => return note.published(discretion).map(Remark::Discreet),

        // The table of the file's rows has these.
        Remark::LeftOut(_) => return None,
        Remark::SingleClass { attribute: _, class }
        | Remark::OnlyInPopulation { attribute: _, class } => {
            class.take_if(|class| !discretion.shows(class));
        }
        Remark::OnlyThresholdRules { message } => *message = None,
        // Each tells of a small group's outcomes, or may quote a cell or a count.
        Remark::UndefinedRates { .. }
        | Remark::OneOutcomeOnly { .. }
        | Remark::MitigationRefused { .. }
        | Remark::RivalsLackRows { .. } => return None,
        Remark::Published { size: _, rounded_to: _ }
        | Remark::Discreet(_)
        | Remark::DroppedRowsCounted
        | Remark::WorseThanChance(_)
        | Remark::Unanimous(_)
        | Remark::WhoCountsForPay
        | Remark::NotTuned
        | Remark::StoppedEarly(_)
        | Remark::Smote(_)
        | Remark::KernelApproximated { above_rows: _, in_audited_model: _ }
        | Remark::SearchedColumns { columns: _ }
        | Remark::SearchedRows { rows: _ }
        | Remark::SearchedOneRowEach
        | Remark::SearchSkippedFlawed { columns: _ }
        | Remark::SearchSkippedTelling { columns: _ }
        | Remark::ExtremeAmounts
        | Remark::ProportionalAmounts
        | Remark::PositiveAssumedGood
        | Remark::FittedOnJudgedRows
        | Remark::NoDecisionsToMitigate
        | Remark::UnscoredRowsUnmitigated
        | Remark::RepresentationsSampled { rows: _ }
        | Remark::ConsistencySampled { rows: _ }
        | Remark::NoGapToClose { attribute: _ } => {}
    }
    Some(remark)
}
