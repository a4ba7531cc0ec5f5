//! A study as flat tables. Their names and fields are a public format.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Against, Gauge, Query, Study, correlation::ORDERS, means::Part};
use crate::{
    learn::Variant,
    measure::{balance::Index, gaps::Measure, ranks::Spread},
    recipe::saved::FORMAT,
};

pub const TABLES: [&str; 11] = [
    "datasets",
    "quality",
    "balance",
    "gaps",
    "mean_gaps",
    "boxes",
    "boxes_by_classes",
    "correlations",
    "correlations_by_classes",
    "correlations_by_order",
    "placements",
];

fn values<Row: Serialize>(rows: impl IntoIterator<Item = Row>) -> Vec<Value> {
    rows.into_iter().filter_map(|row| serde_json::to_value(row).ok()).collect()
}

impl Study<'_> {
    /// The report with the named tables. Resampling takes seconds, so a CSV asks for its own alone.
    pub fn report(&self, tables: &[&str]) -> Value {
        let opening = [
            ("format", json!(FORMAT)),
            ("version", json!(env!("CARGO_PKG_VERSION"))),
            ("settings", json!(self.settings)),
            ("findings", json!(self.findings())),
            ("notes", json!(self.notes())),
            ("absent", json!(self.shelf.absent(&self.settings.scope))),
        ];
        let tables = tables.iter().map(|&name| (name, Value::Array(self.table(name))));
        let fields = opening.into_iter().chain(tables);
        Value::Object(fields.map(|(name, value)| (name.to_owned(), value)).collect::<Map<_, _>>())
    }

    fn table(&self, name: &str) -> Vec<Value> {
        let against_all = |query| Against::ALL.map(|against| Query { against, ..query });
        let by_classes = || {
            let queries = self.queries(&Gauge::all()[..4]);
            self.class_counts().into_iter().flat_map(move |count| {
                queries.clone().into_iter().map(move |q| Query { classes: Some(count), ..q })
            })
        };
        match name {
            "datasets" => values(self.audits().iter().map(|audit| {
                json!({"dataset": audit.name, "sha256": audit.sha256, "rows_used": audit.rows, "given": audit.is_given()})
            })),
            "quality" => self.quality_rows(),
            "balance" => self.balance_rows(),
            "gaps" => self.gap_rows(),
            "mean_gaps" => {
                let datasets = self.audits().into_iter().map(|audit| Part::Dataset(&audit.name));
                let classes = self.class_counts().into_iter().map(Part::Classes);
                let mut rows = Vec::new();
                for part in [Part::Everything].into_iter().chain(datasets).chain(classes) {
                    for source in self.sources() {
                        rows.extend(Measure::ALL.map(|measure| self.mean_gap(part, source, measure)));
                    }
                }
                values(rows.into_iter().flatten())
            }
            "boxes" => values(self.queries(&Gauge::of_classes()).into_iter().flat_map(|query| {
                self.thresholds().into_iter().flat_map(move |limit| self.box_rows(query, limit))
            })),
            "boxes_by_classes" => {
                values(by_classes().flat_map(|query| self.box_rows(query, self.settings.threshold)))
            }
            "correlations" => {
                let queries = self.queries(&Gauge::all()).into_iter().flat_map(against_all);
                values(queries.map(|query| self.correlation_with_interval(query)))
            }
            "correlations_by_classes" => {
                values(by_classes().flat_map(against_all).map(|query| self.correlation(query)))
            }
            "correlations_by_order" => {
                let indices = ORDERS.map(Index::Renyi).into_iter().chain(ORDERS.map(Index::Hill));
                let queries = self.queries(&indices.map(Gauge::Classes).collect::<Vec<_>>());
                values(queries.into_iter().flat_map(against_all).map(|q| self.correlation(q)))
            }
            "placements" => values(self.measures().into_iter().flat_map(|measure| {
                Variant::ALL.into_iter().flat_map(move |variant| self.placements(measure, variant))
            })),
            _ => Vec::new(),
        }
    }

    fn quality_rows(&self) -> Vec<Value> {
        let mut rows = Vec::new();
        for audit in self.audits() {
            for source in self.sources() {
                for (name, spread) in ["f1_macro", "auc"].into_iter().zip(audit.quality(source)) {
                    rows.extend(spread.map(|Spread { mean, least, most, count, .. }| {
                        json!({"dataset": audit.name, "model": source.0, "variant": source.1, "score": name, "mean": mean, "least": least, "most": most, "runs": count})
                    }));
                }
            }
        }
        rows
    }

    fn balance_rows(&self) -> Vec<Value> {
        let mut rows = Vec::new();
        for super::Subject { audit, attribute, .. } in &self.subjects {
            for gauge in Gauge::all() {
                rows.extend(Spread::of(attribute.balances(gauge)).map(|Spread { mean, least, most, .. }| {
                    json!({"dataset": audit.name, "attribute": attribute.name, "classes": attribute.classes.len(), "index": gauge.name(), "mean": mean, "least": least, "most": most})
                }));
            }
        }
        rows
    }

    fn gap_rows(&self) -> Vec<Value> {
        let mut rows = Vec::new();
        for source in self.sources() {
            for super::Subject { audit, attribute, .. } in &self.subjects {
                for measure in Measure::ALL {
                    let [gap, chance, excess] =
                        Against::ALL.map(|against| attribute.mean_gap(source, measure, against));
                    let Some(first) = attribute.gaps(source, measure).first() else { continue };
                    let reason = first.reason.as_ref().filter(|_| excess.is_none());
                    rows.push(json!({"dataset": audit.name, "attribute": attribute.name, "model": source.0, "variant": source.1, "measure": measure, "gap": gap, "chance": chance, "excess": excess, "reason": reason}));
                }
            }
        }
        rows
    }
}
