//! Like with like: each group's difference from the reference, within strata.

use super::{CHART_ROWS, between, rate_name, significance};
use crate::{
    base::{
        numbers::{people, percent, points},
        order::Arrange,
    },
    measure::gaps::Measure,
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Mark, Row, Rows},
        findings::phrases::{ratio_text, verdict_text},
    },
    report::{
        evidence::{Compared, Evidence, OverRuns},
        rows::StratumRow,
    },
};

/// The chart keeps to the most numerous groups.
const GROUPS_CHARTED: usize = 3;

pub fn anchor(evidence: Evidence, measure: Measure) -> String {
    let place = evidence.report.attributes().iter().position(|&each| each == evidence.attribute);
    format!("strata-{}-{}", place.unwrap_or(0), measure.name())
}

pub fn fill(evidence: Evidence, measure: Measure, compared: &[Compared], sheet: &mut Sheet) {
    let adjusted = evidence.adjusted(measure);
    let Some(within) = evidence.report.recipe.within.label().filter(|_| !adjusted.is_empty())
    else {
        return;
    };
    let header = [
        "Group",
        "Pooled",
        "Adjusted",
        "95% interval",
        "Odds ratio",
        "p",
        "Verdict",
        "Strata differ, p",
    ];
    let mut table =
        Grid::new(format!("Like with like: the difference within {within}, in points"), &header);
    for pooled in compared {
        let Some(own) = adjusted.iter().find(|it| it.group == pooled.group) else { continue };
        let reason = || own.rows.iter().find_map(|row| row.reason.clone()).unwrap_or_default();
        table.rows.push(vec![
            own.group.into(),
            shown(pooled.difference(), points),
            shown(own.difference(), points),
            between(own.interval(|row| [row.low, row.high]), points),
            shown(own.mean(|row| row.odds_ratio), decimals),
            significance(own.rows.iter().map(|row| row.p)),
            own.verdict().map_or_else(reason, |verdict| verdict_text(verdict, own.runs)),
            significance(own.rows.iter().map(|row| row.homogeneity_p)),
        ]);
    }
    sheet.table(table);
    sheet.note(format!("Opposite gaps can cancel, so each stratum is tested too. A small p under “Strata differ” says that the gap is not the same in all of them. “{within}” may itself carry bias."));
    let mut strata = evidence.strata(measure);
    strata.arrange_by_key(|(_, groups)| !groups.iter().any(OverRuns::is_disparity));
    let table = each_stratum(format!("{} in each {within}", rate_name(evidence, measure)), &strata);
    let figure = Figure::new(Chart::Rows(chart(compared, &strata)), table);
    sheet.figures([Figure { anchor: Some(anchor(evidence, measure)), ..figure.with_open_table() }]);
}

type Strata<'a> = [(&'a str, Vec<OverRuns<'a, StratumRow>>)];

fn each_stratum(title: String, strata: &Strata) -> Grid {
    let header = [
        "Stratum",
        "Group",
        "People",
        "Rate",
        "Reference's people",
        "Reference's rate",
        "Difference, points",
        "Ratio",
        "Its interval",
        "Verdict",
    ];
    let mut table = Grid::new(title, &header);
    for (name, groups) in strata {
        table.rows.extend(groups.iter().map(|own| {
            vec![
                (*name).into(),
                own.group.into(),
                shown(own.mean(|row| Some(row.people)), people),
                shown(own.mean(|row| Some(row.rate)), percent),
                shown(own.mean(|row| Some(row.reference_people)), people),
                shown(own.mean(|row| Some(row.reference_rate)), percent),
                shown(own.difference(), points),
                shown(own.mean(|row| row.ratio), ratio_text),
                between(own.interval(|row| [row.low, row.high]), decimals),
                own.verdict().map(|verdict| verdict_text(verdict, own.runs)).unwrap_or_default(),
            ]
        }));
    }
    table
}

fn chart(compared: &[Compared], strata: &Strata) -> Rows {
    let charted = &compared[..compared.len().min(GROUPS_CHARTED)];
    let mark = |series: usize, value: Option<f64>, interval| {
        let hint = format!("{} {} points", charted[series].group, points(value?));
        Some(Mark { value: value?, series, interval, hint, ..Mark::default() })
    };
    let pooled = charted.iter().enumerate().filter_map(|(series, it)| {
        mark(series, it.difference(), it.interval(|row| [row.low, row.high]))
    });
    let in_stratum = |(name, groups): &(&str, Vec<OverRuns<StratumRow>>)| {
        let of_group = |(series, pooled): (usize, &Compared)| {
            let own = groups.iter().find(|it| it.group == pooled.group)?;
            mark(
                series,
                own.difference(),
                own.interval(|row| [row.difference_low, row.difference_high]),
            )
        };
        Row {
            label: (*name).into(),
            marks: charted.iter().enumerate().filter_map(of_group).collect(),
        }
    };
    let strata = strata.iter().map(in_stratum).take(CHART_ROWS / charted.len().max(1));
    Rows {
        axis: Axis::percent("Difference from the reference group", &[]),
        rows: [Row { label: "Pooled".into(), marks: pooled.collect() }]
            .into_iter()
            .chain(strata)
            .collect(),
        series: charted.iter().map(|it| it.group.into()).collect(),
        guide: Some(0.0),
        ..Rows::default()
    }
}
