//! The ten gaps beside their chance levels, baseline beside SMOTE, and balance beside gap.

use super::{
    attributes, cards, continuous, decider,
    exhibits::{Exhibit, Kind},
    groups, mean_and_spread, measure_name, range, significance, with_ids,
};
use crate::{
    base::{
        collect::{distinct, gathered},
        ids::AttributeId,
        text::{listed, quoted},
    },
    learn::Variant,
    measure::{balance::Index, gaps::Measure, ranks::Spread},
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Mark, Row, Rows},
    },
    report::{
        Report,
        claims::Quantity,
        rows::GapRow,
        source::{Decider, Model, Run},
        summary::{mean_of, rows_of},
    },
    words::glossary,
};

const AVERAGES: &str = "A gap averages over all pairs of classes, small and unknown ones too. So it can be within chance while one group's own difference is not.";

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let chosen = with_ids(report, attributes(report, sheet));
    let Some(decider) = decider(report, sheet) else { return };
    sheet.fold("How to read gaps and verdicts", |sheet| {
        sheet.list(glossary::READING_GAPS.map(String::from).to_vec())
    });
    if sheet.is_brief() && report.recipe.outcome.is_some() {
        return in_brief(report, &chosen, decider, sheet);
    }
    let mut measure = Measure::Independence;
    for (id, attribute) in chosen {
        sheet.heading(format!("Gaps by {}", report.name_of(attribute)));
        // With decisions alone there is one gap, and each group's rate says more.
        if !sheet.is_brief() {
            sheet.figures([overview(report, attribute, decider.0).with_open_table()]);
            sheet.note(AVERAGES);
        }
        let lacking = Measure::ALL.iter().copied().filter_map(|measure| {
            Some((measure.label().to_lowercase(), measure.lacks(report.recipe.inputs())?))
        });
        let lacking: Vec<_> = lacking.collect();
        for (reason, measures) in
            gathered(lacking.iter().filter(|_| !sheet.is_brief()), |(_, reason)| *reason)
        {
            let names: Vec<_> = measures.iter().map(|(name, _)| name.clone()).collect();
            sheet.note(format!("Not measured, because {reason}: {}.", listed(&names)));
        }
        let exhibits = Exhibit::all(report, id, decider);
        let raw = |quantity| Exhibit { attribute: id, decider, kind: Kind::Raw, quantity };
        let rates: Vec<_> = Measure::RATES
            .into_iter()
            .filter(|&it| exhibits.contains(&raw(Quantity::Rate(it))))
            .collect();
        if !sheet.is_document() && !rates.is_empty() {
            sheet.heading("Each group against the reference");
        }
        for rate in sheet.each("measure", "Rate", &rates, 0, |rate| {
            (rate.name().into(), measure_name(report, *rate))
        }) {
            let has_finding = report
                .claims
                .of(id, decider)
                .any(|it| it.key.quantity == Quantity::Rate(rate) && it.is_disparity());
            if !sheet.is_document() {
                measure = rate;
                sheet.note(glossary::measure(rate));
            }
            if !sheet.is_document() || has_finding || rate == Measure::Independence {
                groups::fill(report, raw(Quantity::Rate(rate)), sheet);
            } else if !sheet.is_brief() {
                groups::fill_briefly(report, raw(Quantity::Rate(rate)), sheet);
            }
        }
        groups::fill(report, raw(Quantity::Scoring), sheet);
        continuous::fill(report, attribute, sheet);
        sheet.fold(format!("The counts behind the rates, by {attribute}"), |sheet| {
            sheet.table(groups::counts(report, attribute, decider))
        });
    }
    if !sheet.is_brief() {
        sheet.heading("Balance beside gap");
        sheet.table(balance_beside_gap(report, decider, measure));
    }
    let explained = Measure::ALL.iter().map(|&measure| {
        format!("{} ({}). {}", measure.label(), measure.name(), glossary::measure(measure))
    });
    sheet.fold("What the ten measures mean", |sheet| sheet.list(explained.collect()));
}

/// Ten measures of every attribute in one table, and the rates behind the leading findings.
fn in_brief(
    report: &Report,
    attributes: &[(AttributeId, &str)],
    decider: Decider,
    sheet: &mut Sheet,
) {
    const ATTRIBUTES_A_TABLE: usize = 6;
    const MOST_DRAWN: usize = 2;
    for some in attributes.chunks(ATTRIBUTES_A_TABLE) {
        let mut table = Grid::new("Gaps, and in brackets what chance would give", &["Measure"]);
        table.header.extend(some.iter().map(|(_, name)| report.name_of(name)));
        for measure in
            Measure::ALL.iter().copied().filter(|it| it.lacks(report.recipe.inputs()).is_none())
        {
            let cell = |(_, attribute): &(_, &str)| {
                let rows = gap_rows(report, attribute, decider, measure);
                let chance =
                    mean_of(&rows, |row| row.chance).map(|it| format!(" ({})", decimals(it)));
                shown(mean_of(&rows, |row| row.value), decimals) + &chance.unwrap_or_default()
            };
            table.rows.push(
                [measure_name(report, measure)].into_iter().chain(some.iter().map(cell)).collect(),
            );
        }
        sheet.table(table);
    }
    sheet.note(AVERAGES);
    let leading = cards::leading_exhibits(report)
        .into_iter()
        .filter(|it| matches!(it.quantity, Quantity::Rate(_) | Quantity::Scoring));
    for raw in distinct(leading.map(|it| (it.attribute, it.quantity))).into_iter().take(MOST_DRAWN)
    {
        groups::fill(
            report,
            Exhibit { attribute: raw.0, decider, kind: Kind::Raw, quantity: raw.1 },
            sheet,
        );
    }
}

fn gap_rows<'a>(
    report: &'a Report,
    attribute: &'a str,
    decider: Decider,
    measure: Measure,
) -> Vec<&'a GapRow> {
    rows_of(&report.gaps, attribute, decider).filter(|row| row.measure == measure).collect()
}

fn overview(report: &Report, attribute: &str, model: Model) -> Figure {
    let variants: Vec<_> = Variant::ALL
        .iter()
        .copied()
        .filter(|&variant| report.runs_of((model, variant)) > 0)
        .collect();
    let name = |variant| if variant == Variant::Smote { "SMOTE" } else { "Baseline" };
    let series = variants
        .iter()
        .map(|&variant| if model == Model::Given { "Gap" } else { name(variant) }.to_owned())
        .collect();
    let ring = report.gaps.iter().any(|row| row.chance.is_some()).then(|| "Chance level".into());
    let axis = if report.models.iter().any(|row| row.run > Run::FIRST) {
        "Mean difference between groups, with its range over runs"
    } else {
        "Mean difference between groups"
    };
    let mut chart = Rows { axis: Axis::new(axis, &[0.0]), series, ring, ..Rows::default() };
    let mut table = Grid::new(
        format!("Gaps by {}, beside what chance would give", report.name_of(attribute)),
        &["Measure", "Variant", "Gap", "Largest", "Chance", "p", "Remark"],
    );
    table.model = (model != Model::Given).then(|| model.label().into());
    let is_measured = |&it: &Measure| it.lacks(report.recipe.inputs()).is_none();
    for measure in Measure::ALL.iter().copied().filter(is_measured) {
        let mut marks = Vec::new();
        for (series, &variant) in variants.iter().enumerate() {
            let rows = gap_rows(report, attribute, (model, variant), measure);
            let (values, chance) =
                (|| rows.iter().filter_map(|row| row.value), mean_of(&rows, |row| row.chance));
            let left_out = distinct(rows.iter().flat_map(|row| &row.left_out));
            let reasons = distinct(rows.iter().filter_map(|row| row.reason.clone()));
            let remark = reasons.into_iter().chain(
                (!left_out.is_empty()).then(|| format!("undefined for {}", quoted(&left_out))),
            );
            table.rows.push(vec![
                measure_name(report, measure),
                if model == Model::Given { "" } else { name(variant) }.into(),
                mean_and_spread(values()),
                shown(mean_of(&rows, |row| row.largest), decimals),
                shown(chance, decimals),
                significance(rows.iter().map(|row| row.p)),
                remark.collect::<Vec<_>>().join("; "),
            ]);
            let hint = format!(
                "gap {}, chance level {}, p {}",
                mean_and_spread(values()),
                shown(chance, decimals),
                significance(rows.iter().map(|row| row.p))
            );
            marks.extend(Spread::of(values()).map(|gap| Mark {
                value: gap.mean,
                series,
                interval: range(&gap),
                ring: chance,
                hint,
                ..Mark::default()
            }));
        }
        // A ratio, or a score in its own units, cannot share an axis with differences of rates.
        let is_rate = Measure::RATES.contains(&measure)
            || measure == Measure::Calibration
            || (model != Model::Given && measure != Measure::Treatment);
        if is_rate && !marks.is_empty() {
            chart.rows.push(Row { label: measure_name(report, measure), marks });
        }
    }
    Figure::new(Chart::Rows(chart), table)
}

fn balance_beside_gap(report: &Report, decider: Decider, measure: Measure) -> Grid {
    let title = format!(
        "Each attribute's balance, and its gap in the {}",
        measure_name(report, measure).to_lowercase()
    );
    let mut table =
        Grid::new(title, &["Attribute", "Gini", "Shannon", "Simpson", "IIR", "Gap", "Chance", "p"]);
    for attribute in report.attributes() {
        let balance = Index::CLASSIC.map(|index| {
            let row = report.balance.iter().find(|row| {
                row.run == Run::WholeFile && row.attribute == attribute && row.index == index.name()
            });
            shown(row.and_then(|row| row.value), decimals)
        });
        let rows = gap_rows(report, attribute, decider, measure);
        let gap = [
            mean_and_spread(rows.iter().filter_map(|row| row.value)),
            shown(mean_of(&rows, |row| row.chance), decimals),
            significance(rows.iter().map(|row| row.p)),
        ];
        table.rows.push([attribute.to_owned()].into_iter().chain(balance).chain(gap).collect());
    }
    table
}
