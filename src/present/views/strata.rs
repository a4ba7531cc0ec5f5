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
        standing::Standing,
    },
    report::{
        evidence::{Compared, Evidence, OverRuns},
        rows::StratumRow,
    },
};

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
    let figure = Figure::new(Chart::Rows(chart(evidence, measure, compared, &strata)), table);
    sheet.figures([Figure {
        anchor: Some(anchor(evidence, measure)),
        table_is_open: !sheet.is_brief() || figure.table.rows.len() <= 12,
        ..figure
    }]);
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

/// Each group's pooled difference and then its strata, for the groups with a disparity and then the largest.
fn chart(evidence: Evidence, measure: Measure, compared: &[Compared], strata: &Strata) -> Rows {
    let higher_is_worse = evidence.higher_is_worse(measure);
    let in_strata = |group| {
        strata
            .iter()
            .filter_map(move |(name, all)| Some((*name, all.iter().find(|it| it.group == group)?)))
    };
    let mut groups: Vec<_> = compared
        .iter()
        .filter(|it| {
            !evidence
                .report
                .classes_of(evidence.attribute)
                .any(|row| row.class == it.group && row.unknown)
        })
        .collect();
    groups.arrange_by_key(|it| {
        !it.is_disparity() && !in_strata(it.group).any(|(_, own)| own.is_disparity())
    });
    let some = if groups.len() > GROUPS_CHARTED {
        format!(", for {GROUPS_CHARTED} of {} groups", groups.len())
    } else {
        String::new()
    };
    let mut lines = Vec::new();
    for pooled in groups.into_iter().take(GROUPS_CHARTED) {
        let group = pooled.group;
        lines.push((
            format!("{group}, pooled"),
            pooled.difference(),
            pooled.interval(|row| [row.low, row.high]),
            Standing::of(pooled, higher_is_worse),
        ));
        lines.extend(in_strata(group).map(|(name, own)| {
            (
                format!("{group}, {name}"),
                own.difference(),
                own.interval(|row| [row.difference_low, row.difference_high]),
                Standing::of(own, higher_is_worse),
            )
        }));
    }
    let key = Standing::key(evidence, lines.iter().map(|line| line.3));
    let row = |(label, value, interval, standing): (String, Option<f64>, _, Standing)| {
        let mark = Mark {
            value: value?,
            series: standing.series(),
            interval,
            hint: format!("{} points", points(value?)),
            ..Mark::default()
        };
        Some(Row { label, marks: vec![mark] })
    };
    let mut chart = Rows {
        axis: Axis::percent(format!("Difference from the reference group{some}"), &[]),
        rows: lines.into_iter().filter_map(row).collect(),
        key,
        guide: Some(0.0),
        ..Rows::default()
    };
    chart.keep_first(CHART_ROWS);
    chart
}
