//! Each group's rate against the reference group's: pooled, within strata, and across an intersection.

use std::collections::BTreeMap;

use super::CHART_ROWS;
use crate::{
    base::{
        collect::{distinct, gathered},
        numbers::{p_value, people, percent, points},
        order::Arrange,
    },
    measure::{
        gaps::Measure,
        inference::{ALPHA, Share, Verdict},
    },
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Heat, HeatCell, Mark, NEUTRAL, Row, Rows},
    },
    recipe::grouping::CROSS,
    report::{
        Report, rate_wording,
        rows::GroupRow,
        source::Decider,
        summary::{Comparison, mean_of, rows_of},
    },
};

const TOO_FEW_TO_JUDGE: f64 = 30.0;

pub fn anchor(report: &Report, attribute: &str, measure: Measure) -> String {
    format!(
        "rates-{}-{}",
        report.attributes().iter().position(|&each| each == attribute).unwrap_or(0),
        measure.name()
    )
}

pub struct Rate<'a> {
    pub report: &'a Report,
    pub attribute: &'a str,
    pub decider: Decider,
    pub measure: Measure,
}

impl Rate<'_> {
    pub fn fill(&self, sheet: &mut Sheet) {
        let compared = self.report.compared(self.attribute, self.decider, self.measure);
        sheet.figures(self.rates(&compared).map(Figure::with_open_table));
        sheet.figures(self.heat_map(&compared));
        self.strata(&compared, sheet);
    }

    pub fn fill_briefly(&self, sheet: &mut Sheet) {
        let compared = self.report.compared(self.attribute, self.decider, self.measure);
        self.rates(&compared).into_iter().for_each(|figure| sheet.table(figure.table));
    }

    fn rates(&self, compared: &[Comparison]) -> Option<Figure> {
        let reference = &compared.first()?.rows[0].reference;
        let (among, event) = rate_wording(self.measure, &self.report.wording);
        let axis = among.map_or(format!("Share who {event}"), |among| {
            format!("Of people who {among}, share who {event}")
        });
        let series = ["Reference", "Disparity", "Within tolerance"].map(String::from).to_vec();
        let mut chart = Rows { axis: Axis::percent(axis, &[0.0]), series, ..Rows::default() };
        let header = [
            "Group",
            "People",
            "Rate",
            "95% interval",
            "Difference, points",
            "Its interval",
            "Verdict",
        ];
        let mut table =
            Grid::new(format!("{} by {}", self.measure.label(), self.attribute), &header);
        let mut add = |group: &str,
                       size: Option<f64>,
                       rate: Option<f64>,
                       interval: Option<[f64; 2]>,
                       series,
                       rest: [String; 3]| {
            let hint =
                format!("{} of {} people; {}", shown(rate, percent), shown(size, people), rest[2]);
            chart.rows.extend(rate.map(|value| Row {
                label: group.into(),
                marks: vec![Mark { value, series, interval, hint, ..Mark::default() }],
            }));
            let own = [
                group.into(),
                shown(size, people),
                shown(rate, percent),
                interval.map(|ends| ends.map(percent).join(" to ")).unwrap_or_default(),
            ];
            table.rows.push(own.into_iter().chain(rest).collect());
        };
        let largest = compared.iter().max_by_key(|comparison| comparison.rows.len())?;
        let (size, rate) =
            (largest.mean(|row| row.reference_people), largest.mean(|row| row.reference_rate));
        let is_tested = compared.iter().any(|comparison| comparison.verdict().is_some());
        let interval = size
            .zip(rate)
            .filter(|_| is_tested)
            .map(|(people, rate)| Share { hits: rate * people, people }.wilson());
        add(reference, size, rate, interval, 0, [String::new(), String::new(), "reference".into()]);
        for comparison in compared {
            let ends = |low: Option<f64>, high| low.zip(high).map(<[f64; 2]>::from);
            let series = match comparison.verdict() {
                Some((Verdict::Disparity, _)) => 1,
                Some((Verdict::WithinTolerance, _)) => 2,
                Some((Verdict::Inconclusive, _)) | None => NEUTRAL,
            };
            let difference = ends(comparison.mean(|row| row.low), comparison.mean(|row| row.high));
            add(
                comparison.group,
                comparison.mean(|row| row.people),
                comparison.mean(|row| row.rate),
                ends(comparison.mean(|row| row.rate_low), comparison.mean(|row| row.rate_high)),
                series,
                [
                    shown(comparison.mean(|row| row.difference), points),
                    difference.map(|ends| ends.map(points).join(" to ")).unwrap_or_default(),
                    verdict(comparison),
                ],
            );
        }
        chart.neutral = Some("Inconclusive".into());
        chart.guide = rate;
        chart.rows.truncate(CHART_ROWS);
        chart.rows.largest_first(|it| it.marks[0].value);
        Some(Figure {
            anchor: Some(anchor(self.report, self.attribute, self.measure)),
            ..Figure::new(Chart::Rows(chart), table)
        })
    }

    fn heat_map(&self, compared: &[Comparison]) -> Option<Figure> {
        let first = compared.iter().max_by_key(|comparison| comparison.rows.len())?;
        // The last column goes along one side, and all the others along the other.
        let sides: BTreeMap<_, _> = self
            .report
            .classes_of(self.attribute)
            .filter_map(|row| {
                let (last, others) =
                    row.parts.split_last().filter(|(_, others)| !others.is_empty())?;
                Some((row.class.as_str(), (others.join(CROSS), last)))
            })
            .collect();
        sides.first_key_value()?;
        let reference = (
            first.rows[0].reference.as_str(),
            first.mean(|row| row.reference_rate),
            first.mean(|row| row.reference_people),
        );
        let groups = compared.iter().map(|comparison| {
            (comparison.group, comparison.mean(|row| row.rate), comparison.mean(|row| row.people))
        });
        let mut cells: Vec<_> = [reference]
            .into_iter()
            .chain(groups)
            .filter_map(|(group, rate, size)| {
                let (others, last) = sides.get(group)?;
                Some((group, (others.as_str(), last.as_str()), rate?, size?))
            })
            .collect();
        let side = |cells: &[(&str, (&str, &str), f64, f64)], second: bool| -> Vec<String> {
            distinct(
                cells
                    .iter()
                    .map(|(_, parts, ..)| if second { parts.1 } else { parts.0 }.to_owned()),
            )
        };
        if side(&cells, true).len() > side(&cells, false).len() {
            cells.iter_mut().for_each(|(_, parts, ..)| *parts = (parts.1, parts.0));
        }
        let mut heat =
            Heat { rows: side(&cells, false), columns: side(&cells, true), cells: Vec::new() };
        heat.rows.truncate(CHART_ROWS);
        heat.columns.truncate(12);
        let title = format!(
            "{} across {} (in brackets: under {TOO_FEW_TO_JUDGE} people, too few to judge)",
            self.measure.label(),
            self.attribute
        );
        let mut table = Grid::new(title, &["Group", "People", "Rate"]);
        for (group, parts, value, size) in cells {
            table.rows.push(vec![group.into(), people(size), percent(value)]);
            let place = heat
                .rows
                .iter()
                .position(|row| row == parts.0)
                .zip(heat.columns.iter().position(|column| column == parts.1));
            let hint = format!("{group}: {} of {} people", percent(value), people(size));
            heat.cells.extend(place.map(|(row, column)| HeatCell {
                row,
                column,
                value,
                label: percent(value),
                is_thin: size < TOO_FEW_TO_JUDGE,
                hint,
            }));
        }
        Some(Figure::new(Chart::Heat(heat), table))
    }

    fn strata(&self, compared: &[Comparison], sheet: &mut Sheet) {
        let Self { report, attribute, decider, measure } = *self;
        let Some(within) = report
            .recipe
            .within
            .as_ref()
            .filter(|_| rows_of(&report.adjusted, attribute, decider).next().is_some())
        else {
            return;
        };
        let mut adjusted = Grid::new(
            format!("Like with like: the difference within {within}, in points"),
            &["Group", "Pooled", "Adjusted", "p", "Remark"],
        );
        let mut table = Grid::new(
            format!("{} in each {within}", measure.label()),
            &[
                "Stratum",
                "Group",
                "People",
                "Rate",
                "Reference's people",
                "Reference's rate",
                "Difference, points",
            ],
        );
        let mut chart = Rows {
            axis: Axis::percent("Difference from the reference group", &[]),
            guide: Some(0.0),
            ..Rows::default()
        };
        let strata: Vec<_> = rows_of(&report.strata, attribute, decider)
            .filter(|row| row.measure == measure)
            .collect();
        chart.rows.extend(
            ["Pooled", "Adjusted"]
                .into_iter()
                .chain(distinct(strata.iter().map(|row| row.stratum.as_str())))
                .map(|label| Row { label: label.into(), marks: Vec::new() }),
        );
        for (series, comparison) in compared.iter().enumerate() {
            let group = comparison.group;
            let rows: Vec<_> = rows_of(&report.adjusted, attribute, decider)
                .filter(|row| row.measure == measure && row.group == group)
                .collect();
            let (pooled, within) =
                (comparison.mean(|row| row.difference), mean_of(&rows, |row| row.difference));
            let p = match rows[..] {
                [only] => shown(only.p, p_value),
                _ => format!(
                    "<0.05 in {} of {}",
                    rows.iter().filter(|row| row.p.is_some_and(|p| p < ALPHA)).count(),
                    rows.len()
                ),
            };
            adjusted.rows.push(vec![
                group.into(),
                shown(pooled, points),
                shown(within, points),
                p,
                rows.iter().find_map(|row| row.reason.clone()).unwrap_or_default(),
            ]);
            let mut marks = vec![(0, pooled), (1, within)];
            for (stratum, rows) in
                gathered(strata.iter().copied().filter(|row| row.group == group), |row| {
                    row.stratum.as_str()
                })
            {
                let difference = mean_of(&rows, |row| Some(row.rate - row.reference_rate));
                let sizes = [
                    mean_of(&rows, |row| Some(row.people)),
                    mean_of(&rows, |row| Some(row.reference_people)),
                ]
                .map(|size| shown(size, people));
                let rates = [
                    mean_of(&rows, |row| Some(row.rate)),
                    mean_of(&rows, |row| Some(row.reference_rate)),
                ]
                .map(|rate| shown(rate, percent));
                table.rows.push(
                    [
                        stratum,
                        group,
                        &sizes[0],
                        &rates[0],
                        &sizes[1],
                        &rates[1],
                        &shown(difference, points),
                    ]
                    .map(String::from)
                    .to_vec(),
                );
                marks.extend(
                    chart
                        .rows
                        .iter()
                        .rposition(|row| row.label == stratum)
                        .map(|place| (place, difference)),
                );
            }
            // The chart keeps to the most numerous groups.
            if series < 3 {
                chart.series.push(group.into());
                for (place, value) in marks {
                    chart.rows[place].marks.extend(value.map(|value| Mark {
                        value,
                        series,
                        hint: format!("{group} {} points", points(value)),
                        ..Mark::default()
                    }));
                }
            }
        }
        chart.rows.truncate(CHART_ROWS / chart.series.len().max(1) + 2);
        sheet.table(adjusted);
        sheet.note(format!(
            "Opposite gaps can cancel, so look at the strata too. “{within}” may itself carry bias."
        ));
        sheet.figures([Figure::new(Chart::Rows(chart), table).with_open_table()]);
    }
}

fn verdict(comparison: &Comparison) -> String {
    let runs = |count| {
        if comparison.runs > 1 {
            format!(" in {count} of {} runs", comparison.runs)
        } else {
            String::new()
        }
    };
    match comparison.verdict() {
        None => comparison.rows.iter().find_map(|row| row.reason.clone()).unwrap_or_default(),
        Some((Verdict::Disparity, count)) => format!("disparity{}", runs(count)),
        Some((Verdict::WithinTolerance, count)) => format!("within tolerance{}", runs(count)),
        Some((Verdict::Inconclusive, _)) => {
            let needed = comparison.rows.iter().filter_map(|row| row.people_to_settle);
            let needed = crate::measure::ranks::sorted(needed);
            needed.get(needed.len() / 2).map_or("inconclusive".into(), |&count| {
                format!("inconclusive: about {} people would settle it", people(count))
            })
        }
    }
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
