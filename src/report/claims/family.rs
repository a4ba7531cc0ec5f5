//! The families among which the judge divides its budget.

use super::{
    Weight,
    claim::Claim,
    key::{Allowance, Quantity},
    names::Names,
};
use crate::{
    base::{
        ids::{AttributeId, ScoreId},
        text::fold,
    },
    measure::gaps::Measure,
    recipe::Recipe,
    report::source::Decider,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Primary,
    /// What would be primary, had no main question been named.
    Secondary,
    MostFavoured,
    Errors,
    PredictiveValues,
    Scores,
    Intersections,
    Strata,
    Stages,
    Periods,
    Trends,
    Population,
    Further,
    OtherModels,
    /// Hidden subgroups, and curves along a number.
    Searches,
}

/// What the audit was set up to ask.
pub struct Purpose<'a> {
    names: &'a Names,
    headline: Decider,
    main: Option<(AttributeId, Measure)>,
    has_decisions: bool,
    has_controls: bool,
}

impl<'a> Purpose<'a> {
    pub fn of(recipe: &Recipe, names: &'a Names, headline: Decider) -> Self {
        let main = recipe.main.as_ref().and_then(|main| {
            let is_named =
                |&id: &AttributeId| fold(&names.attribute(id).name) == fold(&main.attribute);
            Some((names.attribute_ids().find(is_named)?, main.measure))
        });
        Self {
            names,
            headline,
            main,
            has_decisions: recipe.inputs().decisions,
            has_controls: !recipe.adjust.is_empty(),
        }
    }

    pub fn family(&self, claim: &Claim) -> Family {
        let key = claim.key;
        match key.quantity {
            Quantity::Share => Family::Population,
            _ if key.slice.decider != self.headline && key.quantity.further().is_none() => {
                Family::OtherModels
            }
            Quantity::Trend => Family::Trends,
            _ if key.slice.period.is_some() => Family::Periods,
            _ if key.slice.stratum.is_some() => Family::Strata,
            _ if key.slice.stage.is_some() => Family::Stages,
            _ if self.is_primary(claim) => Family::Primary,
            _ if self.is_extra_crossing(key.attribute) => Family::Intersections,
            _ if !claim.role.to_reference => Family::MostFavoured,
            _ if key.allowance == Allowance::Strata => Family::Strata,
            quantity if quantity.is_predictive_value() && quantity.further().is_none() => {
                Family::PredictiveValues
            }
            Quantity::SELECTION | Quantity::Mean | Quantity::Median | Quantity::LogMean => {
                Family::Secondary
            }
            Quantity::Rate(_) => Family::Errors,
            Quantity::Further(_) => Family::Further,
            Quantity::Scoring | Quantity::Score => Family::Scores,
        }
    }

    /// An intersection that is audited alone is the question itself.
    fn is_extra_crossing(&self, attribute: AttributeId) -> bool {
        self.names.attribute(attribute).is_crossed
            && self.names.attributes.iter().any(|it| !it.is_crossed)
    }

    /// Raw, and as much like with like as was asked for.
    fn is_primary(&self, claim: &Claim) -> bool {
        let key = claim.key;
        let is_what_people_get = match key.quantity {
            Quantity::SELECTION | Quantity::Mean | Quantity::Median | Quantity::LogMean => true,
            Quantity::Scoring | Quantity::Score => {
                !self.has_decisions && key.slice.score.is_none_or(|it| it == ScoreId::AUDITED)
            }
            Quantity::Rate(_) | Quantity::Trend | Quantity::Share => false,
            Quantity::Further(it) => it.nature().weight == Weight::Primary,
        };
        let is_asked = match self.main {
            Some((attribute, Measure::Independence)) => {
                key.attribute == attribute && is_what_people_get
            }
            Some((attribute, measure)) => {
                key.attribute == attribute && key.quantity == Quantity::Rate(measure)
            }
            None => is_what_people_get && !self.is_extra_crossing(key.attribute),
        };
        let is_superseded =
            key.allowance == Allowance::Strata && is_what_people_get && self.has_controls;
        is_asked && claim.role.to_reference && !is_superseded
    }
}
