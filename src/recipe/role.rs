//! The parts that a column can play.

use crate::base::Topic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Role {
    Attribute,
    Outcome,
    Decision,
    Score,
    Count,
    Weight,
    Person,
    Stratum,
    Amount,
    Bonus,
    Stage,
    Rival,
    Period,
    Control,
    Id,
    JobTitle,
    FullPay,
    Loan,
    Prediction,
    Actual,
    Pair,
    SurveyStratum,
    SurveyCluster,
}

impl Role {
    pub fn words(self) -> &'static str {
        match self {
            Self::Attribute => "a protected attribute",
            Self::Outcome => "the outcome",
            Self::Decision => "the decision",
            Self::Score => "the score",
            Self::Count => "the count of people",
            Self::Weight => "the weight",
            Self::Person => "the person column",
            Self::Stratum => "the strata",
            Self::Amount => "the amount",
            Self::Bonus => "the bonus",
            Self::Stage => "a stage",
            Self::Rival => "a rival score",
            Self::Period => "the period",
            Self::Control => "a control",
            Self::Id => "the id",
            Self::Loan => "the loan",
            Self::Prediction => "the prediction",
            Self::Actual => "the true value",
            Self::Pair => "the case of a pair",
            Self::SurveyStratum => "the survey's strata",
            Self::SurveyCluster => "the survey's clusters",
            Self::JobTitle => "the job title",
            Self::FullPay => "who is on full pay",
        }
    }

    pub fn topic(self) -> Topic {
        match self {
            Self::Attribute => Topic::Protected,
            Self::Stratum => Topic::Strata,
            Self::Outcome => Topic::Outcome,
            Self::Decision | Self::Prediction | Self::Actual => Topic::Decision,
            Self::Stage => Topic::Stages,
            Self::Amount | Self::Bonus | Self::FullPay | Self::Loan => Topic::Amount,
            Self::Rival | Self::Period => Topic::Comparing,
            Self::Control => Topic::Controls,
            Self::Score => Topic::Score,
            Self::Count
            | Self::Weight
            | Self::Person
            | Self::Id
            | Self::JobTitle
            | Self::Pair
            | Self::SurveyStratum
            | Self::SurveyCluster => Topic::People,
        }
    }

    /// In the order of the list above. A decision may be a cut of its score, and an attribute
    /// or a score may form the strata for the others. A score may be a control for decisions that it does not make.
    pub fn goes_with(self, later: Self) -> bool {
        self == later
            || matches!(
                (self, later),
                (Self::Decision, Self::Score)
                    | (Self::Attribute | Self::Score, Self::Stratum)
                    | (Self::Stratum, Self::Period)
                    | (Self::Person, Self::Id)
                    | (Self::Control, Self::Loan)
                    | (Self::Attribute | Self::Stratum | Self::Control, Self::SurveyStratum)
                    | (Self::Stratum | Self::Control, Self::JobTitle)
                    | (Self::Score | Self::Stratum | Self::Period, Self::Control)
            )
    }
}
