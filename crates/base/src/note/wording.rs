//! Each note's sentence.

use std::fmt;

use super::kinds::{Combining, Example, Note, Objection, Quantity};
use crate::{
    discretion::Discretion,
    numbers::{self, percent},
    text::{capitalised, counted, grouped, listed, quoted, shorten},
};

pub fn sentences(notes: &[Note]) -> Vec<String> {
    notes.iter().map(Note::to_string).collect()
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.sentence(Counts::Exact))
    }
}

/// Every count in a sentence goes through this.
#[derive(Clone, Copy)]
pub(super) enum Counts<'a> {
    Exact,
    Rounded(&'a Discretion),
}

impl Counts<'_> {
    fn of(self, count: usize, noun: &str) -> String {
        match self {
            Self::Exact => counted(count, noun),
            Self::Rounded(discretion) => discretion.counted(count, noun),
        }
    }

    fn bare(self, count: usize) -> String {
        match self {
            Self::Exact => grouped(count as u64),
            Self::Rounded(discretion) => discretion.rounded(count as u64),
        }
    }

    fn people(self, Quantity(count): Quantity) -> String {
        match self {
            Self::Exact => numbers::people(count),
            Self::Rounded(discretion) => discretion.rounded(count as u64),
        }
    }
}

/// The part of a sentence that goes with its value.
fn clause<Value>(value: &Option<Value>, words: impl Fn(&Value) -> String) -> String {
    value.as_ref().map(words).unwrap_or_default()
}

fn quoted_or(values: &[String], withheld: &str) -> String {
    if values.is_empty() { withheld.into() } else { quoted(values) }
}

impl Note {
    pub(super) fn sentence(&self, counts: Counts) -> String {
        let in_rows = |rows: &usize| counts.of(*rows, "row");
        let starting = |line| clause(line, |line: &usize| format!(", starting with row {line}"));
        match self {
            Self::SheetChosen { sheet, others } => {
                format!("The sheet “{sheet}” was read. The workbook also has {}.", quoted(others))
            }
            Self::EncodingGuessed { encoding } => {
                format!("The file is not UTF-8, and was read as {encoding}.")
            }
            Self::LinesAboveSkipped { lines } => {
                format!("Skipped {} above the table.", counts.of(*lines, "line"))
            }
            Self::SubheadersSkipped { rows } => format!(
                "Skipped {}, such as questions or units, under the names.",
                counts.of(*rows, "further header row")
            ),
            Self::NoHeader => "The file has no header, so its first row was read as data.".into(),
            Self::AsidesSkipped { lines } => format!(
                "Skipped {} of comments, rules or repeated headers.",
                counts.of(*lines, "line")
            ),
            Self::FootnotesSkipped { line } => format!(
                "Skipped the footnotes under the table{}.",
                clause(line, |line| format!(", from row {line}"))
            ),
            Self::QuoteJoinsRows { line } => format!(
                "A quoted cell joins {} to the next, though both look like whole rows.",
                line.map_or("a row".into(), |line| format!("row {line}"))
            ),
            Self::NamesNumbered { columns } => {
                format!("The header repeats names, so these are numbered: {}.", quoted(columns))
            }
            Self::UnevenRowsDropped { rows } => {
                format!("Left out {} of another length.", in_rows(rows))
            }

            Self::Joined { keys, matched, rows } => format!(
                "A second table was joined on {}: {} of {} found a match.",
                quoted(keys),
                counts.bare(*matched),
                in_rows(rows),
            ),
            Self::UnmatchedInFirst { rows, line } => format!(
                "Without a match in the second table, so missing its columns: {}{}.",
                in_rows(rows),
                starting(line),
            ),
            Self::UnmatchedInSecond { rows, line } => format!(
                "In the second table, without a match in the first, so not used: {}{}.",
                in_rows(rows),
                starting(line),
            ),
            Self::InSecondTable(note) => format!("In the second table: {}", note.sentence(counts)),
            Self::JoinedNamesChanged { columns } => format!(
                "Both tables use the same names, so the second's columns are {}.",
                quoted(columns)
            ),

            Self::CountsUnfolded { columns, are_classes: _ } => format!(
                "{} were read as counts of people, so each row of the file became {}.",
                quoted_or(columns, "Several columns"),
                match counts {
                    Counts::Exact => counted(columns.len(), "row"),
                    Counts::Rounded(_) => "a row for each count".into(),
                },
            ),
            Self::EmptyCount { column, line } => format!(
                "{} “{column}”: an empty count is taken as unknown, and what depends on it is left out. Write 0 for nobody.",
                line.map_or("Column".into(), |line| format!("Row {line}, column"))
            ),
            Self::CountsSuppressed { column } => format!("Some counts in “{column}” are suppressed, so rates are given as bounds. A gap is the smallest that they allow, and its interval covers them all."),
Self::AboutClass { class: _, note } => note.sentence(counts),

            Self::ErrorsAsMissing { column, example, cells } => format!(
                "In “{column}”, errors{} were counted as missing: {}.",
                clause(example, |example| format!(" such as {example}")),
                counts.of(*cells, "cell"),
            ),
            Self::DecimalMarkTaken { column, is_comma, example } => match example {
                Some(Example { written, read }) => {
                    format!("In “{column}”, “{written}” was read as {read}.")
                }
                None if *is_comma => {
                    format!("In “{column}”, a comma was taken to mark decimals, and a point thousands.")
                }
                None => {
                    format!("In “{column}”, a point was taken to mark decimals, and a comma thousands.")
                }
            },
            Self::MixedCurrencies { column, signs } => format!(
                "“{column}” mixes {}. Nothing was converted.",
                signs.map_or("currencies".into(), |[one, other]| format!("{one} and {other}"))
            ),
            Self::PercentagesAsFractions { column } => {
                format!("Percentages in “{column}” were read as fractions: 45% is 0.45.")
            }
            Self::TwoDigitYears { column, earliest, latest, example } => format!(
                "Two-digit years in “{column}” were read as {earliest} to {latest}{}.",
                clause(example, |Example { written, read }| format!(": “{written}” is {read}"))
            ),
            Self::SpellingsMerged { column, into } => format!(
                "In “{column}”, spellings that differ only in case, spaces or accents' encoding were merged{}.",
                if into.is_empty() { String::new() } else { format!(" into {}", quoted(into)) }
            ),
            Self::PaddingMerged { column } => format!(
                "In “{column}”, values that differ only in the spaces around them were merged."
            ),
            Self::SuspectedCodes { column, marks, rows } => format!(
                "“{column}” holds {} in {}, far from its other values. If that is a code for no answer, count it as missing in this column.",
                quoted_or(marks, "what looks like a code"),
                in_rows(rows),
            ),
            Self::SpoiltNumbers { column, example, encoding } => format!(
                "Column “{column}” holds values {} are not numbers. The file's encoding was guessed to be {encoding}, and another may make numbers of them.",
                example.as_ref().map_or("that".into(), |example| {
                    format!("such as “{}”, which", shorten(example, 60))
                })
            ),
            Self::AnswersCombined { column, rule } => format!(
                "In “{column}”, {}.",
                rule.map_or("each person's answers were combined into one class", Combining::words)
            ),

            Self::PersonRepeats { column } => format!(
                "“{column}” repeats. If it says who each row is, name it as the person column: otherwise each row counts as another person, and the tests are too confident."
            ),
            Self::RowsDuplicated { duplicated, seen } => format!(
                "The search for copies read {}, and found {} with every cell the same as in an earlier row. If those are copies, remove them: each counts as another person.",
                in_rows(seen),
                in_rows(duplicated),
            ),
            Self::CountNamedLikeWeight { column } => format!(
                "“{column}” is taken as a count of people, but is named like a survey weight. If it is one, name it as the weight: as a count it makes the tests far too confident."
            ),
            Self::RowsArePersons { column } => format!(
                "Rows with the same “{column}” are one person. Rates count rows; intervals and tests use effective numbers of people."
            ),
            Self::Weighted { column } => format!(
                "Rates and counts are weighted by “{column}”. Intervals and tests use effective numbers of people. Models and searches do not use the weights."
            ),

            Self::AbsentValue { column, value, nearest } => format!(
                "The settings name {} in “{column}”, but no row has it.{}",
                value.as_ref().map_or("a value".into(), |value| format!("“{value}”")),
                clause(nearest, |nearest| format!(" The nearest value is “{nearest}”.")),
            ),
            Self::DefaultBands { column, labels } => format!(
                "“{column}” was cut into the default bands{}.",
                if labels.is_empty() { String::new() } else { format!(": {}", quoted(labels)) }
            ),
            Self::CodesAsClasses { column } => format!(
                "The numbers in “{column}” look like codes, so each is a class. If they are amounts, set bands."
            ),
            Self::ClassesMerged { column, members, into } => format!(
                "In “{column}”, {} were merged into one class{}.",
                quoted_or(members, "some values"),
                clause(into, |into| format!(", “{into}”")),
            ),
            Self::UnknownAnswers { column, answers } => format!(
                "In “{column}”, {} {} as unknown: such a class is shown, but sets no standard and gets no finding.",
                quoted(answers),
                if answers.len() == 1 { "counts" } else { "count" },
            ),
            Self::SeveralAnswers { column } => format!(
                "Some values of “{column}” seem to list several answers. Each is a class as it is written, unless you say how to combine them ."
            ),
            Self::Lookalike { column, value, resembles } => format!(
                "In “{column}”, “{value}” resembles “{resembles}”. They were kept apart; merge them if they are the same."
            ),

            Self::NestedSkipped { columns } => format!("Columns that hold lists, records or bytes were skipped: {}.", quoted(columns)),
            Self::FormulaUndefined { column, rows } => format!(
                "The formula of “{column}” gives no value in {}, as after a division by zero. They count as missing.",
                in_rows(rows)
            ),
            Self::BlankStageFailed { column } => format!("“{column}” holds only ticks or dates, so a blank there counts as not passing that stage."),
            Self::NoProbability { column } => format!("“{column}” runs outside 0 to 1, so it is not taken as a probability and its calibration is not judged. If it is a chance in per cent, divide it by 100 with a formula."),
            Self::BlanksAsNegative { column, rows } => format!(
                "“{column}” is blank or missing in {}, which count as negative.",
                in_rows(rows)
            ),
            Self::OneValueAndBlanks { column, rows } => format!(
                "“{column}” has one value, and is blank in {}. If a blank means no, mark blanks as negative.",
                in_rows(rows)
            ),
            Self::YesOrNo { column, yes_is_positive } => format!(
                "“{column}” holds yes-or-no values, and {} was taken as positive.",
                if *yes_is_positive { "yes" } else { "no" }
            ),
            Self::OutcomeUnknown { rows } => format!(
                "The outcome is unknown in {}. Those count in selection rates and impact ratios only.",
                in_rows(rows)
            ),
            Self::ScoreMissing { rows } => format!(
                "The score is missing in {}. Those count only in measures of decisions.",
                in_rows(rows)
            ),
            Self::NoThreshold => {
                "The score has no threshold, so groups are compared by their share on the favourable side of the median.".into()
            }
            Self::ThresholdUnused => {
                "Decisions come from the decision column, not from the score's threshold.".into()
            }
            Self::TopShare { column, wanted, cut_off, taken } => format!(
                "For the top {} by “{column}”, equal scores are kept together: the cut-off {}takes {}.",
                percent(wanted.0),
                clause(cut_off, |Quantity(limit)| format!("is {limit}, which ")),
                taken.map_or("the nearest share".into(), |Quantity(share)| percent(share)),
            ),
            Self::Ties { column, people, share, threshold, high_passes } => format!(
                "{} people{} have “{column}” exactly on the threshold{}, and count as negative. To count them as positive, choose “{}” .",
                capitalised(&counts.people(*people)),
                clause(share, |share| format!(" ({})", percent(share.0))),
                clause(threshold, |threshold| format!(", {threshold}")),
                if *high_passes { "at least" } else { "at most" },
            ),

            Self::StageUndecided { stage, is_column: _, rows } => format!(
                "{} is blank or left out in {} that reached it. Those count in the stages before it, and not in the bottom line.",
                stage.as_ref().map_or("A stage".into(), |stage| format!("The stage “{stage}”")),
                in_rows(rows),
            ),
            Self::StageSkipped { rows } => format!(
                "A later stage is passed after one with no decision, in {}. Those count only up to that stage.",
                in_rows(rows)
            ),
            Self::PeriodOrder { column, labels } => {
                format!("The periods of “{column}” were taken in this order: {}.", quoted(labels))
            }
            Self::PeriodMissing { column, rows } => {
                format!("“{column}” is missing in {}. Those are in no period.", in_rows(rows))
            }

            Self::ControlCodes { column } => format!(
                "The numbers in the control “{column}” look like codes, so each is a class."
            ),
            Self::NoGapOverStrata { column } => format!(
                "No one gap is given over all of “{column}”: its strata are too many, or hold single groups."
            ),
            Self::ControlPartlyRepeats { column, others } => format!(
                "Part of the control “{column}” follows from {}, which is credited with it. The adjusted gaps are not affected.",
                quoted(others)
            ),
            Self::ControlMissing { column, rows } => format!(
                "The control “{column}” is missing in {}. Those take its median, with a term of their own.",
                in_rows(rows)
            ),
            Self::ControlLoneClasses { column, rows } => format!(
                "In {}, the control “{column}” has a class with one person, who has no like and adds nothing to an adjusted gap. To count them, use a coarser column.",
                in_rows(rows)
            ),

            Self::FeaturesAssumed { except } => {
                let except: Vec<_> =
                    except.iter().map(|(column, why)| format!("“{column}” ({why})")).collect();
                let but = (!except.is_empty()).then(|| format!(", except {}", listed(&except)));
                format!(
                    "No features were named, so every column with no other part was used{}.",
                    but.unwrap_or_default()
                )
            }
            Self::FeatureIsIdentifier { column } => format!(
                "The feature “{column}” looks like an identifier, from which a model can learn nothing general."
            ),

        }
    }
}

impl Combining {
    fn words(self) -> &'static str {
        match self {
            Self::Combinations => {
                "each combination of answers is a class, in whatever order it is written"
            }
            Self::TwoOrMore => "everyone who gave several answers is in the class “Two or more”",
            Self::Eeo1 => {
                "as for EEO-1, everyone Hispanic or Latino is in that class, and others with several races in “Two or more races”"
            }
            Self::Eeo1WithoutHispanic => {
                "everyone with several races is in “Two or more races”. No answer says Hispanic or Latino, which EEO-1 puts first"
            }
        }
    }

    /// The classes that its words name.
    pub(super) fn classes(self) -> &'static [&'static str] {
        match self {
            Self::Combinations => &[],
            Self::TwoOrMore => &["Two or more"],
            Self::Eeo1 | Self::Eeo1WithoutHispanic => &["Hispanic or Latino", "Two or more races"],
        }
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Identifier => "an identifier",
            Self::Empty => "empty",
            Self::Date => "a date",
            Self::FreeText => "free text",
        })
    }
}
