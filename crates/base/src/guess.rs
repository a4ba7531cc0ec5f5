//! The kinds of thing that Evenhand would otherwise have to guess about a file's meaning.

use serde::{Deserialize, Serialize};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Guess {
    /// Numbers that may stand for no answer.
    Codes,
    /// Amounts that may be in two units.
    Units,
    /// A score or a decision that runs against the outcome, or a rival against the score.
    Direction,
    /// Outcomes that no one may have seen.
    Unseen,
    /// Periods whose labels do not say which came first.
    Order,
    /// Rows that a workbook hides.
    Hidden,
    /// A join that may pair the wrong rows.
    Key,
    /// A feature that nearly gives the outcome.
    Leak,
    /// Rows that may not each be so many separate people.
    People,
    /// Classes that may be one, spelled in two ways.
    Spelling,
    /// A value that a formula looks for in vain.
    Absent,
    /// Blank cells that may repeat the label above them.
    Blanks,
    /// Pay that may be for each person's own working time.
    Hours,
    /// Blank decisions or sums that may mean no, or nothing.
    Undecided,
    /// Equal rows of a second table that may each be a payment.
    Copies,
    /// Stages after an offer, which may be the candidate's own choice.
    Offers,
    /// Blanks in a control, whose rows cannot be adjusted for it.
    Incomplete,
    /// Blanks that a formula takes for 0.
    Zeros,
}

/// The user's word that a column means what it seems to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Confirmed {
    pub kind: Guess,
    pub column: String,
}

impl Guess {
    /// What is taken to be so, and the other reading.
    pub fn readings(self) -> [&'static str; 2] {
        match self {
            Self::Codes => ["Its outlying numbers are real", "They stand for no answer"],
            Self::Units => ["Its amounts are all in one unit", "They are in two"],
            Self::Direction => ["It runs the way that was set", "It runs the other way"],
            Self::Unseen => ["Every outcome was seen", "They were seen after one decision only"],
            Self::Order => ["Its periods are in the order of the file", "They are in another"],
            Self::Hidden => ["Its hidden rows count too", "They are left out"],
            Self::Key => ["The key pairs the right rows", "It pairs the wrong ones"],
            Self::Leak => ["It is known before the decision", "It follows from the outcome"],
            Self::Spelling => ["Its classes are all different", "Some are one class"],
            Self::Blanks => ["Its blank cells are missing", "They repeat the label above"],
            Self::Hours => ["It is to be compared as it is", "It is brought to full time"],
            Self::Undecided => ["Its blanks are not known", "They mean no, or nothing"],
            Self::Copies => ["Its equal rows are copies", "Each is a payment of its own"],
            Self::Offers => {
                ["Every stage is the employer's decision", "After the offer, the candidate decides"]
            }
            Self::Incomplete => ["The people who lack it are alike in it", "They are left out"],
            Self::Zeros => ["Its blanks are 0", "They are not known"],
            Self::Absent => ["No row has the formula's value", "It is written another way"],
            Self::People => ["Its rows are separate people", "They are not"],
        }
    }
}
