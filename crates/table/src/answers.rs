//! Where the answers to a select-all question divide within a cell.

use hashbrown::HashSet;

use crate::base::text::{fold, trim};

pub enum Divider {
    /// A semicolon or a bar, which no answer holds.
    Mark(char),
    /// Qualtrics writes no space after the comma, while a comma within an answer has one.
    BareComma,
    /// A spaced comma or a slash may be part of an answer, as in “White, not Hispanic”. So a cell
    /// divides only if one of its pieces is among these, the whole cells of the column.
    Doubtful(HashSet<String>),
}

fn bare_commas(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices(',').map(|(at, _)| at).filter(|at| !text[at + 1..].starts_with(' '))
}

impl Divider {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Self {
        let is_used = |&mark: &char| cells.clone().any(|cell| cell.contains(mark));
        if let Some(mark) = [';', '|'].into_iter().find(is_used) {
            Self::Mark(mark)
        } else if cells.clone().any(|cell| bare_commas(cell).next().is_some()) {
            Self::BareComma
        } else {
            Self::Doubtful(cells.map(fold).collect())
        }
    }

    pub fn answers<'a>(&self, cell: &'a str) -> Vec<&'a str> {
        let pieces: Vec<_> = match self {
            Self::Mark(mark) => cell.split(*mark).collect(),
            Self::BareComma => {
                let starts = [0].into_iter().chain(bare_commas(cell).map(|at| at + 1));
                let ends = bare_commas(cell).chain([cell.len()]);
                starts.zip(ends).map(|(start, end)| &cell[start..end]).collect()
            }
            Self::Doubtful(whole) => {
                let divides = |&mark: &char| {
                    cell.contains(mark)
                        && cell.split(mark).any(|piece| whole.contains(&fold(piece)))
                };
                [',', '/']
                    .into_iter()
                    .find(divides)
                    .map_or(vec![cell], |mark| cell.split(mark).collect())
            }
        };
        pieces.into_iter().map(trim).filter(|piece| !piece.is_empty()).collect()
    }
}

/// True if some cells list answers that other cells give alone.
pub fn are_listed(cells: &[String]) -> bool {
    let divider = Divider::of(cells.iter().map(String::as_str));
    let (lists, singles): (Vec<_>, Vec<_>) =
        cells.iter().map(|cell| divider.answers(cell)).partition(|answers| answers.len() > 1);
    let singles: HashSet<_> = singles.into_iter().flatten().map(fold).collect();
    let listed = || lists.iter().flatten();
    listed().filter(|answer| singles.contains(&fold(answer))).count() * 2 > listed().count()
}

/// True if cells such as `1,2` and `1,20` list the numbers of answers, and have no decimal comma.
pub fn are_listed_codes<'a>(cells: impl Iterator<Item = &'a str>, comma_separated: bool) -> bool {
    let code =
        |part: &str| part.parse::<u8>().ok().filter(|&code| code < 100 && !part.starts_with('0'));
    let ascending = |cell: &str| {
        let codes: Vec<_> = cell.split(',').map(code).collect::<Option<_>>()?;
        codes.is_sorted_by(|one, next| one < next).then_some(codes)
    };
    let Some(lists) = cells.map(ascending).collect::<Option<HashSet<_>>>() else { return false };
    let is_no_number = |list: &Vec<u8>| list.len() > 2;
    let equals_another_as_number = |list: &Vec<u8>| matches!(list[..], [first, second] if second % 10 == 0 && lists.contains(&vec![first, second / 10]));
    // Ratings in half points also ascend, but all end in 5.
    let endings: HashSet<_> = lists.iter().filter_map(|list| list.get(1)).collect();
    let are_given_alone = || lists.iter().flatten().all(|&code| lists.contains(&vec![code]));
    lists.iter().any(|list| is_no_number(list) || equals_another_as_number(list))
        || (comma_separated && endings.len() > 1 && are_given_alone())
}
