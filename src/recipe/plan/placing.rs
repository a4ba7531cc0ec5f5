//! Which attributes hold sex, race and ethnicity, and each of their classes' category under Local Law 144.

use super::Plan;
use crate::{
    base::{
        text::fold,
        vocabulary::{HISPANIC, RACE, SEX, Words},
    },
    recipe::{categories::Category, class::Class, grouping::Grouping, truth::truth},
};

pub struct Placed {
    /// Among the plan's attributes.
    pub attribute: usize,
    /// By class. None for one that fits no category.
    pub categories: Vec<Option<Category>>,
}

pub struct Placing {
    pub sex: Option<Placed>,
    pub race: Option<Placed>,
    /// Where it is a column apart from race.
    pub ethnicity: Option<Placed>,
}

impl Placing {
    /// By what the classes are called. A column's name counts only where they say nothing.
    pub fn of(plan: &Plan) -> Self {
        let singles = || {
            plan.attributes
                .iter()
                .enumerate()
                .filter(|(_, it)| it.columns.len() == 1 && it.banded.is_none())
        };
        let placed = |(attribute, grouping): (usize, &Grouping)| Placed {
            attribute,
            categories: categories(grouping),
        };
        let find = |holds: fn(Category) -> bool, names: Option<Words>, taken: Option<&Placed>| {
            let free = || singles().filter(|(at, _)| taken.is_none_or(|it| it.attribute != *at));
            let count =
                |it: &Placed| it.categories.iter().flatten().filter(|&&it| holds(it)).count();
            let by_classes = free().rev().map(placed).filter(|it| count(it) > 0).max_by_key(count);
            by_classes.or_else(|| {
                free().find(|(_, it)| names.is_some_and(|names| names.is_in(&it.name))).map(placed)
            })
        };
        let race = find(Category::is_race, Some(RACE), None);
        let ethnicity = find(
            |it| matches!(it, Category::Hispanic | Category::NotHispanic),
            None,
            race.as_ref(),
        );
        Self { sex: find(Category::is_sex, Some(SEX), None), race, ethnicity }
    }
}

fn categories(grouping: &Grouping) -> Vec<Option<Category>> {
    let initials = super::sexes::initials(grouping);
    let of = |class: &Class| {
        let chosen = grouping
            .settings
            .categories
            .iter()
            .find(|(name, _)| class.answers_to(name))
            .map(|(_, it)| *it);
        let by_initial = || {
            Some(
                [Category::Female, Category::Male]
                    [initials?.iter().position(|it| *it == fold(&class.name))?],
            )
        };
        let by_truth = || {
            truth(&class.name)
                .filter(|_| HISPANIC.is_in(&grouping.name))
                .map(|is_so| if is_so { Category::Hispanic } else { Category::NotHispanic })
        };
        chosen
            .or(class.is_unknown.then_some(Category::Unknown))
            .or_else(|| Category::named_by(&class.name))
            .or_else(by_initial)
            .or_else(by_truth)
    };
    grouping.classes.iter().map(of).collect()
}
