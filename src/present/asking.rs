//! An audit begins only once no doubt about the file's meaning would change its result.

use crate::{
    analysis::{
        assumptions::{self, Assumption, Shift},
        audit::Audit,
    },
    base::{Problem, Remedy, collect::distinct},
    recipe::{Recipe, plan::Plan},
    report::assumption::AssumptionRow,
    table::Table,
    words::{assumptions as said, claims::statement, verdicts},
};

/// Fails with the first question that the user must answer.
pub fn start(table: &mut Table, recipe: &Recipe) -> Result<Audit, Problem> {
    let plan = Plan::new(table, recipe)?;
    let rows = settled(table, &plan)?;
    Ok(Audit::start(table, plan).assuming(rows))
}

/// The assumptions that were confirmed or do not matter, or else the first question.
pub fn settled(table: &mut Table, plan: &Plan) -> Result<Vec<AssumptionRow>, Problem> {
    let read = table.options().clone();
    let confirmed = plan.recipe.confirmed.iter();
    let mut rows: Vec<_> =
        confirmed.map(|it| AssumptionRow::new(it.kind, &it.column, true, None)).collect();
    for assumption in assumptions::of(table, plan) {
        let tried = (!assumption.always_matters())
            .then(|| assumptions::shift(table, &plan.recipe, &assumption));
        table.adopt(&read);
        match tried {
            Some(Ok(Some(shift))) if shift.matters => {
                return Err(question(table, assumption, Some(shift)));
            }
            Some(Ok(shift)) => {
                rows.push(AssumptionRow::new(
                    assumption.sign.kind(),
                    &assumption.column,
                    false,
                    shift.map(|it| it.size),
                ));
            }
            Some(Err(_)) | None => return Err(question(table, assumption, None)),
        }
    }
    Ok(rows)
}

fn question(table: &Table, assumption: Assumption, shift: Option<Shift>) -> Problem {
    let lines = distinct(assumption.rows.iter().map(|&row| table.line_of(row as usize)));
    let readings = shift.into_iter().flat_map(|it| it.readings).zip(["As it stands", "Otherwise"]);
    let results = readings.filter_map(|((results, id), opening)| {
        let report = results.into_report();
        let claim = report.claims.iter().find(|it| it.key.id(&report.claims.names) == id)?;
        let claim = report.claims.of_worse_off(claim);
        Some(format!("{opening}, {} ({}).", statement(&report, &claim), verdicts::in_short(&claim)))
    });
    let sentences: Vec<_> = [said::question(&assumption.column, &assumption.sign, &lines)]
        .into_iter()
        .chain(results)
        .collect();
    let keep = Remedy::Confirm(assumption.confirmation());
    assumption
        .others
        .into_iter()
        .chain([keep])
        .fold(Problem::new(sentences.join(" ")), Problem::offer)
}
