//! What a job settles for the user, and what it leaves to be asked.

use super::{
    Desirability, Label, Question, Recipe,
    jobs::{
        Job,
        terms::{Meaning, Terms},
    },
    truth::truth,
};
use crate::base::{
    Problem, Remedy, Topic,
    text::words,
    vocabulary::{NEGATIONS, OFFER_DECLINED, TICKED},
};

impl Meaning {
    pub fn is_named_by(self, text: &str) -> bool {
        // In “Offer declined” and “Approved, not accepted”, it is the applicant who said no.
        let text = if OFFER_DECLINED.is_in(text) { "offer".into() } else { words(text).join(" ") };
        let decision = text.strip_suffix("not accepted").unwrap_or(&text);
        self.words.is_in(decision) && !NEGATIONS.is_in(decision)
    }

    /// True if each positive value, or else the column of which it is a yes, has one of the words.
    fn describes(self, label: &Label) -> bool {
        let is_named = |value: &String| {
            self.is_named_by(if truth(value) == Some(true) || TICKED.is(value) {
                &label.column
            } else {
                value
            })
        };
        match &label.positive[..] {
            [] => label.above.is_none() && label.below.is_none() && self.is_named_by(&label.column),
            values => values.iter().all(is_named),
        }
    }
}

impl Recipe {
    pub fn terms(&self) -> &'static Terms {
        self.job.map_or(&Terms::ANY, Job::terms)
    }

    /// The job's own decision, if that is what the recipe counts.
    fn usual_decision(&self) -> Option<Meaning> {
        self.terms()
            .decision
            .filter(|meaning| self.decision.iter().any(|label| meaning.describes(label)))
    }

    /// What the user said, or else what the job and the file's words agree on. To guess would turn every finding round.
    pub fn desirability(&self) -> Option<Desirability> {
        let usual_amount = self
            .terms()
            .amount
            .filter(|meaning| self.amount.iter().any(|it| meaning.is_named_by(&it.column)));
        self.positive_is.or(self.usual_decision().or(usual_amount).map(|meaning| meaning.is))
    }

    pub fn usual_wording(&self) -> Option<[String; 2]> {
        let is_usual =
            self.usual_decision().is_some_and(|meaning| self.desirability() == Some(meaning.is));
        Some(self.terms().wording.filter(|_| is_usual)?.map(String::from))
    }

    /// Fails while results could not say who is worse off.
    pub fn require_desirability(&self) -> Result<(), Problem> {
        let (question, topic) = match self.question() {
            Question::Balance | Question::Predictions => return Ok(()),
            _ if self.desirability().is_some() => return Ok(()),
            Question::Amounts => {
                ("Is more of the amount good or bad for the person?", Topic::Amount)
            }
            Question::Decisions if !self.names_decisions() => {
                ("Is it good or bad for the person to be picked out by the score?", Topic::Decision)
            }
            Question::Decisions => (
                "Is the decision that is counted good or bad for the person to get?",
                Topic::Decision,
            ),
            Question::Models => {
                ("Is the outcome that is predicted good or bad for the person?", Topic::Outcome)
            }
        };
        Err(Problem::new(question)
            .about(topic)
            .offer(Remedy::IsGood(true))
            .offer(Remedy::IsGood(false)))
    }

    /// Fails until the job has what it cannot do without.
    pub fn require_for_job(&self) -> Result<(), Problem> {
        match (self.job, self.question()) {
            (None, _) => Ok(()),
            (Some(job), Question::Balance) => job.terms().question.require(self),
            (Some(_), _) => self.require_desirability(),
        }
    }
}
