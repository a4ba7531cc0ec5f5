//! Tables about single people, by their row numbers in the file. None of them enters a report.

use std::collections::BTreeMap;

use super::{results::Mitigated, scored::Scored, setup};
use crate::{
    analysis::models::Decided,
    base::{Problem, collect::distinct},
    learn::encode::Encoder,
    measure::random::stream,
    mitigate::{sample, similarity},
    recipe::{mitigation::Mitigation, plan::Plan},
    table::{Column, MISSING, Table},
};

/// Pairs are sought among this many people, since their number grows with its square.
pub const MOST_COMPARED: usize = 10_000;
const PAIRS: usize = 50;

/// A header and its rows.
pub type Lines = Vec<Vec<String>>;

fn cell(column: &Column, row: u32) -> String {
    let code = column.codes[row as usize];
    if code == MISSING { String::new() } else { column.label(code) }
}

/// Each row's decision under each result, and its weight, label or representation where a
/// method makes one. With `representatives`, the Lipschitz program's rows instead.
pub fn mitigated_rows(
    table: &Table,
    plan: &Plan,
    mitigated: Option<&Mitigated>,
    representatives: bool,
) -> Lines {
    let results = mitigated.map(Mitigated::details).unwrap_or_default();
    let details = results.iter().flat_map(|(_, details)| details);
    let wanted = details.filter(|detail| detail.is_of_representatives == representatives);
    let names = distinct(wanted.map(|detail| detail.name.as_str()));
    let header = ["row", "method", "attribute", "model", "run", "strength"].iter().chain(&names); // Rates are means weighted by this, where a row is not one person.
    let has_weights = plan.cases.weights.is_some() || plan.cases.people.is_some();
    let header = header.chain(has_weights.then_some(&"people"));
    let (mut lines, numbers) = (vec![header.map(|&name| name.into()).collect()], table.lines());
    for (key, details) in &results {
        let mut cells = BTreeMap::new();
        for detail in details {
            let Some(column) = names.iter().position(|&name| name == detail.name) else {
                continue;
            };
            for (&row, value) in detail.rows.iter().zip(&detail.values) {
                let line = cells.entry(row).or_insert_with(|| vec![String::new(); names.len()]);
                line[column] = ((f64::from(*value) * 1e6).round() / 1e6).to_string();
            }
        }
        let strength = key.strength.map_or(String::new(), |strength| strength.to_string());
        let about = [
            key.method.name().into(),
            key.attribute.clone(),
            key.model.name().into(),
            key.run.to_string(),
            strength,
        ];
        for (row, cells) in cells {
            let number = numbers[plan.rows[row as usize] as usize].to_string();
            let people = has_weights.then(|| plan.cases.weight(row as usize).to_string());
            lines.push(
                [number].into_iter().chain(about.clone()).chain(cells).chain(people).collect(),
            );
        }
    }
    lines
}

/// The features that "similar" can be defined by.
pub fn similarity_features(table: &Table, plan: &Plan) -> Result<Vec<String>, Problem> {
    Ok(setup::features(table, plan, &mut Vec::new())?.names)
}

/// The most alike people who were scored most differently, two lines to a pair.
pub fn similar_pairs(
    table: &Table,
    plan: &Plan,
    decided: &Decided,
    settings: &Mitigation,
) -> Result<Lines, Problem> {
    let scored = Scored::audited(plan, decided)?;
    let features = setup::features(table, plan, &mut Vec::new())?;
    let weights = settings.check().and_then(|()| settings.weights_of(&features.names))?;
    let places =
        sample(scored.rows.len(), MOST_COMPARED, &mut stream(plan.recipe.seed, "pairs", &[]));
    let scored =
        scored.select(&places.iter().map(|&place| scored.rows[place as usize]).collect::<Vec<_>>());
    let x = Encoder::fit(&features.values, &scored.rows).encode(&features.values, &scored.rows);
    let ends = [f64::min, f64::max]
        .map(|end| scored.scores.iter().copied().reduce(end).unwrap_or_default());
    let span = (ends[1] - ends[0]).max(f64::MIN_POSITIVE);
    let treatments: Vec<_> = scored.scores.iter().map(|score| (score - ends[0]) / span).collect();
    let everyone: Vec<_> = (0..x.rows as u32).collect();

    let columns: Vec<_> =
        features.names.iter().map(|name| table.column(name)).collect::<Result<_, _>>()?;
    let header = ["pair", "distance", "row", "score", "decision"].map(String::from).into_iter();
    let attributes = plan.attributes.iter().map(|attribute| attribute.name.clone());
    let mut lines = vec![header.chain(attributes).chain(features.names).collect()];
    let numbers = table.lines();
    for (rank, pair) in
        (1..).zip(similarity::similar_pairs(&x, &everyone, &weights, &treatments, PAIRS))
    {
        for place in pair.rows.map(|place| place as usize) {
            let row = scored.rows[place] as usize;
            let decided = |all: &Vec<bool>| plan.wording.decision[usize::from(!all[place])].clone();
            let mut line = vec![
                u32::to_string(&rank),
                format!("{:.3}", pair.distance),
                numbers[plan.rows[row] as usize].to_string(),
                ((scored.scores[place] * 1e4).round() / 1e4).to_string(),
                scored.decisions.as_ref().map_or(String::new(), decided),
            ];
            line.extend(
                plan.attributes
                    .iter()
                    .map(|by| by.classes[usize::from(by.codes[row])].label.clone()),
            );
            line.extend(columns.iter().map(|column| cell(column, plan.rows[row])));
            lines.push(line);
        }
    }
    Ok(lines)
}
