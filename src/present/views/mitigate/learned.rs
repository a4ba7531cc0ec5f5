//! The case study of fair representations, and the Lipschitz program's bias bounds.

use super::{Attempt, Field};
use crate::{
    mitigate::lfr::search::Preference,
    present::{
        blocks::{Figure, Grid, Sheet, decimals},
        chart::{Axis, Chart, Mark, Row, Rows},
    },
    recipe::mitigation::Method,
    report::{
        Report,
        mitigation::{MitigationRow, Mitigator},
    },
};

pub fn case_study(attempts: &[Attempt], sheet: &mut Sheet) {
    let representations = || attempts.iter().filter(|attempt| attempt.method() == Method::Lfr);
    if representations().next().is_none() {
        return;
    }
    sheet.heading("Fair representations beside other models");
    let chosen = |rule: Preference| {
        let rows = representations().flat_map(|attempt| attempt.rows.iter().copied());
        let label = if rule == Preference::LeastDiscrimination {
            "LFR, least discrimination"
        } else {
            "LFR, best difference"
        };
        Attempt {
            label: label.into(),
            rows: rows.filter(|row| row.chosen_by.contains(&rule)).collect(),
        }
    };
    let renamed = |label: &str, wanted: &dyn Fn(&MitigationRow) -> bool| {
        let last = attempts.iter().rfind(|attempt| wanted(attempt.rows[0]))?;
        Some(Attempt { label: label.into(), rows: last.rows.clone() })
    };
    let rivals = [
        renamed("Logistic regression", &|row| {
            row.method == Method::Regularised && row.strength == Some(0.0)
        }),
        renamed("Regularised", &|row| {
            row.method == Method::Regularised && row.strength > Some(0.0)
        }),
        renamed("Fair naive Bayes", &|row| row.model == Mitigator::NaiveBayes),
    ];
    let winners = Preference::ALL.map(chosen);
    if winners[0].rows.len()
        < representations().map(|attempt| attempt.rows.len()).min().unwrap_or(0)
    {
        sheet.warn("In some runs no representation has been chosen: every candidate so far collapsed on the validation rows.");
    }
    let rivals: Vec<_> = rivals.into_iter().flatten().collect();
    let yardsticks: [(&str, Field); 3] = [
        ("Accuracy", |row| row.accuracy),
        ("Discrimination", |row| row.discrimination),
        ("Consistency", |row| row.consistency),
    ];
    let compare = |(name, field): (&str, Field)| {
        dots(
            name,
            rivals
                .iter()
                .chain(&winners)
                .map(|attempt| (attempt.label.as_str(), attempt, field))
                .collect(),
        )
    };
    let guessing: Vec<(_, _, Field)> = vec![
        ("From the features", &winners[1], |row| row.s_acc_raw),
        (&winners[0].label, &winners[0], |row| row.s_acc),
        (&winners[1].label, &winners[1], |row| row.s_acc),
        ("Naming the largest", &winners[1], |row| row.s_acc_floor),
    ];
    sheet.figures(
        yardsticks.map(compare).into_iter().chain([dots("Guessing the group (sAcc)", guessing)]),
    );
    sheet.note("In each run LFR is chosen on validation rows, by the least discrimination or by the best difference of accuracy and discrimination. The regularised model is the last of its sweep. Consistency is how far a decision agrees with those of the five most similar people. sAcc is how often the group can be guessed: nearer to naming the largest group is better hidden.");
}

fn dots(name: &str, entries: Vec<(&str, &Attempt, Field)>) -> Figure {
    let mut table = Grid::new(name, &["Model", name]);
    let mut chart = Rows { axis: Axis::new(name, &[]), ..Rows::default() };
    for (label, attempt, field) in entries {
        let Some(spread) = attempt.spread(&field) else { continue };
        table.rows.push(vec![label.into(), attempt.text(&field)]);
        let mark = Mark {
            value: spread.mean,
            interval: super::range(&spread),
            hint: attempt.text(&field),
            ..Mark::default()
        };
        chart.rows.push(Row { label: label.into(), marks: vec![mark] });
    }
    Figure::new(Chart::Rows(chart), table)
}

pub fn bias_bounds(report: &Report, attribute: &str, sheet: &mut Sheet) {
    let mut table = Grid::new("Bias bounds, first run", &["Group", "Against", "Scale", "Bound"]);
    for row in report.bias_bounds.iter().filter(|row| row.attribute == attribute) {
        let scale = row.strength.unwrap_or_default().to_string();
        table.rows.push(vec![row.group.clone(), row.reference.clone(), scale, decimals(row.bound)]);
    }
    let count = report.mitigations.iter().find_map(|row| row.params.get("representatives"));
    if let (Some(count), false) = (count, table.rows.is_empty()) {
        sheet.heading("How far apart similar treatment can leave two groups");
        sheet.table(table);
        sheet.note(format!("The bound is the largest gap in selection rate that any rule can have while it treats similar people alike. Near 0, individual fairness brings parity with it; near 1, it promises nothing about groups. It is solved on {count} representatives, each standing for the training rows nearest to it, and it runs high for small groups."));
    }
}
