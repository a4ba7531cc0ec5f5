//! What stops an audit, in the user's words, and the choices that would settle it.

use serde::{Deserialize, Serialize};

use super::{
    guess::Confirmed,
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
    Strata,
    Sexes,
    Stages,
    Formulas,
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
    Decimal {
        column: String,
        mark: DecimalMark,
    },
    Dates {
        column: String,
        order: DateOrder,
    },
    ReadAs {
        column: String,
        kind: Kind,
    },
    CountAsMissing(Vec<String>),
    DropUnevenRows,
    Totals(Totals),
    Sheet(String),
    UseColumn {
        instead_of: String,
        column: String,
    },
    Merge {
        column: String,
        value: String,
        into: String,
    },
    MissingIn {
        column: String,
        marks: Vec<String>,
    },
    Encoding(String),
    JoinEncoding(String),
    JoinSheet(String),
    RollUp {
        column: String,
        how: RollUp,
    },
    Confirm(Confirmed),
    Within(String),
    ScoreDirection {
        high_is_positive: bool,
    },
    /// This value of the outcome is the positive one, and the other the negative.
    PositiveOutcome(String),
    /// Outcomes are known only for the people with this decision.
    OutcomeSeen {
        selected: bool,
    },
    PeriodOrder(Vec<String>),
    /// The stages are only these: columns, or with `beyond` the values of one column.
    EndStages {
        kept: Vec<String>,
        beyond: Option<Vec<String>>,
    },
    DropHiddenRows,
    JoinOn(String),
    /// The rows that have these values.
    LeaveOut {
        column: String,
        values: Vec<String>,
    },
    RivalDirection {
        column: String,
        high_is_positive: bool,
    },
    /// A key's several rows in the second table become one.
    JoinAny,
    JoinSum,
    /// A blank in this column repeats the label above it.
    FillDown(String),
    /// Whether the decision, or more of the amount, is good for the person.
    IsGood(bool),
    /// A new column takes a control's place.
    Control {
        instead_of: String,
        name: String,
        formula: String,
    },
    /// A new column takes the audited amount's place.
    Amount {
        name: String,
        formula: String,
    },
    /// Edits that together make one answer.
    All(Vec<Remedy>),
    NotAFeature(String),
    Person(String),
    /// The count of people is a survey weight.
    CountIsWeight,
    /// Values of the outcome or the decision, which are negative or else left out.
    Place {
        column: String,
        values: Vec<String>,
        are_negative: bool,
    },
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
            Self::Confirm(confirmed) => confirmed.kind.readings()[0].into(),
            Self::Within(column) => format!("Compare within each “{column}”"),
            Self::ScoreDirection { high_is_positive: true } => "High scores are positive".into(),
            Self::ScoreDirection { high_is_positive: false } => "Low scores are positive".into(),
            Self::PositiveOutcome(value) => format!("The positive outcome is “{value}”"),
            Self::OutcomeSeen { .. } => "No one saw their outcomes".into(),
            Self::PeriodOrder(labels) => format!("The order is {}", quoted(labels)),
            Self::EndStages { kept, .. } => format!(
                "End the audit at {}",
                quoted(kept.last().map(std::slice::from_ref).unwrap_or_default())
            ),
            Self::Amount { name, .. } => format!("Compare “{name}”"),
            Self::Control { name, formula, .. } => format!("Use “{name}”: {formula}"),
            Self::All(edits) => edits.iter().map(Self::label).collect::<Vec<_>>().join("; "),
            Self::IsGood(true) => "It is good for them".into(),
            Self::IsGood(false) => "It is bad for them".into(),
            Self::DropHiddenRows => "Leave out the hidden rows".into(),
            Self::JoinAny => "Take yes if any of a key's rows says yes".into(),
            Self::JoinSum => "Add up each key's rows".into(),
            Self::FillDown(_) => "They repeat the label above".into(),
            Self::LeaveOut { values, .. } if values.iter().all(String::is_empty) => {
                "Leave out the rows where it is blank".into()
            }
            Self::LeaveOut { values, .. } => format!("Leave out the rows of {}", quoted(values)),
            Self::RivalDirection { .. } => "It runs the other way".into(),
            Self::JoinOn(column) => format!("Join on “{column}”"),
            Self::NotAFeature(column) => format!("Do not learn from “{column}”"),
            Self::Person(column) => format!("Rows with the same “{column}” are one person"),
            Self::CountIsWeight => "It is a survey weight".into(),
            Self::Place { values, are_negative: true, .. }
                if values.iter().all(String::is_empty) =>
            {
                "A blank means no".into()
            }
            Self::Place { values, are_negative: true, .. } => {
                format!("Count {} as no", quoted(values))
            }
            Self::Place { values, .. } => format!("Leave out {}", quoted(values)),
            Self::UseColumn { column, .. } => format!("Use “{column}”"),
            Self::Merge { value, into, .. } => format!("Merge “{value}” into “{into}”"),
        }
    }
}
