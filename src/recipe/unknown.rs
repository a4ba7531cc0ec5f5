//! Answers that decline or do not know. They stay visible, but are never a standard or a subject.

use super::{
    Recipe,
    class::Class,
    grouping::{Grouping, MISSING_CLASS},
};
use crate::base::text;

const ANSWERS: [&str; 16] = [
    "unk",
    "refused",
    "refusal",
    "withheld",
    "no answer",
    "no response",
    "no reply",
    "no data",
    "no information",
    "not sure",
    "unsure",
    "unanswered",
    "missing",
    "blank",
    "dk",
    "keine angabe",
];
const PHRASES: [&str; 33] = [
    "unknown",
    "undisclosed",
    "unspecified",
    "undeclared",
    "unreported",
    "unavailable",
    "unstated",
    "decline",
    "declined",
    "declines",
    "prefer not",
    "prefers not",
    "preferred not",
    "rather not",
    "choose not",
    "chose not",
    "not wish",
    "not want",
    "t wish",
    "t want",
    "t know",
    "not know",
    "not known",
    "not stated",
    "not available",
    "not provided",
    "not given",
    "not specified",
    "not reported",
    "not recorded",
    "not applicable",
    "not answered",
    "not disclosed",
];
/// As in "did not answer".
const VERBS: [&str; 5] = ["answer", "say", "disclose", "self identify", "respond"];

pub fn sounds_unknown(answer: &str) -> bool {
    let words = text::words(answer).join(" ");
    let has = |phrase: &str| format!(" {words} ").contains(&format!(" {phrase} "));
    ANSWERS.contains(&words.as_str())
        || PHRASES.iter().any(|phrase| has(phrase))
        || VERBS
            .iter()
            .any(|verb| has(&format!("not {verb}")) || has(&format!("refused to {verb}")))
}

impl Recipe {
    /// Marks the attribute's unknown classes, and says which they are.
    pub fn mark_unknown(&self, grouping: &mut Grouping) -> Option<String> {
        // To name a class as the reference is to say that it is a group.
        let known = || self.known.iter().chain(&grouping.settings.reference);
        let is_unknown = |class: &Class| {
            let is_named = |value: &String| class.answers_to(value);
            let sounds_so =
                || class.originals().iter().all(|it| it == MISSING_CLASS || sounds_unknown(it));
            !known().any(is_named)
                && (class.is_missing || self.unknown.iter().any(is_named) || sounds_so())
        };
        let marks: Vec<_> = grouping.classes.iter().map(is_unknown).collect();
        grouping.classes.iter_mut().zip(marks).for_each(|(class, mark)| class.is_unknown = mark);
        let answers = grouping.classes.iter().filter(|class| class.is_unknown && !class.is_missing);
        let answers: Vec<_> = answers.map(|class| &class.label).collect();
        (!answers.is_empty()).then(|| format!(
            "In “{}”, {} {} as unknown: such a class is shown, but sets no standard and gets no finding.",
            grouping.name,
            text::quoted(&answers),
            if answers.len() == 1 { "counts" } else { "count" },
        ))
    }

    /// Adds to the answers that count as unknown, or takes from them.
    pub fn count_as_unknown(&mut self, answer: &str, is_unknown: bool) {
        for list in [&mut self.unknown, &mut self.known] {
            list.retain(|other| text::fold(other) != text::fold(answer));
        }
        let list = if is_unknown { &mut self.unknown } else { &mut self.known };
        list.push(answer.into());
    }
}

#[cfg(test)]
mod tests {
    use super::sounds_unknown;

    #[test]
    fn declined_answers_are_told_from_groups() {
        let unknown = "Unknown|PREFER NOT TO SAY|Decline to self-identify|Not stated|Race Not Available|\
            I don't wish to answer|Don’t know|Did not answer|Information not provided by applicant|UNK";
        assert_eq!(unknown.split('|').find(|answer| !sounds_unknown(answer)), None);
        let known = "Other|Not Hispanic or Latino|No|None|Non-binary|Two or more races|Not disabled|\
            I am not a protected veteran|No religion|Never-married";
        assert_eq!(known.split('|').find(|answer| sounds_unknown(answer)), None);
    }
}
