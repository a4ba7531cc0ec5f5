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
    /// A column that says yes for those on full pay. The others count only for bonuses.
    pub full_pay: Option<String>,
    /// Each loan's size, where the amount is its rate of interest.
    pub loan: Option<String>,
    /// A formula for how many times a year the amount is paid, such as `52 * [hours]`.
    pub per_year: Option<String>,
    /// The largest gap that does not matter, in the amount's units, in place of a share of the mean.
    pub tolerance: Option<f64>,
    /// The classes of sex in the pay tables, where their names do not say.
    pub women: Vec<String>,
    pub men: Vec<String>,
}

impl Amount {
    pub fn has_pay_tables(&self) -> bool {
        self.pay_tables || self.bonus.is_some() || self.full_pay.is_some()
    }
}
