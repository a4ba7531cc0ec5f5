//! What a claim's ids stand for.

use crate::{
    base::ids::{AttributeId, ClassId, ScoreId},
    recipe::{
        Recipe,
        grouping::Grouping,
        plan::{Plan, periods::Periods},
    },
};

/// The other side of a claim about a class's share of the file.
pub const POPULATION: &str = "(population)";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Names {
    pub attributes: Vec<AttributeNames>,
    pub strata: Vec<String>,
    pub stages: Vec<String>,
    pub periods: Vec<String>,
    pub scores: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AttributeNames {
    pub name: String,
    pub classes: Vec<ClassNames>,
    pub is_crossed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClassNames {
    pub label: String,
    /// Its class in each of the attribute's columns.
    pub parts: Vec<String>,
    pub is_unknown: bool,
}

impl ClassNames {
    /// For a side that is no class of the file.
    pub fn outside(label: &str) -> Self {
        Self { label: label.into(), parts: Vec::new(), is_unknown: false }
    }
}

impl Names {
    /// After an attribute's own classes come the population, and the classes that only it has.
    pub fn of(plan: &Plan) -> Self {
        let of_attribute = |attribute: &Grouping| {
            let own = attribute.classes.iter().map(|class| ClassNames {
                label: class.label.clone(),
                parts: class.parts.clone(),
                is_unknown: class.is_unknown,
            });
            let absent =
                attribute.settings.population.keys().filter(|label| attribute.find(label).is_err());
            let outside = [POPULATION].into_iter().chain(absent.map(String::as_str));
            AttributeNames {
                name: attribute.name.clone(),
                classes: own.chain(outside.map(ClassNames::outside)).collect(),
                is_crossed: attribute.columns.len() > 1,
            }
        };
        Self {
            attributes: plan
                .attributes
                .iter()
                .chain(plan.probable.iter().map(|it| &it.grouping))
                .map(of_attribute)
                .collect(),
            strata: plan
                .within
                .iter()
                .flat_map(|it| &it.classes)
                .map(|it| it.label.clone())
                .collect(),
            stages: plan.comparing.funnel.iter().flat_map(|it| it.names.clone()).collect(),
            periods: plan.comparing.periods.iter().flat_map(Periods::with_tails).collect(),
            scores: [Self::scores_of(&plan.recipe), plan.subjects()].concat(),
        }
    }

    pub fn scores_of(recipe: &Recipe) -> Vec<String> {
        let rivals = recipe.rivals.iter().map(|rival| rival.column.clone());
        recipe.score.iter().map(|score| score.column.clone()).chain(rivals).collect()
    }

    pub fn attribute_ids(&self) -> impl Iterator<Item = AttributeId> + use<> {
        (0..self.attributes.len()).map(AttributeId)
    }

    pub fn attribute(&self, id: AttributeId) -> &AttributeNames {
        &self.attributes[id.0]
    }

    pub fn class(&self, attribute: AttributeId, class: ClassId) -> &ClassNames {
        &self.attribute(attribute).classes[class.0]
    }

    pub fn score(&self, id: ScoreId) -> &str {
        &self.scores[id.0]
    }

    pub fn known_classes(&self, attribute: AttributeId) -> usize {
        self.attribute(attribute)
            .classes
            .iter()
            .filter(|it| !it.is_unknown && !it.parts.is_empty())
            .count()
    }
}

impl super::key::Key {
    /// The group's label, and the other's.
    pub fn labels(self, names: &Names) -> [&str; 2] {
        [self.group, self.against].map(|class| names.class(self.attribute, class).label.as_str())
    }

    /// The labels of the score, stage, period and stratum.
    pub fn places(self, names: &Names) -> [Option<&str>; 4] {
        [
            self.slice.score.map(|id| names.score(id)),
            self.slice.stage.map(|id| names.stages[id.0].as_str()),
            self.slice.period.map(|id| names.periods[id.0].as_str()),
            self.slice.stratum.map(|id| names.strata[id.0].as_str()),
        ]
    }
}
