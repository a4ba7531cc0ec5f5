//! The tables that are no projection of claims, in a published copy.

mod amounts;
mod local_law;

use super::{
    protection::{Mode, Protection},
    rounding::{Unit, round_p, to_digits},
};
use crate::{
    base::Reason,
    measure::gaps::Measure,
    report::{
        Part,
        amounts::ContinuousRow,
        comparing::{AlternativeRow, RivalRow},
        mitigation::MitigationRow,
        rows::{BalanceRow, ClassRow, GapRow, GroupRow, ModelRow, ProxyRow},
        source::Run,
    },
};

fn kept<Row: Clone>(rows: &[Row], edit: impl FnMut(&mut Row) -> bool) -> Vec<Row> {
    let mut rows = rows.to_vec();
    rows.retain_mut(edit);
    rows
}

fn round<const COUNT: usize>(unit: Unit, figures: [&mut Option<f64>; COUNT]) {
    figures.into_iter().for_each(|figure| *figure = figure.map(|it| unit.round(it)));
}

fn clear<const COUNT: usize>(figures: [&mut Option<f64>; COUNT]) {
    figures.into_iter().for_each(|figure| *figure = None);
}

pub struct Tables<'a> {
    full: &'a Part,
    protection: &'a Protection,
    /// The most that one person adds to a count.
    weight: f64,
}

impl<'a> Tables<'a> {
    pub fn new(full: &'a Part, protection: &'a Protection) -> Self {
        let sides = full
            .claims
            .iter()
            .filter(|claim| claim.key.slice.is_whole())
            .map(|claim| claim.sides[0]);
        let weight = sides.filter_map(|side| Some(side.people? / side.effective?)).reduce(f64::max);
        Self { full, protection, weight: weight.unwrap_or(1.0) }
    }

    pub fn published(&self) -> Part {
        let Part {
            classes,
            balance,
            models,
            groups,
            gaps,
            medians,
            proxies,
            drivers,
            shapes,
            assumptions,

            pay,
            continuous,
            rivals,
            alternatives,
            mitigations,
            policies,
            bias_bounds,
            local_law,
            // Beside the pay tables, these would give sums over a few people.
            remedy: _,
            pay_categories: _,
            // These are published apart.
            notes: _,
            claims: _,
            examined: _,
            withheld: _,
            // These come from the claims. Until then they hold only single runs, of whose test rows a group may have one or two.
            representation: _,
            comparisons: _,
            adjusted: _,
            strata: _,
            impact: _,
            scoring: _,
            scoring_comparisons: _,
            scoring_adjusted: _,
            scoring_strata: _,
            amounts: _,
            amount_strata: _,
            regressions: _,
            stages: _,
            stage_strata: _,
            periods: _,
            trends: _,
            checks: _,
            margins: _,
            // Each step of these is a few people.
            subgroups: _,
            curves: _,
            cutoffs: _,
            rival_cutoffs: _,
            mitigated_groups: _,
        } = self.full;
        let protection = self.protection;
        let is_whole = |attribute: &str| protection.is_whole(attribute, true);
        Part {
            classes: kept(classes, |row| self.class(row)),
            balance: kept(balance, |row| self.balance(row)),
            models: kept(models, |row| self.model(row)),
            groups: kept(groups, |row| self.group(row)),
            gaps: kept(gaps, |row| self.gap(row)),
            medians: kept(medians, |row| {
                row.median = if self.is_rounded() { to_digits(row.median, 3) } else { row.median };
                row.run == Run::WholeFile
            }),
            proxies: kept(proxies, |row| self.proxy(row)),
            drivers: kept(drivers, |row| self.driver(row)),
            shapes: kept(shapes, |row| {
                (row.x, row.y) = Default::default();
                true
            }),
            assumptions: kept(assumptions, |row| {
                row.moves = row.moves.map(f64::ceil);
                true
            }),
            local_law: self.local_law(local_law),
            pay: kept(pay, |row| self.pay(row)),
            continuous: kept(continuous, |row| self.curve(row)),
            rivals: kept(rivals, |row| self.rival(row)),
            alternatives: kept(alternatives, |row| self.alternative(row)),
            mitigations: kept(mitigations, |row| is_whole(&row.attribute) && self.mitigation(row)),
            policies: kept(policies, |row| {
                row.chance = Unit::HUNDREDTH.round(row.chance);
                row.threshold = row.threshold.map(|it| to_digits(it, 2));
                is_whole(&row.attribute) && protection.relabel(&row.attribute, &mut row.group)
            }),
            bias_bounds: kept(bias_bounds, |row| {
                row.bound = self.unit_over(&row.attribute).round(row.bound);
                is_whole(&row.attribute)
                    && self.relabel(&row.attribute, [&mut row.group, &mut row.reference])
            }),
            ..Part::default()
        }
    }

    fn is_rounded(&self) -> bool {
        self.protection.rounded_to().is_some()
    }

    fn count(&self, count: f64) -> f64 {
        self.protection
            .rounded_to()
            .map_or(count, |base| Unit::of_count(base, self.weight).round(count))
    }

    fn relabel(&self, attribute: &str, labels: [&mut String; 2]) -> bool {
        labels.into_iter().all(|label| self.protection.relabel(attribute, label))
    }

    /// Of the classes that `is_counted` picks, the fewest people in one.
    fn fewest(&self, is_counted: impl Fn(&ClassRow) -> bool) -> f64 {
        let classes = self
            .full
            .classes
            .iter()
            .filter(|row| row.run == Run::WholeFile && row.count > 0.0 && is_counted(row));
        classes.map(|row| row.count / self.weight).fold(f64::MAX, f64::min)
    }

    fn fewest_of(&self, attribute: &str, labels: [&str; 2]) -> f64 {
        self.fewest(|row| row.attribute == attribute && labels.contains(&row.class.as_str()))
    }

    /// For a difference of rates over all of an attribute's classes.
    fn unit_over(&self, attribute: &str) -> Unit {
        Unit::of_rate(self.fewest(|row| row.attribute == attribute).min(200.0))
    }

    fn class(&self, row: &mut ClassRow) -> bool {
        let Some(class) = self.protection.shown(&row.attribute, &row.class) else { return false };
        (row.class, row.parts) = class.published.clone();
        row.count = self.count(row.count);
        row.run == Run::WholeFile
    }

    /// The flag always stays.
    fn balance(&self, row: &mut BalanceRow) -> bool {
        if !self.protection.is_whole(&row.attribute, false) {
            row.value = None;
            row.reason = Some(Reason::Withheld.into());
        }
        if self.is_rounded() || row.higher_risk.is_none() {
            round(self.unit_over(&row.attribute), [&mut row.value]);
        }
        row.run == Run::WholeFile
    }

    fn model(&self, row: &mut ModelRow) -> bool {
        let ModelRow {
            tp, fp, tn, r#fn, accuracy, precision, recall, f1_macro, auc, cv_f1, ..
        } = row;
        let everyone = [*tp, *fp, *tn, *r#fn].into_iter().flatten().sum::<f64>() / self.weight;
        match self.protection.mode {
            Mode::Exact { hides_overall_errors: false, .. } => {}
            Mode::Exact { hides_overall_errors: true, .. } => {
                clear([tp, fp, tn, r#fn, accuracy, precision, recall, f1_macro]);
                row.reason = Some(Reason::Withheld.into());
            }
            Mode::Rounded(_) => {
                [tp, fp, tn, r#fn]
                    .into_iter()
                    .for_each(|count| *count = count.map(|it| self.count(it)));
                round(
                    Unit::of_rate(everyone.clamp(1.0, 200.0)),
                    [accuracy, precision, recall, f1_macro],
                );
            }
        }
        round(Unit::HUNDREDTH, [auc]);
        // Finer, so that the same model still leads.
        *cv_f1 = cv_f1.map(|it| to_digits(it, 6));
        true
    }

    fn group(&self, row: &mut GroupRow) -> bool {
        let Some(class) = self.protection.shown(&row.attribute, &row.group) else { return false };
        row.group.clone_from(&class.published.0);
        if class.withheld.is_some() {
            clear([&mut row.tp, &mut row.fp, &mut row.tn, &mut row.r#fn]);
            row.reason = Some(Reason::Withheld.into());
        }
        clear([&mut row.auc, &mut row.mean_score_positive, &mut row.mean_score_negative]);
        row.n = self.count(row.n);
        for count in [&mut row.selected, &mut row.tp, &mut row.fp, &mut row.tn, &mut row.r#fn] {
            *count = count.map(|it| self.count(it));
        }
        row.run == Run::WholeFile
    }

    fn gap(&self, row: &mut GapRow) -> bool {
        let is_of_counts = Measure::RATES.contains(&row.measure);
        if row.value.is_some()
            && !(is_of_counts
                && self.protection.is_whole(&row.attribute, row.measure != Measure::Independence))
        {
            clear([&mut row.value, &mut row.largest, &mut row.chance, &mut row.p]);
            row.reason = Some(Reason::Withheld.into());
        }
        if self.is_rounded() {
            round(
                self.unit_over(&row.attribute),
                [&mut row.value, &mut row.largest, &mut row.chance],
            );
            row.p = row.p.map(round_p);
        }
        // To be left out is to have a count of 0.
        let is_open = |class: &str| {
            self.protection.shown(&row.attribute, class).is_some_and(|it| it.withheld.is_none())
        };
        row.left_out.retain_mut(|class| {
            !self.is_rounded() && is_open(class) && self.protection.relabel(&row.attribute, class)
        });
        true
    }

    fn proxy(&self, row: &mut ProxyRow) -> bool {
        for share in [&mut row.accuracy, &mut row.floor, &mut row.balanced_accuracy] {
            *share = Unit::HUNDREDTH.round(*share);
        }
        self.protection.is_whole(&row.attribute, false)
    }

    fn curve(&self, row: &mut ContinuousRow) -> bool {
        [&mut row.x, &mut row.rate, &mut row.low, &mut row.high].into_iter().for_each(Vec::clear);
        round(Unit::HUNDREDTH, [&mut row.gap, &mut row.chance]);
        row.p = row.p.map(round_p);
        true
    }

    fn rival(&self, row: &mut RivalRow) -> bool {
        let unit = Unit::of_ratio(
            self.fewest_of(&row.attribute, [&row.group, &row.reference]) * row.acceptance.min(0.5),
        );
        let RivalRow {
            ratio,
            matched_ratio,
            ratio_difference,
            matched_difference,
            low,
            high,
            matched_low,
            matched_high,
            p,
            p_holm,
            auc,
            auc_p,
            ..
        } = row;
        [ratio, matched_ratio]
            .into_iter()
            .for_each(|ratio| *ratio = ratio.map(|it| unit.round_ratio(it)));
        round(unit, [ratio_difference, matched_difference, low, high, matched_low, matched_high]);
        round(Unit::HUNDREDTH, [auc]);
        [p, p_holm, auc_p].into_iter().for_each(|p| *p = p.map(round_p));
        row.acceptance = Unit::HUNDREDTH.round(row.acceptance);
        self.relabel(&row.attribute, [&mut row.group, &mut row.reference])
    }

    fn alternative(&self, row: &mut AlternativeRow) -> bool {
        let is_shown = self.protection.relabel(&row.attribute, &mut row.group);
        let AlternativeRow {
            ratio,
            ratio_least,
            ratio_most,
            ratio_difference,
            low,
            high,
            auc,
            auc_least,
            auc_most,
            ..
        } = row;
        for ratio in [ratio, ratio_least, ratio_most] {
            *ratio = ratio.filter(|_| is_shown).map(|it| Unit::HUNDREDTH.round_ratio(it));
        }
        round(Unit::HUNDREDTH, [ratio_difference, low, high]);
        [auc, auc_least, auc_most]
            .into_iter()
            .for_each(|auc| *auc = auc.map(|it| to_digits(it, 3)));
        if !is_shown {
            row.group.clear();
        }
        row.acceptance = Unit::HUNDREDTH.round(row.acceptance);
        true
    }

    fn mitigation(&self, row: &mut MitigationRow) -> bool {
        let unit = self.unit_over(&row.attribute);
        let MitigationRow {
            accuracy,
            discrimination,
            consistency,
            utility_share,
            tpr,
            fpr,
            ppv,
            npv,
            oae,
            treatment,
            s_acc_raw,
            s_acc,
            s_acc_floor,
            ..
        } = row;
        round(unit, [discrimination, tpr, fpr, ppv, npv, oae]);
        round(
            Unit::HUNDREDTH,
            [accuracy, consistency, utility_share, s_acc_raw, s_acc, s_acc_floor],
        );
        *treatment = None;
        row.randomised = Unit::HUNDREDTH.round(row.randomised);
        true
    }
}
