//! The answers to a select-all question, as one class for each person.

use super::{
    answers::Divider,
    cell::{Cell, Storage},
    marks::Marks,
    spellings::Spellings,
};
use crate::base::{
    Note, RollUp,
    note::Combining,
    order::Arrange,
    text::{fold, words},
    vocabulary,
};

const HISPANIC: &str = "Hispanic or Latino";
const TWO_OR_MORE_RACES: &str = "Two or more races";
const ASIAN: &str = "Asian";
const NEGATIONS: [&str; 3] = ["not", "non", "no"];

/// Cells that list their answers, such as `White;Asian`.
pub fn from_lists(cells: &Spellings, marks: &Marks, roll_up: RollUp) -> Spellings {
    let spellings = (0..cells.counts.len()).map(|at| cells.spelling(at));
    let divider = Divider::of(spellings.clone().map(|cell| cell.text));
    let class_of = |cell: Cell| {
        let mut answers = divider.answers(cell.text);
        answers.retain(|answer| !marks.is_missing(answer));
        let form = if cell.form == Storage::Uncalculated { cell.form } else { Storage::Written };
        (class(answers, roll_up), form)
    };
    let classes: Vec<_> = spellings.map(class_of).collect();
    let rows = cells.rows.iter().map(|&at| &classes[at as usize]);
    Spellings::of(rows.map(|(text, form)| Cell { text, form: *form }))
}

/// A column that says whether one answer, its name, was ticked.
pub struct TickBox<'a> {
    pub name: &'a str,
    pub cells: Spellings,
    pub marks: Marks,
}

/// A cell that is neither a tick nor the lack of one.
pub struct Unclear {
    pub tick_box: usize,
    pub spelling: usize,
}

pub fn from_ticks(boxes: &[TickBox], rows: usize, roll_up: RollUp) -> Result<Spellings, Unclear> {
    let answers: Vec<_> = boxes.iter().map(TickBox::only_answer).collect();
    let mut ticks = Vec::new();
    for (tick_box, column) in boxes.iter().enumerate() {
        let read = |spelling| {
            column
                .is_tick(spelling)
                .or(answers[tick_box].map(|_| true))
                .ok_or(Unclear { tick_box, spelling })
        };
        ticks.push((0..column.cells.counts.len()).map(read).collect::<Result<Vec<_>, _>>()?);
    }
    let mut known = hashbrown::HashMap::new();
    let mut cells = Spellings::for_rows(rows);
    for row in 0..rows {
        let is_ticked = |&at: &usize| ticks[at][boxes[at].cells.rows[row] as usize];
        let ticked: Vec<_> = (0..boxes.len()).filter(is_ticked).collect();
        let name = known.entry(ticked).or_insert_with_key(|ticked: &Vec<usize>| {
            class(ticked.iter().map(|&at| answers[at].unwrap_or(boxes[at].name)).collect(), roll_up)
        });
        cells.push(Cell::written(name));
    }
    Ok(cells)
}

impl TickBox<'_> {
    /// Survey tools write the answer's own text where it was ticked, and nothing elsewhere.
    fn only_answer(&self) -> Option<&str> {
        let spellings = || 0..self.cells.counts.len();
        let mut filled = spellings().filter(|&at| self.is_tick(at) != Some(false));
        let first = filled.next().filter(|&at| {
            self.is_tick(at).is_none() && self.cells.spelling(at).form == Storage::Written
        })?;
        let text = self.cells.get(first);
        filled.all(|at| fold(self.cells.get(at)) == fold(text)).then_some(text)
    }

    fn is_tick(&self, spelling: usize) -> Option<bool> {
        let Cell { text, form } = self.cells.spelling(spelling);

        if form == Storage::Uncalculated {
            None
        } else if self.marks.is_missing(text)
            || vocabulary::NO.is(text)
            || vocabulary::UNTICKED.is(text)
        {
            Some(false)
        } else {
            // Some survey tools repeat the answer in its own column.
            (vocabulary::YES.is(text)
                || vocabulary::TICKED.is(text)
                || fold(text) == fold(self.name))
            .then_some(true)
        }
    }
}

/// Empty if there is no answer. It does not depend on the order of the answers.
fn class(mut answers: Vec<&str>, roll_up: RollUp) -> String {
    answers.arrange_by_key(|answer| (answer.parse::<u32>().ok(), fold(answer)));
    answers.dedup_by_key(|answer| fold(answer));
    let groups: Vec<_> = answers.iter().copied().filter(|answer| names_a_group(answer)).collect();
    let says_several = |answer: &str| fold(answer).starts_with("two or more");
    match (roll_up, &groups[..]) {
        (RollUp::Combinations, _) | (_, []) => answers.join("; "),
        (RollUp::Eeo1, _) if groups.iter().any(|answer| is_hispanic(answer)) => HISPANIC.into(),
        (RollUp::Eeo1, _) if groups.iter().all(|answer| vocabulary::ASIAN.is(answer)) => {
            ASIAN.into()
        }
        (RollUp::Eeo1 | RollUp::TwoOrMore, [only]) if !says_several(only) => (*only).into(),
        (RollUp::Eeo1, _) => TWO_OR_MORE_RACES.into(),
        (RollUp::TwoOrMore, _) => "Two or more".into(),
    }
}

/// “White (not Hispanic or Latino)” is not, and “Hispanic or Latino (not White)” is.
fn is_hispanic(answer: &str) -> bool {
    let words = words(answer);
    let negation = words.iter().position(|word| NEGATIONS.contains(&word.as_str()));
    vocabulary::HISPANIC.is_in(&words[..negation.unwrap_or(words.len())].join(" "))
}

/// To decline, or to be “not Hispanic or Latino”, is not a second race.
fn names_a_group(answer: &str) -> bool {
    const FILLERS: [&str; 6] = ["or", "of", "a", "spanish", "origin", "ethnicity"];
    let words = words(answer);
    let is_in = |list: &[&str], word: &String| list.contains(&word.as_str());
    let only_denies = words.iter().any(|word| is_in(&NEGATIONS, word))
        && words.iter().all(|word| {
            is_in(&NEGATIONS, word) || is_in(&FILLERS, word) || vocabulary::HISPANIC.is(word)
        });
    !vocabulary::declines(answer) && !only_denies
}

pub fn note(name: &str, roll_up: RollUp, classes: &[String]) -> Note {
    let rule = match roll_up {
        RollUp::Combinations => Combining::Combinations,
        RollUp::TwoOrMore => Combining::TwoOrMore,
        RollUp::Eeo1 if classes.iter().any(|class| class == HISPANIC) => Combining::Eeo1,
        RollUp::Eeo1 => Combining::Eeo1WithoutHispanic,
    };
    Note::AnswersCombined { column: name.into(), rule: Some(rule) }
}
