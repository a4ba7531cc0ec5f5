//! A method's decisions on held-out rows → its figures, and what to be wary of.

use super::results::{Detail, Sweep};
use crate::{
    base::Reason,
    measure::{
        Measured, gaps,
        gaps::Measure,
        ratio,
        tally::{Cells, Tally},
    },
    mitigate::{
        curve::People,
        yardsticks,
        yardsticks::{Vicinity, add_expected},
    },
    recipe::{grouping::Grouping, mitigation::Method, plan::Plan},
    report::{
        Part,
        caution::Caution,
        mitigation::{Key, MitigatedGroupRow, MitigationRow},
        rows::reason_of,
    },
};

/// A gap that grows by more than this is pointed out.
const WIDER: f64 = 0.02;
/// A rate that moves by less than this has stayed as it was.
const UNMOVED: f64 = 0.005;

/// The nearest neighbours among some of the judged rows, and those rows' places.
pub type Surroundings = Result<(Vicinity, Vec<u32>), Reason>;

/// The rows that methods are judged on. Decisions are each row's chance of a positive one.
pub struct Judge<'a> {
    pub plan: &'a Plan,
    pub attribute: &'a Grouping,
    pub break_even: f64,
    pub rows: &'a [u32],
    pub unmitigated: Vec<f64>,
    /// The decisions whose gaps a remedy may be said to widen.
    pub yardstick: Vec<f64>,
    pub most_profitable: Vec<f64>,
    pub surroundings: &'a Surroundings,
}

impl Judge<'_> {
    fn tallies(&self, chances: &[f64]) -> Vec<Tally> {
        let (cases, mut all) =
            (&self.plan.cases, vec![Tally::default(); self.attribute.classes.len()]);
        for (row, &chance) in self.rows.iter().map(|&row| row as usize).zip(chances) {
            let cells = &mut all[usize::from(self.attribute.codes[row])].cells;
            add_expected(cells, chance, cases.outcome(row), cases.weight(row));
        }
        all
    }

    fn profit(&self, tallies: &[Tally]) -> f64 {
        let all = Cells::total(tallies.iter().map(|tally| tally.cells));
        let (good, bad) = if self.plan.favourable() { (all.tp, all.fp) } else { (all.tn, all.fn_) };
        People { good, bad, unknown: 0.0 }.profit(self.break_even)
    }

    fn gaps(&self, tallies: &[Tally]) -> [Measured; 7] {
        // People of unknown class are no group to be treated alike.
        let classes = tallies
            .iter()
            .zip(&self.attribute.classes)
            .filter(|(tally, class)| tally.cells.n > 0.0 && !class.is_unknown);
        let present: Vec<_> = classes.map(|(tally, _)| tally.clone()).collect();
        let gap = |measure| Ok(gaps::gap(measure, &present, self.plan.recipe.undefined)?.mean);
        MitigationRow::MEASURES.map(gap)
    }

    /// Adds a result to its sweep. `known` and `details` have what only the method can say of itself.
    pub fn record(
        &self,
        key: Key,
        known: MitigationRow,
        chances: &[f64],
        mut details: Vec<Detail>,
        sweep: &mut Sweep,
    ) {
        self.judge(&key, known, chances, &mut sweep.part);
        details.push(Detail::new("decision", self.rows, chances));
        sweep.details.push((key, details));
    }

    fn judge(&self, key: &Key, known: MitigationRow, chances: &[f64], part: &mut Part) {
        let yardstick =
            if key.method == Method::None { &self.unmitigated } else { &self.yardstick };
        let (before, after) = (self.tallies(yardstick), self.tallies(chances));
        let towards_favour = if self.plan.favourable() { 1.0 } else { -1.0 };
        let (mut moved, mut by_lot) = (vec![[0.0; 2]; after.len()], 0.0);
        for ((&row, &now), then) in self.rows.iter().zip(chances).zip(&self.unmitigated) {
            let (people, change) =
                (self.plan.cases.weight(row as usize), towards_favour * (now - then));
            let group = usize::from(self.attribute.codes[row as usize]);
            moved[group][usize::from(change < 0.0)] += people * change.abs();
            by_lot += if now.min(1.0 - now) > 1e-9 { people } else { 0.0 };
        }
        let mut shifts = Vec::new();
        for ((tally, class), [gained, lost]) in after.iter().zip(&self.attribute.classes).zip(moved)
        {
            let Cells { n, selected, tp, fp, tn, fn_ } = tally.cells;
            if n > 0.0 {
                shifts.push((gained - lost) / n);
                let (group, row) = (class.label.clone(), MitigatedGroupRow::of(key));
                let row = MitigatedGroupRow {
                    group,
                    n,
                    selected,
                    tp,
                    fp,
                    tn,
                    r#fn: fn_,
                    gained,
                    lost,
                    ..row
                };
                part.mitigated_groups.push(row);
            }
        }

        let all = Cells::total(after.iter().map(|tally| tally.cells));
        let most = self.profit(&self.tallies(&self.most_profitable));
        let share = ratio(self.profit(&after), most, Reason::NoProfit);
        let consistency =
            self.surroundings.as_ref().map_err(|&reason| reason).and_then(|(vicinity, places)| {
                vicinity.consistency(
                    &places.iter().map(|&place| chances[place as usize]).collect::<Vec<_>>(),
                )
            });
        let gaps = self.gaps(&after);
        let [discrimination, tpr, fpr, ppv, npv, oae, treatment] = gaps.map(Result::ok);
        let row = MitigationRow {
            accuracy: all.accuracy().ok(),
            consistency: consistency.ok(),
            utility_share: share.ok(),
            collapsed: yardsticks::collapsed(&all),
            randomised: ratio(by_lot, all.n, Reason::ZeroBase).unwrap_or_default(),
            reason: reason_of(
                &[&[all.accuracy(), gaps[0], share, consistency], &gaps[1..]].concat(),
            ),
            discrimination,
            tpr,
            fpr,
            ppv,
            npv,
            oae,
            treatment,
            ..known
        };
        let cautions = self.cautions(&row, &self.gaps(&before), &shifts);
        part.mitigations.push(row.with_cautions(cautions));
    }

    /// `shifts` has the change in each group's rate of favourable decisions.
    fn cautions(&self, row: &MitigationRow, before: &[Measured], shifts: &[f64]) -> Vec<Caution> {
        let growth = |measure: Measure| {
            let place = MitigationRow::MEASURES.iter().position(|&each| each == measure)?;
            Some(row.gap(measure)? - before[place].ok()?)
        };
        let narrowed = |measure| growth(measure).is_some_and(|growth| growth < -UNMOVED);
        let levelled_down =
            [Measure::Independence, Measure::Tpr, Measure::Fpr].into_iter().any(narrowed)
                && shifts.iter().all(|&shift| shift < UNMOVED)
                && shifts.iter().any(|&shift| shift < -UNMOVED);
        let all = [
            (row.collapsed, Caution::Collapsed),
            (!row.converged, Caution::NotConverged),
            (levelled_down, Caution::LevelsDown),
            (row.randomised > 0.0, Caution::Random),
            (
                row.needs_attribute && row.method != Method::None,
                Caution::NeedsAttribute { attribute: row.attribute.clone() },
            ),
        ];
        let widened = Measure::RATES.into_iter().filter(|&measure| growth(measure) > Some(WIDER));
        let applying = all.into_iter().filter_map(|(applies, caution)| applies.then_some(caution));
        applying.chain(widened.map(Caution::Widened)).collect()
    }
}
