//! The tables that finish an employer's job: the remedy, and those of the EU's and New York City's rules.

use serde::{Deserialize, Serialize};

use super::{amounts::Scale, table::group_rows};

group_rows! {
    /// The group is the one that is raised. With no category, it is the whole file's row.
    RemedyRow {
        against: String,
        category: Option<String>,
        people: f64,
        raised: f64,
        /// Of closing the gap. None for fewer than three people.
        cost: Option<f64>,
        /// The cost is for a year, and not in the amount's own unit.
        yearly: bool,
        /// The amount is for a full post, and the cost for the time that each person works.
        prorated: bool,
        scale: Scale,
        /// The adjusted gap at even steps, from no raise to the whole of each.
        gaps: Vec<f64>,
        reason: Option<String>,
    }
}

impl RemedyRow {
    /// The gap once this share of each raise is paid.
    pub fn gap_at(&self, share: f64) -> Option<f64> {
        let place = share.clamp(0.0, 1.0) * self.gaps.len().checked_sub(1)? as f64;
        let [below, above] = [place.floor(), place.ceil()].map(|step| self.gaps[step as usize]);
        Some(below + (above - below) * place.fract())
    }
}

/// The share of each raise that a budget pays.
pub fn share_paid(budget: Option<f64>, cost: f64) -> f64 {
    budget.filter(|&budget| budget < cost).map_or(1.0, |budget| budget / cost)
}

/// Article 9 of Directive 2023/970, for everyone or for one category of worker. A gap is
/// (men − women) / men, and each pair is of means and of medians.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CategoryRow {
    pub category: Option<String>,
    pub women: f64,
    pub men: f64,
    pub basic_gaps: Option<[f64; 2]>,
    /// Among those who have any.
    pub variable_gaps: Option<[f64; 2]>,
    /// Variable pay was divided by each person's own paid time.
    pub for_equal_time: bool,
    pub total_gaps: Option<[f64; 2]>,
    /// The mean total is 5% or more apart.
    pub marked: Option<bool>,
    pub with_variable_pay: [f64; 2],
    /// For everyone: the women and the men in each quarter of total pay, from the lowest.
    pub quartiles: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum By {
    #[default]
    Sex,
    Race,
    Both,
}

/// A category beside the one that sets the standard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Against {
    pub ratio: f64,
    /// Where a published copy rounds the ratio, what it lies between.
    pub range: Option<[f64; 2]>,
    /// In standard deviations.
    pub z: Option<f64>,
    pub p: Option<f64>,
    pub shortfall: Option<f64>,
}

/// One category in one of Local Law 144's tables.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LocalLawRow {
    pub job: Option<String>,
    pub stage: Option<String>,
    /// Where it is a scoring rate.
    pub median: Option<f64>,
    pub by: By,
    /// None for the people of unknown category.
    pub category: Option<String>,
    /// It is a class of the file that fits none of the rule's categories.
    pub unplaced: bool,
    /// The file's classes that it has.
    pub classes: Vec<String>,
    /// The attribute and the class that have the very same people, if any do.
    pub same_as: Option<[String; 2]>,
    pub n: Option<f64>,
    pub selected: Option<f64>,
    pub rate: Option<f64>,
    /// Where a published copy rounds the rate, what it lies between.
    pub rate_range: Option<[f64; 2]>,
    /// Under 2% of the people.
    pub small: bool,
    pub to_highest: Option<Against>,
    /// Where the small categories set no standard.
    pub to_highest_large: Option<Against>,
    pub shortfall_to_overall: Option<f64>,
}

impl LocalLawRow {
    /// The same for the rows of one table.
    pub fn table(&self) -> (Option<&String>, bool, By) {
        (self.job.as_ref(), self.median.is_some(), self.by)
    }
}
