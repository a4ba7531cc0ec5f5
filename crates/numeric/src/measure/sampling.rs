//! How the rows were drawn, where that changes the tests: in pairs, or by a survey's design.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// In both, a case's or a cluster's number stands where a person's would.
#[derive(Serialize, Deserialize)]
pub enum Sampling {
    Paired,
    Survey(Survey),
}

/// Of the whole file, so that a filter or a group leaves every cluster in the design.
#[derive(Serialize, Deserialize)]
pub struct Survey {
    /// By cluster.
    pub stratum_of: Vec<u32>,
    /// By stratum. Each has at least two.
    pub clusters: Vec<u32>,
}

impl Survey {
    /// From some clusters' summed pulls. With its degrees of freedom.
    pub fn variance(&self, pulls: &BTreeMap<u32, f64>) -> (f64, f64) {
        let mut strata = BTreeMap::<u32, [f64; 2]>::new();
        for (&cluster, &pull) in pulls {
            let [sum, squares] = strata.entry(self.stratum_of[cluster as usize]).or_default();
            (*sum, *squares) = (*sum + pull, *squares + pull * pull);
        }
        let of_stratum = |(&stratum, &[sum, squares]): (&u32, &[f64; 2])| {
            let count = f64::from(self.clusters[stratum as usize]);
            (squares - sum * sum / count).max(0.0) * count / (count - 1.0)
        };
        (strata.iter().map(of_stratum).sum(), (pulls.len() - strata.len()).max(1) as f64)
    }
}
