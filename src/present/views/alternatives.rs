//! Less discriminatory alternatives: each candidate's worst impact ratio against its AUC.

use super::{between, both};
use crate::{
    base::{
        numbers::percent,
        order::Arrange,
        text::{counted, quoted},
    },
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Plot, Point, Series},
    },
    report::{
        Report,
        comparing::{AlternativeRow, Fairness},
    },
    words::phrases::ratio_text,
};

/// What the search found.
pub fn sentence(report: &Report) -> Option<String> {
    let (baseline, allowed) = (
        report.alternatives.iter().find(|row| row.baseline)?,
        report.recipe.alternatives?.accepted_loss,
    );
    let tested = || report.alternatives.iter().filter(|row| row.verdict.is_some());
    let (confirmed, ahead) = (
        tested().filter(|row| row.verdict == Some(Fairness::Fairer)).count(),
        tested().filter(|row| row.ratio > baseline.ratio).count(),
    );
    let scope = format!(
        "{} were tried, and {} tested against the baseline, within a loss of {allowed} in AUC.",
        counted(report.alternatives.len() - 1, "alternative"),
        tested().count()
    );
    let no_proof = "That is no proof that none exists.";
    let Some(chosen) = report.alternatives.iter().find(|row| row.chosen) else {
        return Some(format!("{scope} None of those had a better worst ratio. {no_proof}"));
    };
    let figures = format!(
        "Its worst impact ratio is {} against {}, and its AUC {} against {}",
        shown(chosen.ratio, ratio_text),
        shown(baseline.ratio, ratio_text),
        shown(chosen.auc, decimals),
        shown(baseline.auc, decimals)
    );
    let name = chosen
        .name
        .chars()
        .take(1)
        .flat_map(char::to_lowercase)
        .chain(chosen.name.chars().skip(1))
        .collect::<String>();
    if chosen.verdict != Some(Fairness::Fairer) {
        return Some(format!(
            "{scope} {ahead} of them had a better worst ratio, but no gain is clear once their number is allowed for. The best was {name}. {figures}. {no_proof}"
        ));
    }
    let idle = if chosen.drops_nothing_useful {
        format!(" It is no more accurate with {}.", quoted(&chosen.dropped))
    } else {
        String::new()
    };
    Some(format!(
        "An alternative is fairer beyond chance: {name}. {figures}. The gain in the ratio is likely {} (95% interval).{idle} {scope} Of those, {confirmed} proved fairer.",
        between(both(chosen.low, chosen.high), decimals)
    ))
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let Some(first) = report.alternatives.first() else { return };
    sentence(report).into_iter().for_each(|it| sheet.text(it));
    let header = ["Candidate", "Worst ratio", "Over folds", "Whose", "AUC", "Its range", "Remark"];
    let mut table = Grid::new("Each candidate, out of sample", &header);
    let mut rows: Vec<_> = report.alternatives.iter().collect();
    rows.largest_first(|row| row.ratio.unwrap_or_default());
    for row in &rows {
        let remarks = [
            (row.baseline, "baseline"),
            (row.chosen, "chosen"),
            (row.frontier, "frontier"),
            (row.verdict == Some(Fairness::Fairer), "fairer beyond chance"),
        ];
        table.rows.push(vec![
            row.name.clone(),
            shown(row.ratio, ratio_text),
            between(both(row.ratio_least, row.ratio_most), decimals),
            row.group.clone(),
            shown(row.auc, decimals),
            between(both(row.auc_least, row.auc_most), decimals),
            remarks
                .into_iter()
                .filter_map(|(applies, word)| applies.then_some(word))
                .collect::<Vec<_>>()
                .join(", "),
        ]);
    }
    let point = |row: &&AlternativeRow| {
        Some(Point {
            x: row.ratio?,
            y: row.auc?,
            x_interval: both(row.ratio_least, row.ratio_most),
            y_interval: both(row.auc_least, row.auc_most),
            marked: row.baseline || row.chosen,
            hint: format!(
                "{}: ratio {}, AUC {}",
                row.name,
                ratio_text(row.ratio?),
                decimals(row.auc?)
            ),
            choice: None,
        })
    };
    let series = |label: &str, joined: bool, is_in: fn(&AlternativeRow) -> bool| Series {
        label: label.into(),
        points: rows.iter().filter(|row| is_in(row)).filter_map(point).collect(),
        joined,
        dotted: true,
        colour: None,
        chosen: None,
    };
    let mut series = vec![
        series("Chosen", false, |it| it.chosen),
        series("Baseline", false, |it| it.baseline),
        series("Frontier", true, |it| it.frontier),
        series("Others", false, |it| !it.frontier && !it.baseline && !it.chosen),
    ];
    series.retain(|it| !it.points.is_empty());
    let floor = report
        .recipe
        .alternatives
        .zip(first.auc)
        .map(|(settings, auc)| auc - settings.accepted_loss);
    let plot = Plot {
        x: Axis::new("Worst impact ratio", &[]),
        y: Axis::new("AUC; the accepted loss is dashed", floor.map(|it| it - 0.002).as_slice()),
        series,
        guide: floor.map(|auc| [[0.0, auc], [1.0, auc]]),
    };
    sheet.figures([Figure::new(Chart::Plot(plot), table).with_open_table()]);
    sheet.note(format!(
        "Up and to the right is better. Every candidate accepts the same {} of people, and none uses a protected attribute when it decides. The worst ratio is over all applicants, in the known groups with 2% of the people; a group known only as probabilities is taken by regression on them, which can overstate its gap. The AUC is over those who have an outcome. Each person is scored by a fit on the other four folds, and the lines span the five. The file's score “without” a feature has that feature's part, by a linear fit, taken out.",
        percent(first.acceptance),
    ));
}
