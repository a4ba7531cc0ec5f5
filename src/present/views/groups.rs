//! Each group's rate against the reference group's, and across an intersection.

use super::{CHART_ROWS, between, rate_name, strata};
use crate::{
    base::{
        collect::{distinct, gathered},
        numbers::{people, percent, points},
        order::Arrange,
        text::counted,
    },
    measure::{gaps::Measure, inference::Verdict, ranks, share::Share},
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Heat, HeatCell, Mark, Row, Rows},
        findings::phrases::verdict_text,
        standing::Standing,
    },
    recipe::grouping::CROSS,
    report::{
        Report,
        evidence::{Basis, Compared, Evidence},
        rows::GroupRow,
        source::Decider,
        summary::{mean_of, rows_of},
    },
};

const TOO_FEW_TO_JUDGE: f64 = 30.0;

pub fn anchor(evidence: Evidence, measure: Measure) -> String {
    let place = evidence.report.attributes().iter().position(|&each| each == evidence.attribute);
    let what = match evidence.basis {
        Basis::Decisions => measure.name(),
        Basis::Scores => "scoring",
    };
    format!("rates-{}-{what}", place.unwrap_or(0))
}

pub fn fill(evidence: Evidence, measure: Measure, sheet: &mut Sheet) {
    let compared = evidence.compared(measure);
    sheet.figures(rates(evidence, measure, &compared).map(Figure::with_open_table));
    sheet.figures(heat_map(evidence, measure, &compared));
    strata::fill(evidence, measure, &compared, sheet);
}

pub fn fill_briefly(evidence: Evidence, measure: Measure, sheet: &mut Sheet) {
    let figure = rates(evidence, measure, &evidence.compared(measure));
    figure.into_iter().for_each(|figure| sheet.table(figure.table));
}

/// One group's line in the chart and its table.
pub struct Line<'a> {
    pub group: &'a str,
    pub people: Option<f64>,
    pub rate: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub standing: Standing,
    /// None for the reference.
    pub compared: Option<&'a Compared<'a>>,
}

/// The reference first.
pub fn lines<'a>(
    evidence: Evidence<'a>,
    measure: Measure,
    compared: &'a [Compared<'a>],
) -> Vec<Line<'a>> {
    let Some(fullest) = compared.iter().rev().max_by_key(|it| it.rows.len()) else {
        return Vec::new();
    };
    let (people, rate) =
        (fullest.mean(|row| row.reference_people), fullest.mean(|row| row.reference_rate));
    let effective = fullest.mean(|row| row.reference_effective).or(people);
    let is_tested = compared.iter().any(|it| it.verdict().is_some());
    let interval = effective
        .zip(rate)
        .filter(|_| is_tested)
        .map(|(people, rate)| Share { hits: rate * people, people }.wilson());
    let reference = Line {
        group: &fullest.rows[0].reference,
        people,
        rate,
        interval,
        standing: Standing::Reference,
        compared: None,
    };
    let line = |own: &'a Compared<'a>| Line {
        group: own.group,
        people: own.mean(|row| row.people),
        rate: own.mean(|row| row.rate),
        interval: own.interval(|row| [row.rate_low, row.rate_high]),
        standing: Standing::of(own, evidence.higher_is_worse(measure)),
        compared: Some(own),
    };
    [reference].into_iter().chain(compared.iter().map(line)).collect()
}

pub fn chart(evidence: Evidence, measure: Measure, lines: &[Line]) -> Rows {
    let (among, event) = evidence.wording(measure);
    let axis = among.map_or(format!("Share who {event}"), |among| {
        format!("Of people who {among}, share who {event}")
    });
    let row = |line: &Line| {
        let hint = format!(
            "{}{}; {}",
            percent(line.rate?),
            line.people.map(|it| format!(" of {} people", people(it))).unwrap_or_default(),
            line.standing.words(evidence)
        );
        let mark = Mark {
            value: line.rate?,
            series: line.standing.series(),
            interval: line.interval,
            hint,
            ..Mark::default()
        };
        Some(Row { label: line.group.into(), marks: vec![mark] })
    };
    let mut chart = Rows {
        axis: Axis::percent(axis, &[0.0]),
        rows: lines.iter().filter_map(row).collect(),
        guide: lines.first().and_then(|reference| reference.rate),
        key: Standing::key(evidence, lines.iter().map(|line| line.standing)),
        ..Rows::default()
    };
    chart.keep_first(CHART_ROWS);
    chart.rows.largest_first(|it| it.marks[0].value);
    chart
}

fn rates(evidence: Evidence, measure: Measure, compared: &[Compared]) -> Option<Figure> {
    let lines = lines(evidence, measure, compared);
    let reference_rate = lines.first()?.rate;
    let header = [
        "Group",
        "People",
        "Worth",
        "Rate",
        "95% interval",
        "Difference, points",
        "Its interval",
        "Verdict",
    ];
    let mut table = Grid::new(
        format!(
            "{} by {}",
            rate_name(evidence, measure),
            evidence.report.name_of(evidence.attribute)
        ),
        &header,
    );
    for Line { group, people: size, rate, interval, compared: own, .. } in &lines {
        let effective = own.map_or(compared[0].mean(|row| row.reference_effective), |own| {
            own.mean(|row| row.effective)
        });
        table.rows.push(vec![
            (*group).into(),
            shown(*size, people),
            effective.map(|it| format!("{} people", people(it.round()))).unwrap_or_default(),
            shown(*rate, percent),
            between(*interval, percent),
            own.map(|own| shown(own.difference(), points)).unwrap_or_default(),
            between(own.and_then(|own| own.interval(|row| [row.low, row.high])), points),
            own.map_or("reference".into(), |own| verdict(evidence, measure, own, reference_rate)),
        ]);
    }
    Some(Figure {
        anchor: Some(anchor(evidence, measure)),
        ..Figure::new(Chart::Rows(chart(evidence, measure, &lines)), table)
    })
}

fn verdict(
    evidence: Evidence,
    measure: Measure,
    own: &Compared,
    reference_rate: Option<f64>,
) -> String {
    let Some(verdict) = own.verdict() else {
        return own.rows.iter().find_map(|row| row.reason.clone()).unwrap_or_default();
    };
    let mut text = verdict_text(verdict, own.runs);
    let standing = Standing::of(own, evidence.higher_is_worse(measure));
    let needed = ranks::sorted(own.rows.iter().filter_map(|row| row.people_to_settle));
    match verdict.0 {
        Verdict::Disparity => text += &format!(": {}", standing.words(evidence).to_lowercase()),
        Verdict::Inconclusive if !needed.is_empty() => {
            text += &format!(": about {} people would settle it", people(needed[needed.len() / 2]));
        }
        Verdict::Inconclusive | Verdict::WithinTolerance => {}
    }
    let beside = own.mean(|row| row.reference_rate);
    if beside != reference_rate {
        let runs = counted(own.rows.len(), "run");
        text +=
            &format!("; measured in {runs}, where the reference had {}", shown(beside, percent));
    }
    text
}

fn heat_map(evidence: Evidence, measure: Measure, compared: &[Compared]) -> Option<Figure> {
    // The last column goes along one side, and all the others along the other.
    let sides = |group: &str| {
        let class =
            evidence.report.classes_of(evidence.attribute).find(|row| row.class == group)?;
        let (last, others) = class.parts.split_last().filter(|(_, others)| !others.is_empty())?;
        Some([others.join(CROSS), last.clone()])
    };
    let lines = lines(evidence, measure, compared);
    let cell =
        |line: &Line| Some((line.group.to_owned(), sides(line.group)?, line.rate?, line.people?));
    let mut cells: Vec<_> = lines.iter().filter_map(cell).collect();
    let [mut rows, mut columns] =
        [0, 1].map(|side| distinct(cells.iter().map(|cell| cell.1[side].clone())));
    if columns.len() > rows.len() {
        std::mem::swap(&mut rows, &mut columns);
        cells.iter_mut().for_each(|cell| cell.1.reverse());
    }
    rows.truncate(CHART_ROWS);
    columns.truncate(12);
    let title = format!(
        "{} across {} (in brackets: under {TOO_FEW_TO_JUDGE} people, too few to judge)",
        rate_name(evidence, measure),
        evidence.attribute
    );
    let (mut table, mut heat) =
        (Grid::new(title, &["Group", "People", "Rate"]), Heat { rows, columns, cells: Vec::new() });
    for (group, [across, down], value, size) in cells {
        let hint = format!("{group}: {} of {} people", percent(value), people(size));
        table.rows.push(vec![group, people(size), percent(value)]);
        let place = heat
            .rows
            .iter()
            .position(|it| *it == across)
            .zip(heat.columns.iter().position(|it| *it == down));
        heat.cells.extend(place.map(|(row, column)| HeatCell {
            row,
            column,
            value,
            label: percent(value),
            is_thin: size < TOO_FEW_TO_JUDGE,
            hint,
        }));
    }
    (!table.rows.is_empty()).then(|| Figure::new(Chart::Heat(heat), table))
}

pub fn counts(report: &Report, attribute: &str, decider: Decider) -> Grid {
    let header = [
        "Group",
        "People",
        "Selected",
        "True pos.",
        "False pos.",
        "True neg.",
        "False neg.",
        "Misses per false alarm",
        "Mean score, pos.",
        "Mean score, neg.",
    ];
    let mut table = Grid::new(
        if report.runs_of(decider) > 1 { "Counts, as means over the runs" } else { "Counts" },
        &header,
    );
    for (group, rows) in
        gathered(rows_of(&report.groups, attribute, decider), |row| row.group.as_str())
    {
        let counts: [fn(&GroupRow) -> Option<f64>; 6] = [
            |row| Some(row.n),
            |row| row.selected,
            |row| row.tp,
            |row| row.fp,
            |row| row.tn,
            |row| row.r#fn,
        ];
        let others: [fn(&GroupRow) -> Option<f64>; 3] = [
            |row| Some(row.r#fn? / row.fp.filter(|&fp| fp > 0.0)?),
            |row| row.mean_score_positive,
            |row| row.mean_score_negative,
        ];
        let cells = counts
            .map(|field| shown(mean_of(&rows, field), people))
            .into_iter()
            .chain(others.map(|field| shown(mean_of(&rows, field), decimals)));
        table.rows.push([group.to_owned()].into_iter().chain(cells).collect());
    }
    table
}
