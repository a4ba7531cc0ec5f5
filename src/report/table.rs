//! Declaring the rows of a table that is about one group of an attribute.

use crate::measure::{
    estimate::{Judgement, Test, judge},
    inference::Verdict,
};

/// Each row begins with `attribute` and `group`, and may be left empty elsewhere.
macro_rules! group_rows {
    ($($(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $field:ident: $kind:ty,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub struct $name {
            pub attribute: String,
            pub group: String,
            $($(#[$meta])* pub $field: $kind,)+
        }

        impl $name {
            pub fn of(attribute: &str, group: &str) -> Self {
                Self { attribute: attribute.into(), group: group.into(), ..Self::default() }
            }
        }
    )+};
}
pub(crate) use group_rows;

/// A row that sets a group against the reference, and waits for its family's verdict.
pub trait Contrasted {
    fn names(&self) -> [&str; 3];
    /// Only its sign is used. None in the reference's own row.
    fn gap(&self) -> Option<f64>;
    fn judged(&self) -> Option<Verdict>;
    fn settle(&mut self, judgement: Judgement);
}

/// For rows with `reference`, `p_holm` and `verdict`, and their difference in the named field.
macro_rules! contrasted {
    ($($name:ident by $gap:ident),+) => {$(
        impl $crate::report::table::Contrasted for $name {
            fn names(&self) -> [&str; 3] {
                [&self.attribute, &self.group, &self.reference]
            }

            fn gap(&self) -> Option<f64> {
                self.$gap
            }

            fn judged(&self) -> Option<$crate::measure::inference::Verdict> {
                self.verdict
            }

            fn settle(&mut self, judgement: $crate::measure::estimate::Judgement) {
                (self.p_holm, self.verdict) = (Some(judgement.p_holm), Some(judgement.verdict));
            }
        }
    )+};
}
pub(crate) use contrasted;

/// A row, with its test if it could have one.
pub type Tested<Row> = (Row, Option<Test>);

/// Judges the rows' tests as one family.
pub fn settled<Row: Contrasted>(all: Vec<Tested<Row>>) -> Vec<Row> {
    let mut judgements =
        judge(&all.iter().filter_map(|(_, test)| *test).collect::<Vec<_>>()).into_iter();
    let settle = |(mut row, test): Tested<Row>| {
        test.and_then(|_| judgements.next())
            .into_iter()
            .for_each(|judgement| row.settle(judgement));
        row
    };
    all.into_iter().map(settle).collect()
}
