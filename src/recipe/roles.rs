//! Which column plays which part. In two, a column would give findings that are true by definition.

use super::{
    Label, Question, Recipe, Score,
    amount::Amount,
    comparing::{Period, Rival},
    modelling::Design,
    preview::Profile,
    role::Role,
};
use crate::base::Problem;

impl Recipe {
    /// In the order of `Role`.
    fn cast(&self) -> Vec<(&String, Role)> {
        let attributes =
            self.protected.iter().map(|it| &it.column).chain(self.intersections.iter().flatten());
        let mut cast: Vec<_> = attributes
            .chain(self.probabilities.iter().flat_map(|it| &it.columns))
            .map(|name| (name, Role::Attribute))
            .collect();
        cast.extend(self.outcome.iter().map(|it| (&it.column, Role::Outcome)));
        cast.extend(self.decision.iter().map(|it| (&it.column, Role::Decision)));
        cast.extend(self.score.iter().map(|it| (&it.column, Role::Score)));
        cast.extend(self.count.iter().map(|name| (name, Role::Count)));
        cast.extend(self.weight.iter().map(|name| (name, Role::Weight)));
        cast.extend(self.person.iter().map(|name| (name, Role::Person)));
        cast.extend(self.within.iter().map(|name| (name, Role::Stratum)));
        cast.extend(self.amount.iter().map(|it| (&it.column, Role::Amount)));
        cast.extend(self.amount.iter().flat_map(|it| &it.bonus).map(|name| (name, Role::Bonus)));
        cast.extend(self.stages.iter().flat_map(|it| &it.columns).map(|name| (name, Role::Stage)));
        cast.extend(self.rivals.iter().map(|it| (&it.column, Role::Rival)));
        cast.extend(self.period.iter().map(|it| (&it.column, Role::Period)));
        cast.extend(self.adjust.iter().map(|name| (name, Role::Control)));
        cast.extend(self.id.iter().map(|name| (name, Role::Id)));
        cast.extend(self.job_title.iter().map(|name| (name, Role::JobTitle)));
        cast.extend(
            self.amount.iter().flat_map(|it| &it.full_pay).map(|name| (name, Role::FullPay)),
        );
        cast.extend(self.amount.iter().flat_map(|it| &it.loan).map(|name| (name, Role::Loan)));
        cast.extend(
            self.prediction
                .iter()
                .flat_map(|it| [(&it.column, Role::Prediction), (&it.actual, Role::Actual)]),
        );
        let Design { pair, survey_strata, survey_clusters } = &self.design;
        cast.extend(
            [
                (pair, Role::Pair),
                (survey_strata, Role::SurveyStratum),
                (survey_clusters, Role::SurveyCluster),
            ]
            .into_iter()
            .filter_map(|(name, role)| Some((name.as_ref()?, role))),
        );

        cast
    }

    /// Its first part, other than to be protected.
    pub fn role_of(&self, column: &str) -> Option<Role> {
        self.cast()
            .into_iter()
            .find(|&(name, role)| name == column && role != Role::Attribute)
            .map(|(_, role)| role)
    }

    /// Takes the column's other parts away, and whatever does not go with the new one.
    pub fn give_role(&mut self, profile: &Profile, role: Option<Role>) {
        let column = profile.name.clone();
        let before = self.clone();
        let before_question = before.question();
        self.remove_column(&column);
        (self.filters, self.read) = (before.filters, before.read);
        let Some(role) = role else {
            (self.protected, self.intersections, self.probabilities) =
                (before.protected, before.intersections, before.probabilities);
            return;
        };
        let label = || Some::<Label>(profile.likely_label(self.job));
        match role {
            Role::Attribute => self.protect(&column, true),
            Role::Outcome => {
                self.training.wanted =
                    !self.terms().has_record || before_question == Question::Models;
                self.outcome = label();
            }
            Role::Decision => (self.decision, self.stages) = (label(), None),
            Role::Score => self.score = Some(Score { column, ..Score::default() }),
            Role::Count => self.count = Some(column),
            Role::Weight => self.weight = Some(column),
            Role::Person => self.person = Some(column),
            Role::Stratum => self.within.0.push(column),
            Role::Amount => {
                self.amount = Some(Amount { column, ..self.amount.take().unwrap_or_default() });
                *self = Question::Amounts.narrow(std::mem::take(self));
            }
            Role::Bonus => self.amount.iter_mut().for_each(|it| it.bonus = Some(column.clone())),
            Role::Stage => {
                self.stages.get_or_insert_default().columns.push(column);
                self.decision = None;
            }
            Role::Rival => self.rivals.push(Rival { column, ..Rival::default() }),
            Role::Period => self.period = Some(Period { column, ..Period::default() }),
            Role::Control => self.adjust.push(column),
            Role::Id => self.id = Some(column),
            Role::Loan => self.amount.iter_mut().for_each(|it| it.loan = Some(column.clone())),
            Role::Prediction | Role::Actual => {
                let prediction = self.prediction.get_or_insert_default();
                *(if role == Role::Actual {
                    &mut prediction.actual
                } else {
                    &mut prediction.column
                }) = column;
                *self = Question::Predictions.narrow(std::mem::take(self));
            }
            Role::Pair => self.design.pair = Some(column),
            Role::SurveyStratum => self.design.survey_strata = Some(column),
            Role::SurveyCluster => self.design.survey_clusters = Some(column),
            Role::JobTitle => self.job_title = Some(column),
            Role::FullPay => {
                self.amount.iter_mut().for_each(|it| it.full_pay = Some(column.clone()))
            }
        }
        self.amount.take_if(|_| {
            matches!(role, Role::Outcome | Role::Decision | Role::Score | Role::Stage)
        });
        self.prediction.take_if(|_| {
            matches!(role, Role::Outcome | Role::Decision | Role::Score | Role::Stage)
        });
        // Whether it was good to get was said of the column that was audited before.
        self.positive_is.take_if(|_| matches!(role, Role::Decision | Role::Amount));
    }

    /// For a recipe whose columns are spelled as the file spells them.
    pub fn check_roles(&self) -> Result<(), Problem> {
        let cast = self.cast();
        for (place, (name, first)) in cast.iter().enumerate() {
            let clash =
                cast[place..].iter().find(|(other, role)| other == name && !first.goes_with(*role));
            if let Some((_, second)) = clash {
                return Err(Problem::new(format!(
                "“{name}” is named as {} and as {}. A column can have only one of these parts, or the findings would be true by definition.",
                first.words(),
                second.words(), )).about(second.topic()));
            }
        }
        Ok(())
    }
}
