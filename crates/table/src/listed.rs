//! Some of a table's rows, and the people that they stand for.

use hashbrown::HashMap;

use crate::{Column, MISSING, base::order::Arrange};

/// Some of a table's rows, and the people that each row of the table counts for.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub rows: &'a [u32],
    pub counts: Option<&'a Column>,
    pub weights: Option<&'a Column>,
}

/// The listed rows, in classes.
pub struct Classed<Key> {
    /// Each row's class. They mean nothing if there are more classes than they can number.
    pub codes: Vec<u16>,
    /// Each class's key, in rising order, and its people.
    pub classes: Vec<(Key, f64)>,
}

impl Listed<'_> {
    #[inline]
    pub fn people(&self, row: u32) -> f64 {
        let factor =
            |column: Option<&Column>| column.map_or(1.0, |it| it.number(row).unwrap_or(0.0));
        factor(self.counts) * factor(self.weights)
    }

    /// Each row's number in a column, with its people.
    pub fn values(self, column: &Column) -> impl Iterator<Item = (f64, f64)> {
        self.rows.iter().filter_map(move |&row| Some((column.number(row)?, self.people(row))))
    }

    pub fn people_by_code(&self, column: &Column) -> Vec<f64> {
        let mut people = vec![0.0; column.distinct()];
        for &row in self.rows.iter().filter(|&&row| column.codes[row as usize] != MISSING) {
            people[column.codes[row as usize] as usize] += self.people(row);
        }
        people
    }

    /// `codes` has one of so many classes for each listed row.
    pub fn people_by_class(&self, codes: &[u16], classes: usize) -> Vec<f64> {
        let mut people = vec![0.0; classes];
        for (&code, &row) in codes.iter().zip(self.rows) {
            people[usize::from(code)] += self.people(row);
        }
        people
    }

    /// By the column's codes, or by the keys that stand for its first codes.
    pub fn classed_by(&self, column: &Column, key_by_code: &[u32]) -> Classed<u32> {
        let keys: Vec<_> = (0..column.distinct() as u32)
            .map(|code| key_by_code.get(code as usize).copied().unwrap_or(code))
            .chain([MISSING])
            .collect();
        let slot = |row: u32| (column.codes[row as usize] as usize).min(keys.len() - 1);
        let mut is_met = vec![false; keys.len()];
        self.rows.iter().for_each(|&row| is_met[slot(row)] = true);
        let mut met: Vec<_> =
            keys.iter().zip(is_met).filter_map(|(&key, is_met)| is_met.then_some(key)).collect();
        met.sort_unstable();
        met.dedup();
        let class_by_slot: Vec<_> =
            keys.iter().map(|key| met.partition_point(|it| it < key) as u16).collect();
        let codes: Vec<_> = self.rows.iter().map(|&row| class_by_slot[slot(row)]).collect();
        let people = self.people_by_class(&codes, met.len());
        Classed { codes, classes: met.into_iter().zip(people).collect() }
    }

    /// By the classes that up to four other classings give them.
    pub fn crossed(&self, parts: &[&[u16]]) -> Classed<[u16; 4]> {
        let key =
            |place: usize| std::array::from_fn(|at| parts.get(at).map_or(0, |part| part[place]));
        // Classes are numbered as they are met, and then again in the order of their keys.
        let (mut numbers, mut found) = (HashMap::new(), Vec::new());
        let mut codes = Vec::with_capacity(self.rows.len());
        for (place, &row) in self.rows.iter().enumerate() {
            let met = *numbers.entry(key(place)).or_insert_with_key(|&key| {
                found.push((key, found.len(), 0.0));
                found.len() - 1
            });
            found[met].2 += self.people(row);
            codes.push(met as u16);
        }
        found.arrange_by_key(|&(key, ..)| key);
        let mut in_order = vec![0; found.len()];
        found.iter().enumerate().for_each(|(code, &(_, met, _))| in_order[met] = code as u16);
        codes.iter_mut().for_each(|code| *code = in_order[usize::from(*code)]);
        Classed {
            codes,
            classes: found.into_iter().map(|(key, _, people)| (key, people)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Column, Listed, MISSING};

    #[test]
    fn only_the_listed_rows_form_classes_and_the_missing_come_last() {
        let column = Column {
            codes: vec![2, MISSING, 0, 1, 2, 3],
            numbers: vec![10.0, 20.0, 30.0, 40.0],
            ..Column::empty("age")
        };
        let listed = Listed { rows: &[0, 1, 2, 4, 5], counts: None, weights: None };
        let plain = listed.classed_by(&column, &[]);
        assert_eq!(plain.codes, [1, 3, 0, 1, 2]);
        assert_eq!(plain.classes, [(0, 1.0), (2, 2.0), (3, 1.0), (MISSING, 1.0)]);
        let banded = listed.classed_by(&column, &[0, 4, 9, 9]);
        assert_eq!(banded.classes, [(0, 1.0), (9, 3.0), (MISSING, 1.0)]);
        let crossed = listed.crossed(&[&banded.codes, &[1, 0, 0, 1, 0]]);
        assert_eq!(crossed.codes, [2, 3, 0, 2, 1]);
        assert_eq!(crossed.classes[2], ([1, 1, 0, 0], 2.0));
    }
}
