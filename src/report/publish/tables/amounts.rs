//! The drivers of a gap and the statutory pay tables, in a published copy.

use super::{Tables, round};
use crate::{
    base::ids::StratumId,
    report::{
        amounts::{DriverRow, EU_MARK, PayFigure, PayRow, Scale},
        claims::{Claim, Quantity},
        publish::rounding::Unit,
    },
};

impl Tables<'_> {
    pub(super) fn driver(&self, row: &mut DriverRow) -> bool {
        let people = self.fewest_of(&row.attribute, [&row.group, &row.reference]);
        let is_mean =
            |claim: &&Claim| claim.key.quantity == Quantity::Mean && claim.key.slice.is_whole();
        let mean = self.full.claims.iter().filter(is_mean).find_map(|claim| claim.sides[1].value);
        let largest = self.protection.largest_amount(None);
        let unit = match row.scale {
            Scale::Decision => Some(Unit::of_rate(people)),
            Scale::LogPoints => Some(Unit::of_amount(1.0, people)),
            Scale::Amount => Unit::of_mean(mean.unwrap_or(row.raw), largest, people),
            Scale::Score => Some(Unit::of_amount(row.raw, people.min(20.0))),
        };
        // The parts of a gap that is hardly one unit would all read as 0.
        let Some(unit) = unit.filter(|unit| 2.0 * unit.0 <= row.raw.abs()) else { return false };
        [&mut row.contribution, &mut row.raw, &mut row.unexplained]
            .into_iter()
            .for_each(|it| *it = unit.round(*it));
        round(Unit::HUNDREDTH, [&mut row.r_squared]);
        self.relabel(&row.attribute, [&mut row.group, &mut row.reference])
    }

    pub(super) fn pay(&self, row: &mut PayRow) -> bool {
        let is_large =
            |row: &PayRow| row.women_counted.min(row.men_counted) >= self.protection.size();
        let is_band = |row: &PayRow| PayFigure::QUARTILES.contains(&row.figure);
        // Three quartiles would give the fourth away.
        let is_of_everyone = row.figure == PayFigure::BonusShare;
        let stays = (is_of_everyone || is_large(row))
            && (!is_band(row) || self.full.pay.iter().filter(|it| is_band(it)).all(is_large));
        let fewer = match is_of_everyone {
            true => self.fewest_of(&row.attribute, [&row.group, &row.reference]),
            false if is_band(row) => row.women_counted + row.men_counted,
            false => row.women_counted.min(row.men_counted),
        };
        let stratum = self
            .protection
            .strata
            .iter()
            .position(|it| Some(it) == row.category.as_ref())
            .map(StratumId);
        let largest = match row.figure {
            PayFigure::MeanPay => self.protection.largest_amount(stratum),
            PayFigure::MeanBonus => self.protection.largest_bonus,
            _ => 0.0,
        };
        let (mut coarsest, men) = (0.0, row.men);
        let sides =
            [(&mut row.women, &mut row.women_counted), (&mut row.men, &mut row.men_counted)];
        for (figure, counted) in sides {
            *figure = match row.gap.map(|_| Unit::of_mean(*figure, largest, *counted)) {
                None => Unit::of_rate(fewer).round_rate(*figure),
                Some(None) => return false,
                Some(Some(unit)) => {
                    coarsest = unit.0.max(coarsest);
                    unit.round(*figure)
                }
            };
            *counted = self.count(*counted);
        }
        let unit = Unit::of_amount(coarsest / men, 1.0);
        let stays = stays && (row.gap.is_none() || unit.0 <= 2.0 * EU_MARK);
        row.gap = row.gap.map(|gap| unit.round_within(gap, |it| it.abs() >= EU_MARK - 1e-12));
        stays && self.relabel(&row.attribute, [&mut row.group, &mut row.reference])
    }
}
