//! Gaps and model quality, averaged over runs, attributes and datasets.

use serde::Serialize;

use super::{Against, Specimen, Study, shelf::Audited};
use crate::{
    base::Reason,
    learn::Variant,
    measure::{
        gaps::Measure,
        ranks::{self, Spread},
    },
    report::{
        rows::ModelRow,
        source::{Decider, Model},
    },
};

/// Some of a study's attributes.
#[derive(Clone, Copy)]
pub enum Portion<'a> {
    /// As in the thesis, each dataset counts once, however many attributes it has.
    Everything,
    Dataset(&'a str),
    Classes(usize),
}

#[derive(Clone, Debug, Serialize)]
pub struct MeanGap {
    dataset: Option<String>,
    classes: Option<usize>,
    measure: Measure,
    model: Model,
    variant: Variant,
    pub attributes: usize,
    pub gap: f64,
    pub chance: Option<f64>,
    reason: Option<Reason>,
}

impl Study<'_> {
    /// Given decisions are not mixed in here: they would blur the differences between models.
    pub fn mean_gap(&self, part: Portion, decider: Decider, measure: Measure) -> Option<MeanGap> {
        let dataset = if let Portion::Dataset(name) = part { Some(name.to_owned()) } else { None };
        let classes = if let Portion::Classes(count) = part { Some(count) } else { None };
        let value = |s: &Specimen, against| s.attribute.mean_gap(decider, measure, against);
        let members: Vec<_> = (self.subjects.iter())
            .filter(|s| dataset.as_ref().is_none_or(|name| *name == s.audit.name))
            .filter(|s| classes.is_none_or(|count| count == s.attribute.classes.len()))
            .filter(|s| value(s, Against::Gap).is_some())
            .collect();
        let mean = |against| {
            let lots = members.chunk_by(|a, b| classes.is_some() || a.audit.name == b.audit.name);
            let means = lots.map(|lot| {
                ranks::mean(lot.iter().map(|s| value(s, against)).collect::<Option<Vec<_>>>()?)
            });
            ranks::mean(means.collect::<Option<Vec<_>>>()?)
        };
        let (gap, chance) = (mean(Against::Gap)?, mean(Against::Chance));
        Some(MeanGap {
            dataset,
            classes,
            measure,
            model: decider.0,
            variant: decider.1,
            attributes: members.len(),
            gap,
            chance,
            reason: chance.is_none().then_some(Reason::NoChanceLevel),
        })
    }
}

impl Audited {
    /// Macro F1 and AUC over the runs.
    pub fn quality(&self, decider: Decider) -> [Option<Spread>; 2] {
        let rows = || self.models.iter().filter(|row| (row.model, row.variant) == decider);
        let fields: [fn(&ModelRow) -> Option<f64>; 2] = [|row| row.f1_macro, |row| row.auc];
        fields.map(|field| Spread::of(rows().filter_map(field)))
    }
}
