//! Changes to a recipe that the page and the command line both make.

use super::{
    Attribute, Desirability, Direction, Edge, Filter, Label, Recipe, Seen, Tuning,
    columns::crossed_name,
};
use crate::{
    base::{Remedy, text::fold},
    table::{Formula, Many},
};

impl Recipe {
    fn columns_mut(&mut self) -> Vec<&mut String> {
        let labels =
            self.outcome.iter_mut().chain(&mut self.decision).map(|label| &mut label.column);
        (self.filters.iter_mut().map(|filter| &mut filter.column))
            .chain(self.protected.iter_mut().map(|attribute| &mut attribute.column))
            .chain(self.intersections.iter_mut().flatten())
            .chain(labels)
            .chain(self.score.iter_mut().map(|score| &mut score.column))
            .chain(self.amount.iter_mut().flat_map(|it| {
                [&mut it.column]
                    .into_iter()
                    .chain(&mut it.bonus)
                    .chain(&mut it.full_pay)
                    .chain(&mut it.loan)
            }))
            .chain(self.stages.iter_mut().flat_map(|it| &mut it.columns))
            .chain(self.period.iter_mut().map(|it| &mut it.column))
            .chain(self.rivals.iter_mut().map(|it| &mut it.column))
            .chain(&mut self.adjust)
            .chain(&mut self.linear)
            .chain(&mut self.count)
            .chain(&mut self.weight)
            .chain(&mut self.person)
            .chain(&mut self.id)
            .chain(self.design.slots().into_iter().flatten())
            .chain(
                self.probabilities
                    .iter_mut()
                    .flat_map(|it| it.columns.iter_mut().chain(&mut it.reference)),
            )
            .chain(
                self.prediction
                    .iter_mut()
                    .flat_map(|it| [&mut it.column, &mut it.actual])
                    .filter(|name| !name.is_empty()),
            )
            .chain(&mut self.job_title)
            .chain(&mut self.within.0)
            .chain(&mut self.features)
            .chain(&mut self.not_features)
            .collect()
    }

    /// The attributes and intersections, as a report names them.
    pub fn attribute_names(&self) -> Vec<String> {
        let singles = self.protected.iter().map(|attribute| attribute.column.clone());
        singles
            .chain(self.intersections.iter().map(|columns| crossed_name(columns)))
            .chain(self.probabilities.iter().map(|it| it.attribute.clone()))
            .collect()
    }

    /// Adds to the answers that count as unknown, or takes from them: in one attribute, or in all.
    pub fn count_as_unknown(&mut self, attribute: Option<&str>, answer: &str, is_unknown: bool) {
        let own = self
            .protected
            .iter_mut()
            .find(|it| attribute.is_some_and(|name| fold(name) == fold(&it.column)));
        let [unknown, known] =
            own.map_or([&mut self.unknown, &mut self.known], |it| [&mut it.unknown, &mut it.known]);
        for list in [&mut *unknown, &mut *known] {
            list.retain(|other| fold(other) != fold(answer));
        }
        if is_unknown { unknown } else { known }.push(answer.into());
    }

    /// Every column that the settings use.
    pub fn columns(&self) -> Vec<String> {
        self.clone().columns_mut().into_iter().map(std::mem::take).collect()
    }

    /// Every name and value in the settings that may come from the user's file.
    pub fn users_words(&self) -> Vec<String> {
        let mut words = self.columns();
        words.extend(self.title.iter().cloned().chain(self.read.users_words()));
        words.extend(
            self.mitigation.attributes.iter().chain(self.mitigation.weights.keys()).cloned(),
        );
        words.extend(self.filters.iter().map(Filter::describe));
        words.extend(self.mitigation.thresholds.values().flat_map(|groups| groups.keys().cloned()));
        words.extend(self.report.names.values().cloned());
        words.extend(
            self.probabilities
                .iter()
                .map(|it| it.attribute.clone())
                .chain(self.prediction.iter().flat_map(|it| it.order.clone())),
        );
        words.extend(
            self.amount
                .iter()
                .flat_map(|it| it.per_year.clone())
                .chain(self.stages.iter().flat_map(|it| it.automated.clone())),
        );
        words.extend(self.protected.iter().flat_map(|it| it.categories.keys().cloned()));
        words.extend(self.confirmed.iter().map(|it| it.column.clone()));
        words.extend(self.period.iter().flat_map(|it| it.order.clone()));
        words.extend(self.amount.iter().flat_map(|it| it.women.iter().chain(&it.men).cloned()));
        let main = self.main.iter().map(|main| &main.attribute);
        words.extend(self.unknown.iter().chain(&self.known).chain(main).cloned());
        for attribute in &self.protected {
            let merged =
                attribute.merge.iter().flat_map(|(into, members)| members.iter().chain([into]));
            words.extend(
                merged
                    .chain(&attribute.expected)
                    .chain(&attribute.unknown)
                    .chain(&attribute.known)
                    .chain(&attribute.reference)
                    .chain(attribute.population.keys())
                    .cloned(),
            );
            words.extend(
                attribute
                    .bands
                    .iter()
                    .map(|(Edge::Below(edge) | Edge::UpTo(edge))| edge.to_string()),
            );
        }
        for label in self.outcome.iter().chain(&self.decision) {
            words.extend(
                label
                    .positive
                    .iter()
                    .chain(&label.negative)
                    .chain(&label.left_out)
                    .chain(label.wording.iter().flatten())
                    .cloned(),
            );
            words.extend(label.above.iter().chain(&label.below).map(ToString::to_string));
        }
        if let Some(score) = &self.score {
            words.extend(
                score
                    .wording
                    .iter()
                    .flatten()
                    .cloned()
                    .chain(score.threshold.map(|limit| limit.to_string())),
            );
        }
        for stages in self.stages.iter() {
            words.extend(
                [&stages.order, &stages.passed, &stages.failed, &stages.left_out]
                    .into_iter()
                    .flatten()
                    .cloned(),
            );
        }

        words.sort();
        words.dedup();
        words
    }

    pub fn rename_columns(&mut self, rename: impl Fn(&str) -> Option<String>) {
        let before = self.attribute_names();
        for name in self.columns_mut() {
            *name = rename(name).unwrap_or_else(|| name.clone());
        }
        let renamed: Vec<_> = before.into_iter().zip(self.attribute_names()).collect();
        for name in self
            .main
            .iter_mut()
            .map(|main| &mut main.attribute)
            .chain(&mut self.mitigation.attributes)
        {
            if let Some((_, after)) = renamed.iter().find(|(before, _)| fold(before) == fold(name))
            {
                name.clone_from(after);
            }
        }
        self.read.rename_columns(rename);
    }

    /// The settings for a column's classes: its own if it is protected, or else the defaults.
    pub fn attribute(&self, column: &str) -> Attribute {
        let own = self.protected.iter().find(|attribute| fold(&attribute.column) == fold(column));
        own.cloned().unwrap_or_else(|| Attribute::of(column))
    }

    /// The values that the settings name in a column.
    pub fn values_of(&self, column: &str) -> Vec<String> {
        let labels = self.outcome.iter().chain(&self.decision).filter(|it| it.column == column);
        let filters = self.filters.iter().filter(|it| it.column == column);
        let Attribute { merge, reference, population, .. } = self.attribute(column);
        let lists = labels
            .flat_map(|it| [&it.positive, &it.negative, &it.left_out])
            .chain(filters.flat_map(|it| [&it.keep, &it.drop]));
        lists
            .chain(merge.values())
            .flatten()
            .cloned()
            .chain(reference)
            .chain(population.into_keys())
            .collect()
    }

    /// A column that becomes protected leaves the features. One that ceases to leaves its intersections.
    pub fn protect(&mut self, column: &str, is_protected: bool) {
        self.protected.retain(|attribute| attribute.column != column);
        if is_protected {
            self.protected.push(Attribute::of(column));
            self.features.retain(|feature| feature != column);
            self.adjust.retain(|control| control != column);
            self.linear.retain(|control| control != column);
        } else {
            self.intersections.retain(|crossed| crossed.iter().all(|part| part != column));
            let left = self.attribute_names();
            self.main.take_if(|main| !left.contains(&main.attribute));
            self.mitigation.attributes.retain(|name| left.contains(name));
        }
    }

    /// Takes the column out of every part that it plays.
    pub fn remove_column(&mut self, column: &str) {
        self.protect(column, false);
        self.filters.retain(|filter| filter.column != column);
        for label in [&mut self.outcome, &mut self.decision] {
            label.take_if(|label| label.column == column);
        }
        self.score.take_if(|score| score.column == column);
        for slot in
            [&mut self.count, &mut self.weight, &mut self.person, &mut self.id, &mut self.job_title]
        {
            slot.take_if(|name| name == column);
        }
        self.one_row_each.take_if(|_| self.person.is_none());
        self.amount.take_if(|amount| amount.column == column);
        for slot in
            self.amount.iter_mut().flat_map(|it| [&mut it.bonus, &mut it.full_pay, &mut it.loan])
        {
            slot.take_if(|name| name == column);
        }
        self.stages.iter_mut().for_each(|stages| stages.columns.retain(|name| name != column));
        self.stages.take_if(|stages| stages.columns.is_empty());
        self.period.take_if(|period| period.column == column);
        self.design.slots().into_iter().for_each(|slot| drop(slot.take_if(|name| name == column)));
        self.probabilities.retain(|it| it.columns.iter().all(|name| name != column));
        self.prediction
            .iter_mut()
            .flat_map(|it| [&mut it.column, &mut it.actual])
            .filter(|name| *name == column)
            .for_each(String::clear);
        self.prediction.take_if(|it| it.column.is_empty() && it.actual.is_empty());
        self.rivals.retain(|rival| rival.column != column);
        for list in [
            &mut self.within.0,
            &mut self.features,
            &mut self.not_features,
            &mut self.adjust,
            &mut self.linear,
        ] {
            list.retain(|name| name != column);
        }
        self.read.columns.remove(column);
        self.mitigation.weights.remove(column);
    }

    /// One run and no tuning.
    pub fn quick_look(mut self) -> Self {
        (self.training.runs, self.training.tuning) = (1, Tuning::None);
        self
    }

    pub fn apply(&mut self, remedy: Remedy) {
        let columns = &mut self.read.columns;
        match remedy {
            Remedy::Decimal { column, mark } => {
                columns.entry(column).or_default().decimal = Some(mark)
            }
            Remedy::Dates { column, order } => {
                columns.entry(column).or_default().dates = Some(order)
            }
            Remedy::ReadAs { column, kind } => columns.entry(column).or_default().kind = Some(kind),
            Remedy::CountAsMissing(words) => self.read.missing.extend(words),
            Remedy::DropUnevenRows => self.read.drop_uneven_rows = true,
            Remedy::Totals(choice) => self.read.totals = Some(choice),
            Remedy::Sheet(name) => self.read.sheet = Some(name),
            Remedy::MissingIn { column, marks } => {
                self.read.column_mut(&column).missing.extend(marks)
            }
            Remedy::Encoding(name) => self.read.encoding = Some(name),
            Remedy::JoinEncoding(name) => {
                self.read.join.get_or_insert_default().encoding = Some(name)
            }
            Remedy::JoinSheet(name) => self.read.join.get_or_insert_default().sheet = Some(name),
            Remedy::RollUp { column, how } => self.read.column_mut(&column).select_all = Some(how),
            Remedy::IsGood(is_good) => {
                self.positive_is =
                    Some(if is_good { Desirability::Good } else { Desirability::Bad })
            }
            Remedy::Amount { name, formula } => {
                self.amount.iter_mut().for_each(|it| it.column.clone_from(&name));
                self.read.formulas.push(Formula { name, formula });
            }
            Remedy::Control { instead_of, name, formula } => {
                let controls = self.adjust.iter_mut().chain(&mut self.linear);
                controls
                    .filter(|it| fold(it) == fold(&instead_of))
                    .for_each(|it| it.clone_from(&name));
                self.read.formulas.push(Formula { name, formula });
            }
            Remedy::All(edits) => edits.into_iter().for_each(|edit| self.apply(edit)),
            Remedy::JoinAny => self.read.join.get_or_insert_default().many = Some(Many::Any),
            Remedy::JoinSum => self.read.join.get_or_insert_default().many = Some(Many::Sum),
            Remedy::FillDown(column) => self.read.column_mut(&column).fill_down = true,
            Remedy::LeaveOut { column, values } => {
                let (blanks, drop): (Vec<_>, Vec<_>) =
                    values.into_iter().partition(String::is_empty);
                self.filters.push(Filter {
                    column,
                    drop,
                    drop_missing: !blanks.is_empty(),
                    ..Filter::default()
                })
            }
            Remedy::RivalDirection { column, high_is_positive } => {
                let direction = if high_is_positive { Direction::High } else { Direction::Low };
                self.rivals
                    .iter_mut()
                    .filter(|it| fold(&it.column) == fold(&column))
                    .for_each(|it| it.direction = Some(direction));
            }
            Remedy::DropHiddenRows => self.read.drop_hidden_rows = true,
            Remedy::JoinOn(column) => {
                let join = self.read.join.get_or_insert_default();
                join.on = vec![column];
                join.second_on.clear();
            }
            Remedy::NotAFeature(column) => {
                self.features.retain(|name| fold(name) != fold(&column));
                self.not_features.push(column);
            }
            Remedy::Person(column) => self.person = Some(column),
            Remedy::CountIsWeight => self.weight = self.count.take(),
            Remedy::Place { column, values, are_negative } => {
                for label in self
                    .outcome
                    .iter_mut()
                    .chain(&mut self.decision)
                    .filter(|it| fold(&it.column) == fold(&column))
                {
                    if are_negative { &mut label.negative } else { &mut label.left_out }
                        .extend_from_slice(&values);
                }
            }
            Remedy::Confirm(confirmed) => self.confirmed.push(confirmed),
            Remedy::Within(column) => self.within.0.push(column),
            Remedy::ScoreDirection { high_is_positive } => {
                let direction = if high_is_positive { Direction::High } else { Direction::Low };
                self.score.iter_mut().for_each(|score| score.direction = direction);
            }
            Remedy::PositiveOutcome(value) => {
                self.outcome = self.outcome.take().map(|it| Label {
                    positive: vec![value],
                    negative: Vec::new(),
                    wording: None,
                    ..it
                });
            }
            Remedy::OutcomeSeen { selected } => {
                self.outcome_seen = Some(if selected { Seen::Selected } else { Seen::NotSelected });
            }
            Remedy::PeriodOrder(labels) => {
                self.period.iter_mut().for_each(|it| it.order.clone_from(&labels))
            }
            Remedy::EndStages { kept, beyond } => {
                let stages = self.stages.get_or_insert_default();
                *(if beyond.is_some() { &mut stages.order } else { &mut stages.columns }) = kept;
                stages.passed.extend(beyond.into_iter().flatten());
            }
            Remedy::UseColumn { instead_of, column } => {
                self.rename_columns(|name| (name == instead_of).then(|| column.clone()));
            }
            Remedy::Merge { column, value, into } => {
                for attribute in
                    self.protected.iter_mut().filter(|a| fold(&a.column) == fold(&column))
                {
                    let mut members =
                        attribute.merge.remove(&value).unwrap_or_else(|| vec![value.clone()]);
                    // An earlier edit may have merged that class into a third.
                    let into = attribute
                        .merge
                        .iter()
                        .find(|(_, members)| members.contains(&into))
                        .map_or(&into, |(third, _)| third)
                        .clone();
                    attribute.merge.entry(into.clone()).or_default().append(&mut members);
                    if attribute.reference.as_ref() == Some(&value) {
                        attribute.reference = Some(into.clone());
                    }
                }
            }
        }
    }
}
