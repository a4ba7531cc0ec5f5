//! The imbalance experiment's answer, in words.

use crate::{
    analysis::experiment::{
        Experiment, SHARES,
        report::{ExperimentReport, Trial},
    },
    base::{
        Problem,
        numbers::percent,
        text::{counted, grouped},
    },
    measure::{gaps::Measure, ranks},
};

pub fn experiment_report(experiment: &Experiment) -> Result<ExperimentReport, Problem> {
    let mut report =
        experiment.results().ok_or_else(|| Problem::new("The experiment is not finished."))?;
    report.findings = sentences(&report).unwrap_or_else(|| {
        vec!["The group has no test rows, so nothing can be said about it.".into()]
    });
    Ok(report)
}

fn sentences(report: &ExperimentReport) -> Option<Vec<String>> {
    let (group, even, rarest) = (&report.group, SHARES[0], SHARES[SHARES.len() - 1]);
    let mean =
        |share, field: fn(&Trial) -> Option<f64>| ranks::mean(report.at(share).filter_map(field));
    let accuracy =
        |share, field: fn(&Trial) -> _| Some(format!("{:.1}%", 100.0 * mean(share, field)?));
    let own = |trial: &Trial| trial.group_accuracy;
    let others = |trial: &Trial| trial.rest_accuracy;
    let runs = report.at(even).count();
    let worse = |share| report.at(share).filter(|trial| trial.is_worse_than_even()).count();
    let in_runs = |share| format!("in {} of {}", worse(share), counted(runs, "run"));
    let distance = |share: &f64| libm::log(share / report.present_share).abs();
    let nearest = SHARES.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let answer = if nearest == even {
        format!(
            "“{group}” already makes up {} of the file, so it is not short of rows beside the rest.",
            percent(report.present_share)
        )
    } else {
        format!(
            "{} It makes up {} of the file. At {} of the training rows its accuracy is {}, and at half it is {}: a gain beyond chance {}.",
            if worse(nearest) * 2 > runs {
                format!(
                    "A larger share of “{group}” would probably make the model more accurate for it."
                )
            } else {
                format!(
                    "There is no clear sign that a larger share of “{group}” would make the model more accurate for it."
                )
            },
            percent(report.present_share),
            percent(nearest),
            accuracy(nearest, own)?,
            accuracy(even, own)?,
            in_runs(nearest),
        )
    };
    let sweep = format!(
        "As its share falls from half to {}, its accuracy goes from {} to {} (a loss beyond chance {}), and that of the rest from {} to {}.",
        percent(rarest),
        accuracy(even, own)?,
        accuracy(rarest, own)?,
        in_runs(rarest),
        accuracy(even, others)?,
        accuracy(rarest, others)?,
    );
    let ends = Measure::RATES.into_iter().filter_map(|measure| {
        let [from, to] = [even, rarest].map(|share| ranks::mean(report.gaps_at(share, measure)));
        Some((measure, from?, to?))
    });
    let (measure, from, to) =
        ends.max_by(|a, b| (a.2 - a.1).abs().total_cmp(&(b.2 - b.1).abs()))?;
    let moved = format!(
        "The gap that moves most is in {}: from {from:.3} to {to:.3}.",
        measure.label().to_lowercase()
    );
    let rows = |field| Some(grouped(mean(even, field)?.round() as u64));
    let sizes = format!(
        "Each model learns from about {} rows, and is tested on about {} of the group's.{}",
        rows(|trial| Some((trial.group_rows + trial.rest_rows) as f64))?,
        rows(|trial| Some(trial.group_test_rows))?,
        if runs == 1 { " With one run, this is provisional." } else { "" },
    );
    Some(vec![answer, sweep, moved, sizes])
}
