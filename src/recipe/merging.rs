//! Merges small classes for a report that leaves the building.
//!
//! Intersections are rebuilt from the merged attributes, so that every published table divides
//! people the same way and no small group is left as the difference of two.

use std::collections::BTreeMap;

use super::grouping::{Grouping, MERGED};
use crate::base::Problem;

/// `tables` lists, for each published table, the groupings that it crosses. `people` has the
/// audited people in each row of the groupings.
pub fn reach_size(
    groupings: &mut [Grouping],
    tables: &[Vec<usize>],
    people: &[f64],
    size: u32,
) -> Result<(), Problem> {
    // Merging works on distinct combinations of classes, of which there are far fewer than rows.
    let mut cells: BTreeMap<Vec<u16>, (usize, f64)> = BTreeMap::new();
    for (row, &count) in people.iter().enumerate().filter(|(_, count)| **count > 0.0) {
        cells
            .entry(groupings.iter().map(|grouping| grouping.codes[row]).collect())
            .or_insert((row, 0.0))
            .1 += count;
    }
    let sizes = |groupings: &[Grouping], table: &[usize]| {
        let mut sizes: BTreeMap<Vec<u16>, f64> = BTreeMap::new();
        for &(row, count) in cells.values() {
            *sizes
                .entry(table.iter().map(|&part| groupings[part].codes[row]).collect())
                .or_default() += count;
        }
        sizes
    };
    for table in tables {
        let smallest = |groupings: &[Grouping]| {
            sizes(groupings, table).into_iter().min_by(|a, b| a.1.total_cmp(&b.1))
        };
        while let Some((cell, _)) =
            smallest(groupings).filter(|(_, count)| *count < f64::from(size))
        {
            // Of the classes that make the small cell, the smallest joins the next smallest of its attribute.
            let pairs = table.iter().zip(cell).filter_map(|(&part, class)| {
                let mut others = sizes(groupings, &[part]);
                let own = others.remove(&vec![class])?;
                let (partner, _) = others.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
                Some((own, part, [class.min(partner[0]), class.max(partner[0])].map(usize::from)))
            });
            let Some((_, part, places)) = pairs.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                return Err(Problem::new(format!(
                    "The audit has fewer than {size} people, so no group can reach that size."
                )));
            };
            let label =
                places.map(|place| groupings[part].classes[place].label.as_str()).join(MERGED);
            groupings[part].merge(&places, &label);
        }
    }
    Ok(())
}
