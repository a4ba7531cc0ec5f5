//! A reader who solves a whole copy's equations: counts, rates, means, gaps and regression terms.

use std::collections::{BTreeMap, BTreeSet};

use microlp::{ComparisonOp, OptimizationDirection, Problem};
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

use super::{assert_no_small_group, unit_of_gap, unit_of_side};
use crate::{
    common::{Desk, parse_csv, position, row, rows},
    simulations::Random,
};

const SMALLEST: f64 = 10.0;

#[derive(Clone, Copy)]
pub struct Layout<'a> {
    /// The attributes, and then any strata.
    pub columns: &'a [&'a str],
    /// An amount, a decision, or the stages in order.
    pub results: &'a [&'a str],
}

/// Weights on the unknowns. Each cell has one for its people, and one for the sum of each result.
type Sum = BTreeMap<usize, f64>;

fn combined(terms: impl IntoIterator<Item = (f64, Sum)>) -> Sum {
    let mut all = Sum::new();
    for (times, sum) in terms {
        sum.into_iter().for_each(|(at, weight)| *all.entry(at).or_default() += times * weight);
    }
    all
}

pub struct Reader<'a> {
    layout: Layout<'a>,
    cells: Vec<Vec<String>>,
    truth: Vec<f64>,
    audit: Value,
    copy: Value,
}

impl<'a> Reader<'a> {
    pub fn new(desk: &Desk, flags: &str, layout: Layout<'a>) -> Self {
        let lines = parse_csv(&desk.read("data.csv"));
        let mut sums = BTreeMap::new();
        for line in &lines[1..] {
            let read = |column: &&str| line[position(&lines[0], column)].clone();
            let own = sums
                .entry(layout.columns.iter().map(read).collect::<Vec<_>>())
                .or_insert(vec![0.0; 1 + layout.results.len()]);
            let results = layout.results.iter().map(|it| read(it).parse().unwrap_or(0.0));
            own.iter_mut().zip([1.0].into_iter().chain(results)).for_each(|(sum, it)| *sum += it);
        }
        let (audit, copy) =
            (desk.audit(flags), desk.audit(&format!("{flags} --smallest-group 10")));
        assert_no_small_group(&copy);
        let cells = sums.keys().cloned().collect();
        Self { layout, cells, truth: sums.into_values().flatten().collect(), audit, copy }
    }

    fn width(&self) -> usize {
        1 + self.layout.results.len()
    }

    fn is_amount(&self) -> bool {
        !self.audit["recipe"]["amount"].is_null()
    }

    fn value(&self, sum: &Sum) -> f64 {
        sum.iter().map(|(&at, weight)| weight * self.truth[at]).sum()
    }

    /// One of the unknowns, over the cells that have these values in these columns.
    fn total(&self, wanted: &[(&str, &str)], unknown: usize) -> Sum {
        let place = |column| self.layout.columns.iter().position(|it| *it == column).unwrap();
        let fits =
            |cell: &Vec<String>| wanted.iter().all(|&(column, it)| cell[place(column)] == it);
        let cells = self.cells.iter().enumerate().filter(|(_, cell)| fits(cell));
        cells.map(|(at, _)| (at * self.width() + unknown, 1.0)).collect()
    }

    /// The top and the bottom of a row's rate or mean, for the class in one of its fields.
    fn fraction(&self, row: &Value, field: &str, stratum: Option<&str>) -> [Sum; 2] {
        let [attribute, class] = ["attribute", field].map(|it| row[it].as_str().unwrap());
        let mut wanted: Vec<_> = attribute.split('*').zip(class.split(" × ")).collect();
        wanted.extend(stratum.map(|it| (*self.layout.columns.last().unwrap(), it)));
        let stage = self.layout.results.iter().position(|it| row["stage"] == *it);
        stage.map_or([self.width() - 1, 0], |it| [it + 1, it]).map(|it| self.total(&wanted, it))
    }

    /// Each sum with the range that the copy leaves it.
    fn equations(&self, knows_sizes: bool) -> Vec<(Sum, [f64; 2])> {
        let slack = self.copy["data"]["rounded_to"].as_f64().unwrap_or(0.0) / 2.0;
        let around =
            |sum: Sum, shown: &Value, by: f64| shown.as_f64().map(|it| (sum, [it - by, it + by]));
        let mut all = Vec::from_iter(around(self.total(&[], 0), &self.copy["data"]["rows"], slack));
        for class in rows(&self.copy, "classes", json!({})) {
            let [_, people] = self.fraction(class, "class", None);
            all.extend(around(people, &class["count"], slack));
        }
        for model in rows(&self.copy, "groups", json!({})) {
            let [hits, _] = self.fraction(model, "group", None);
            all.extend(around(hits, &model["selected"], slack));
        }
        let is_linear = |it: &&Value| it["measure"] == "independence" || it["measure"] == "mean";
        for claim in rows(&self.copy, "claims", json!({})).into_iter().filter(is_linear) {
            let own = self.in_audit(claim);
            let is_exact = slack == 0.0 && claim["allowing_for"] == "nothing";
            let half = |unit: f64| if is_exact { 1e-9 } else { unit / 2.0 + 1e-9 };
            let fields = ["group", "against"].into_iter().enumerate();
            for (side, field) in fields.filter(|_| claim["allowing_for"] == "nothing") {
                let shown = &claim["sides"][side];
                let Some(value) = shown["value"].as_f64() else { continue };
                let [top, bottom] = self.fraction(claim, field, claim["stratum"].as_str());
                let by = half(unit_of_side(claim, own, side));
                let less = |rate: f64| combined([(1.0, top.clone()), (-rate, bottom.clone())]);
                let rate = [(less(value - by), [0.0, 1e12]), (less(value + by), [-1e12, 0.0])];
                // Beside exact counts, a rate says nothing new.
                all.extend(rate.into_iter().filter(|_| !is_exact || shown["hits"].is_null()));
                all.extend(around(top, &shown["hits"], slack));
                all.extend(around(bottom, &shown["people"], slack));
            }
            let gap = (knows_sizes && !claim["difference"].is_null()).then(|| self.gap(claim));
            // A fit with a third class, or of log odds, is no weighted difference, so it is not solved.
            let is_solvable =
                |gap: &Sum| (self.value(gap) - own["difference"].as_f64().unwrap()).abs() < 1e-6;
            all.extend(
                gap.filter(is_solvable)
                    .and_then(|gap| around(gap, &claim["difference"], half(unit_of_gap(claim)))),
            );
        }
        all.sort_by(|a, b| a.partial_cmp(b).unwrap());
        all.dedup();
        all
    }

    fn in_audit(&self, claim: &Value) -> &Value {
        let fields =
            ["attribute", "group", "measure", "allowing_for", "stage", "stratum", "to_reference"];
        let mut key = Value::Object(
            fields.map(|it| (it.to_owned(), claim[it].clone())).into_iter().collect(),
        );
        if !claim["difference"].is_null() {
            key["against"] = claim["against"].clone();
        }
        row(&self.audit, "claims", key)
    }

    /// Over the strata, a regression's term has the same weights as Mantel and Haenszel's difference.
    fn gap(&self, claim: &Value) -> Sum {
        let strata: BTreeSet<_> =
            match claim["allowing_for"] == "nothing" || !claim["stratum"].is_null() {
                true => [claim["stratum"].as_str()].into(),
                false => self.cells.iter().map(|cell| cell.last().map(String::as_str)).collect(),
            };
        let (mut terms, mut weights) = (Vec::new(), 0.0);
        for stratum in strata {
            let [own, theirs] = ["group", "against"].map(|field| {
                let [top, bottom] = self.fraction(claim, field, stratum);
                (self.value(&bottom), top)
            });
            let people = (own.0 + theirs.0).max(1.0);
            weights += own.0 * theirs.0 / people;
            terms.extend([(theirs.0 / people, own.1), (-own.0 / people, theirs.1)]);
        }
        combined([(1.0 / weights, combined(terms))])
    }

    /// How far apart the least and the most are that a sum can be.
    fn doubt(&self, equations: &[(Sum, [f64; 2])], knows_sizes: bool, wanted: &Sum) -> f64 {
        let end = |direction| {
            let mut problem = Problem::new(direction);
            let unknown = |(at, &truth): (usize, &f64)| {
                let range =
                    if knows_sizes && at % self.width() == 0 { (truth, truth) } else { (0.0, 1e7) };
                problem.add_var(wanted.get(&at).copied().unwrap_or(0.0), range)
            };
            let unknowns: Vec<_> = self.truth.iter().enumerate().map(unknown).collect();
            for at in (0..unknowns.len()).filter(|at| !self.is_amount() && at % self.width() > 0) {
                problem.add_constraint(
                    [(unknowns[at], 1.0), (unknowns[at - 1], -1.0)],
                    ComparisonOp::Le,
                    0.0,
                );
            }
            for (sum, [low, high]) in equations {
                let terms: Vec<_> =
                    sum.iter().map(|(&at, &weight)| (unknowns[at], weight)).collect();
                for (side, end) in [(ComparisonOp::Ge, low - 1e-6), (ComparisonOp::Le, high + 1e-6)]
                {
                    if end.abs() < 1e11 {
                        problem.add_constraint(&terms, side, end);
                    }
                }
            }
            problem.solve().unwrap().objective()
        };
        end(OptimizationDirection::Maximize) - end(OptimizationDirection::Minimize)
    }

    /// Every class, and every crossing of classes, that has too few people.
    fn small_groups(&self) -> BTreeSet<Vec<(&str, &str)>> {
        let columns = self.layout.columns;
        let crossings = self.cells.iter().flat_map(|cell| {
            (1..1 << columns.len()).map(move |chosen| {
                let places = (0..columns.len()).filter(|place| chosen >> place & 1 == 1);
                places.map(|place| (columns[place], cell[place].as_str())).collect::<Vec<_>>()
            })
        });
        crossings.filter(|group| self.value(&self.total(group, 0)) < SMALLEST).collect()
    }

    /// Returns how many sums were tried. A reader of amounts, or of exact counts, is also granted
    /// every cell's size. That makes the means and the regression terms equations.
    pub fn assert_no_result_is_pinned(&self, least_doubt: f64) -> usize {
        let is_exact = self.copy["data"]["rounded_to"].is_null();
        let readers = [(false, !self.is_amount()), (true, self.is_amount() || is_exact)];
        let tried = readers.into_iter().filter(|&(_, applies)| applies);
        tried.map(|(knows_sizes, _)| self.assert_doubts(knows_sizes, least_doubt)).sum()
    }

    fn assert_doubts(&self, knows_sizes: bool, least_doubt: f64) -> usize {
        let equations = self.equations(knows_sizes);
        for (sum, [low, high]) in &equations {
            assert!(
                (low - 1e-6..=high + 1e-6).contains(&self.value(sum)),
                "{sum:?} is not {low} to {high}"
            );
        }
        let (groups, unknowns) = (self.small_groups(), usize::from(knows_sizes)..self.width());
        for group in &groups {
            for unknown in unknowns.clone() {
                let doubt = self.doubt(&equations, knows_sizes, &self.total(group, unknown));
                assert!(
                    doubt >= least_doubt,
                    "{group:?}, {unknown}: within {doubt} in {:?} {:?}",
                    self.cells,
                    self.truth
                );
            }
        }
        groups.len() * unknowns.len()
    }
}

/// Classes of very unequal sizes, so that some cells and some whole classes are small.
fn lopsided(random: &mut Random) -> String {
    let mut scaled = |names: &[&'static str]| -> Vec<_> {
        let count = random.random_range(2..=names.len());
        let scale = |place| if place == 0 { 8 } else { [1, 3, 8, 8][random.random_range(0..4)] };
        names.iter().copied().zip((0..count).map(scale)).collect()
    };
    let (sexes, races) = (scaled(&["F", "M", "X"]), scaled(&["a", "b", "c"]));
    let mut text = String::from("sex,race,job,first,second,pay\n");
    for (sex, one) in sexes {
        for (&(race, other), job) in races.iter().flat_map(|race| ["x", "y"].map(|job| (race, job)))
        {
            for _ in 0..random.random_range(0..=one * other) {
                let first = random.random_bool(0.7);
                let [first, second] = [first, first && random.random_bool(0.5)].map(u8::from);
                text += &format!(
                    "{sex},{race},{job},{first},{second},{:.2}\n",
                    random.random_range(20.0..60.0)
                );
            }
        }
    }
    text
}

#[test]
fn a_solver_pins_no_hidden_count_decision_or_amount_in_random_files() {
    let (both, with_job) = (&["sex", "race"][..], &["sex", "race", "job"][..]);
    let questions = [
        ("sex,race --decision second", both, &["second"][..], 0.5),
        ("sex,race,sex*race --decision second", both, &["second"], 0.5),
        ("sex,race --decision second --within job", with_job, &["second"], 0.5),
        (
            "sex,race,sex*race --stages first,second --within job",
            with_job,
            &["first", "second"],
            0.5,
        ),
        ("sex,race,sex*race --amount pay --within job", with_job, &["pay"], 10.0),
    ];
    let mut random = Random::seed_from_u64(1);
    for (question, columns, results, least_doubt) in questions {
        let mut secrets = 0;
        for _ in 0..15 {
            let desk = Desk::with(lopsided(&mut random));
            let flags = format!("--protected {question} --positive-is good");
            secrets += Reader::new(&desk, &flags, Layout { columns, results })
                .assert_no_result_is_pinned(least_doubt);
        }
        assert!(secrets > 30, "{question}: {secrets}");
    }
}
