//! A claim as it is saved, with names for its ids. Its field names are a public format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    base::{
        collect::gathered,
        ids::{AttributeId, ClassId, PeriodId, ScoreId, StageId, StratumId},
    },
    learn::Variant,
    measure::estimate::ends,
    report::{
        Report,
        claims::{
            Allowance, AttributeNames, Claim, Claims, ClassNames, Course, Detail, Extras,
            Judgement, Key, Names, Quantity, Ratio, Role, Side, Slice, Verdict,
        },
        rows::ClassRow,
        source::{Decider, GIVEN, Model, Run, decider_key},
    },
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClaimRow {
    pub id: String,
    pub attribute: String,
    pub group: String,
    pub against: String,
    /// `adjusted` for any gap but a trend that is like with like, and otherwise its measure.
    pub quantity: String,
    pub stratum: Option<String>,
    pub stage: Option<String>,
    pub period: Option<String>,
    pub model: Option<Model>,
    pub value: Option<f64>,
    pub against_value: Option<f64>,
    pub difference: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub p: Option<f64>,
    pub p_holm: Option<f64>,
    pub verdict: Option<Verdict>,
    pub primary: bool,

    pub significant: bool,
    pub uneven: bool,
    pub reason: Option<String>,
    pub measure: String,
    pub allowing_for: Allowance,
    pub variant: Option<Variant>,
    pub score: Option<String>,
    pub to_reference: bool,
    pub to_highest: bool,
    pub sides: [Side; 2],
    pub ratio: Option<Ratio>,
    pub complement_ratio: Option<Ratio>,
    /// A trend's first and last period, each with the two fitted rates.
    pub course: Option<[(String, [f64; 2]); 2]>,
    #[serde(flatten)]
    pub extras: Extras,
}

impl Key {
    /// The same in any report that makes this comparison, so that comments and reports can be matched.
    pub fn id(self, names: &Names) -> String {
        let [group, against] = self.labels(names);
        let allowance = match self.allowance {
            Allowance::Nothing => "raw",
            Allowance::Strata => "strata",
            Allowance::Controls => "controls",
        };
        let model = (self.slice.decider != GIVEN).then(|| decider_key(self.slice.decider));
        let opening = [
            &names.attribute(self.attribute).name,
            self.quantity.name(),
            allowance,
            group,
            against,
        ];
        let places = ["score", "stage", "period", "stratum"].into_iter().zip(self.places(names));
        let places = places
            .chain([("model", model.as_deref())])
            .filter_map(|(kind, name)| Some(format!("{kind}={}", name?)));
        let parts = opening.into_iter().map(String::from).chain(places);
        parts.map(|part| part.replace('%', "%25").replace('/', "%2F")).collect::<Vec<_>>().join("/")
    }
}

impl ClaimRow {
    pub fn of(claim: &Claim, names: &Names) -> Self {
        let Claim { key, judgement, .. } = *claim;
        let [group, against] = key.labels(names).map(String::from);
        let [score, stage, period, stratum] = key.places(names).map(|name| name.map(String::from));
        let (model, variant) = Some(key.slice.decider).filter(|&it| it != GIVEN).unzip();
        let [low, high] = ends(claim.interval);
        let is_adjusted = !key.is_raw() && key.quantity != Quantity::Trend;
        let course = |it: Course| {
            [0, 1].map(|end| (names.periods[it.periods[end].0].clone(), it.rates[end]))
        };
        Self {
            id: key.id(names),
            attribute: names.attribute(key.attribute).name.clone(),
            group,
            against,
            quantity: if is_adjusted { "adjusted" } else { key.quantity.name() }.into(),
            stratum,
            stage,
            period,
            model,
            value: claim.sides[0].value,
            against_value: claim.sides[1].value,
            difference: claim.difference,
            low,
            high,
            p: claim.p,
            p_holm: judgement.and_then(|it| it.p_holm),
            verdict: claim.verdict(),
            primary: judgement.is_some_and(|it| it.is_primary),
            significant: judgement.is_some_and(|it| it.is_significant),
            uneven: judgement.is_some_and(|it| it.is_uneven),
            reason: claim.reason.clone(),
            measure: key.quantity.name().into(),
            allowing_for: key.allowance,
            variant,
            score,
            to_reference: claim.role.to_reference,
            to_highest: claim.role.to_highest,
            sides: claim.sides,
            ratio: claim.ratio,
            complement_ratio: claim.complement_ratio,
            course: claim.course().map(course),
            extras: claim.extras,
        }
    }

    pub fn decider(&self) -> Decider {
        self.model.zip(self.variant).unwrap_or(GIVEN)
    }

    /// None for a measure of a later release.
    fn claim(&self, numbering: &mut Numbering) -> Option<Claim> {
        let slice = Slice {
            decider: self.decider(),
            score: self.score.as_deref().map(|name| ScoreId(numbering.scores.of(name))),
            stage: self.stage.as_deref().map(|name| StageId(numbering.stages.of(name))),
            period: self.period.as_deref().map(|name| PeriodId(numbering.periods.of(name))),
            stratum: self.stratum.as_deref().map(|name| StratumId(numbering.strata.of(name))),
        };
        let key = numbering.key(
            &self.attribute,
            [&self.group, &self.against],
            Quantity::named(&self.measure)?,
            slice,
        );
        let course = self.course.as_ref().map(|ends| Course {
            periods: ends.each_ref().map(|(period, _)| PeriodId(numbering.periods.of(period))),
            rates: ends.each_ref().map(|(_, rates)| *rates),
        });
        Some(Claim {
            key: Key { allowance: self.allowing_for, ..key },
            role: Role {
                to_reference: self.to_reference,
                to_highest: self.to_highest,
                only_describes: false,
            },
            sides: self.sides,
            difference: self.difference,
            interval: self.low.zip(self.high).map(Into::into),
            p: self.p,
            least_p: 0.0,
            reason: self.reason.clone(),
            ratio: self.ratio,
            complement_ratio: self.complement_ratio,
            extras: self.extras,
            detail: course.map_or(Detail::None, Detail::Trend),
            judgement: self.verdict.map(|verdict| Judgement {
                verdict,
                p_holm: self.p_holm,
                is_significant: self.significant,
                is_primary: self.primary,
                is_uneven: self.uneven,
                level: 0.0,
            }),
        })
    }
}

/// Numbers for names, in the order in which they are met.
#[derive(Default)]
pub(super) struct Numbers {
    names: Vec<String>,
    places: BTreeMap<String, usize>,
}

impl Numbers {
    pub fn of(&mut self, name: &str) -> usize {
        self.places.get(name).copied().unwrap_or_else(|| {
            self.places.insert(name.into(), self.names.len());
            self.names.push(name.into());
            self.names.len() - 1
        })
    }
}

/// Ids for the names in a report. Its attributes come first, in the report's order.
#[derive(Default)]
pub(super) struct Numbering {
    attributes: Numbers,
    classes: Vec<(Numbers, Vec<ClassNames>)>,
    pub strata: Numbers,
    pub stages: Numbers,
    pub periods: Numbers,
    pub scores: Numbers,
}

impl Numbering {
    pub fn of(report: &Report) -> Self {
        let mut numbering = Self::default();
        let classes = report.classes.iter().filter(|row| row.run == Run::WholeFile);
        for (attribute, rows) in gathered(classes, |row| &row.attribute) {
            for ClassRow { class, parts, unknown, .. } in rows {
                let names =
                    ClassNames { label: class.clone(), parts: parts.clone(), is_unknown: *unknown };
                numbering.class(attribute, names);
            }
        }
        for score in Names::scores_of(&report.recipe) {
            numbering.scores.of(&score);
        }
        numbering
    }

    fn class(&mut self, attribute: &str, names: ClassNames) -> ClassId {
        let attribute = self.attributes.of(attribute);
        self.classes.resize_with(self.attributes.names.len(), Default::default);
        let (numbers, all) = &mut self.classes[attribute];
        let class = numbers.of(&names.label);
        all.extend((class == all.len()).then_some(names));
        ClassId(class)
    }

    pub fn key(
        &mut self,
        attribute: &str,
        labels: [&str; 2],
        quantity: Quantity,
        slice: Slice,
    ) -> Key {
        let [group, against] =
            labels.map(|label| self.class(attribute, ClassNames::outside(label)));
        Key {
            attribute: AttributeId(self.attributes.of(attribute)),
            group,
            against,
            quantity,
            allowance: Allowance::Nothing,
            slice,
        }
    }

    pub fn into_names(self) -> Names {
        let attribute =
            |(name, (_, classes)): (String, (Numbers, Vec<ClassNames>))| AttributeNames {
                name,
                is_crossed: classes.iter().any(|class| class.parts.len() > 1),
                classes,
            };
        Names {
            attributes: self
                .attributes
                .names
                .into_iter()
                .zip(self.classes)
                .map(attribute)
                .collect(),
            strata: self.strata.names,
            stages: self.stages.names,
            periods: self.periods.names,
            scores: self.scores.names,
        }
    }
}

impl Report {
    /// A new report is read as a saved one is, so that the two cannot say different things.
    pub(super) fn read_claims(&mut self) {
        let mut numbering = Numbering::of(self);
        let claims =
            self.claim_rows.iter().flatten().filter_map(|row| row.claim(&mut numbering)).collect();
        self.claims = Claims::new(numbering.into_names(), claims, &self.recipe);
    }
}
