//! Places in a plan's lists. Results hold these, and only words and saved files hold names.

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(pub usize);
    )+};
}

ids!(
    /// An attribute or an intersection.
    AttributeId,
    /// Within its attribute.
    ClassId,
    StratumId,
    StageId,
    /// In the order of time.
    PeriodId,
    /// The audited score, and then its rivals.
    ScoreId
);

impl ScoreId {
    pub const AUDITED: Self = Self(0);
}
