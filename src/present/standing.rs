//! Where a group stands, in the words and colours that every view shares. Warm always means worse off.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::chart::{CALM, COOL, INK, NEUTRAL, WARM};
use crate::{
    measure::inference::Verdict,
    report::evidence::{Evidence, Judged, OverRuns},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Standing {
    WorseOff,
    BetterOff,
    WithinTolerance,
    NotJudged,
    Reference,
}

impl Standing {
    pub fn of<Row: Judged>(own: &OverRuns<Row>, higher_is_worse: bool) -> Self {
        Self::of_verdict(
            own.verdict().map(|(verdict, _)| verdict),
            own.difference(),
            higher_is_worse,
        )
    }

    pub fn of_verdict(
        verdict: Option<Verdict>,
        difference: Option<f64>,
        higher_is_worse: bool,
    ) -> Self {
        match verdict {
            Some(Verdict::Disparity) if (difference > Some(0.0)) == higher_is_worse => {
                Self::WorseOff
            }
            Some(Verdict::Disparity) => Self::BetterOff,
            Some(Verdict::WithinTolerance) => Self::WithinTolerance,
            Some(Verdict::Inconclusive) | None => Self::NotJudged,
        }
    }

    /// Harm on any count leads, and a group is within tolerance only if it is on every one.
    pub fn precedence(self) -> u8 {
        match self {
            Self::WorseOff => 0,
            Self::BetterOff => 1,
            Self::NotJudged => 2,
            Self::WithinTolerance | Self::Reference => 3,
        }
    }

    /// Until the user says whether positive is good, no one can be called worse off.
    pub fn words(self, evidence: Evidence) -> &'static str {
        self.label(evidence.report.recipe.positive_is.is_some())
    }

    pub fn label(self, knows_what_is_good: bool) -> &'static str {
        match self {
            Self::WorseOff if knows_what_is_good => "Worse off",
            Self::BetterOff if knows_what_is_good => "Better off",
            Self::WorseOff => "Worse off, if positive is good",
            Self::BetterOff => "Better off, if positive is good",
            Self::WithinTolerance => "Within tolerance",
            Self::NotJudged => "Inconclusive",
            Self::Reference => "Reference",
        }
    }

    pub fn brief(self) -> &'static str {
        match self {
            Self::WorseOff => "worse",
            Self::BetterOff => "better",
            Self::WithinTolerance => "within",
            Self::NotJudged => "not judged",
            Self::Reference => "reference",
        }
    }

    /// So that colour is never the only sign.
    pub fn shape(self) -> &'static str {
        match self {
            Self::WorseOff => "▼",
            Self::BetterOff => "▲",
            Self::WithinTolerance => "=",
            Self::NotJudged => "○",
            Self::Reference => "●",
        }
    }

    /// In the style sheet.
    pub fn class(self) -> String {
        self.brief().replace(' ', "-")
    }

    /// Its colour in a chart.
    pub fn series(self) -> usize {
        match self {
            Self::WorseOff => WARM,
            Self::BetterOff => COOL,
            Self::WithinTolerance => CALM,
            Self::NotJudged => NEUTRAL,
            Self::Reference => INK,
        }
    }

    /// A chart's legend, for the standings that it has.
    pub fn key(evidence: Evidence, shown: impl Iterator<Item = Self>) -> Vec<(usize, String)> {
        let shown: BTreeSet<_> = shown.collect();
        shown.into_iter().map(|it| (it.series(), it.words(evidence).into())).collect()
    }
}
