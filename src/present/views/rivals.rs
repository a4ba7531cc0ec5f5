//! Rival scores on the same rows: fairness and accuracy together.

use super::{CHART_ROWS, attributes, between, both};
use crate::{
    base::{
        collect::{distinct, gathered},
        numbers::{p_value, percent},
    },
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Mark, Row, Rows, WARM},
    },
    report::{
        Report,
        claims::Claim,
        comparing::{Fairness, RivalRow},
    },
    words::phrases::{first_few, people_of, ratio_text},
};

/// One for each rival.
pub fn sentences(report: &Report) -> Vec<String> {
    let all = gathered(report.rivals.iter(), |row| &row.score);
    let Some(((audited, first), rivals)) = all.split_first() else { return Vec::new() };
    let describe = |(score, rows): &(&String, Vec<&RivalRow>)| {
        let those = |verdict: Fairness| {
            let own = rows
                .iter()
                .filter(|row| row.verdict == Some(verdict) && !report.is_crossed(&row.attribute));
            let groups: Vec<_> =
                own.map(|row| people_of(report, &row.attribute, &row.group)).collect();
            (!groups.is_empty())
                .then(|| format!("{} for {}", verdict.words(), first_few(groups, "more group")))
        };
        let verdicts: Vec<_> =
            [Fairness::Fairer, Fairness::LessFair].into_iter().filter_map(those).collect();
        let mut text = match verdicts.is_empty() {
            true => format!(
                "When both accept as many people, we cannot tell whether “{score}” is fairer than “{audited}”."
            ),
            false => format!(
                "When both accept as many people, “{score}” is {} than “{audited}” is.",
                verdicts.join(", and ")
            ),
        };
        if let Some((own, theirs)) = rows[0].auc.zip(first[0].auc) {
            let test = rows[0].auc_p.map(|p| format!(" (p {})", p_value(p))).unwrap_or_default();
            text += &format!(" Its AUC is {} against {}{test}.", decimals(own), decimals(theirs));
        }
        let widens = |name: &&String| {
            let is_under = |it: &Claim| {
                it.key.slice.score.is_some_and(|id| report.claims.names.score(id) == *name)
            };
            report.claims.disparities(None).any(|it| it.course().is_some() && is_under(&it))
        };
        let widening = [*score, *audited].into_iter().filter(widens);
        text + &widening.map(|name| format!(" That is over all periods: under “{name}” a gap widens with time, so the last period may rank them otherwise.")).take(1).collect::<String>()
    };
    rivals.iter().map(describe).collect()
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let chosen = attributes(report, sheet);
    sentences(report).into_iter().for_each(|it| sheet.text(it));
    for attribute in chosen {
        let rows: Vec<_> = report
            .rivals
            .iter()
            .filter(|row| {
                row.attribute == attribute
                    && report.classes_of(attribute).any(|it| it.class == row.group && !it.unknown)
            })
            .collect();
        sheet.figures([ratios(report, attribute, &rows).with_open_table()]);
    }
    sheet.note("A laxer cut-off alone narrows a ratio, so the verdict is given where each rival accepts as many people as the audited score. “Fairer” means only that this ratio is nearer to 1, beyond chance.");
    let mut table = Grid::new(
        "Accuracy, and the share accepted at each score's own cut-off",
        &["Score", "Accepted", "AUC", "DeLong's p"],
    );
    for (score, rows) in gathered(report.rivals.iter(), |row| &row.score) {
        table.rows.push(vec![
            score.clone(),
            percent(rows[0].acceptance),
            shown(rows[0].auc, decimals),
            shown(rows[0].auc_p, p_value),
        ]);
    }
    sheet.table(table);
}

fn ratios(report: &Report, attribute: &str, rows: &[&RivalRow]) -> Figure {
    let header = [
        "Group",
        "Score",
        "At its own cut-off",
        "Difference's interval",
        "Accepting as many",
        "Its difference's interval",
        "Verdict",
    ];
    let mut table =
        Grid::new(format!("Each score's ratios by {}", report.name_of(attribute)), &header);
    let scores = distinct(rows.iter().map(|row| row.score.clone()));
    let label = format!(
        "Ratio to “{}”, when each accepts as many",
        rows.first().map_or("", |row| &row.reference)
    );
    // Every colour but the warm one, which means worse off.
    let colour = |place: usize| if place < WARM { place } else { place + 1 };
    let key =
        scores.iter().enumerate().map(|(place, score)| (colour(place), score.clone())).collect();
    let mut chart = Rows {
        axis: Axis::new(label, &[0.0]),
        guide: Some(1.0),
        key,
        ring: Some("At its own cut-off".into()),
        ..Rows::default()
    };
    for (group, own) in gathered(rows.iter().copied(), |row| &row.group) {
        table.rows.extend(own.iter().map(|row| {
            vec![
                group.clone(),
                row.score.clone(),
                shown(row.ratio, ratio_text),
                between(both(row.low, row.high), decimals),
                shown(row.matched_ratio, ratio_text),
                between(both(row.matched_low, row.matched_high), decimals),
                row.verdict
                    .map(|it| it.words().into())
                    .or(row.reason.clone())
                    .unwrap_or("audited".into()),
            ]
        }));
        let mark = |row: &&RivalRow| {
            Some(Mark {
                value: row.matched_ratio?,
                series: colour(scores.iter().position(|it| *it == row.score)?),
                ring: row.ratio.filter(|_| row.score != scores[0]),
                hint: format!("{}, {}", row.score, ratio_text(row.matched_ratio?)),
                ..Mark::default()
            })
        };
        chart.rows.push(Row { label: group.clone(), marks: own.iter().filter_map(mark).collect() });
    }
    chart.keep_first(CHART_ROWS);
    Figure::new(Chart::Rows(chart), table)
}
