//! Every note, with its fields.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// A value that is `None`, or a list of values that is empty, is withheld, and the sentence does
/// without it. A `line` is a row's number in the file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[rustfmt::skip]
pub enum Note {
    // The file.
    SheetChosen { sheet: String, others: Vec<String> },
    EncodingGuessed { encoding: String },
    LinesAboveSkipped { lines: usize },
    SubheadersSkipped { rows: usize },
    NoHeader,
    AsidesSkipped { lines: usize },
    FootnotesSkipped { line: Option<usize> },
    QuoteJoinsRows { line: Option<usize> },
    NamesNumbered { columns: Vec<String> },
    UnevenRowsDropped { rows: usize },
    NestedSkipped { columns: Vec<String> },

    // A second table.
    Joined { keys: Vec<String>, matched: usize, rows: usize },
    UnmatchedInFirst { rows: usize, line: Option<usize> },
    UnmatchedInSecond { rows: usize, line: Option<usize> },
    InSecondTable(Box<Note>),
    JoinedNamesChanged { columns: Vec<String> },

    // A table of counts. Where it has a column for each group, a column's name is a class label.
    CountsUnfolded { columns: Vec<String>, are_classes: bool },
    EmptyCount { column: String, line: Option<usize> },
    CountsSuppressed { column: String },
    AboutClass { class: String, note: Box<Note> },

    // A column's cells.
    ErrorsAsMissing { column: String, example: Option<String>, cells: usize },
    DecimalMarkTaken { column: String, is_comma: bool, example: Option<Example> },
    MixedCurrencies { column: String, signs: Option<[char; 2]> },
    PercentagesAsFractions { column: String },
    TwoDigitYears { column: String, earliest: i64, latest: i64, example: Option<Example> },
    SpellingsMerged { column: String, into: Vec<String> },
    PaddingMerged { column: String },
    FormulaUndefined { column: String, rows: usize },
    SuspectedCodes { column: String, marks: Vec<String>, rows: usize },
    SpoiltNumbers { column: String, example: Option<String>, encoding: String },
    AnswersCombined { column: String, rule: Option<Combining> },

    // Who the rows are.
    PersonRepeats { column: String },
    RowsDuplicated { duplicated: usize, seen: usize },
    CountNamedLikeWeight { column: String },
    RowsArePersons { column: String },
    Weighted { column: String },

    // Classes.
    AbsentValue { column: String, value: Option<String>, nearest: Option<String> },
    DefaultBands { column: String, labels: Vec<String> },
    CodesAsClasses { column: String },
    ClassesMerged { column: String, members: Vec<String>, into: Option<String> },
    UnknownAnswers { column: String, answers: Vec<String> },
    SeveralAnswers { column: String },
    Lookalike { column: String, value: String, resembles: String },

    // Outcomes, decisions and scores.
    BlanksAsNegative { column: String, rows: usize },
    OneValueAndBlanks { column: String, rows: usize },
    YesOrNo { column: String, yes_is_positive: bool },
    OutcomeUnknown { rows: usize },
    ScoreMissing { rows: usize },
    NoThreshold,
    ThresholdUnused,
    NoProbability { column: String },
    TopShare {
        column: String,
        wanted: Quantity,
        cut_off: Option<Quantity>,
        taken: Option<Quantity>,
    },
    Ties {
        column: String,
        people: Quantity,
        share: Option<Quantity>,
        threshold: Option<String>,
        high_passes: bool,
    },

    // Stages and periods. A stage is named by a column of its own, or else by a value.
    StageUndecided { stage: Option<String>, is_column: bool, rows: usize },
    StageSkipped { rows: usize },
    BlankStageFailed { column: String },
    PeriodOrder { column: String, labels: Vec<String> },
    PeriodMissing { column: String, rows: usize },

    // Controls.
    ControlCodes { column: String },
    NoGapOverStrata { column: String },
    ControlPartlyRepeats { column: String, others: Vec<String> },
    ControlMissing { column: String, rows: usize },
    ControlLoneClasses { column: String, rows: usize },

    // Features.
    FeaturesAssumed { except: Vec<(String, Objection)> },
    FeatureIsIdentifier { column: String },

}

/// A cell, and what it was taken for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Example {
    pub written: String,
    pub read: String,
}

/// How a select-all question's answers became classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Combining {
    Combinations,
    TwoOrMore,
    Eeo1,
    Eeo1WithoutHispanic,
}

/// Why a column makes a poor feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Objection {
    Identifier,
    Empty,
    Date,
    FreeText,
}

/// A number with a total order, so that notes can be sorted and their repeats dropped.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Quantity(pub f64);

impl Ord for Quantity {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Quantity {}
