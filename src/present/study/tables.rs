//! A study as flat tables. Their names and fields are a public format.

use serde::Serialize;
use serde_json::{Value, json};

pub use crate::exchange::study::StudyTable;
use crate::{
    analysis::study::{
        Against, Gauge, Query, Specimen, Study, correlation::ORDERS, means::Portion,
    },
    base::{Problem, wire::json_value},
    learn::Variant,
    measure::{balance::Index, gaps::Measure, ranks::Spread},
    recipe::saved::FORMAT,
};

fn values<Row: Serialize>(rows: impl IntoIterator<Item = Row>) -> Result<Value, Problem> {
    json_value(&rows.into_iter().collect::<Vec<_>>())
}

impl Study<'_> {
    pub fn report(&self, tables: &[StudyTable]) -> Result<Value, Problem> {
        let mut report = json!({
            "format": FORMAT,
            "version": env!("CARGO_PKG_VERSION"),
            "settings": json_value(self.settings)?,
            "findings": self.findings(),
            "notes": self.notes(),
            "absent": self.shelf.absent(&self.settings.scope),
        });
        for &table in tables {
            report[<&str>::from(table)] = self.table(table)?;
        }
        Ok(report)
    }

    fn table(&self, table: StudyTable) -> Result<Value, Problem> {
        let against_all = |query| Against::ALL.map(|against| Query { against, ..query });
        let by_classes = || {
            let queries = self.queries(&Gauge::all()[..4]);
            self.class_counts().into_iter().flat_map(move |count| {
                queries.clone().into_iter().map(move |q| Query { classes: Some(count), ..q })
            })
        };
        match table {
            StudyTable::Datasets => values(self.audits().iter().map(|audit| {
                json!({"dataset": audit.name, "sha256": audit.sha256, "rows_used": audit.rows, "given": audit.is_given()})
            })),
            StudyTable::Quality => values(self.quality_rows()),
            StudyTable::Balance => values(self.balance_rows()),
            StudyTable::Gaps => values(self.gap_rows()),
            StudyTable::MeanGaps => {
                let datasets = self.audits().into_iter().map(|audit| Portion::Dataset(&audit.name));
                let classes = self.class_counts().into_iter().map(Portion::Classes);
                let mut rows = Vec::new();
                for part in [Portion::Everything].into_iter().chain(datasets).chain(classes) {
                    for source in self.sources() {
                        rows.extend(Measure::ALL.iter().map(|&measure| self.mean_gap(part, source, measure)));
                    }
                }
                values(rows.into_iter().flatten())
            }
            StudyTable::Boxes => values(self.queries(&Gauge::of_classes()).into_iter().flat_map(|query| {
                self.thresholds().into_iter().flat_map(move |limit| self.box_rows(query, limit))
            })),
            StudyTable::BoxesByClasses => {
                values(by_classes().flat_map(|query| self.box_rows(query, self.settings.threshold)))
            }
            StudyTable::Correlations => {
                let queries = self.queries(&Gauge::all()).into_iter().flat_map(against_all);
                values(queries.map(|query| self.correlation_with_interval(query)))
            }
            StudyTable::CorrelationsByClasses => {
                values(by_classes().flat_map(against_all).map(|query| self.correlation(query)))
            }
            StudyTable::CorrelationsByOrder => {
                let indices = ORDERS.map(Index::Renyi).into_iter().chain(ORDERS.map(Index::Hill));
                let queries = self.queries(&indices.map(Gauge::Classes).collect::<Vec<_>>());
                values(queries.into_iter().flat_map(against_all).map(|q| self.correlation(q)))
            }
            StudyTable::Placements => values(self.measures().into_iter().flat_map(|measure| {
                Variant::ALL.iter().copied().flat_map(move |variant| self.placements(measure, variant))
            })),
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
        for Specimen { audit, attribute, .. } in &self.subjects {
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
            for Specimen { audit, attribute, .. } in &self.subjects {
                for &measure in Measure::ALL {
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
