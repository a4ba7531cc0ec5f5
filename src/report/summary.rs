//! Reading a report across its runs. Runs share rows, so they are averaged and counted, never pooled.

use super::{
    Report,
    claims::Claim,
    finding_row::FindingRow,
    rows::{ClassRow, ModelRow, Scoped},
    source::{Decider, Model, Run},
};
use crate::{
    base::collect::{distinct, gathered},
    learn::{Variant, family::Family},
    measure::ranks,
    recipe::{
        Recipe,
        grouping::{CROSS, crossed_name},
        presentation::Presentation,
    },
    report::rows::Withheld,
};

/// One attribute's rows under one model and variant, from every run.
pub fn rows_of<'a, Row: Scoped>(
    rows: &'a [Row],
    attribute: &'a str,
    decider: Decider,
) -> impl Iterator<Item = &'a Row> {
    rows.iter().filter(move |row| {
        (row.source().model, row.source().variant) == decider && row.attribute() == attribute
    })
}

pub fn mean_of<Row>(rows: &[&Row], field: impl Fn(&Row) -> Option<f64>) -> Option<f64> {
    ranks::mean(rows.iter().filter_map(|row| field(row)))
}

pub const UNTUNED_HEADLINE: (Family, Variant) = (Family::Lr, Variant::Baseline);

/// The model with the best cross-validated F1; untuned, baseline logistic regression or the first chosen.
/// Test rows have no say, or the headline would be picked for its luck.
pub fn headline(models: &[ModelRow], recipe: &Recipe) -> Option<Decider> {
    let training = &recipe.training;
    let standing = |(decider, rows): &(Decider, Vec<&ModelRow>)| {
        let place = training.models.iter().position(|&family| Model::from(family) == decider.0);
        let variant = training.variants.iter().position(|&variant| variant == decider.1);
        (
            mean_of(rows, |row| row.cv_f1),
            *decider == (UNTUNED_HEADLINE.0.into(), UNTUNED_HEADLINE.1),
            std::cmp::Reverse((place, variant)),
        )
    };
    let all = gathered(models.iter(), |row| (row.model, row.variant));
    all.into_iter()
        .reduce(|best, next| if standing(&next) > standing(&best) { next } else { best })
        .map(|(decider, _)| decider)
}

impl Report {
    pub fn attributes(&self) -> Vec<&str> {
        distinct(self.classes.iter().map(|row| row.attribute.as_str()))
    }

    /// An attribute's classes in the whole file.
    pub fn classes_of<'a>(&'a self, attribute: &str) -> impl Iterator<Item = &'a ClassRow> {
        self.classes
            .iter()
            .filter(move |row| row.run == Run::WholeFile && row.attribute == attribute)
    }

    pub fn is_crossed(&self, attribute: &str) -> bool {
        self.classes_of(attribute).any(|row| row.parts.len() > 1)
    }

    /// What the user calls a column or an intersection.
    pub fn name_of(&self, column: &str) -> String {
        let plain = |name: &String| self.recipe.report.names.get(name).unwrap_or(name).clone();
        match self.recipe.intersections.iter().find(|it| crossed_name(it) == column) {
            Some(columns) => columns.iter().map(plain).collect::<Vec<_>>().join(CROSS),
            None => plain(&column.into()),
        }
    }

    pub fn is_published(&self) -> bool {
        self.recipe.smallest_group.is_some()
    }

    pub fn hides_classes_of(&self, attribute: &str) -> bool {
        self.withheld.iter().any(|it| it.attribute == attribute && it.why != Withheld::Outcomes)
    }

    pub fn withholds_claims(&self) -> bool {
        self.data.withholds_claims || self.withheld.iter().any(|it| it.why != Withheld::Outcomes)
    }

    fn data_mark(&self) -> String {
        const DIGITS: usize = 12;
        self.data.sha256.chars().take(DIGITS).collect()
    }

    /// What a comment on a finding is kept under: its claim, in this data alone.
    pub fn comment_key(&self, finding: &FindingRow) -> String {
        format!("{}@{}", finding.claim.as_deref().unwrap_or_default(), self.data_mark())
    }

    /// Without the comments that were written about another file.
    pub fn own_part_of(&self, presentation: &Presentation) -> Presentation {
        let (mut own, mark) = (presentation.clone(), self.data_mark());
        let is_mark =
            |text: &str| text.len() == mark.len() && text.chars().all(|it| it.is_ascii_hexdigit());
        own.comments.retain(|key, _| {
            key.rsplit_once('@').is_none_or(|(_, end)| end == mark || !is_mark(end))
        });
        own
    }

    pub fn comment_on(&self, finding: &FindingRow) -> Option<&String> {
        let comments = &self.recipe.report.comments;
        comments.get(&self.comment_key(finding)).or_else(|| comments.get(&finding.topic_key()))
    }

    pub fn deciders(&self) -> Vec<Decider> {
        distinct(self.models.iter().map(|row| (row.model, row.variant)))
    }

    pub fn headline(&self) -> Option<Decider> {
        headline(&self.models, &self.recipe)
    }

    pub fn audited(&self) -> impl Iterator<Item = &Claim> + Clone {
        self.claims.audited(self.headline())
    }

    /// The id of a claim that may have been turned.
    pub fn saved_id(&self, claim: &Claim) -> String {
        self.claims.saved_key(claim.key).id(&self.claims.names)
    }

    pub fn runs_of(&self, decider: Decider) -> usize {
        self.models.iter().filter(|row| (row.model, row.variant) == decider).count()
    }
}
