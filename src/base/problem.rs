//! What stops an audit, in the user's words, and the choices that would settle it.

use serde::{Deserialize, Serialize};

use super::{
    notation::{DateOrder, DecimalMark, Kind, RollUp, Totals},
    text::quoted,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub message: String,
    pub remedies: Vec<Remedy>,
    pub about: Option<Topic>,
}

/// The part of the settings in which a problem can be put right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Topic {
    Columns,
    Protected,
    Decision,
    Outcome,
    Score,
    People,
    Filters,
    Features,
    Amount,
    Controls,
    Comparing,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), remedies: Vec::new(), about: None }
    }

    pub fn about(self, topic: Topic) -> Self {
        Self { about: self.about.or(Some(topic)), ..self }
    }

    pub fn offer(mut self, remedy: Remedy) -> Self {
        self.remedies.push(remedy);
        self
    }
}

/// A change to the recipe that the page offers as a button and the command line as a flag.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remedy {
    Decimal { column: String, mark: DecimalMark },
    Dates { column: String, order: DateOrder },
    ReadAs { column: String, kind: Kind },
    CountAsMissing(Vec<String>),
    DropUnevenRows,
    Totals(Totals),
    Sheet(String),
    UseColumn { instead_of: String, column: String },
    Merge { column: String, value: String, into: String },
    MissingIn { column: String, marks: Vec<String> },
    Encoding(String),
    JoinEncoding(String),
    JoinSheet(String),
    RollUp { column: String, how: RollUp },
}

impl Remedy {
    pub fn label(&self) -> String {
        match self {
            Self::Decimal { mark: DecimalMark::Point, .. } => "The point marks decimals".into(),
            Self::Decimal { mark: DecimalMark::Comma, .. } => "The comma marks decimals".into(),
            Self::Dates { order: DateOrder::DayFirst, .. } => "The day comes first".into(),
            Self::Dates { order: DateOrder::MonthFirst, .. } => "The month comes first".into(),
            Self::ReadAs { kind: Kind::Text, .. } => "Take each value as a class".into(),
            Self::ReadAs { kind: Kind::Number, .. } => "Read the column as numbers".into(),
            Self::ReadAs { kind: Kind::Date, .. } => "Read the column as dates".into(),
            Self::CountAsMissing(words) => {
                format!("Count {} as missing", quoted(words))
            }
            Self::DropUnevenRows => "Leave out rows of another length".into(),
            Self::Totals(Totals::Drop) => "Leave out totals rows".into(),
            Self::Totals(Totals::Keep) => "Keep them: they are data".into(),
            Self::Sheet(name) => format!("Read the sheet “{name}”"),
            Self::MissingIn { column, marks } => {
                format!("Count {} as missing in “{column}”", quoted(marks))
            }
            Self::Encoding(name) => format!("Read the file as {name}"),
            Self::JoinEncoding(name) => format!("Read the second file as {name}"),
            Self::JoinSheet(name) => format!("Join the sheet “{name}”"),
            Self::RollUp { column, how } => format!("“{column}”: {}", how.label().to_lowercase()),
            Self::UseColumn { column, .. } => format!("Use “{column}”"),
            Self::Merge { value, into, .. } => format!("Merge “{value}” into “{into}”"),
        }
    }
}
