//! Settings that are out of range, or do not go together.

use super::{Attribute, Question, Recipe, Risk, Training};
use crate::{
    base::{Problem, collect::distinct, text::fold},
    measure::{balance::Index, gaps::Measure},
};

impl Recipe {
    /// What can be checked without the data.
    pub fn check(&self) -> Result<(), Problem> {
        let Training { models, variants, runs, folds, repeats, grids, .. } = &self.training;
        let Risk { gini, shannon, simpson, iir, others } = self.risk;
        let is_population = |attribute: &Attribute| {
            let sizes = || attribute.population.values();
            sizes().all(|size| (0.0..=1e11).contains(size))
                && (attribute.has_head_counts() || sizes().sum::<f64>() <= 1.01)
        };
        let tops = || self.score.iter().flat_map(|score| score.top);
        let rules = [
            (
                (1..=100).contains(runs),
                "The number of runs is out of range: it must be from 1 to 100.",
            ),
            (
                (2..=20).contains(folds),
                "The number of folds is out of range: it must be from 2 to 20.",
            ),
            (
                (1..=10).contains(repeats),
                "The number of repeats is out of range: it must be from 1 to 10.",
            ),
            (
                !models.is_empty() && !variants.is_empty(),
                "Choose at least one model and one variant.",
            ),
            (
                (0.0..=0.5).contains(&self.tolerance),
                "The tolerance is out of range: it must be from 0 to 0.5.",
            ),
            (
                self.draws == 0 || (1_000..=100_000).contains(&self.draws),
                "The number of draws is out of range: it must be from 1,000 to 100,000, or 0 for no tests.",
            ),
            (
                [gini, shannon, simpson, iir, others]
                    .iter()
                    .all(|limit| (0.0..=1.0).contains(limit)),
                "A risk threshold is out of range: it must be from 0 to 1.",
            ),
            (
                self.indices.len() <= 50
                    && self.indices.iter().all(|name| Index::parse(name).is_some()),
                "Extra indices are named like renyi_2 or hill_0.5, and there may be 50.",
            ),
            (
                self.protected.len() + self.intersections.len() <= 50,
                "An audit takes at most 50 attributes and intersections.",
            ),
            (
                self.intersections.iter().all(|columns| (2..=4).contains(&columns.len())),
                "An intersection crosses from 2 to 4 columns.",
            ),
            (
                self.protected.iter().all(is_population),
                "An attribute's population must be head counts, or shares that add up to at most 100%.",
            ),
            (
                tops().all(|share| share > 0.0 && share < 1.0),
                "The top share is out of range: it must be above 0 and below 1.",
            ),
            (
                self.score.iter().all(|score| score.top.and(score.threshold).is_none()),
                "Give the score a threshold or a top share, not both.",
            ),
            (
                self.read
                    .summary
                    .iter()
                    .all(|it| self.count.as_deref().map(fold) == Some(fold(it.count_column()))),
                "A table of counts needs its own count as the people in each row, or each person would be counted several times.",
            ),
            (self.read.formulas.len() <= 100, "An audit takes at most 100 formulas."),
            (
                self.report.budget.is_none_or(|it| it >= 0.0 && it.is_finite()),
                "The budget must be a number, and not negative.",
            ),
            (
                self.protected
                    .iter()
                    .all(|it| it.cuts.len() <= 10 && it.cuts.iter().all(|cut| cut.is_finite())),
                "An attribute may have ten further cuts, each a number.",
            ),
            (self.within.len() <= 4, "Strata cross at most 4 columns."),
            (
                self.person.is_none() || self.count.is_none(),
                "A row that counts several people cannot also name one. Leave out the count or the person column.",
            ),
            (
                self.one_row_each.is_none() || self.person.is_some(),
                "To keep one row for each person, name the person column.",
            ),
            (
                self.main.iter().all(|main| Measure::RATES.contains(&main.measure)),
                "The main question's measure must be independence, tpr, fpr, ppv, npv or oae.",
            ),
            (
                self.score.iter().flat_map(|score| score.threshold).all(f64::is_finite),
                "The score's threshold must be a number.",
            ),
            (
                self.count.is_none() || self.question() != Question::Models,
                "Models cannot be trained on a table of counts. Name a decision or score column, or leave out the count.",
            ),
        ];
        match rules.into_iter().chain(self.rules_of_parts()).find(|(holds, _)| !holds) {
            Some((_, message)) => Err(Problem::new(message)),
            None => grids.check().and_then(|()| self.mitigation.check()),
        }
    }

    /// Which of the settings go together.
    fn rules_of_parts(&self) -> Vec<(bool, &'static str)> {
        let (question, stages) = (self.question(), || self.stages.iter());
        let is_given = question == Question::Decisions;
        let search = || self.alternatives.iter();
        vec![
            (
                self.amount.is_none()
                    || (!self.names_decisions() && self.score.is_none() && self.outcome.is_none()),
                "An amount is audited by itself. Leave out the decision, the score and the outcome, or audit those in a run of their own.",
            ),
            (
                self.amount.is_none() || self.count.is_none(),
                "Amounts need a row for each person, not a table of counts. Leave out the count.",
            ),
            (
                self.amount.iter().all(|it| {
                    !it.has_pay_tables()
                        || (self.weight.is_none()
                            && (self.person.is_none() || self.one_row_each.is_some()))
                }),
                "The pay tables count each employee once. Leave out the weight, and keep one row for each person.",
            ),
            (
                self.adjust.is_empty()
                    || is_given
                    || matches!(question, Question::Amounts | Question::Predictions),
                "Controls need an amount, a score or a decision to adjust.",
            ),
            (
                self.amount
                    .iter()
                    .flat_map(|it| it.tolerance)
                    .all(|units| units >= 0.0 && units.is_finite()),
                "The tolerance in units must be a number, and not negative.",
            ),
            (
                self.linear.iter().all(|name| self.adjust.iter().any(|it| fold(it) == fold(name))),
                "Only a control can be kept as a straight line. Name it among the controls too.",
            ),
            (
                self.prediction.is_none()
                    || (!self.names_decisions()
                        && self.score.is_none()
                        && self.amount.is_none()
                        && self.outcome.is_none()
                        && self.count.is_none()),
                "A prediction is audited by itself, with a row for each case. Leave out the decision, the score, the amount and the count.",
            ),
            (
                self.prediction.iter().all(|it| !it.column.is_empty() && !it.actual.is_empty()),
                "A prediction needs both its own column and that of the true values.",
            ),
            (
                self.probabilities.iter().all(|it| {
                    (2..=20).contains(&it.columns.len()) && !it.attribute.trim().is_empty()
                }),
                "An attribute of probabilities needs a name, and from 2 to 20 columns.",
            ),
            (
                distinct(self.attribute_names().iter().map(|it| fold(it))).len()
                    == self.attribute_names().len()
                    || self.probabilities.is_empty(),
                "An attribute of probabilities needs a name of its own.",
            ),
            (
                self.probabilities.is_empty()
                    || self.inputs().decisions && is_given
                    || matches!(question, Question::Amounts | Question::Balance),
                "Groups known only as probabilities are compared on decisions or amounts. Name a decision, or give the score a threshold.",
            ),
            (
                !self.design.is_set()
                    || (self.count.is_none()
                        && self.person.is_none()
                        && question != Question::Models),
                "Pairs and surveys need a row for each case, with no count or person column, and no training.",
            ),
            (
                self.design.pair.is_none() || (!self.design.is_survey() && self.weight.is_none()),
                "Pairs cannot also have weights or a survey's design.",
            ),
            (
                self.training.wanted
                    || self.terms().has_record
                    || question != Question::Balance
                    || self.outcome.is_none(),
                "An outcome with no training is a label in a dataset's record. Choose that job, or train models.",
            ),
            (self.adjust.len() <= 100, "An audit takes at most 100 controls."),
            (
                self.stages.is_none() || self.decision.is_none(),
                "The stages make the decision. Leave out the decision column.",
            ),
            (
                stages().all(|it| match it.columns.len() {
                    1 => (3..=20).contains(&it.order.len()),
                    count => (2..=20).contains(&count) && it.order.is_empty(),
                }),
                "Stages are from 2 to 20 columns in order, or one column with from 3 to 20 of its values in order.",
            ),
            (
                stages().all(|it| {
                    [&it.columns, &it.order]
                        .iter()
                        .all(|all| distinct(all.iter().map(|it| fold(it))).len() == all.len())
                }),
                "A stage is named twice. Name each once.",
            ),
            (
                self.period.is_none() || is_given || question == Question::Predictions,
                "Periods need decisions or scores that are in the file.",
            ),
            (
                self.rivals.is_empty() || self.score.is_some(),
                "A rival needs a score to be set beside.",
            ),
            (
                self.rivals.is_empty()
                    || self.probabilities.is_empty()
                    || !self.protected.is_empty(),
                "Rivals are compared by attributes that the file records. Name one, or audit each score by itself.",
            ),
            (
                self.rivals.len() <= 7
                    && self.rivals.iter().flat_map(|it| it.threshold).all(f64::is_finite),
                "There may be 7 rivals, and a rival's threshold must be a number.",
            ),
            (
                self.rivals.iter().all(|rival| {
                    self.score.iter().all(|score| fold(&score.column) != fold(&rival.column))
                }),
                "A score cannot be its own rival.",
            ),
            (
                search().all(|_| {
                    self.outcome.is_some()
                        && self.count.is_none()
                        && (question == Question::Models || self.score.is_some())
                }),
                "The search for alternatives needs a row for each person, an outcome, and either a score or models to train.",
            ),
            (
                search().all(|_| self.positive_is.is_some()),
                "The search for alternatives needs to know whether positive is good or bad for the person.",
            ),
            (
                search().all(|it| {
                    (0.0..=0.5).contains(&it.accepted_loss)
                        && it.acceptance.is_none_or(|share| share > 0.0 && share < 1.0)
                }),
                "The accepted loss of AUC must be from 0 to 0.5, and the share accepted above 0 and below 1.",
            ),
        ]
    }
}
