//! Why a figure has no value, or a comparison no test.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! reasons {
    ($($name:ident => $words:literal,)+) => {
        /// Each is worded to end "…because", and is saved in those words.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Reason {
            $(#[serde(rename = $words)] $name,)+
        }

        impl fmt::Display for Reason {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str(match self {
                    $(Self::$name => $words,)+
                })
            }
        }
    };
}

reasons! {
    TestsOff => "tests are turned off",
    Fractional => "the counts are not whole people",
    UnknownClass => "the class is an unknown answer",
    Unanimous => "everyone got the same decision",
    NoReference => "the reference group has no one here",
    ReferenceUndefined => "the reference group's rate is undefined",
    OnePerson => "a group of one person cannot be tested; merge it with another",
    TwoPeople => "no average or adjusted gap is given for fewer than three people",
    UnderTwoEffective => "the weights leave fewer than two effective people",
    TooFewForMedian => "a median needs six people in each group",
    NoOverlap => "it does not overlap with the other group in the controls; use fewer or coarser ones",
    NoSharedStratum => "no stratum holds both groups",
    OnePeriod => "the two groups meet in only one period",
    TooFewEvents => "a trend needs ten people with each decision in each group",
    TooFewForCurve => "a curve needs 20 people with each decision, and five different values",
    TooFewAccepted => "too few people were accepted to compare the ratios",
    Withheld => "it is withheld, to protect a small group",
    Suppressed => "some counts are suppressed",
    UnevenlyUndecided => "one group has far more people who passed a stage and then got no decision, which distorts the bottom line",
    ZeroBase => "the figure that it is a share of is zero",
    EmptyGroup => "the group is empty",
    NoPositives => "no one in the group has a positive outcome",
    NoNegatives => "no one in the group has a negative outcome",
    NoneSelected => "no one in the group was selected",
    AllSelected => "everyone in the group was selected",
    NoOutcomeInGroup => "no outcome in the group is known",
    NoFalsePositives => "the group has no false positives",
    ByBin => "calibration is compared bin by bin",
    NeedsScores => "it needs scores",
    NeedsDecisions => "it needs decisions, or a threshold for the scores",
    NeedsOutcomes => "it needs true outcomes",
    NoOutcome => "no outcome is known",
    OutcomesOfUnselected => "outcomes are known only for people who were not selected",
    OutcomesOfSelected => "outcomes are known only for people who were selected",
    OneOutcome => "only one outcome occurs",
    TooFewGroups => "fewer than two groups have this rate",
    OneGroup => "there is only one group",
    NoKnownGroup => "no group is known",
    NoneFavoured => "no one in the highest group had a favourable decision",
    NoSharedBin => "no score bin holds two groups",
    NoShuffle => "no shuffle gives this gap a value",
    UnderTwoValues => "fewer than two people have a value",
    NegativeValues => "some values are negative",
    AllZero => "every value is zero",
    SomeZero => "some values are zero",
    Constant => "everyone has the same value",
    ConstantSide => "one side has the same value throughout",
    TooLarge => "the numbers are too large to fit",
    TooManyTerms => "there are no more people than terms",
    FewPeopleATerm => "it has under five people for each term of the fit",
    FewOutcomes => "it needs ten people with each outcome in each group",
    Paired => "pairs are compared by their mean difference",
    FewProbable => "the probabilities place too few people in the group",
    FewErrors => "a mean error needs ten people in each group",
    EstimatesDisagree => "weighting and regression disagree about its direction",
    UnitByStratum => "the strata have amounts in different units",
    WrongScale => "the logarithm fits better, so the gap is judged in per cent and not in units",
    Unsettled => "the fit did not settle",
    NotTuned => "nothing was tuned",
    NoTrainingRows => "the group has no training rows",
    NoTestRows => "there are no test rows",
    NoOne => "there is no one",
    UnderTwoRows => "it needs two rows",
    Unsolved => "the linear program could not be solved",
    NeedsFeatures => "consistency needs features",
    NoProfit => "no threshold makes a profit at this break-even",
    TooFewDatasets => "an interval needs at least 4 datasets",
    NoDrawCorrelates => "no draw of datasets has a correlation",
    TooFewToCorrelate => "a correlation needs at least 5 attributes",
    MainIntervalsOnly => "intervals are given for the main correlations only",
    OneRun => "one run has no spread",
    TooFewForBox => "a box needs at least 3 attributes",
    NoChanceLevel => "an attribute has no chance level",
    NoOutcomeColumn => "no outcome column is named",
}

impl From<Reason> for String {
    fn from(reason: Reason) -> Self {
        reason.to_string()
    }
}
