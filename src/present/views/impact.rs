//! Impact ratios: each group's claim against the most favoured one.

use super::{
    all_attributes, attributes, between, cards, decider,
    exhibits::{Exhibit, Kind, abridge, dots, standing},
    local_law, with_ids,
};
use crate::{
    base::{
        numbers::{p_value, people},
        order::Arrange,
    },
    measure::impact::{FOUR_FIFTHS, is_below_four_fifths},
    present::{
        blocks::{Figure, Grid, Sheet, UNDEFINED, decimals, shown},
        chart::{Axis, Chart, INK, Mark},
        standing::Standing,
    },
    report::{
        Report,
        claims::{Claim, Quantity, Side},
        source::GIVEN,
    },
    words::{
        figures::{rate_of, ratio_of},
        phrases::{favoured, ratio_text},
        verdicts,
    },
};

pub fn fill(report: &Report, sheet: &mut Sheet) {
    if report.recipe.positive_is.is_none() {
        return sheet.text(
            "Impact ratios need to know whether a positive decision is good or bad for the person.",
        );
    }
    let chosen = if report.recipe.outcome.is_some() {
        attributes(report, sheet)
    } else {
        all_attributes(report, sheet)
    };
    let chosen = with_ids(report, chosen);
    let Some(decider) = decider(report, sheet) else { return };
    sheet.note("An impact ratio is a group's rate of favourable decisions over the highest rate among known groups with at least 2% of the people. Smaller groups are starred, and may lie above 1. The shortfall is how many more of a group would have had the favourable decision at that highest rate; US agencies count it to the overall rate. Z is in standard deviations. The dashed four-fifths mark is a US hiring rule of thumb, not a definition of fairness, and small groups often miss it by chance.");
    let leading = cards::leading_exhibits(report);
    for (id, attribute) in chosen {
        for quantity in [Quantity::SELECTION, Quantity::Scoring] {
            let exhibit = Exhibit { attribute: id, decider, kind: Kind::ToHighest, quantity };
            let Some(figure) = ratios(report, exhibit, sheet) else { continue };
            // Where there are outcomes, the charts are of the leading findings.
            if sheet.is_brief()
                && (report.is_crossed(attribute)
                    || (report.recipe.outcome.is_some() && leading.first() != Some(&exhibit)))
            {
                sheet.table(figure.table);
            } else {
                sheet.figures([figure.with_open_table()]);
            }
        }
    }
    let has_local_law = decider == GIVEN && !report.local_law.is_empty();
    if has_local_law && sheet.is_document() {
        sheet.heading("Local Law 144 tables");
        local_law::tables(report, sheet);
    } else if has_local_law {
        sheet.fold("Local Law 144 tables", |sheet| local_law::tables(report, sheet));
    }
}

/// None if no group is set against another.
fn ratios(report: &Report, exhibit: Exhibit, sheet: &Sheet) -> Option<Figure> {
    let names = &report.claims.names;
    let is_shown = |it: &&Claim| {
        it.role.to_highest && Exhibit { kind: Kind::ToHighest, ..Exhibit::of(it) } == exhibit
    };
    let mut claims: Vec<_> = report.claims.iter().filter(is_shown).collect();
    claims.largest_first(|it| it.sides[0].people.unwrap_or_default());
    let first = *claims.first()?;
    // Without outcomes, these ratios are what the report is for.
    let ending =
        if report.recipe.outcome.is_some() { abridge(&mut claims, sheet) } else { String::new() };
    let [_, highest] = first.key.labels(names);
    let is_complement = report.claims.higher_is_worse(exhibit.quantity);
    let rate = |side: Side| {
        let side = if is_complement { side.of_others() } else { side };
        rate_of(side, report.data.rounded_to.is_some()).unwrap_or(UNDEFINED.into())
    };
    let event = favoured(report, exhibit.quantity);
    let what =
        if exhibit.quantity == Quantity::Scoring { "Scoring ratios" } else { "Impact ratios" };
    let share = format!("Share who {event}");
    let verdict = format!("Verdict against “{highest}”");
    let header = [
        "Group",
        "People",
        &share,
        "Ratio",
        "95% interval",
        "Below four-fifths",
        "Z",
        "p",
        "Shortfall",
        "To the overall rate",
        &verdict,
    ];
    let mut table = Grid::new(
        format!("{what} by {}{ending}", report.name_of(&names.attribute(exhibit.attribute).name)),
        &header,
    );
    let top = first.sides[1];
    let opening = [highest.into(), shown(top.people, people), rate(top), ratio_text(1.0)];
    table.rows.push(
        opening
            .into_iter()
            .chain(vec![String::new(); 6])
            .chain(["sets the standard".into()])
            .collect(),
    );
    let mut marks = vec![(
        highest.to_owned(),
        Standing::Reference,
        Mark { value: 1.0, hint: "sets the standard".into(), ..Mark::default() },
    )];
    for claim in claims {
        let [group, _] = claim.key.labels(names);
        let is_known = !names.class(exhibit.attribute, claim.key.group).is_unknown;
        if !is_known && sheet.is_brief() {
            continue;
        }
        // Suppressed counts leave a range, and the claim's own ratio is only its nearer end.
        let is_exact = is_known && !claim.is_bounded();
        let ratio = report.claims.favourable_ratio(claim).filter(|_| is_exact);
        let range =
            bounds_of_ratio(claim.sides.map(|it| if is_complement { it.of_others() } else { it }))
                .filter(|_| is_known && claim.is_bounded());
        let verdict = verdicts::verdict(report, claim);
        marks.extend(ratio.map(|ratio| {
            // An interval may run far past 1, which would squeeze the ratios that matter.
            let interval = ratio.interval.map(|[low, high]| [low, high.min(ratio.value.max(1.5))]);
            let hint = format!("ratio {}; {verdict}", ratio_of(claim, ratio.value));
            (
                group.into(),
                standing(report, claim),
                Mark { value: ratio.value, interval, hint, ..Mark::default() },
            )
        }));
        table.rows.push(vec![
            format!("{group}{}", if claim.extras.small { " *" } else { "" }),
            shown(claim.sides[0].people, people),
            rate(claim.sides[0]),
            range.map_or(shown(ratio.map(|it| it.value), |it| ratio_of(claim, it)), |ends| {
                between(Some(ends), ratio_text)
            }),
            between(ratio.and_then(|it| it.interval), decimals),
            ratio.map_or("", |it| if is_below_four_fifths(it.value) { "yes" } else { "no" }).into(),
            shown(claim.extras.z, |z| format!("{z:.2}").replace('-', "−")),
            shown(claim.p, p_value),
            shown(claim.extras.shortfall.filter(|_| is_exact).map(f64::round), people),
            shown(claim.extras.shortfall_to_overall.filter(|_| is_exact).map(f64::round), people),
            verdict,
        ]);
    }

    let axis = Axis::new(format!("Impact ratio of those who {event}, against “{highest}”"), &[0.0]);
    let mut chart = dots(axis, Some(FOUR_FIFTHS), marks);
    chart
        .key
        .iter_mut()
        .filter(|(series, _)| *series == INK)
        .for_each(|(_, label)| *label = "Sets the standard".into());
    chart.rows.largest_first(|it| it.marks[0].value);
    Some(Figure {
        anchor: Some(exhibit.anchor()),
        ..Figure::new(Chart::Rows(chart), table.leading_with(&["Ratio"]))
    })
}

fn bounds_of_ratio(sides: [Side; 2]) -> Option<[f64; 2]> {
    let [own, theirs] = sides.map(|it| it.bounds.or(it.value.map(|rate| [rate; 2])));
    let ([least, most], [their_least, their_most]) = own.zip(theirs)?;
    (their_least > 0.0).then(|| [least / their_most, most / their_least])
}
