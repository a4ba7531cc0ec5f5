//! The threshold explorer's charts, table and sentences. They are look-ups, quick enough for a drag.

use std::collections::BTreeMap;

use super::{
    blocks::{Grid, UNDEFINED, decimals, shown},
    chart::{Axis, Bin, Bins, Chart, Plot, Point, Series},
};
use crate::{
    base::{
        Reason,
        numbers::{people, percent},
    },
    exchange::exploration::{Exploration, Group, MOVABLE_GROUPS, Standing, in_words},
    measure::ratio,
    mitigate::{
        curve::People,
        policy::{Among, Lottery, Rule},
    },
    recipe::mitigation::Mitigation,
};

/// The groups whose threshold was moved by hand, each with the number of bins that it accepts.
pub type Moved = BTreeMap<usize, usize>;

const THRESHOLD_COLUMN: usize = 2;
const RATES: [Among; 3] = [Among::All, Among::Good, Among::Bad];

fn rate(among: Among, accepted: People, everyone: People) -> Option<f64> {
    ratio(among.count(accepted), among.count(everyone), Reason::ZeroBase).ok()
}

fn tenths(rate: f64) -> String {
    format!("{:.1}%", rate * 100.0 + 0.0).replace('-', "−")
}

impl Exploration {
    pub fn standing(&self, group: usize, moved: &Moved) -> &Standing {
        let Group { steps, solved, .. } = &self.groups[group];
        moved.get(&group).and_then(|&step| steps.get(step)).unwrap_or(solved)
    }

    fn standings<'a>(
        &'a self,
        moved: &'a Moved,
    ) -> impl Iterator<Item = (&'a Group, &'a Standing)> {
        self.groups.iter().enumerate().map(|(at, group)| (group, self.standing(at, moved)))
    }

    /// Charts run from low scores to high, and bins from the best to the worst. It is its own inverse.
    pub fn across(&self, accepted_bins: usize) -> usize {
        let count = self.scene.bars.len();
        if self.scene.sign > 0.0 { count.saturating_sub(accepted_bins) } else { accepted_bins }
    }

    fn bins_accepted(&self, bar: f64) -> usize {
        self.scene.bars.partition_point(|&lowest| lowest >= bar)
    }

    /// The handles that saved thresholds put elsewhere.
    pub fn restored(&self, settings: &Mitigation) -> Moved {
        let saved =
            |group: &Group| settings.thresholds.get(&self.scene.attribute)?.get(&group.name);
        let bins = |threshold: &Option<f64>| {
            threshold.map_or(0, |it| self.bins_accepted(self.scene.sign * it))
        };
        self.groups
            .iter()
            .enumerate()
            .filter_map(|(at, group)| Some((at, bins(saved(group)?))))
            .collect()
    }

    /// For each group that was moved, the last score that it accepts.
    pub fn thresholds(&self, moved: &Moved) -> BTreeMap<String, Option<f64>> {
        let threshold =
            |bins: usize| Some(self.scene.sign * self.scene.bars.get(bins.checked_sub(1)?)? + 0.0);
        moved
            .iter()
            .filter_map(|(&at, &bins)| Some((self.groups.get(at)?.name.clone(), threshold(bins))))
            .collect()
    }

    /// Where a group's handle rests: at its likeliest threshold.
    pub fn handle(&self, standing: &Standing) -> usize {
        let likeliest = standing.lottery.0.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        self.across(likeliest.map_or(0, |&(bar, _)| self.bins_accepted(bar)))
    }

    fn score(&self, bar: f64) -> String {
        let score = self.scene.sign * bar + 0.0;
        match self.scene.has_scores {
            true if score.abs() >= 100.0 => ((score * 10.0).round() / 10.0).to_string(),
            true if score.abs() >= 0.01 => ((score * 1e3).round() / 1e3).to_string(),
            true if score == 0.0 => "0".into(),
            true => format!("{score:.1e}"),
            false => {
                if bar == f64::max(self.scene.sign, 0.0) { "accepted" } else { "refused" }.into()
            }
        }
    }

    /// Whom a lottery accepts, such as "at least 46.5".
    pub fn policy(&self, lottery: &Lottery) -> String {
        let ticket = |&(bar, chance): &(f64, f64)| {
            let whom = match in_words(bar, self.scene.sign) {
                (words, None) => words.to_string(),
                _ if self.bins_accepted(bar) == self.scene.bars.len() => "everyone".into(),
                _ if !self.scene.has_scores => "as now".into(),
                (words, _) => format!("{words} {}", self.score(bar)),
            };
            if lottery.0.len() > 1 { format!("{whom} ({})", percent(chance)) } else { whom }
        };
        lottery.0.iter().map(ticket).collect::<Vec<_>>().join(" or ")
    }

    /// A group's people with the good outcome and with the bad one, bin by bin from the best.
    fn sizes(&self, group: usize) -> impl Iterator<Item = (f64, [f64; 2])> {
        let steps = self.groups[group].steps.windows(2);
        let sizes = steps.map(|pair| pair[1].accepted.plus(pair[0].accepted, -1.0));
        self.scene.bars.iter().zip(sizes).map(|(&bar, size)| (bar, [size.good, size.bad]))
    }

    pub fn distribution(&self, group: usize, standing: &Standing) -> Chart {
        let bin = |(bar, sizes)| Bin {
            label: self.score(bar),
            sizes,
            strength: standing.lottery.chance(bar),
        };
        let mut bins: Vec<_> = self.sizes(group).map(bin).collect();
        if self.scene.sign > 0.0 {
            bins.reverse();
        }
        let bars = standing.lottery.0.iter();
        let thresholds = bars.map(|&(bar, _)| self.across(self.bins_accepted(bar))).collect();
        Chart::Bins(Bins { bins, thresholds })
    }

    /// The numbers behind the distributions and the ROC curves.
    pub fn counts(&self) -> Grid {
        let [_, good, bad] = &self.scene.wording;
        let mut grid = Grid::new("People by group and score", &["Group", "Score", good, bad]);
        for (at, group) in self.groups.iter().enumerate() {
            let line = |(bar, [good, bad]): (f64, [f64; 2])| {
                vec![group.name.clone(), self.score(bar), people(good), people(bad)]
            };
            grid.rows.extend(self.sizes(at).map(line));
        }
        grid
    }

    pub fn roc(&self, moved: &Moved) -> Chart {
        let [_, good, bad] = &self.scene.wording;
        let series = |(group, standing): (&Group, &Standing)| {
            let point = |accepted| {
                let [x, y] = [Among::Bad, Among::Good].map(|of| rate(of, accepted, group.everyone));
                Some(Point { x: x?, y: y?, ..Point::default() })
            };
            let chosen = point(standing.accepted).map(|point| Point {
                hint: format!("{}: {} and {}", group.name, tenths(point.y), tenths(point.x)),
                ..point
            });
            let points = group.roc.iter().copied().filter_map(point).collect();
            Series {
                label: group.name.clone(),
                points,
                joined: true,
                dotted: false,
                colour: Some(group.colour),
                chosen,
            }
        };
        let drawn = self.standings(moved).filter(|(group, _)| !group.steps.is_empty());
        Chart::Plot(Plot {
            x: Axis::percent(format!("Accepted, of those who {bad}"), &[0.0, 1.0]),
            y: Axis::percent(format!("Accepted, of those who {good}"), &[0.0, 1.0]),
            series: drawn.map(series).collect(),
            guide: Some([[0.0; 2], [1.0; 2]]),
        })
    }

    pub fn outcomes(&self, moved: &Moved) -> Grid {
        let [_, good, bad] = &self.scene.wording;
        let [of_good, of_bad] = [good, bad].map(|who| format!("Of those who {who}"));
        let header = ["Group", "People", "Accepts", "Accepted", &of_good, &of_bad, "Gain", "Lose"];
        let mut grid = Grid::new("Who is accepted, who gains and who loses", &header);
        for (group, standing) in self.standings(moved) {
            let opening =
                [group.name.clone(), people(group.everyone.all()), self.policy(&standing.lottery)];
            let rates = RATES.map(|of| shown(rate(of, standing.accepted, group.everyone), tenths));
            let changes = [standing.gained, standing.lost].map(|count| people(count.round()));
            grid.rows.push(opening.into_iter().chain(rates).chain(changes).collect());
        }
        grid
    }

    /// The columns of `outcomes` that the rule holds equal, unless a threshold has been moved.
    pub fn equalised(&self, moved: &Moved) -> Vec<usize> {
        let column =
            |among: &Among| Some(THRESHOLD_COLUMN + 1 + RATES.iter().position(|it| it == among)?);
        match self.rule {
            _ if !moved.is_empty() => Vec::new(),
            None | Some(Rule::Blind) => vec![THRESHOLD_COLUMN],
            Some(rule) => rule.equalises().iter().filter_map(column).collect(),
        }
    }

    pub fn profit_share(&self, moved: &Moved) -> String {
        let profits = self.standings(moved).map(|(_, it)| it.accepted.profit(self.break_even));
        ratio(profits.sum(), self.most_profit, Reason::ZeroBase).map_or(UNDEFINED.into(), tenths)
    }

    pub fn summary(&self, moved: &Moved) -> String {
        let sum = |part: fn(&Group, &Standing) -> f64| -> f64 {
            self.standings(moved).map(|(group, standing)| part(group, standing)).sum()
        };
        let [gained, lost] = [sum(|_, it| it.gained), sum(|_, it| it.lost)].map(f64::round);
        let (everyone, by_lot) = (sum(|group, _| group.everyone.all()), sum(|_, it| it.by_lot));
        let accepted = sum(|_, it| it.accepted.all()) / everyone;
        let base_rate = sum(|group, _| group.everyone.good)
            / sum(|group, _| group.everyone.good + group.everyone.bad);
        let lotteries: Vec<_> = self.standings(moved).map(|(_, it)| &it.lottery).collect();
        let against = match self.scene.has_decisions {
            true => "the present decisions",
            false => "one threshold for all",
        };
        let sentences = [
            (
                true,
                format!(
                    "Against {against}, {} and {}.",
                    if gained == 1.0 {
                        "1 person gains".into()
                    } else {
                        people(gained) + " people gain"
                    },
                    people(lost) + if lost == 1.0 { " loses" } else { " lose" }
                ),
            ),
            (
                self.most_profit <= 0.0,
                format!(
                    "No threshold makes a profit at a break-even of {}.",
                    decimals(self.break_even)
                ),
            ),
            (
                by_lot > 0.0,
                format!(
                    "For {} of people the decision is drawn by lot, so these are expected figures.",
                    percent(by_lot / everyone)
                ),
            ),
            (
                accepted.min(1.0 - accepted) < base_rate.min(1.0 - base_rate) / 4.0,
                "It has collapsed: nearly everyone gets the same decision.".into(),
            ),
            (
                lotteries.windows(2).any(|pair| pair[0] != pair[1]),
                format!(
                    "It needs each person's {} when it decides, which some laws forbid.",
                    self.scene.attribute
                ),
            ),
        ];
        let said = sentences.into_iter().filter_map(|(applies, text)| applies.then_some(text));
        said.collect::<Vec<_>>().join(" ")
    }

    pub fn legend(&self) -> String {
        let [_, good, bad] = &self.scene.wording;
        let rest = format!(
            " The {MOVABLE_GROUPS} largest of {} groups are drawn. The others follow the rule, and are in the table.",
            self.groups.len()
        );
        let extras = [
            (self.groups.len() > MOVABLE_GROUPS, rest.as_str()),
            (
                self.scene.is_trained,
                " The scores are the headline model's, on test rows of the first run. Rules are fitted on other rows, so the rates that they equalise come out only nearly equal.",
            ),
            (
                self.scene.assumes_positive_is_good,
                " Positive is taken to be good for the person, since the settings do not say.",
            ),
        ];
        let extras: String = extras.iter().filter(|(is, _)| *is).map(|(_, text)| *text).collect();
        format!(
            "Each small chart shows a group's scores. Solid bars are the people who get the favourable decision at the threshold shown. Above each axis are those who {good}, and below it those who {bad}. Drag a threshold, or use the arrow keys.{extras}"
        )
    }
}
