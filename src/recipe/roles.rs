//! A column has one part to play. In two, it would give findings that are true by definition.

use super::Recipe;
use crate::base::{Problem, Topic};

#[derive(Clone, Copy, PartialEq)]
enum Role {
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
}

impl Role {
    fn words(self) -> &'static str {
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
        }
    }

    fn topic(self) -> Topic {
        match self {
            Self::Attribute | Self::Stratum => Topic::Protected,
            Self::Outcome => Topic::Outcome,
            Self::Decision | Self::Stage => Topic::Decision,
            Self::Amount | Self::Bonus => Topic::Amount,
            Self::Rival | Self::Period => Topic::Comparing,
            Self::Control => Topic::Controls,
            Self::Score => Topic::Score,
            Self::Count | Self::Weight | Self::Person => Topic::People,
        }
    }

    /// In the order of the list above. A decision may be a cut of its score, and an attribute
    /// or a score may form the strata for the others. A score may be a control for decisions that it does not make.
    fn goes_with(self, later: Self) -> bool {
        self == later
            || matches!(
                (self, later),
                (Self::Decision, Self::Score)
                    | (Self::Attribute | Self::Score, Self::Stratum)
                    | (Self::Stratum, Self::Period)
                    | (Self::Score | Self::Stratum | Self::Period, Self::Control)
            )
    }
}

/// For a recipe whose columns are spelled as the file spells them.
pub fn check(recipe: &Recipe) -> Result<(), Problem> {
    let attributes =
        recipe.protected.iter().map(|it| &it.column).chain(recipe.intersections.iter().flatten());
    let mut cast: Vec<_> = attributes.map(|name| (name, Role::Attribute)).collect();
    cast.extend(recipe.outcome.iter().map(|it| (&it.column, Role::Outcome)));
    cast.extend(recipe.decision.iter().map(|it| (&it.column, Role::Decision)));
    cast.extend(recipe.score.iter().map(|it| (&it.column, Role::Score)));
    cast.extend(recipe.count.iter().map(|name| (name, Role::Count)));
    cast.extend(recipe.weight.iter().map(|name| (name, Role::Weight)));
    cast.extend(recipe.person.iter().map(|name| (name, Role::Person)));
    cast.extend(recipe.within.iter().map(|name| (name, Role::Stratum)));
    cast.extend(recipe.amount.iter().map(|it| (&it.column, Role::Amount)));
    cast.extend(recipe.amount.iter().flat_map(|it| &it.bonus).map(|name| (name, Role::Bonus)));
    cast.extend(recipe.stages.iter().flat_map(|it| &it.columns).map(|name| (name, Role::Stage)));
    cast.extend(recipe.rivals.iter().map(|it| (&it.column, Role::Rival)));
    cast.extend(recipe.period.iter().map(|it| (&it.column, Role::Period)));
    cast.extend(recipe.adjust.iter().map(|name| (name, Role::Control)));
    for (place, (name, first)) in cast.iter().enumerate() {
        let clash =
            cast[place..].iter().find(|(other, role)| other == name && !first.goes_with(*role));
        if let Some((_, second)) = clash {
            return Err(Problem::new(format!(
                "“{name}” is named as {} and as {}. A column can have only one of these parts, or the findings would be true by definition.",
                first.words(),
                second.words(), )).about(second.topic()));
        }
    }
    Ok(())
}
