//! What a study found, in sentences made from its numbers, and what a reader should know of it.

use crate::{
    analysis::study::{
        Against, Gauge, Query, Scope, Study,
        correlation::{Correlation, FEWEST_ATTRIBUTES},
        shelf::Audited,
    },
    base::{
        collect::distinct,
        numbers::percent,
        text::{counted, listed},
    },
    measure::{gaps::Undefined, ranks},
    recipe::Tuning,
    report::source::source_label,
};

pub fn coefficient(value: f64) -> String {
    format!("{:+.2}", (value * 100.0).round() / 100.0 + 0.0)
        .replace('-', "−")
        .replace("+0.00", "0.00")
}

fn with_interval(found: &Correlation) -> Option<String> {
    let ends = found.low.zip(found.high).map(|(low, high)| {
        format!(" (95% interval {} to {})", coefficient(low), coefficient(high))
    });
    Some(coefficient(found.mean?) + &ends.unwrap_or_default())
}

impl Study<'_> {
    pub fn findings(&self) -> Vec<String> {
        let Some(query) = self.strongest() else {
            return vec![format!(
                "No correlation is defined yet. It takes at least {FEWEST_ATTRIBUTES} attributes with a gap, differing in both balance and gap; this study has {}.",
                counted(self.subjects.len(), "attribute")
            )];
        };
        let [gap, chance, excess] =
            Against::ALL.map(|against| self.correlation_with_interval(Query { against, ..query }));
        let opening = match (gap.mean, gap.high) {
            (Some(0.0..), _) => "No index warns of a gap here. The nearest is",
            (_, Some(0.0..)) => "The strongest sign of a warning is uncertain. It is",
            _ => "The index that warns best here is",
        };
        // A gap can be undefined in some runs only.
        let floor = if self.points(query).len() > gap.attributes { "at least " } else { "" };
        let lead = format!(
            "{opening} {}, for the gap in {} ({}): its rank correlation is {}, over {floor}{} of {}. Negative means that less balance goes with a larger gap.",
            query.gauge.label(),
            query.measure.label().to_lowercase(),
            source_label(query.decider.0, query.decider.1),
            with_interval(&gap).unwrap_or_default(),
            counted(gap.attributes, "attribute"),
            counted(gap.datasets, "dataset"),
        );
        let noise = with_interval(&chance).zip(with_interval(&excess)).map(|(shuffled, beyond)| {
            let verdict = match excess.high {
                None => "Without more datasets there is no telling whether it warns of more than the noise of small groups.",
                Some(..0.0) => "So it warns of more than the noise of small groups.",
                Some(_) => "So these data do not show that it warns of more than the noise of small groups.",
            };
            format!(
                "With the gap that shuffled groups would show, its correlation is {shuffled}; with the excess over that, {beyond}. {verdict}"
            )
        });
        let caution =
            "This is the best of many pairings, so it flatters: expect less on other data.";
        [
            Some(lead),
            self.others_that_warn(),
            self.best_threshold(query),
            noise,
            self.ranking(query),
            Some(caution.into()),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// One pairing's interval says nothing of the others'. Resampling is slow, so only the strongest are tried.
    fn others_that_warn(&self) -> Option<String> {
        const TRIED: usize = 30;
        let all = self.pairings();
        let clear: Vec<_> = all
            .iter()
            .take(TRIED)
            .filter(|&&query| {
                self.correlation_with_interval(query).high.is_some_and(|high| high < 0.0)
            })
            .collect();
        let indices = distinct(clear.iter().map(|query| query.gauge.label()));
        (!clear.is_empty()).then(|| format!("Of the {} strongest of {} pairings of an index, a gap and a model, {} an interval wholly below zero, under {}.",
        all.len().min(TRIED), all.len(), if clear.len() == 1 { "one has".into() } else { format!("{} have", clear.len()) }, listed(&indices)))
    }

    fn best_threshold(&self, query: Query) -> Option<String> {
        let tried = self.thresholds().into_iter().filter_map(|threshold| {
            let sides = self.sides(query, threshold);
            Some((sides.separation()?, threshold, sides))
        });
        let (separation, threshold, sides) = tried.min_by(|a, b| b.0.total_cmp(&a.0))?;
        let [higher, lower] = sides.boxes().map(|stats| Some(stats?.quartiles[1]));
        Some(format!(
            "Its best threshold is {threshold}: the {} under it have a median gap of {:.3}, and the other {} have {:.3}. In {} of pairs, the one at higher risk has the larger gap.",
            counted(sides.0[0].len(), "attribute"),
            higher?,
            sides.0[1].len(),
            lower?,
            percent(separation),
        ))
    }

    fn ranking(&self, query: Query) -> Option<String> {
        let mean = |gauge: &Gauge| {
            let over_models = self.deciders.iter().filter_map(|&decider| {
                self.correlation(Query { gauge: *gauge, decider, ..query }).mean
            });
            Some(format!("{} {}", gauge.label(), coefficient(ranks::mean(over_models)?)))
        };
        let parts: Vec<_> = Gauge::all()[..4].iter().filter_map(mean).collect();
        let over = if self.deciders.len() > 1 { ", averaged over the models," } else { "" };
        (!parts.is_empty())
            .then(|| format!("For that gap{over} the classic indices give {}.", listed(&parts)))
    }

    pub fn notes(&self) -> Vec<String> {
        let (audits, scope) = (self.audits(), &self.settings.scope);
        let named = |applies: &dyn Fn(&Audited) -> bool| -> Vec<String> {
            audits.iter().filter(|audit| applies(audit)).map(|audit| audit.name.clone()).collect()
        };
        let is_thesis = matches!(scope, Scope::Base | Scope::Extensive);
        let follows_thesis = is_thesis || audits.iter().any(|audit| audit.known.is_some());
        let trained = || audits.iter().filter(|audit| !audit.is_given());
        let runs = trained().map(|audit| audit.recipe.training.runs).max();
        let lacks_a_model = |audit: &Audited| {
            let has =
                |decider: &_| audit.models.iter().any(|row| (row.model, row.variant) == *decider);
            !audit.is_given() && !self.deciders.iter().all(has)
        };
        let lacks_an_attribute = |audit: &Audited| {
            let extra = usize::from(*scope == Scope::Extensive);
            let wanted = audit.known.map_or(0, |k| k.base.len() + extra * k.extensive.len());
            is_thesis
                && self.subjects.iter().filter(|s| s.audit.name == audit.name).count() < wanted
        };
        let has_a_twin = |audit: &Audited| {
            audits.iter().filter(|other| other.shares_people_with(audit)).count() > 1
        };
        let notes = [
            (
                "Absent from the thesis's datasets",
                if follows_thesis { self.shelf.absent(scope) } else { Vec::new() },
            ),
            ("Audited without some of the scope's attributes", named(&lacks_an_attribute)),
            (
                "Given decisions, which count under every model and in every run",
                named(&Audited::is_given),
            ),
            ("Unfinished audits", named(&|audit| !audit.complete)),
            (
                "Audited without some of the models, so the models rest on different attributes",
                named(&lacks_a_model),
            ),
            (
                "Not tuned",
                named(&|audit| !audit.is_given() && audit.recipe.training.tuning == Tuning::None),
            ),
            (
                "With fewer runs than the rest, which are used again in turn",
                named(&|audit| !audit.is_given() && Some(audit.recipe.training.runs) < runs),
            ),
            (
                "Undefined rates were counted as 0, as in the thesis",
                named(&|audit| audit.recipe.undefined == Undefined::Zero),
            ),
            (
                "Audited more than once, and the later results are used",
                named(&|audit| audit.overwritten),
            ),
            ("About the same people, so resampled as one dataset", named(&has_a_twin)),
        ];
        let notes = notes.into_iter().filter(|(_, names)| !names.is_empty());
        notes.map(|(what, names)| format!("{what}: {}.", listed(&names))).collect()
    }
}
