//! How well each model predicts, overall and by group.

use super::{attributes, colour_of, decider, mean_and_spread, measure_name, range};
use crate::{
    base::{
        collect::{distinct, gathered},
        numbers::{people, percent},
        order::Arrange,
    },
    learn::Variant,
    measure::{
        gaps::Measure,
        ranks::{self, Spread},
    },
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Mark, Plot, Point, Row, Rows, Series},
    },
    recipe::Direction,
    report::{
        Report,
        claims::{Further, Key, Quantity},
        rows::{CurveKind, ModelRow},
        source::{Decider, GIVEN, Model, Run, source_label},
        summary::{mean_of, rows_of},
    },
};

type Field = fn(&ModelRow) -> Option<f64>;

pub fn fill(report: &Report, sheet: &mut Sheet) {
    sheet.table(quality(report));
    if report.deciders().len() > 1 && !sheet.is_brief() {
        sheet.figures([
            comparison(report, "Macro F1", |row| row.f1_macro),
            comparison(report, "AUC", |row| row.auc),
        ]);
    }

    sheet.note("Precision and recall are for the positive class. Macro F1 averages both classes, so ignoring the rarer one scores badly. AUC is the chance that a positive outranks a negative.");
    let chosen = attributes(report, sheet);
    if report.deciders().len() > 1 {
        sheet.figures(
            chosen
                .iter()
                .take(if sheet.is_brief() { 1 } else { chosen.len() })
                .map(|attribute| side_by_side(report, attribute)),
        );
    }
    let deciders = if sheet.is_document() {
        report.deciders()
    } else {
        decider(report, sheet).into_iter().collect()
    };

    let trained = || {
        report
            .models
            .iter()
            .filter(|row| row.run.is_split() && deciders.contains(&(row.model, row.variant)))
    };
    let mut parameters = Grid::new(
        "The chosen parameters",
        &["Model", "Run", "Parameters", "Cross-validated F1", "Test F1"],
    );
    parameters.rows.extend(trained().map(|row| {
        let params: Vec<_> = row
            .params
            .iter()
            .map(|(name, value)| format!("{} {value}", name.replace('_', " ")))
            .collect();
        vec![
            source_label(row.model, row.variant),
            row.run.to_string(),
            params.join(", "),
            shown(row.cv_f1, decimals),
            shown(row.f1_macro, decimals),
        ]
    }));
    if !sheet.is_brief() {
        sheet.table(parameters);
    }
    let shown_decider =
        if sheet.is_document() { report.headline() } else { deciders.first().copied() };
    let Some(decider) = shown_decider else { return };
    sheet.table(confusion(report, decider));
    let mut runs = distinct(
        report.curves.iter().filter(|row| (row.model, row.variant) == decider).map(|row| row.run),
    );
    runs.sort_unstable();
    let Some(&run) = runs.get(sheet.choose(
        "run",
        "Run",
        runs.iter().map(|run| (run.to_string(), run.to_string())).collect(),
        0,
    )) else {
        return;
    };
    for attribute in chosen {
        let figures = [CurveKind::Roc, CurveKind::Reliability]
            .map(|curve| curves(report, attribute, decider, run, curve));
        if sheet.is_document() {
            sheet.fold(format!("Curves by {attribute}"), |sheet| sheet.figures(figures));
        } else {
            sheet.figures(figures);
        }
    }
}

fn quality(report: &Report) -> Grid {
    let runs = if report.models.iter().any(|row| row.run > Run::FIRST) {
        ", as mean ± standard deviation over the runs"
    } else {
        ""
    };
    let mut table = Grid::new(
        format!("Quality{runs}"),
        &["Model", "Precision", "Recall", "Macro F1", "AUC", "Cross-validated F1"],
    );
    let fields: [Field; 5] =
        [|row| row.precision, |row| row.recall, |row| row.f1_macro, |row| row.auc, |row| row.cv_f1];
    for ((model, variant), rows) in gathered(report.models.iter(), |row| (row.model, row.variant)) {
        let figures = fields.map(|field| mean_and_spread(rows.iter().filter_map(|row| field(row))));
        table.rows.push([source_label(model, variant)].into_iter().chain(figures).collect());
    }
    table
}

fn comparison(report: &Report, name: &str, field: Field) -> Figure {
    let mut chart = Rows {
        axis: Axis::new(name, &[]),
        series: vec!["Baseline".into(), "SMOTE".into()],
        ..Rows::default()
    };
    let mut table = Grid::new(format!("{name} on test rows"), &["Model", "Baseline", "SMOTE"]);
    for (model, rows) in gathered(report.models.iter(), |row| row.model) {
        let values = |variant| {
            rows.iter().filter(move |row| row.variant == variant).filter_map(|row| field(row))
        };
        let mark = |variant| {
            let spread = Spread::of(values(variant))?;
            Some(Mark {
                value: spread.mean,
                series: usize::from(variant == Variant::Smote),
                interval: range(&spread),
                hint: mean_and_spread(values(variant)),
                ..Mark::default()
            })
        };
        chart.rows.push(Row {
            label: model.label().into(),
            marks: Variant::ALL.iter().copied().filter_map(mark).collect(),
        });
        table.rows.push(vec![
            model.label().into(),
            mean_and_spread(values(Variant::Baseline)),
            mean_and_spread(values(Variant::Smote)),
        ]);
    }
    Figure::new(Chart::Rows(chart), table)
}

fn confusion(report: &Report, decider: Decider) -> Grid {
    let rows: Vec<_> =
        report.models.iter().filter(|row| (row.model, row.variant) == decider).collect();
    let [selected, passed_over] = &report.wording.decision;
    let title = format!(
        "Confusion matrix: {}{}",
        source_label(decider.0, decider.1),
        if rows.len() > 1 { ", mean over the runs" } else { "" }
    );
    let mut table = Grid::new(title, &["People who…", selected, passed_over]);
    let lines: [[Field; 2]; 2] = [[|row| row.tp, |row| row.r#fn], [|row| row.fp, |row| row.tn]];
    for (outcome, fields) in report
        .wording
        .outcome
        .iter()
        .zip(lines)
        .filter(|_| rows.iter().any(|row| row.tp.or(row.tn).is_some()))
    {
        table.rows.push(
            [outcome.clone()]
                .into_iter()
                .chain(fields.map(|field| shown(mean_of(&rows, field), people)))
                .collect(),
        );
    }
    table
}

/// Of the file's own score.
pub fn reliability(report: &Report, attribute: &str) -> Figure {
    curves(report, attribute, GIVEN, Run::WholeFile, CurveKind::Reliability)
}

fn curves(
    report: &Report,
    attribute: &str,
    decider: Decider,
    run: Run,
    curve: CurveKind,
) -> Figure {
    let is_roc = curve == CurveKind::Roc;
    let is_calibrated = report.recipe.score.iter().all(|it| it.direction == Direction::High)
        && report
            .claims
            .iter()
            .any(|it| it.key.quantity == Quantity::Further(Further::ObservedToExpected));
    let is_probability = is_roc || decider.0 != Model::Given || is_calibrated;
    let mut rows: Vec<_> = rows_of(&report.curves, attribute, decider)
        .filter(|row| row.run == run && row.curve == curve)
        .collect();
    let is_in_per_cent = rows.iter().flat_map(|row| &row.x).any(|&x| x > 1.0);
    let span = [0.0, if is_in_per_cent { 100.0 } else { 1.0 }];
    let (name, x, y) = match curve {
        CurveKind::Roc => {
            ("ROC", Axis::percent("False positive rate", &[0.0, 1.0]), "True positive rate".into())
        }
        CurveKind::Reliability => (
            "Reliability",
            Axis::new("Mean score in the bin", if is_probability { &span } else { &[] }),
            format!("Share who {}", report.wording.outcome[0]),
        ),
    };
    let of_run = if run.is_split() { format!(", run {run}") } else { String::new() };
    let mut table = Grid::new(format!("{name} by {attribute}{of_run}"), &["Group", &x.label, &y]);
    let mut plot = Plot {
        x,
        y: Axis::percent(y, &[0.0, 1.0]),
        guide: is_probability.then_some([[0.0; 2], [span[1], 1.0]]),
        ..Plot::default()
    };
    let group_row = |group: &str| {
        rows_of(&report.groups, attribute, decider).find(|row| row.run == run && row.group == group)
    };
    rows.sort_by_cached_key(|row| {
        std::cmp::Reverse(group_row(&row.group).map(|row| row.n.to_bits()))
    });
    for row in rows {
        let (size, auc) = group_row(&row.group).map_or((0.0, None), |row| (row.n, row.auc));
        let x_text = |x| if is_roc { percent(x) } else { decimals(x) };
        let points = || row.x.iter().copied().zip(row.y.iter().copied());
        table.rows.extend(points().map(|(x, y)| vec![row.group.clone(), x_text(x), percent(y)]));
        // A handful of people make a curve that is all noise, and that hides the others.
        if size >= 30.0 || plot.series.len() < 2 {
            let label = auc
                .filter(|_| is_roc)
                .map_or(row.group.clone(), |auc| format!("{} (AUC {auc:.2})", row.group));
            let points = points().map(|(x, y)| Point {
                x,
                y,
                hint: format!("{}: {} at {}", row.group, percent(y), x_text(x)),
                ..Point::default()
            });
            plot.series.push(Series {
                label,
                points: points.collect(),
                joined: true,
                dotted: !is_roc,
                colour: colour_of(report, attribute, &row.group),
                chosen: None,
            });
        }
    }
    Figure::new(Chart::Plot(plot), table)
}

/// Every model and variant, on the leading finding's gap or else on who is selected.
pub fn accuracy_against_gap(report: &Report, leading: Option<Key>) -> Option<Figure> {
    let first = report.attributes().first().copied().filter(|_| report.deciders().len() > 1)?;
    let (attribute, measure) = leading.map_or((first, Measure::Independence), |key| {
        (&report.claims.names.attribute(key.attribute).name, key.quantity.measure())
    });
    let gap_name = format!(
        "Gap in the {}, by {}",
        measure_name(report, measure).to_lowercase(),
        report.name_of(attribute)
    );
    let mut table =
        Grid::new("Accuracy against gap, for every model", &["Model", "Accuracy", &gap_name]);
    let mut plot = Plot {
        x: Axis::percent(&gap_name, &[]),
        y: Axis::percent("Accuracy on test rows (a halo marks SMOTE)", &[]),
        ..Plot::default()
    };
    for (model, rows) in gathered(report.models.iter(), |row| row.model) {
        let point = |&variant: &Variant| {
            let y = ranks::mean(
                rows.iter().filter(|row| row.variant == variant).filter_map(|row| row.accuracy),
            )?;
            let x = ranks::mean(
                rows_of(&report.gaps, attribute, (model, variant))
                    .filter(|row| row.measure == measure)
                    .filter_map(|row| row.value),
            )?;
            let name = source_label(model, variant);
            table.rows.push(vec![name.clone(), decimals(y), decimals(x)]);
            Some(Point {
                x,
                y,
                marked: variant == Variant::Smote,
                hint: format!("{name}: accuracy {}, gap {}", percent(y), decimals(x)),
                ..Point::default()
            })
        };
        let points = Variant::ALL.iter().filter_map(point).collect();
        plot.series.push(Series {
            label: model.label().into(),
            points,
            joined: false,
            dotted: true,
            colour: None,
            chosen: None,
        });
    }
    Some(Figure::new(Chart::Plot(plot), table))
}

/// Every model's gap in who is selected.
fn side_by_side(report: &Report, attribute: &str) -> Figure {
    let title = format!(
        "Every model's gap by {}, in the {}",
        report.name_of(attribute),
        measure_name(report, Measure::Independence).to_lowercase()
    );
    let mut table = Grid::new(title, &["Model", "Gap", "Chance"]);
    let mut chart = Rows {
        axis: Axis::new("Mean difference between groups", &[0.0]),
        ring: Some("Chance level".into()),
        ..Rows::default()
    };
    for decider in report.deciders() {
        let rows: Vec<_> = rows_of(&report.gaps, attribute, decider)
            .filter(|row| row.measure == Measure::Independence)
            .collect();
        let gaps = || rows.iter().filter_map(|row| row.value);
        let (label, chance) =
            (source_label(decider.0, decider.1), mean_of(&rows, |row| row.chance));
        let Some(spread) = Spread::of(gaps()) else { continue };
        table.rows.push(vec![label.clone(), mean_and_spread(gaps()), shown(chance, decimals)]);
        let mark = Mark {
            value: spread.mean,
            interval: range(&spread),
            ring: chance,
            hint: mean_and_spread(gaps()),
            ..Mark::default()
        };
        chart.rows.push(Row { label, marks: vec![mark] });
    }
    chart.rows.largest_first(|row| row.marks[0].value);
    Figure::new(Chart::Rows(chart), table)
}
