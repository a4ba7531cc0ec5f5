//! What makes a reading of a file doubtful, and the assumptions that turned out not to matter.

use serde::{Deserialize, Serialize};

use crate::base::Guess;

/// It may quote cells, so it is put to the user and enters no report.
pub enum Sign {
    Outlying(Vec<String>),
    TwoClusters {
        times: f64,
    },
    AgainstOutcome(String),
    AgainstScore(String),
    /// All the people who had this decision have one outcome.
    OneOutcome {
        among: String,
    },
    Unordered(Vec<String>),
    /// Named in another column, or else by signs in the amounts.
    Currencies(Option<String>),
    Hidden,
    /// The joined rows disagree in this column.
    Disagreement(String),
    GivesAway(String),
    RepeatsPeople,
    NamedLikeWeight,
    /// Each rarer class with the one that it resembles.
    Lookalikes(Vec<[String; 2]>),
    /// A formula looks for this value, which no row has.
    AbsentValue {
        value: String,
        nearest: Option<String>,
    },
    LabelsAtChanges,
    /// The amount rises with this column, which differs between the groups.
    WorkingTime(String),
    Ranks,
    /// Only an acceptance follows this stage.
    Offer(String),
    BlankControl,
    /// So many rows of the second table repeat another.
    Instalments {
        rows: usize,
    },
    BlankSums,
    /// A key's several amounts were folded into one only where they agree.
    SeveralAmounts,
    /// The formula of this column takes the blanks for 0.
    BlankPart(String),
    /// Where the column has just one value, they are all that is not positive.
    BlankDecisions {
        are_the_rest: bool,
    },
}

impl Sign {
    pub fn kind(&self) -> Guess {
        match self {
            Self::Outlying(_) => Guess::Codes,
            Self::TwoClusters { .. } | Self::Currencies(_) => Guess::Units,
            Self::Lookalikes(_) => Guess::Spelling,
            Self::AbsentValue { .. } => Guess::Absent,
            Self::LabelsAtChanges => Guess::Blanks,
            Self::Hidden => Guess::Hidden,
            Self::Disagreement(_) => Guess::Key,
            Self::GivesAway(_) => Guess::Leak,
            Self::RepeatsPeople | Self::NamedLikeWeight => Guess::People,
            Self::WorkingTime(_) => Guess::Hours,
            Self::BlankDecisions { .. } | Self::BlankSums => Guess::Undecided,
            Self::Instalments { .. } | Self::SeveralAmounts => Guess::Copies,
            Self::BlankPart(_) => Guess::Zeros,
            Self::Ranks | Self::AgainstOutcome(_) | Self::AgainstScore(_) => Guess::Direction,
            Self::OneOutcome { .. } => Guess::Unseen,
            Self::Unordered(_) => Guess::Order,
            Self::Offer(_) => Guess::Offers,
            Self::BlankControl => Guess::Incomplete,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssumptionRow {
    pub kind: Guess,
    pub column: String,
    pub reading: String,
    pub other_reading: String,
    /// It was a question, which the user answered.
    pub matters: bool,
    /// The most that the other reading moves a main comparison, in standard errors.
    pub moves: Option<f64>,
}

impl AssumptionRow {
    pub fn new(kind: Guess, column: &str, matters: bool, moves: Option<f64>) -> Self {
        let [reading, other_reading] = kind.readings().map(String::from);
        Self { kind, column: column.into(), reading, other_reading, matters, moves }
    }
}
