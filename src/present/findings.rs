//! What the numbers show, in sentences: at most one finding for each attribute and criterion.

use crate::{
    base::{
        collect::gathered,
        numbers::{people, percent, points},
        order::Arrange,
        text::listed,
    },
    measure::{
        gaps::Measure,
        inference::{ALPHA, Share, Verdict, newcombe},
    },
    report::{
        Report, rate_wording,
        rows::{Criterion, FindingRow, ImpactRow, Scoped},
        source::{Decider, Model, Source},
        summary::{Comparison, mean_of, rows_of},
    },
};

const CRITERIA: [(Criterion, &[Measure]); 4] = [
    (Criterion::Independence, &[Measure::Independence]),
    (Criterion::Separation, &[Measure::Fpr, Measure::Tpr]),
    (Criterion::Sufficiency, &[Measure::Ppv, Measure::Npv]),
    (Criterion::Accuracy, &[Measure::Oae]),
];
const GROUPS_NAMED: usize = 5;

struct Statement {
    measure: Measure,
    strength: f64,
    text: String,
}

/// The headline model's findings, strongest first.
pub fn find(report: &Report) -> Vec<FindingRow> {
    let Some(decider @ (model, variant)) = report.headline() else { return Vec::new() };
    let provisional = model != Model::Given && (!report.complete || report.runs_of(decider) == 1);
    let mut findings = Vec::new();
    for attribute in report.attributes() {
        let writer = Writer { report, attribute, decider };
        for (criterion, measures) in CRITERIA {
            let mut statements: Vec<_> =
                measures.iter().filter_map(|&measure| writer.disparity(measure)).collect();
            if criterion == Criterion::Independence {
                let hidden = statements.is_empty().then(|| writer.hidden_by_pooling()).flatten();
                // The ratio restates the same rates, so it ranks a finding only when it stands alone.
                let impact = writer.impact(statements.is_empty()).map(|impact| Statement {
                    strength: if statements.is_empty() { impact.strength } else { 0.0 },
                    ..impact
                });
                statements.extend(hidden.into_iter().chain(impact));
            }
            statements.largest_first(|it| it.strength);
            let Some(&Statement { measure, strength, .. }) = statements.first() else { continue };
            let text = statements
                .into_iter()
                .map(|statement| statement.text)
                .collect::<Vec<_>>()
                .join(" ");
            findings.push(FindingRow {
                attribute: attribute.into(),
                criterion,
                measure,
                model,
                variant,
                strength,
                provisional,
                text,
            });
        }
    }
    findings.largest_first(|it| it.strength);
    findings
}

fn pairs_of_groups(report: &Report, source: Source) -> f64 {
    let rows = report.impact.iter().filter(|row| row.source() == source);
    let groups =
        gathered(rows, |row| row.attribute.as_str()).into_iter().map(|(_, rows)| rows.len());
    groups.map(|count| count * (count - 1) / 2).sum::<usize>() as f64
}

struct Writer<'a> {
    report: &'a Report,
    attribute: &'a str,
    decider: Decider,
}

fn with_rest(mut parts: Vec<String>) -> String {
    let rest = parts.len().saturating_sub(GROUPS_NAMED);
    parts.truncate(GROUPS_NAMED);
    parts.extend(
        (rest > 0).then(|| format!("{rest} more {}", if rest == 1 { "group" } else { "groups" })),
    );
    listed(&parts)
}

impl Writer<'_> {
    /// "42% of “A” (641 of 1,514)"
    fn share(&self, group: &str, rate: f64, size: f64, remark: &str) -> String {
        let is_trained = self.decider.0 != Model::Given;
        if is_trained && self.report.recipe.smallest_group.is_some() {
            return format!("{} of “{group}”", percent(rate));
        }
        let about = if self.report.runs_of(self.decider) > 1 { "about " } else { "" };
        format!(
            "{} of “{group}” ({about}{} of {}{remark})",
            percent(rate),
            people((rate * size).round()),
            people(size.round())
        )
    }

    fn disparity(&self, measure: Measure) -> Option<Statement> {
        let mut differing = self.report.compared(self.attribute, self.decider, measure);
        differing
            .retain(|comparison| matches!(comparison.verdict(), Some((Verdict::Disparity, _))));
        let first = differing.first()?;
        let describe = |comparison: &Comparison| {
            let (_, agreeing) = comparison.verdict()?;
            let runs = if comparison.runs > 1 {
                format!(", in {agreeing} of {} runs", comparison.runs)
            } else {
                String::new()
            };
            Some(self.share(
                comparison.group,
                comparison.mean(|row| row.rate)?,
                comparison.mean(|row| row.people)?,
                &runs,
            ))
        };
        let reference = self.share(
            &first.rows[0].reference,
            first.mean(|row| row.reference_rate)?,
            first.mean(|row| row.reference_people)?,
            "",
        );
        let (among, event) = rate_wording(measure, &self.report.wording);
        let opening = among.map(|among| format!("Of people who {among}, ")).unwrap_or_default();
        let others = with_rest(differing.iter().filter_map(describe).collect());
        let nearest_zero = |comparison: &Comparison| {
            Some(comparison.mean(|row| row.low)?.max(-comparison.mean(|row| row.high)?).max(0.0))
        };
        Some(Statement {
            measure,
            strength: differing.iter().filter_map(nearest_zero).fold(0.0, f64::max),
            text: format!(
                "{opening}{reference} {event}, against {others}.{}",
                self.like_with_like(measure, &differing).unwrap_or_default()
            ),
        })
    }

    /// A group's mean difference within strata, and whether most runs find it significant.
    fn adjusted(&self, measure: Measure, group: &str, level: f64) -> Option<(f64, bool)> {
        let rows = rows_of(&self.report.adjusted, self.attribute, self.decider);
        let rows: Vec<_> =
            rows.filter(|row| row.measure == measure && row.group == group).collect();
        let difference = mean_of(&rows, |row| row.difference)?;
        let agrees = |p: Option<f64>, own: Option<f64>| {
            p.is_some_and(|p| p < level) && own.is_some_and(|own| own * difference > 0.0)
        };
        Some((
            difference,
            rows.iter().filter(|row| agrees(row.p, row.difference)).count() * 2
                > self.report.runs_of(self.decider),
        ))
    }

    fn like_with_like(&self, measure: Measure, differing: &[Comparison]) -> Option<String> {
        let within = self.report.recipe.within.as_ref()?;
        let judged = differing.iter().filter_map(|comparison| {
            let (adjusted, significant) = self.adjusted(measure, comparison.group, ALPHA)?;
            let pooled = comparison.mean(|row| row.difference)?;
            let verdict = if significant { "" } else { ", which chance could explain" };
            let change = format!(
                "for “{}” the difference is {} points{verdict}, not the pooled {}",
                comparison.group,
                points(adjusted),
                points(pooled)
            );
            Some((!significant || adjusted * pooled < 0.0).then_some(change))
        });
        let judged: Vec<_> = judged.collect();
        let disagreeing: Vec<_> = judged.iter().flatten().take(GROUPS_NAMED).cloned().collect();
        judged.first()?;
        Some(match disagreeing.is_empty() {
            true => format!(" This also holds within each “{within}”, taken together."),
            false => format!(
                " Comparing like with like disagrees: within “{within}”, {}. “{within}” may itself carry bias, so that does not settle it.",
                disagreeing.join("; ")
            ),
        })
    }

    /// A difference that shows only within strata. Bonferroni's level stands in for Holm's.
    fn hidden_by_pooling(&self) -> Option<Statement> {
        let within = self.report.recipe.within.as_ref()?;
        let tests = self
            .report
            .adjusted
            .iter()
            .filter(|row| (row.model, row.variant) == self.decider)
            .count();
        let level = ALPHA * self.report.runs_of(self.decider) as f64 / tests.max(1) as f64;
        let compared = self.report.compared(self.attribute, self.decider, Measure::Independence);
        let parts = compared.iter().filter_map(|comparison| {
            let (difference, significant) =
                self.adjusted(Measure::Independence, comparison.group, level)?;
            significant.then(|| format!("{} points for “{}”", points(difference), comparison.group))
        });
        let parts: Vec<_> = parts.collect();
        let (reference, selected) =
            (&compared.first()?.rows[0].reference, &self.report.wording.decision[0]);
        (!parts.is_empty()).then(|| Statement {
            measure: Measure::Independence,
            strength: 0.0,
            text: format!("Pooled rates show no disparity, but comparing like with like disagrees: within “{within}”, the share who {selected} differs from that of “{reference}” by {}. “{within}” may itself carry bias.", with_rest(parts)),
        })
    }

    /// A ratio's own test allows only for its attribute's pairs of groups. To make a finding
    /// without a disparity beside it, it must allow for every attribute's.
    fn impact(&self, stands_alone: bool) -> Option<Statement> {
        let counts = |row: &ImpactRow| {
            let pairs = || pairs_of_groups(self.report, row.source());
            row.finding == Some(true)
                && (!stands_alone || row.fisher_p.is_some_and(|p| p * pairs() < ALPHA))
        };
        let mut groups =
            gathered(rows_of(&self.report.impact, self.attribute, self.decider), |row| {
                row.group.as_str()
            });
        groups.largest_first(|it| it.1[0].n);
        let runs = self.report.runs_of(self.decider);
        let (mut parts, mut strength, mut leaders) = (Vec::new(), 0.0f64, Vec::new());
        for (group, rows) in groups
            .iter()
            .filter(|(_, rows)| rows.iter().filter(|row| counts(row)).count() * 2 > runs)
        {
            let (ratio, shortfall) =
                (mean_of(rows, |row| row.ratio)?, mean_of(rows, |row| row.shortfall)?);
            let is_withheld =
                self.decider.0 != Model::Given && self.report.recipe.smallest_group.is_some();
            let short = if is_withheld {
                String::new()
            } else {
                format!(" ({} short)", people(shortfall.round()))
            };
            parts.push(format!("{ratio:.2} for “{group}”{short}"));
            leaders.extend(rows.iter().filter_map(|row| row.highest.as_deref()));
            let leader =
                groups.iter().find(|(name, _)| rows[0].highest.as_deref() == Some(name))?.1[0];
            let [own, highest] =
                [rows[0], leader].map(|row| Share { hits: row.rate * row.n, people: row.n });
            strength = strength.max(-newcombe(own, highest)[1]);
        }
        let first = *leaders.first()?;
        let standard = if leaders.iter().all(|&leader| leader == first) {
            format!("“{first}”")
        } else {
            "each run's most favoured group".into()
        };
        let text = format!(
            "Against {standard}, the impact ratio of favourable decisions is {}.",
            with_rest(parts)
        );
        Some(Statement { measure: Measure::Independence, strength, text })
    }
}
