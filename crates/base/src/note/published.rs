//! What each note may show in a published copy.

use super::{kinds::Note, wording::Counts};
use crate::discretion::Discretion;

impl Note {
    /// The sentence with its counts rounded, and with no amount, no row number and no value that is
    /// not shown. None if too little of it would be left.
    pub fn published(&self, discretion: &Discretion) -> Option<String> {
        let mut note = self.clone();
        note.withhold(discretion).then(|| note.sentence(Counts::Rounded(discretion)))
    }

    /// Empties the fields that may not be shown. False if the whole note must go.
    ///
    /// Every field is named, with no `..`, so that a new one does not compile until it is placed.
    fn withhold(&mut self, discretion: &Discretion) -> bool {
        let keep_if_shown = |value: &mut Option<String>| {
            value.take_if(|value| !discretion.shows(value));
        };
        // Part of a list would pass for the whole.
        let keep_if_all_shown = |values: &mut Vec<String>| {
            if !discretion.shows_all(values) {
                values.clear();
            }
        };
        match self {
            Self::NoHeader
            | Self::NoThreshold
            | Self::ThresholdUnused
            | Self::EncodingGuessed { encoding: _ }
            | Self::LinesAboveSkipped { lines: _ }
            | Self::SubheadersSkipped { rows: _ }
            | Self::AsidesSkipped { lines: _ }
            | Self::NamesNumbered { columns: _ }
            | Self::UnevenRowsDropped { rows: _ }
            | Self::Joined { keys: _, matched: _, rows: _ }
            | Self::JoinedNamesChanged { columns: _ }
            | Self::PercentagesAsFractions { column: _ }
            | Self::PaddingMerged { column: _ }
            | Self::NestedSkipped { columns: _ }
            | Self::FormulaUndefined { column: _, rows: _ }
            | Self::CountsSuppressed { column: _ }
            | Self::PersonRepeats { column: _ }
            | Self::RowsDuplicated { duplicated: _, seen: _ }
            | Self::CountNamedLikeWeight { column: _ }
            | Self::RowsArePersons { column: _ }
            | Self::Weighted { column: _ }
            | Self::CodesAsClasses { column: _ }
            | Self::SeveralAnswers { column: _ }
            | Self::BlanksAsNegative { column: _, rows: _ }
            | Self::OneValueAndBlanks { column: _, rows: _ }
            | Self::YesOrNo { column: _, yes_is_positive: _ }
            | Self::OutcomeUnknown { rows: _ }
            | Self::ScoreMissing { rows: _ }
            | Self::StageSkipped { rows: _ }
            | Self::NoProbability { column: _ }
            | Self::BlankStageFailed { column: _ }
            | Self::PeriodMissing { column: _, rows: _ }
            | Self::ControlCodes { column: _ }
            | Self::NoGapOverStrata { column: _ }
            | Self::ControlPartlyRepeats { column: _, others: _ }
            | Self::ControlMissing { column: _, rows: _ }
            | Self::ControlLoneClasses { column: _, rows: _ }
            | Self::FeaturesAssumed { except: _ }
            | Self::FeatureIsIdentifier { column: _ } => {}

            // Row numbers.
            Self::FootnotesSkipped { line }
            | Self::QuoteJoinsRows { line }
            | Self::UnmatchedInFirst { rows: _, line }
            | Self::UnmatchedInSecond { rows: _, line }
            | Self::EmptyCount { column: _, line } => *line = None,

            // Cells and amounts. A share would give back the exact count.
            Self::ErrorsAsMissing { column: _, example, cells: _ }
            | Self::SpoiltNumbers { column: _, example, encoding: _ } => *example = None,
            Self::DecimalMarkTaken { column: _, is_comma: _, example }
            | Self::TwoDigitYears { column: _, earliest: _, latest: _, example } => *example = None,
            Self::MixedCurrencies { column: _, signs } => *signs = None,
            Self::SuspectedCodes { column: _, marks, rows: _ } => marks.clear(),
            Self::TopShare { column: _, wanted: _, cut_off, taken } => {
                *cut_off = None;
                *taken = None;
            }
            Self::Ties { column: _, people: _, share, threshold, high_passes: _ } => {
                *share = None;
                *threshold = None;
            }

            // Values and class labels.
            Self::SpellingsMerged { column: _, into: labels }
            | Self::DefaultBands { column: _, labels } => keep_if_all_shown(labels),
            Self::CountsUnfolded { columns, are_classes } => {
                if *are_classes {
                    keep_if_all_shown(columns);
                }
            }
            Self::StageUndecided { stage, is_column, rows: _ } => {
                if !*is_column {
                    keep_if_shown(stage);
                }
            }
            Self::AnswersCombined { column: _, rule } => {
                rule.take_if(|rule| !rule.classes().iter().all(|class| discretion.shows(class)));
            }
            Self::AbsentValue { column: _, value, nearest } => {
                keep_if_shown(value);
                keep_if_shown(nearest);
            }
            Self::ClassesMerged { column: _, members, into } => {
                keep_if_all_shown(members);
                keep_if_shown(into);
            }

            // Notes that say nothing without their values.
            Self::UnknownAnswers { column: _, answers } => {
                answers.retain(|answer| discretion.shows(answer));
                return !answers.is_empty();
            }
            Self::Lookalike { column: _, value, resembles } => {
                return discretion.shows(value) && discretion.shows(resembles);
            }
            Self::PeriodOrder { column: _, labels } => return discretion.shows_all(labels),
            // A sheet may be named after a team or a person.
            Self::SheetChosen { sheet: _, others: _ } => return false,

            Self::InSecondTable(note) => return note.withhold(discretion),
            Self::AboutClass { class, note } => {
                return discretion.shows(class) && note.withhold(discretion);
            }
        }
        true
    }
}
