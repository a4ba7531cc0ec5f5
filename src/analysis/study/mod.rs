//! Whether balance, measured before training, warns of the gaps that follow. Made from reports alone.

pub mod correlation;
pub mod means;
mod resample;
pub mod risk;
pub mod shelf;
#[cfg(test)]
mod tests;
pub mod thesis;

use serde::Serialize;
use shelf::{Attribute, Audited, Shelf};

pub use crate::exchange::study::{Scope, Settings};
use crate::{
    base::{Problem, collect::distinct, text::fold},
    measure::{amounts, balance::Index, gaps::Measure},
    report::{
        rows::GapRow,
        source::{Decider, GIVEN, Model},
    },
};

/// An index of class counts, or one of the four indices of amounts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gauge {
    Classes(Index),
    Amounts(usize),
}

impl Gauge {
    /// Three families of four: the classic indices, Rényi and Hill, and those of amounts.
    pub fn all() -> Vec<Self> {
        let orders =
            [Index::Renyi(10.0), Index::Renyi(100.0), Index::Hill(11.0), Index::Hill(100.0)];
        let of_classes = Index::CLASSIC.into_iter().chain(orders).map(Self::Classes);
        of_classes.chain((0..amounts::NAMES.len()).map(Self::Amounts)).collect()
    }

    pub fn of_classes() -> Vec<Self> {
        Self::all().into_iter().filter(|gauge| matches!(gauge, Self::Classes(_))).collect()
    }

    pub fn name(self) -> String {
        match self {
            Self::Classes(index) => index.name(),
            Self::Amounts(place) => amounts::NAMES[place].into(),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Classes(index) => index.label(),
            Self::Amounts(place) => amounts::LABELS[place].into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Against {
    Gap,
    Chance,
    Excess,
}

impl Against {
    pub const ALL: [Self; 3] = [Self::Gap, Self::Chance, Self::Excess];

    pub fn label(self) -> &'static str {
        match self {
            Self::Gap => "Gap",
            Self::Chance => "Chance level",
            Self::Excess => "Excess over chance",
        }
    }

    fn of(self, row: &GapRow) -> Option<f64> {
        match self {
            Self::Gap => row.value,
            Self::Chance => row.chance,
            Self::Excess => Some(row.value? - row.chance?),
        }
    }
}

/// One pairing of balance with unfairness.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub gauge: Gauge,
    pub measure: Measure,
    pub decider: Decider,
    pub against: Against,
    /// Only attributes with this many classes.
    pub classes: Option<usize>,
}

impl Query {
    pub fn new(gauge: Gauge, measure: Measure, decider: Decider) -> Self {
        Self { gauge, measure, decider, against: Against::Gap, classes: None }
    }
}

/// An attribute of a dataset: one point of the study.
pub struct Specimen<'a> {
    pub audit: &'a Audited,
    pub attribute: &'a Attribute,
    /// The same for subjects that describe the same people.
    cluster: usize,
}

impl Specimen<'_> {
    pub fn label(&self) -> String {
        format!("{}: {}", self.audit.name, self.attribute.name)
    }

    fn answers_to(&self, name: &str) -> bool {
        let squeezed = |name: &str| fold(name).replace(": ", ":");
        [&self.label(), &self.audit.name, &self.attribute.name]
            .iter()
            .any(|own| squeezed(own) == squeezed(name))
    }

    pub fn is_in(&self, scope: &Scope) -> bool {
        let among = |columns| thesis::is_among(&self.attribute.name, columns);
        let known = self.audit.known;
        match scope {
            Scope::All => true,
            Scope::Base => known.is_some_and(|known| among(known.base)),
            Scope::Extensive => known.is_some_and(|k| among(k.base) || among(k.extensive)),
            Scope::Chosen(names) => names.iter().any(|name| self.answers_to(name)),
        }
    }

    /// Given decisions stand in for every model.
    pub fn decider(&self, wanted: Decider) -> Decider {
        if self.audit.is_given() { GIVEN } else { wanted }
    }
}

impl Shelf {
    pub fn subjects(&self) -> Vec<Specimen<'_>> {
        let mut subjects = Vec::new();
        for audit in &self.audits {
            let cluster = self.audits.iter().take_while(|it| !it.shares_people_with(audit)).count();
            let attributes = audit.attributes.iter();
            subjects.extend(attributes.map(|attribute| Specimen { audit, attribute, cluster }));
        }
        subjects
    }

    /// The settings without the ticks of datasets that have left the shelf.
    pub fn without_absentees(&self, mut settings: Settings) -> Settings {
        if let Scope::Chosen(names) = &mut settings.scope {
            let subjects = self.subjects();
            names.retain(|name| subjects.iter().any(|subject| subject.answers_to(name)));
        }
        settings
    }

    /// The thesis's datasets that this scope needs and no report covers.
    pub fn absent(&self, scope: &Scope) -> Vec<String> {
        let needed = thesis::DATASETS.iter().filter(|known| match scope {
            Scope::Base => !known.base.is_empty(),
            Scope::Extensive => known.base.len() + known.extensive.len() > 0,
            Scope::All | Scope::Chosen(_) => true,
        });
        let is_here = |title| self.audits.iter().filter_map(|a| a.known).any(|k| k.title == title);
        needed.filter(|known| !is_here(known.title)).map(|known| known.title.into()).collect()
    }
}

pub struct Study<'a> {
    pub shelf: &'a Shelf,
    pub settings: &'a Settings,
    pub subjects: Vec<Specimen<'a>>,
    /// The trained models or, if there are none, the given decisions. Never empty.
    pub deciders: Vec<Decider>,
}

impl<'a> Study<'a> {
    pub fn new(shelf: &'a Shelf, settings: &'a Settings) -> Result<Self, Problem> {
        if !(0.0..=1.0).contains(&settings.threshold) {
            return Err(Problem::new(
                "The risk threshold is out of range: it must be from 0 to 1.",
            ));
        }
        let mut subjects = shelf.subjects();
        if let Scope::Chosen(names) = &settings.scope
            && let Some(name) = names.iter().find(|n| !subjects.iter().any(|s| s.answers_to(n)))
        {
            return Err(Problem::new(format!("No report has the attribute “{name}”.")));
        }
        let is_wanted = |&(model, variant): &Decider| match model {
            Model::Given => settings.given,
            Model::Trained(family) => {
                settings.variants.contains(&variant) && settings.models.contains(&family)
            }
        };
        let wanted = |subject: &Specimen| -> Vec<_> {
            subject
                .audit
                .models
                .iter()
                .map(|row| (row.model, row.variant))
                .filter(is_wanted)
                .collect()
        };
        subjects.retain(|subject| subject.is_in(&settings.scope) && !wanted(subject).is_empty());
        if subjects.is_empty() {
            return Err(Problem::new(
                "No audited attribute is in this scope with these models. Widen the scope, or add audits.",
            ));
        }
        let mut deciders = distinct(subjects.iter().flat_map(wanted));
        deciders.sort_unstable();
        if deciders.len() > 1 {
            deciders.retain(|&decider| decider != GIVEN);
        }
        Ok(Self { shelf, settings, subjects, deciders })
    }

    pub fn audits(&self) -> Vec<&'a Audited> {
        let mut audits: Vec<_> = self.subjects.iter().map(|subject| subject.audit).collect();
        audits.dedup_by_key(|audit| &audit.name);
        audits
    }

    /// The models, then the given decisions on their own.
    pub fn sources(&self) -> Vec<Decider> {
        let given = self.subjects.iter().any(|subject| subject.audit.is_given()).then_some(GIVEN);
        distinct(self.deciders.iter().copied().chain(given))
    }

    pub fn class_counts(&self) -> Vec<usize> {
        let mut counts = distinct(self.subjects.iter().map(|s| s.attribute.classes.len()));
        counts.sort_unstable();
        counts
    }

    /// The measures that some attribute has.
    pub fn measures(&self) -> Vec<Measure> {
        let has = |subject: &Specimen, measure| {
            let gap = |&decider| {
                subject.attribute.mean_gap(subject.decider(decider), measure, Against::Gap)
            };
            self.deciders.iter().find_map(gap).is_some()
        };
        Measure::ALL.iter().copied().filter(|&m| self.subjects.iter().any(|s| has(s, m))).collect()
    }

    fn matching(&self, query: Query) -> impl Iterator<Item = &Specimen<'a>> {
        let fits = move |count| query.classes.is_none_or(|classes| classes == count);
        self.subjects.iter().filter(move |subject| fits(subject.attribute.classes.len()))
    }

    /// Each attribute's balance and unfairness, both as means over its runs.
    pub fn points(&self, query: Query) -> Vec<(&Specimen<'a>, f64, f64)> {
        let points = self.matching(query).filter_map(|subject| {
            let balance = crate::measure::ranks::mean(subject.attribute.balances(query.gauge))?;
            let decider = subject.decider(query.decider);
            Some((
                subject,
                balance,
                subject.attribute.mean_gap(decider, query.measure, query.against)?,
            ))
        });
        points.collect()
    }
}
