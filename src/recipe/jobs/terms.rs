//! What a job's file says.

use crate::{
    base::vocabulary::Words,
    recipe::{Desirability, Question, role::Role},
};

pub struct Terms {
    pub title: &'static str,
    /// What its users want to know.
    pub asks: &'static str,
    pub sample: &'static str,
    /// What it cannot do without.
    pub question: Question,
    /// The parts that it asks for, in its users' words.
    pub roles: &'static [(Role, &'static str)],
    pub decision: Option<Meaning>,
    pub amount: Option<Meaning>,
    /// How to end "people who…" for that decision, where the file's own word would not do.
    pub wording: Option<[&'static str; 2]>,
    /// Names that suggest a role.
    pub hints: &'static [(Role, Words)],
    /// Where the bands of an age begin, in place of the usual ones.
    pub ages: &'static [f64],
    /// Further ages, at each of which the people are cut in two once more.
    pub further_ages: &'static [f64],
    /// It sets observed against expected in each stratum, and tests that exactly.
    pub counts_expected: bool,
    /// The views that its report leaves out, by their names in lower case.
    pub omits: &'static [&'static str],
    pub has_local_law_tables: bool,
    /// It looks at what is missing for whom, at the labels and at duplicates.
    pub has_record: bool,
    /// Why it offers no mitigation, which would say whom to treat differently by their group.
    pub bars_mitigation: Option<&'static str>,
}

/// What something is for the person, so long as the file calls it by one of these words.
#[derive(Clone, Copy)]
pub struct Meaning {
    pub words: Words,
    pub is: Desirability,
}

impl Terms {
    /// Everything, for a user who has no job in mind.
    pub const ANY: Self = Self {
        title: "Something else",
        asks: "Every setting, for any table",
        sample: "titanic",
        question: Question::Balance,
        roles: &[
            (Role::Decision, "Decision"),
            (Role::Score, "Score"),
            (Role::Outcome, "True outcome"),
            (Role::Amount, "Amount"),
            (Role::Stratum, "Compare within"),
            (Role::Control, "Control"),
            (Role::Stage, "Stage"),
            (Role::Period, "Period"),
            (Role::Rival, "Rival score"),
            (Role::Bonus, "Bonus"),
            (Role::Count, "People in the row"),
            (Role::Weight, "Survey weight"),
            (Role::Person, "Person"),
            (Role::Id, "Id"),
            (Role::Prediction, "Predicted number or class"),
            (Role::Actual, "True number or class"),
        ],
        decision: None,
        amount: None,
        wording: None,
        hints: &[],
        ages: &[],
        further_ages: &[],
        counts_expected: false,
        omits: &[],
        has_local_law_tables: true,
        has_record: false,
        bars_mitigation: None,
    };

    pub fn asks_for(&self, role: Role) -> bool {
        self.roles.iter().any(|(own, _)| *own == role)
    }
}
