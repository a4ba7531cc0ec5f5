//! Answers that decline or do not know. They stay visible, but are never a standard or a subject.

use super::{
    Recipe,
    class::Class,
    grouping::{Grouping, MISSING_CLASS},
};
use crate::base::{Note, vocabulary::declines_in};

impl Recipe {
    /// Marks the attribute's unknown classes, and says which they are.
    pub fn mark_unknown(&self, grouping: &mut Grouping) -> Option<Note> {
        let own = &grouping.settings;
        let is_unknown = |class: &Class| {
            let is_in = |values: &[String]| values.iter().any(|value| class.answers_to(value));
            // To name a class as the reference is to say that it is a group.
            let lists = [
                (own.reference.as_slice(), false),
                (&own.known, false),
                (&own.unknown, true),
                (&self.known, false),
                (&self.unknown, true),
            ];
            let sounds_so = || {
                class.is_missing
                    || class
                        .originals()
                        .iter()
                        .all(|it| it == MISSING_CLASS || declines_in(&grouping.name, it))
            };
            lists
                .into_iter()
                .find(|(values, _)| is_in(values))
                .map_or_else(sounds_so, |(_, is_unknown)| is_unknown)
        };
        let marks: Vec<_> = grouping.classes.iter().map(is_unknown).collect();
        grouping.classes.iter_mut().zip(marks).for_each(|(class, mark)| class.is_unknown = mark);
        let answers = grouping.classes.iter().filter(|class| class.is_unknown && !class.is_missing);
        let answers: Vec<_> = answers.map(|class| class.label.clone()).collect();
        (!answers.is_empty())
            .then(|| Note::UnknownAnswers { column: grouping.name.clone(), answers })
    }
}
