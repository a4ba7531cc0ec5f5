mod learned;
mod similar;
mod thresholds;

use serde_json::Value;

use super::Grouped;
use crate::learn::{
    encode::{Encoder, Features, Samples},
    split::Split,
};

/// Made by `tests/fixtures/make_mitigate.py`.
fn fixture<T: serde::de::DeserializeOwned>(pointer: &str) -> T {
    let all: Value =
        serde_json::from_str(include_str!("../../../../../tests/fixtures/mitigate.json")).unwrap();
    serde_json::from_value(all.pointer(pointer).unwrap().clone()).unwrap()
}

#[track_caller]
fn assert_near(got: f64, expected: f64, tolerance: f64) {
    assert!((got - expected).abs() <= tolerance, "{got} is not within {tolerance} of {expected}");
}

struct Dataset {
    features: Features,
    labels: Vec<bool>,
    groups: Vec<u16>,
}

impl Dataset {
    /// Two numbers, two categories and three groups.
    fn small() -> Self {
        let features = Features {
            numeric: fixture::<Vec<Vec<Option<f64>>>>("/rows/numeric")
                .into_iter()
                .map(|column| column.into_iter().collect())
                .collect(),
            categorical: fixture("/rows/categorical"),
        };
        Self { features, labels: fixture("/rows/labels"), groups: fixture("/rows/groups") }
    }

    /// A sample whose last column is the outcome, grouped by sex.
    fn read(name: &str, columns: &[usize], positive: &str) -> Self {
        let path = format!("{}/../../samples/{name}.csv", env!("CARGO_MANIFEST_DIR"));
        let rows: Vec<_> = csv::Reader::from_path(path).unwrap().records().flatten().collect();
        let mut features = Features::default();
        for &column in columns {
            let cells = || rows.iter().map(|row| &row[column]);
            if rows[0][column].parse::<f64>().is_ok() {
                features.numeric.push(cells().map(|cell| cell.parse().ok()).collect());
            } else {
                let names: std::collections::BTreeSet<_> = cells().collect();
                features
                    .categorical
                    .push(cells().map(|cell| names.range(..cell).count() as u16).collect());
            }
        }
        let labels = rows.iter().map(|row| &row[row.len() - 1] == positive).collect();
        let groups = rows.iter().map(|row| row[8].eq_ignore_ascii_case("female").into()).collect();
        Self { features, labels, groups }
    }

    /// With the thesis's features, as is Statlog.
    fn adult() -> Self {
        Self::read("adult", &[1, 2, 4, 5, 6, 9, 10, 11], ">50K")
    }

    fn statlog() -> Self {
        Self::read("statlog", &[1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 13, 14, 15, 16, 17, 18], "bad")
    }

    fn encode(&self, fitted_on: &[u32], rows: &[u32]) -> Grouped {
        let x = Encoder::fit(&self.features, fitted_on).encode(&self.features, rows);
        Grouped {
            samples: Samples { x, y: rows.iter().map(|&row| self.labels[row as usize]).collect() },
            groups: rows.iter().map(|&row| self.groups[row as usize]).collect(),
            group_count: usize::from(*self.groups.iter().max().unwrap()) + 1,
        }
    }

    fn whole(&self) -> Grouped {
        let rows: Vec<_> = (0..self.labels.len() as u32).collect();
        self.encode(&rows, &rows)
    }

    fn split(&self, run: u32) -> [Grouped; 2] {
        let split = Split::new(&self.labels, None, 1, run);
        [&split.train, &split.test].map(|rows| self.encode(&split.train, rows))
    }
}
