//! An amount to audit, such as pay or a price.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Amount {
    pub column: String,
    /// Adjust its logarithm, so that adjusted gaps are shares and not units.
    pub log: bool,
    /// Take it for hourly pay, and give the UK's and the EU's figures.
    pub pay_tables: bool,
    /// For those tables.
    pub bonus: Option<String>,
}

impl Amount {
    pub fn has_pay_tables(&self) -> bool {
        self.pay_tables || self.bonus.is_some()
    }
}
