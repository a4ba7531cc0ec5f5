//! Which classes are the women and the men of the statutory pay tables.

use crate::{
    base::{
        Problem, Topic,
        text::fold,
        vocabulary::{INITIALS, MEN, SEX, WOMEN},
    },
    recipe::{amount::Amount, class::Class, grouping::Grouping},
};

pub struct Sexes {
    pub attribute: String,
    /// The women's classes and the men's, each with the largest first. Neither is empty.
    pub classes: [Vec<usize>; 2],
}

/// The user's choice, or else what the classes' names say.
pub fn find(attributes: &[Grouping], amount: &Amount) -> Result<Sexes, Problem> {
    let mut singles: Vec<_> = attributes.iter().filter(|it| it.columns.len() == 1).collect();
    singles.sort_by_key(|it| !SEX.is_in(&it.name));
    let of = |attribute: &&Grouping| {
        let initials = initials(attribute);
        let classes =
            [(&amount.women, WOMEN, 0), (&amount.men, MEN, 1)].map(|(chosen, words, side)| {
                let is_member = |class: &Class| match chosen.is_empty() {
                    true => {
                        words.is(&class.name)
                            || initials.is_some_and(|it| it[side] == fold(&class.name))
                    }
                    false => chosen.iter().any(|value| class.answers_to(value)),
                };
                let mut own: Vec<_> = (0..attribute.classes.len())
                    .filter(|&at| is_member(&attribute.classes[at]))
                    .collect();
                own.sort_by(|&a, &b| {
                    attribute.classes[b].people.total_cmp(&attribute.classes[a].people)
                });
                own
            });
        let [women, men] = &classes;
        let are_apart =
            !women.is_empty() && !men.is_empty() && women.iter().all(|it| !men.contains(it));
        are_apart.then(|| Sexes { attribute: attribute.name.clone(), classes })
    };
    singles.iter().find_map(of).ok_or_else(|| Problem::new(
        "The pay tables compare women with men, and no protected attribute has both classes. Protect the column for sex, and say which of its values are women and which are men .",).about(Topic::Sexes))
}

/// None where letters may stand for something else, as W and M do for White and Mixed.
pub fn initials(attribute: &Grouping) -> Option<[&'static str; 2]> {
    let known = || attribute.classes.iter().filter(|class| !class.is_unknown);
    if !SEX.is_in(&attribute.name) && known().count() > 2 {
        return None;
    }
    let letters: Vec<_> = known()
        .map(|class| fold(&class.name))
        .filter(|name| INITIALS.as_flattened().contains(&name.as_str()))
        .collect();
    INITIALS.into_iter().find(|pair| letters.iter().all(|letter| pair.contains(&letter.as_str())))
}
