use super::{Combining, Example, Note, Quantity};
use crate::{Condition, Discretion, Exclusion, text::fold, wire};

const MARKER: &str = "Zyxwv";
const AMOUNT: &str = "73519";
const LINE: usize = 4_817;
const COUNT: usize = 57;

fn showing(values: &[&str]) -> Discretion {
    Discretion { size: 10, shown: values.iter().map(|value| fold(value)).collect() }
}

fn secrets_in(text: &str) -> Vec<&'static str> {
    let secrets = [MARKER, AMOUNT, "4817", "57", "₪", "Hispanic", "Two or more"];
    secrets.into_iter().filter(|secret| text.contains(secret)).collect()
}

/// Each note that can hold a value, an amount, a row number or a count.
fn telling_notes() -> Vec<Note> {
    let column = || "pay".to_owned();
    let marker = || MARKER.to_owned();
    let labels = || vec!["Women".to_owned(), marker()];
    let example = || Some(Example { written: AMOUNT.into(), read: AMOUNT.into() });
    let line = Some(LINE);
    let rows = COUNT;
    let share = Some(Quantity(0.57));
    vec![
        Note::SheetChosen { sheet: marker(), others: labels() },
        Note::LinesAboveSkipped { lines: COUNT },
        Note::SubheadersSkipped { rows },
        Note::AsidesSkipped { lines: COUNT },
        Note::FootnotesSkipped { line },
        Note::QuoteJoinsRows { line },
        Note::UnevenRowsDropped { rows },
        Note::Joined { keys: vec![column()], matched: COUNT, rows },
        Note::UnmatchedInFirst { rows, line },
        Note::UnmatchedInSecond { rows, line },
        Note::CountsUnfolded { columns: labels(), are_classes: true },
        Note::EmptyCount { column: column(), line },
        Note::AboutClass {
            class: marker(),
            note: Box::new(Note::EmptyCount { column: marker(), line }),
        },
        Note::ErrorsAsMissing { column: column(), example: Some(marker()), cells: COUNT },
        Note::DecimalMarkTaken { column: column(), is_comma: true, example: example() },
        Note::MixedCurrencies { column: column(), signs: Some(['$', '₪']) },
        Note::TwoDigitYears { column: column(), earliest: 1940, latest: 2039, example: example() },
        Note::SpellingsMerged { column: column(), into: labels() },
        Note::SuspectedCodes { column: column(), marks: vec![AMOUNT.into()], rows },
        Note::SpoiltNumbers {
            column: column(),
            example: Some(AMOUNT.into()),
            encoding: "macintosh".into(),
        },
        Note::AnswersCombined { column: column(), rule: Some(Combining::TwoOrMore) },
        Note::AnswersCombined { column: column(), rule: Some(Combining::Eeo1) },
        Note::AnswersCombined { column: column(), rule: Some(Combining::Eeo1WithoutHispanic) },
        Note::RowsDuplicated { duplicated: COUNT, seen: COUNT },
        Note::AbsentValue { column: column(), value: Some(marker()), nearest: Some(marker()) },
        Note::DefaultBands { column: column(), labels: vec![format!("over {AMOUNT}")] },
        Note::ClassesMerged {
            column: column(),
            members: labels(),
            into: Some(labels().join(" + ")),
        },
        Note::UnknownAnswers { column: column(), answers: labels() },
        Note::Lookalike { column: column(), value: marker(), resembles: "Women".into() },
        Note::Lookalike { column: column(), value: "Women".into(), resembles: marker() },
        Note::BlanksAsNegative { column: column(), rows },
        Note::OneValueAndBlanks { column: column(), rows },
        Note::OutcomeUnknown { rows },
        Note::ScoreMissing { rows },
        Note::TopShare {
            column: column(),
            wanted: Quantity(0.5),
            cut_off: Some(Quantity(73_519.0)),
            taken: share,
        },
        Note::Ties {
            column: column(),
            people: Quantity(57.0),
            share,
            threshold: Some(AMOUNT.into()),
            high_passes: true,
        },
        Note::StageUndecided { stage: Some(marker()), is_column: false, rows },
        Note::StageSkipped { rows },
        Note::PeriodOrder { column: column(), labels: labels() },
        Note::PeriodMissing { column: column(), rows },
        Note::ControlMissing { column: column(), rows },
        Note::ControlLoneClasses { column: column(), rows },
    ]
}

#[test]
fn no_published_note_holds_a_hidden_value_an_amount_a_row_number_or_an_exact_count() {
    // An amount stays out even where some class is spelt like it.
    let discretion = showing(&["Women", AMOUNT]);
    for note in telling_notes() {
        for note in [Note::InSecondTable(Box::new(note.clone())), note] {
            assert!(!secrets_in(&note.to_string()).is_empty(), "{note}");
            let published = note.published(&discretion).unwrap_or_default();
            assert!(secrets_in(&published).is_empty(), "{published}");
        }
    }
}

#[test]
fn a_shown_value_is_named_in_any_case() {
    let members = vec!["F".into(), "Female".into()];
    let note = Note::ClassesMerged { column: "sex".into(), members, into: Some("Women".into()) };
    assert_eq!(note.published(&showing(&["f", "FEMALE", "women"])), Some(note.to_string()));
    assert_eq!(
        note.published(&showing(&["female", "women"])).unwrap(),
        "In “sex”, some values were merged into one class, “Women”."
    );
}

#[test]
fn counts_are_rounded_to_the_size() {
    let expected =
        [(1, "fewer than 10"), (9, "fewer than 10"), (10, "about 10"), (1_257, "about 1,260")];
    for (rows, words) in expected {
        assert_eq!(
            Note::UnevenRowsDropped { rows }.published(&showing(&[])).unwrap(),
            format!("Left out {words} rows of another length.")
        );
    }
}

#[test]
fn notes_reach_a_worker_unchanged() {
    let notes = telling_notes();
    assert_eq!(wire::unpack::<Vec<Note>>(&wire::pack(&notes).unwrap()).unwrap(), notes);
}

#[test]
fn a_published_filter_names_only_shown_values() {
    let discretion = showing(&["Sales"]);
    let sales =
        Condition { column: "team".into(), keep: vec!["Sales".into()], ..Condition::default() };
    let published = |condition| Exclusion::Filter(condition).published(&discretion).unwrap();
    assert_eq!(published(sales.clone()), "they fail the filter “team is Sales”");
    for telling in [
        Condition { keep: vec![MARKER.into()], ..sales.clone() },
        Condition { drop: vec![MARKER.into()], ..sales.clone() },
        Condition { at_least: Some(AMOUNT.into()), ..sales.clone() },
        Condition { at_most: Some(AMOUNT.into()), ..sales.clone() },
    ] {
        assert_eq!(published(telling), "they fail a filter on “team”");
    }
    assert_eq!(Exclusion::Worded(MARKER.into()).published(&discretion), None);
}
