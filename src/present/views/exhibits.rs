//! The evidence for any claim: which chart and table show it, and those themselves.

use std::collections::BTreeSet;

use super::{CHART_ROWS, View};
use crate::{
    base::{
        ids::AttributeId,
        numbers::{p_value, people, percent_in_tenths},
        order::Arrange,
    },
    present::{
        blocks::{Figure, Grid, Sheet, decimals, shown},
        chart::{Axis, Chart, Mark, Row, Rows},
        standing::Standing,
        target::Target,
    },
    report::{
        Report,
        claims::{Allowance, Claim, Further, Key, Quantity, Verdict, findings::Movement},
        finding_row::Criterion,
        source::{Decider, decider_key},
    },
    words::{
        figures,
        phrases::{self, quantity_name},
        verdicts,
    },
};

/// A brief document prints a table of up to so many rows, and of a longer one some of what differs.
const ROWS_PRINTED: usize = 12;

/// The claims that stand together in one figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exhibit {
    pub attribute: AttributeId,
    pub decider: Decider,
    pub kind: Kind,
    pub quantity: Quantity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Raw,
    ToHighest,
    OverStrata,
    Controlled,
    Strata,
    Stages,
    StageStrata,
    Periods,
}

impl Exhibit {
    pub fn of(claim: &Claim) -> Self {
        let Key { attribute, quantity, allowance, slice, .. } = claim.key;
        let kind = match (slice.stage, slice.stratum, allowance) {
            _ if slice.period.is_some() || quantity == Quantity::Trend => Kind::Periods,
            (Some(_), Some(_), _) => Kind::StageStrata,
            (Some(_), None, _) => Kind::Stages,
            (None, Some(_), _) => Kind::Strata,
            (None, None, Allowance::Controls) => Kind::Controlled,
            (None, None, Allowance::Strata) => Kind::OverStrata,
            (None, None, Allowance::Nothing) if claim.role.to_reference => Kind::Raw,
            (None, None, Allowance::Nothing) => Kind::ToHighest,
        };
        Self { attribute, decider: slice.decider, kind, quantity }
    }

    /// Those of an attribute's exhibits that have claims.
    pub fn all(report: &Report, attribute: AttributeId, decider: Decider) -> BTreeSet<Self> {
        report.claims.of(attribute, decider).map(Self::of).collect()
    }

    pub fn view(self) -> View {
        match self.kind {
            _ if self.quantity == Quantity::Share => View::Balance,
            _ if let Some(further) = self.quantity.further() => match further.nature().criterion {
                Criterion::Bonus => View::Amounts,
                Criterion::Missing | Criterion::Labels => View::Record,
                _ => View::Predictions,
            },
            Kind::Periods => View::Periods,
            Kind::Stages | Kind::StageStrata => View::Stages,
            Kind::Controlled => View::Adjusted,
            Kind::ToHighest => View::Impact,
            Kind::Strata if self.quantity == Quantity::Score => View::Adjusted,
            Kind::Raw | Kind::OverStrata | Kind::Strata if self.quantity.is_amount() => {
                View::Amounts
            }
            Kind::Raw | Kind::OverStrata | Kind::Strata => View::Gaps,
        }
    }

    pub fn anchor(self) -> String {
        format!("{:?}-{}-{}", self.kind, self.attribute.0, self.quantity.name()).to_lowercase()
    }

    pub fn target(self, report: &Report) -> Target {
        let choices = [
            ("attribute", report.claims.names.attribute(self.attribute).name.clone()),
            ("measure", self.quantity.measure().name().into()),
            ("model", decider_key(self.decider)),
            ("further", self.quantity.name().into()),
        ];
        Target {
            view: self.view().label().into(),
            selection: choices.map(|(key, value)| (key.into(), value)).into(),
            anchor: self.anchor(),
        }
    }

    pub fn claims(self, report: &Report) -> Vec<&Claim> {
        report
            .claims
            .of(self.attribute, self.decider)
            .filter(|claim| Self::of(claim) == self)
            .collect()
    }

    pub fn title(self, report: &Report) -> String {
        let attribute = report.name_of(&report.claims.names.attribute(self.attribute).name);
        let quantity = quantity_name(report, self.quantity);
        let strata = phrases::strata(report);
        match self.kind {
            Kind::Raw | Kind::ToHighest => format!("{quantity} by {attribute}"),
            Kind::OverStrata => {
                format!("Like with like: {quantity} by {attribute}, within each {strata}")
            }
            Kind::Controlled => format!("{quantity} by {attribute}, raw and adjusted"),
            Kind::Strata => format!("{quantity} by {attribute}, in each {strata}"),
            Kind::Stages => format!("Who passed each stage, by {attribute}"),
            Kind::StageStrata => format!("Who passed each stage, by {attribute}, in each {strata}"),
            Kind::Periods if self.quantity == Quantity::Trend => {
                format!("Trends by {attribute}, in log odds a period")
            }
            Kind::Periods if self.quantity.further().is_some() => {
                format!("{quantity} by {attribute}, in each period")
            }
            Kind::Periods => format!("The gap in each period, by {attribute}"),
        }
    }

    /// Each claim's difference as a dot with its interval, and a table of them all.
    pub fn figure(self, report: &Report, sheet: &Sheet) -> Figure {
        let mut claims = self.claims(report);
        let is_long = claims.len() > ROWS_PRINTED;
        if is_long {
            claims.arrange_by_key(|claim| {
                claim.verdict().unwrap_or(Verdict::WithinTolerance).min(Verdict::Inconclusive)
            });
        }
        let title = self.title(report) + &abridge(&mut claims, sheet);
        let figure = Figure::new(
            Chart::Rows(self.chart(report, &claims)),
            self.table(report, title, &claims),
        );
        Figure { anchor: Some(self.anchor()), ..figure.with_open_table() }
    }

    fn chart(self, report: &Report, claims: &[&Claim]) -> Rows {
        let quantity = self.quantity;
        let drawn = |value: f64| {
            if quantity.units() == Quantity::LogMean { libm::expm1(value) } else { value }
        };
        let standards: BTreeSet<_> =
            claims.iter().map(|claim| claim.key.labels(&report.claims.names)[1]).collect();
        let mark = |claim: &&Claim| {
            let difference = claim
                .difference
                .filter(|_| claim.judgement.is_some() || report.claims.tested() == 0)?;
            let [group, against] = claim.key.labels(&report.claims.names);
            let against = (standards.len() > 1).then(|| format!("against {against}"));
            let label: Vec<_> = [group.into()]
                .into_iter()
                .chain(against)
                .chain(self.whereabouts(report, claim))
                .collect();
            let mark = Mark {
                value: drawn(difference),
                interval: claim.interval.map(|ends| ends.map(drawn)),
                ring: claim.extras.raw.filter(|_| !claim.key.is_raw()).map(drawn),
                hint: format!("{}; {}", figures::gap_of(claim)?, verdicts::verdict(report, claim)),
                ..Mark::default()
            };
            Some((label.join(", "), standing(report, claim), mark))
        };
        let marks: Vec<_> = claims.iter().filter_map(mark).collect();
        let ring = marks.iter().any(|(.., mark)| mark.ring.is_some()).then(|| "Raw gap".into());
        let label = match standards.first().filter(|_| standards.len() == 1) {
            Some(only) => format!("Difference from “{only}”"),
            None => "Difference from the other group".into(),
        };
        let axis = Axis {
            percent: quantity.is_rate() || quantity.units() == Quantity::LogMean,
            ..Axis::new(label, &[])
        };
        Rows { ring, ..dots(axis, Some(0.0), marks) }
    }

    /// What sets a claim apart from the others of its two groups here.
    fn whereabouts(self, report: &Report, claim: &Claim) -> Vec<String> {
        let [score, stage, period, stratum] = claim.key.places(&report.claims.names);
        let columns = [score, stage].into_iter().flatten().map(|name| report.name_of(name));
        let is_mixed = !matches!(self.kind, Kind::OverStrata | Kind::Controlled);
        let allowance = match claim.key.allowance {
            Allowance::Nothing => None,
            Allowance::Strata => Some(format!("within {}", phrases::strata(report))),
            Allowance::Controls => Some("adjusted".into()),
        };
        columns
            .chain([period, stratum].into_iter().flatten().map(String::from))
            .chain(allowance.filter(|_| is_mixed))
            .collect()
    }

    fn table(self, report: &Report, title: String, claims: &[&Claim]) -> Grid {
        let quantity = self.quantity;
        let value = if quantity.is_rate() { "Rate" } else { "Value" };
        let header = [
            "Group",
            "Against",
            "Where",
            "People",
            value,
            "The other's",
            "Raw gap",
            "By weighting",
            "Gap",
            "95% interval",
            "Ratio",
            "Odds ratio",
            "p",
            "Strata differ, p",
            "Verdict",
        ];
        let mut table = Grid::new(title, &header);
        let gap = |value: f64| figures::gap(quantity, value);
        for claim in claims {
            let is_raw = claim.key.is_raw() && quantity != Quantity::Trend;
            let values = claim.values().filter(|_| is_raw);
            let values = values.map(|both| {
                if quantity.is_rate() && claim.extras.rounded_to.is_none() && !claim.is_bounded() {
                    both.map(percent_in_tenths)
                } else {
                    figures::values_of(claim, both)
                }
            });
            let [own, theirs] = values.unwrap_or_default();
            let [group, against] = claim.key.labels(&report.claims.names);
            let optional = |figure: Option<f64>, format: &dyn Fn(f64) -> String| {
                figure.map(format).unwrap_or_default()
            };
            table.rows.push(vec![
                group.into(),
                against.into(),
                self.whereabouts(report, claim).join(", "),
                shown(claim.sides[0].people, people),
                own,
                theirs,
                figures::raw_gap_of(claim).filter(|_| !is_raw).unwrap_or_default(),
                optional(claim.extras.by_weighting, &gap),
                figures::gap_of(claim).unwrap_or(shown(None, gap)),
                claim.interval.map(|ends| figures::gap_range(quantity, ends)).unwrap_or_default(),
                optional(
                    claim
                        .ratio
                        .filter(|_| {
                            (is_raw && quantity != Quantity::Further(Further::MeanError))
                                || (self.kind == Kind::OverStrata && quantity.is_rate())
                        })
                        .map(|it| it.value),
                    &|ratio| figures::ratio_of(claim, ratio),
                ),
                optional(claim.extras.odds_ratio.filter(|_| claim.key.slice.is_whole()), &decimals),
                shown(claim.p, p_value),
                optional(
                    claim.extras.homogeneity_p.filter(|_| self.kind == Kind::OverStrata),
                    &p_value,
                ),
                verdicts::verdict(report, claim),
            ]);
        }
        table.leading_with(&["Where", "Gap"])
    }
}

/// Keeps the claims that the sheet has room for. Gives the words that end their table's title.
pub fn abridge(claims: &mut Vec<&Claim>, sheet: &Sheet) -> String {
    const ROWS_OF_LONG: usize = 8;
    let all = claims.len();
    if all <= ROWS_PRINTED || !sheet.is_brief() {
        return String::new();
    }
    claims.retain(|claim| claim.differs());
    let differing = claims.len();
    claims.arrange_by_key(|claim| !claim.is_disparity());
    claims.truncate(ROWS_OF_LONG);
    match differing > ROWS_OF_LONG {
        true => format!(": {ROWS_OF_LONG} of the {differing} that differ, among {all} comparisons"),
        false => format!(": those of {all} comparisons that differ"),
    }
}

/// Draws those of an attribute's exhibits that are wanted, one under another.
pub fn fill(
    report: &Report,
    attribute: AttributeId,
    decider: Decider,
    is_wanted: impl Fn(&Exhibit) -> bool,
    sheet: &mut Sheet,
) {
    for exhibit in Exhibit::all(report, attribute, decider).into_iter().filter(is_wanted) {
        let figure = exhibit.figure(report, sheet);
        sheet.figures([figure]);
    }
}

/// Where a claim leaves its group.
pub fn standing(report: &Report, claim: &Claim) -> Standing {
    let is_easing = claim
        .course()
        .is_some_and(|it| matches!(it.movement(), Movement::Narrows | Movement::Closes));
    match claim.verdict() {
        Some(Verdict::Disparity)
            if is_easing || !verdicts::has_a_worse_side(report, claim.key.quantity) =>
        {
            Standing::Differs
        }
        Some(Verdict::Disparity) if report.claims.is_behind(claim) => Standing::WorseOff,
        Some(Verdict::Disparity) => Standing::BetterOff,
        Some(Verdict::Signal) => Standing::Signal,
        Some(Verdict::Inconclusive) => Standing::Inconclusive,
        Some(Verdict::WithinTolerance) => Standing::WithinTolerance,
        None => Standing::NotJudged,
    }
}

/// One mark to a row, in the colour of its standing.
pub fn dots(axis: Axis, guide: Option<f64>, all: Vec<(String, Standing, Mark)>) -> Rows {
    let standings: BTreeSet<_> = all.iter().take(CHART_ROWS).map(|it| it.1).collect();
    let row = |(label, standing, mark): (String, Standing, Mark)| Row {
        label,
        marks: vec![Mark { series: standing.series(), ..mark }],
    };
    let mut chart = Rows {
        axis,
        rows: all.into_iter().map(row).collect(),
        key: standings.into_iter().map(|it| (it.series(), it.label().into())).collect(),
        guide,
        ..Rows::default()
    };
    chart.keep_first(CHART_ROWS);
    chart
}
