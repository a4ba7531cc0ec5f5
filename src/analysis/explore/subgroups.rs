//! Combinations of up to three conditions whose people are treated worse than the rest.
//!
//! A beam search proposes them on one half of the rows, and Fisher's test on the other half gives
//! the p by which the judge confirms them.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::sample::Variable;
use crate::{
    base::order::Arrange,
    measure::{
        inference::{fisher, pooled_z},
        share::Share,
    },
    recipe::End,
    report::rows::SubgroupRow,
    work::{Job, dataset::Workspace},
};

const CONDITIONS: usize = 3;
const BEAM: usize = 16;
const TESTED: usize = 8;
const FEWEST_PEOPLE: f64 = 10.0;
/// A further condition must raise Z by this much, or it is likely to be noise.
const WORTHWHILE: f64 = 0.5;

fn bits(flags: impl ExactSizeIterator<Item = bool>) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(flags.len());
    set.extend(flags.enumerate().filter_map(|(place, is_set)| is_set.then_some(place)));
    set
}

fn size(set: &FixedBitSet) -> f64 {
    set.count_ones(..) as f64
}

fn shared(one: &FixedBitSet, other: &FixedBitSet) -> f64 {
    one.intersection_count(other) as f64
}

struct Condition {
    variable: usize,
    text: String,
    /// Who meets it, in the searched half and in the confirming half.
    members: [FixedBitSet; 2],
    /// In the confirming half, those whose class is known. Only they are compared.
    known: FixedBitSet,
}

#[derive(Clone)]
struct Candidate {
    conditions: Vec<usize>,
    members: FixedBitSet,
    z: f64,
}

#[derive(Serialize, Deserialize)]
pub struct FindSubgroups {
    pub variables: Vec<Arc<Variable>>,
    /// In random order: each one's place in the sample, and whether the decision went against them.
    pub people: Vec<(u32, bool)>,
    pub among: String,
}

impl Job for FindSubgroups {
    type Output = Vec<SubgroupRow>;

    fn run(self, _: &mut Workspace) -> Vec<SubgroupRow> {
        search(&self.variables, &self.people, &self.among)
    }
}

fn search(variables: &[Arc<Variable>], people: &[(u32, bool)], among: &str) -> Vec<SubgroupRow> {
    let halves: [&[(u32, bool)]; 2] = people.split_at(people.len() / 2).into();
    let conditions = conditions(variables, halves);
    let harmed = halves.map(|half| bits(half.iter().map(|&(_, harmed)| harmed)));
    let total = size(&harmed[0]);
    let z_of = |hits: f64, size: f64| {
        Share::new((hits, size))
            .zip(Share::new((total - hits, halves[0].len() as f64 - size)))
            .map_or(0.0, |(inside, outside)| pooled_z(inside, outside))
    };
    let everyone = bits(halves[0].iter().map(|_| true));
    let (mut beam, mut found) =
        (vec![Candidate { conditions: Vec::new(), members: everyone.clone(), z: 0.0 }], Vec::new());
    for _ in 0..CONDITIONS {
        let mut steps = Vec::new();
        for parent in &beam {
            let parent_harmed = &parent.members & &harmed[0];
            let is_new = |condition: &Condition| {
                parent
                    .conditions
                    .iter()
                    .all(|&used| conditions[used].variable != condition.variable)
            };
            for (index, condition) in
                conditions.iter().enumerate().filter(|(_, condition)| is_new(condition))
            {
                let size = shared(&parent.members, &condition.members[0]);
                let z = z_of(shared(&parent_harmed, &condition.members[0]), size);
                if size >= FEWEST_PEOPLE && z > parent.z + WORTHWHILE {
                    steps.push((z, parent, index));
                }
            }
        }
        steps.largest_first(|it| it.0);
        // The same conditions in another order give the same Z.
        steps.dedup_by_key(|step| step.0);
        let extend = |&(z, parent, index): &(f64, &Candidate, usize)| {
            let mut chosen = [&parent.conditions[..], &[index]].concat();
            chosen.sort_unstable();
            Candidate {
                conditions: chosen,
                members: &parent.members & &conditions[index].members[0],
                z,
            }
        };
        beam = steps.iter().take(BEAM).map(extend).collect();
        found.extend_from_slice(&beam);
    }
    // A condition that came early may add nothing once the later ones are there.
    found.retain(|candidate| {
        let z_without = |&spare: &usize| {
            let others = candidate.conditions.iter().filter(|&&index| index != spare);
            let members =
                others.fold(everyone.clone(), |all, &index| &all & &conditions[index].members[0]);
            z_of(shared(&members, &harmed[0]), size(&members))
        };
        candidate.conditions.iter().map(z_without).all(|z| candidate.z > z + WORTHWHILE)
    });
    let confirm = |candidate: Candidate| {
        let members = candidate
            .conditions
            .iter()
            .map(|&index| conditions[index].members[1].clone())
            .reduce(|a, b| &a & &b)?;
        let known = candidate.conditions.iter().map(|&index| conditions[index].known.clone());
        let others = &known.reduce(|a, b| &a & &b)? ^ &members;
        let share = |set: &FixedBitSet| Share::new((shared(set, &harmed[1]), size(set)));
        let (inside, outside) = (share(&members)?, share(&others)?);
        Some(SubgroupRow {
            conditions: candidate
                .conditions
                .iter()
                .map(|&index| conditions[index].text.clone())
                .collect(),
            among: among.into(),
            people: inside.people,
            unfavourable_rate: inside.rate(),
            others_rate: outside.rate(),
            p: Some(if inside.rate() > outside.rate() { fisher(inside, outside) } else { 1.0 }),
            p_holm: 1.0,
            size: inside.people + size(&candidate.members),
        })
    };
    strongest_apart(found).into_iter().filter_map(confirm).collect()
}

/// The strongest candidates, passing over any that is mostly the same people as a stronger one.
fn strongest_apart(mut found: Vec<Candidate>) -> Vec<Candidate> {
    found.largest_first(|it| it.z);
    let mut kept: Vec<Candidate> = Vec::new();
    for candidate in found {
        let overlaps = |other: &Candidate| {
            shared(&other.members, &candidate.members)
                > 0.6 * size(&other.members).min(size(&candidate.members))
        };
        if kept.len() < TESTED && !kept.iter().any(overlaps) {
            kept.push(candidate);
        }
    }
    kept
}

fn conditions(variables: &[Arc<Variable>], halves: [&[(u32, bool)]; 2]) -> Vec<Condition> {
    let mut all = Vec::new();
    for (variable, column) in variables.iter().enumerate() {
        let name = &column.name;
        let ranked = if column.is_ordered {
            column.classes.iter().filter(|class| !class.is_missing).count()
        } else {
            0
        };
        let mut add = |text: String, codes: std::ops::Range<usize>| {
            let members = halves.map(|half| {
                bits(
                    half.iter().map(|&(row, _)| codes.contains(&column.codes[row as usize].into())),
                )
            });
            let is_known = |&(row, _): &(u32, bool)| {
                !column.classes[usize::from(column.codes[row as usize])].is_unknown
            };
            all.push(Condition {
                variable,
                text,
                members,
                known: bits(halves[1].iter().map(is_known)),
            });
        };
        for (code, class) in
            column.classes.iter().enumerate().filter(|(_, class)| !class.is_unknown)
        {
            if code >= ranked || ranked <= 2 {
                add(format!("{name} is {}", class.label), code..code + 1);
            } else if let Some(End { value: edge, is_included }) =
                class.end.as_ref().filter(|_| code + 1 < ranked)
            {
                let (low, high) =
                    if *is_included { ("at most", "over") } else { ("under", "at least") };
                add(format!("{name} is {low} {edge}"), 0..code + 1);
                add(format!("{name} is {high} {edge}"), code + 1..ranked);
            }
        }
    }
    all
}
