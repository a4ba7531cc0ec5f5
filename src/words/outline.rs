//! The audit as a sentence that the user can check before it is run.

use crate::{
    base::{
        Topic,
        numbers::people,
        text::{counted, shorten},
    },
    exchange::outline::Phrase,
    recipe::{Desirability, Filter, Question, Recipe, modelling::Prediction, plan::Plan},
};

#[derive(Default)]
struct Sentence(Vec<Phrase>);

impl Sentence {
    fn say(&mut self, text: &str) -> &mut Self {
        self.0.push(Phrase { text: text.into(), topic: None });
        self
    }

    fn part(&mut self, text: &str, topic: Topic) -> &mut Self {
        self.0.push(Phrase { text: shorten(text, 60), topic: Some(topic) });
        self
    }

    /// Nothing if there are none.
    fn list(&mut self, opening: &str, names: &[String], topic: Topic) {
        const NAMED: usize = 5;
        let others = (names.len() > NAMED).then(|| format!("{} more", names.len() - NAMED));
        let names: Vec<_> = names.iter().take(NAMED).cloned().chain(others).collect();
        for (place, name) in names.iter().enumerate() {
            let link = match place {
                0 => opening,
                _ if place + 1 == names.len() => " and ",
                _ => ", ",
            };
            self.say(link).part(name, topic);
        }
    }

    /// " (312 of 1,099)"
    fn count(&mut self, [negatives, positives]: [f64; 2]) {
        self.say(&format!(" ({} of {})", people(positives), people(negatives + positives)));
    }
}

/// `plan` is there once the settings can be run.
pub fn sentence(recipe: &Recipe, plan: Option<&Plan>) -> Vec<Phrase> {
    let mut sentence = Sentence::default();
    subject(recipe, plan, &mut sentence);
    let attributes = recipe.attribute_names();
    if attributes.is_empty() {
        sentence.say(", by ").part("the columns that you tick", Topic::Protected);
    }
    sentence.list(
        ", by ",
        &attributes.iter().map(|name| name.replace('*', " × ")).collect::<Vec<_>>(),
        Topic::Protected,
    );
    sentence.list(", within each ", &recipe.within, Topic::Strata);
    sentence.list(", allowing for ", &recipe.adjust, Topic::Controls);
    sentence.list(
        ", over ",
        recipe.period.as_ref().map(|it| it.column.clone()).as_slice(),
        Topic::Comparing,
    );
    sentence.say(".");
    if let Some(side) = recipe
        .desirability()
        .filter(|_| !matches!(recipe.question(), Question::Balance | Question::Predictions))
    {
        let opening = if recipe.question() == Question::Amounts {
            " More is "
        } else if recipe.inputs().decisions {
            " That is "
        } else {
            " A positive score is "
        };
        sentence
            .say(opening)
            .part(
                if side == Desirability::Good { "good" } else { "bad" },
                main_topic(recipe.question()),
            )
            .say(" for the person.");
    }
    if let Some(plan) =
        plan.filter(|_| recipe.question() == Question::Decisions && recipe.outcome.is_some())
    {
        sentence
            .say(" It is meant for people who ")
            .part(&plan.wording.outcome[0], Topic::Outcome)
            .say(".");
    }
    sentence.list(
        " Use only rows where ",
        &recipe.filters.iter().map(Filter::describe).collect::<Vec<_>>(),
        Topic::Filters,
    );
    if !recipe.filters.is_empty() {
        sentence.say(".");
    }
    sentence.0
}

fn main_topic(question: Question) -> Topic {
    match question {
        Question::Balance | Question::Decisions | Question::Predictions => Topic::Decision,
        Question::Amounts => Topic::Amount,
        Question::Models => Topic::Outcome,
    }
}

fn subject(recipe: &Recipe, plan: Option<&Plan>, sentence: &mut Sentence) {
    let wanted = recipe.terms().question;
    let audited = recipe
        .amount
        .as_ref()
        .map(|it| &it.column)
        .or(recipe.decision.as_ref().map(|it| &it.column))
        .or(recipe.score.as_ref().map(|it| &it.column))
        .or(recipe.outcome.as_ref().map(|it| &it.column));
    match (recipe.question(), plan) {
        (Question::Balance, _) if wanted == Question::Balance => {
            sentence.say("Show ").part("who is in the file", Topic::Decision);
        }
        (Question::Balance, _) => {
            sentence.say("Compare ").part("a column that you choose", main_topic(wanted));
        }
        (Question::Decisions, Some(plan)) if recipe.inputs().decisions => {
            let topic = if recipe.stages.is_some() { Topic::Stages } else { Topic::Decision };
            sentence
                .say("Compare how often people ")
                .part(&plan.wording.decision[0], topic)
                .count(plan.cases.people_by_decision());
        }
        (Question::Predictions, _) => {
            let Prediction { column, actual, .. } = recipe.prediction.clone().unwrap_or_default();
            let or_open = |name: String| {
                if name.is_empty() { "a column that you choose".into() } else { name }
            };
            sentence
                .say("Compare the errors of ")
                .part(&or_open(column), Topic::Decision)
                .say(" in predicting ")
                .part(&or_open(actual), Topic::Decision);
        }
        (Question::Models, Some(plan)) => {
            sentence
                .say("Train ")
                .part(&counted(recipe.training.models.len(), "model"), Topic::Features)
                .say(" to predict who ");
            sentence
                .part(&plan.wording.outcome[0], Topic::Outcome)
                .count(plan.cases.people_by_outcome());
            sentence.say(", and compare their predictions");
        }
        (question, _) => {
            let opening =
                if question == Question::Models { "Train models to predict " } else { "Compare " };
            sentence
                .say(opening)
                .part(audited.map_or("the stages", String::as_str), main_topic(question));
        }
    }
}
