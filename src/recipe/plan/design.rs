//! Pairs, and a survey's strata and clusters.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    base::{
        Problem, Remedy,
        collect::gathered,
        text::{counted, quoted},
    },
    measure::{
        sampling::{Sampling, Survey},
        tally::Cases,
    },
    recipe::{grouping::Grouping, modelling::Design},
    table::{Column, MISSING, Table},
};

/// Up to so many broken cases can be left out at a stroke.
const MOST_OFFERED: usize = 20;

pub fn apply(
    table: &Table,
    design: &Design,
    rows: &[u32],
    attributes: &[Grouping],
    cases: &mut Cases,
) -> Result<(), Problem> {
    let column = |name: &Option<String>| name.as_ref().map(|name| table.column(name)).transpose();
    let (pairs, strata, clusters) =
        (column(&design.pair)?, column(&design.survey_strata)?, column(&design.survey_clusters)?);
    for column in [&pairs, &strata, &clusters].into_iter().flatten() {
        if let Some(&row) = rows.iter().find(|&&row| column.codes[row as usize] == MISSING) {
            return Err(Problem::new(format!(
                "Row {}: “{}” is missing. Fill it in, or filter such rows out.",
                table.line_of(row as usize),
                column.name
            )));
        }
    }
    let (units, sampling) = match pairs {
        Some(pairs) => (paired(&pairs, rows, attributes)?, Sampling::Paired),
        None if design.is_survey() => {
            let (by_row, survey) = survey(table.rows(), strata.as_deref(), clusters.as_deref())?;
            (rows.iter().map(|&row| by_row[row as usize]).collect(), Sampling::Survey(survey))
        }
        None => return Ok(()),
    };
    (cases.persons, cases.sampling) = (Some(units), Some(Arc::new(sampling)));
    Ok(())
}

/// Each row's case. Where an attribute changes within cases, each must have the same classes as most do.
fn paired(pairs: &Column, rows: &[u32], attributes: &[Grouping]) -> Result<Vec<u32>, Problem> {
    let units: Vec<_> = rows.iter().map(|&row| pairs.codes[row as usize]).collect();
    let mut is_any_paired = false;
    for attribute in attributes {
        let mut classes = BTreeMap::<u32, Vec<u16>>::new();
        units
            .iter()
            .zip(&attribute.codes)
            .for_each(|(&unit, &class)| classes.entry(unit).or_default().push(class));
        classes.values_mut().for_each(|own| own.sort_unstable());
        if classes.values().all(|own| own.first() == own.last()) {
            continue;
        }
        is_any_paired = true;
        let kinds = gathered(classes.values(), |own| own);
        let usual = kinds
            .iter()
            .max_by_key(|(own, cases)| (own.first() != own.last(), cases.len()))
            .map(|(own, _)| *own);
        let broken: Vec<_> = classes
            .iter()
            .filter(|(_, own)| Some(*own) != usual)
            .map(|(&unit, _)| pairs.label(unit))
            .collect();
        if !broken.is_empty() {
            let problem = Problem::new(format!(
                "In “{}”, {} do not have a row for each group of “{}”, as the others do: {}. Complete them, or leave them out.",
                pairs.name,
                counted(broken.len(), "case"),
                attribute.name,
                quoted(&broken)
            ));
            return Err(if broken.len() <= MOST_OFFERED {
                problem.offer(Remedy::LeaveOut { column: pairs.name.clone(), values: broken })
            } else {
                problem
            });
        }
    }
    match is_any_paired {
        true => Ok(units),
        false => Err(Problem::new(format!(
            "No case in “{}” is shown for more than one group, so there are no pairs. Choose another column.",
            pairs.name
        ))),
    }
}

/// With each of the table's rows' cluster. A cluster's number holds only within its stratum.
fn survey(
    rows: usize,
    strata: Option<&Column>,
    clusters: Option<&Column>,
) -> Result<(Vec<u32>, Survey), Problem> {
    let stratum = |row: usize| strata.map_or(0, |it| it.codes[row].min(it.distinct() as u32));
    let mut survey = Survey {
        stratum_of: Vec::new(),
        clusters: vec![0; strata.map_or(0, Column::distinct) + 1],
    };
    let mut numbers = BTreeMap::new();
    let mut number = |row: usize| {
        *numbers
            .entry((stratum(row), clusters.map_or(row as u32, |it| it.codes[row])))
            .or_insert_with(|| {
                survey.stratum_of.push(stratum(row));
                survey.clusters[stratum(row) as usize] += 1;
                survey.stratum_of.len() as u32 - 1
            })
    };
    let by_row = (0..rows).map(&mut number).collect();
    let lonely =
        (0..strata.map_or(1, Column::distinct)).filter(|&stratum| survey.clusters[stratum] == 1);
    let lonely: Vec<_> = lonely
        .map(|stratum| strata.map_or("the whole file".into(), |it| it.label(stratum as u32)))
        .collect();
    match lonely.is_empty() {
        true => Ok((by_row, survey)),
        false => Err(Problem::new(format!(
            "A survey's stratum needs two clusters to show any error, and there is only one in {}. Merge it with a like stratum, by a formula.",
            quoted(&lonely)
        ))),
    }
}
