//! What could not be judged, what could have been missed, and what a published copy hides.

use crate::{
    base::{
        Reason,
        collect::{distinct, gathered},
        order::Arrange,
        text::{capitalised, listed, quoted},
    },
    measure::gaps::Measure,
    present::blocks::{Grid, Sheet},
    recipe::role::Role,
    report::{
        Report,
        claims::{Claim, Quantity, Verdict},
        rows::WithheldRow,
    },
    words::{
        figures,
        phrases::{self, first_few},
        verdicts,
    },
};

fn names(report: &Report, measures: impl IntoIterator<Item = Measure>) -> String {
    listed(
        &distinct(measures)
            .into_iter()
            .map(|it| super::measure_name(report, it).to_lowercase())
            .collect::<Vec<_>>(),
    )
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    let mut table = Grid::new("What could not be judged", &["Who", "What", "Why"]);
    table.rows.extend(unsettled(report).into_iter().chain(untested(report)).map(Vec::from));
    sheet.table(table);
}

type Doubt = [String; 3];

fn over_whole_file(report: &Report) -> impl Iterator<Item = &Claim> {
    report.audited().filter(|it| it.key.slice.is_whole() && it.role.to_reference)
}

/// The primary claims that are neither found nor cleared.
fn unsettled(report: &Report) -> Vec<Doubt> {
    let is_open = |it: &&Claim| {
        it.judgement.is_some_and(|it| it.is_primary && it.verdict == Verdict::Inconclusive)
    };
    let describe = |(_, claims): (_, Vec<&Claim>)| {
        let Claim { key, interval, extras, .. } = *claims[0];
        let [who, whom] = phrases::sides(report, key);
        let like = if key.is_raw() { "" } else { ", like with like" };
        let range =
            interval.map(|ends| format!("It may be {}.", figures::gap_range(key.quantity, ends)));
        let found = extras.could_miss.map(|size| {
            format!("One of up to {} could have been missed.", figures::size(key.quantity, size))
        });
        let why: Vec<_> = range.into_iter().chain(found).collect();
        [
            capitalised(&who),
            format!(
                "The gap{} from {whom}{like}",
                if key.quantity == Quantity::Median { " in medians" } else { "" }
            ),
            if why.is_empty() { "Too few people.".into() } else { why.join(" ") },
        ]
    };
    const MOST_LISTED: usize = 5;
    let mut all = gathered(over_whole_file(report).filter(is_open), |it| it.key.pair());
    all.largest_first(|(_, claims)| claims[0].sides[0].people.unwrap_or_default());
    let smaller = all.split_off(if all.len() > MOST_LISTED + 1 { MOST_LISTED } else { all.len() });
    let groups: Vec<_> = smaller
        .iter()
        .map(|(_, claims)| format!("“{}”", claims[0].key.labels(&report.claims.names)[0]))
        .collect();
    let rest = (!groups.is_empty()).then(|| {
        [
            first_few(groups, "more group"),
            "The gap from the reference".into(),
            "Fewer people still.".into(),
        ]
    });
    all.into_iter().map(describe).chain(rest).collect()
}

fn untested(report: &Report) -> Vec<Doubt> {
    // A note says that unknown classes are not judged.
    let is_known =
        |it: &&Claim| !report.claims.names.class(it.key.attribute, it.key.group).is_unknown;
    let untested = over_whole_file(report).filter(|it| it.judgement.is_none()).filter(is_known);
    let describe = |(reason, claims): (&Option<String>, Vec<&Claim>)| {
        let groups = distinct(
            claims.iter().map(|it| format!("“{}”", it.key.labels(&report.claims.names)[0])),
        );
        Some([
            first_few(groups, "more group"),
            "Some comparisons".into(),
            capitalised(reason.as_ref()?) + ".",
        ])
    };
    let mut items: Vec<_> =
        gathered(untested, |it| &it.reason).into_iter().filter_map(describe).collect();

    // An employer has no true outcomes, and should not be told so each time.
    let is_expected = |reason: &Option<String>| {
        !report.recipe.terms().asks_for(Role::Outcome)
            && *reason == Some(Reason::NeedsOutcomes.into())
    };
    let undefined = report
        .gaps
        .iter()
        .filter(|row| Some((row.model, row.variant)) == report.headline() && row.value.is_none())
        .filter(|row| !is_expected(&row.reason));
    let by_measure =
        gathered(undefined, |row| (row.reason.as_deref().unwrap_or_default(), row.measure));
    let lacking = by_measure
        .into_iter()
        .map(|((reason, measure), rows)| {
            ((reason, distinct(rows.iter().map(|row| row.attribute.as_str()))), measure)
        })
        .collect::<Vec<_>>();
    for ((reason, attributes), rows) in gathered(lacking.iter(), |(alike, _)| alike.clone()) {
        let scope = if attributes.len() == report.attributes().len() {
            "Everyone".into()
        } else {
            format!("By {}", quoted(&attributes))
        };
        items.push([
            scope,
            format!(
                "The overall gap in {}",
                names(report, rows.iter().map(|(_, measure)| *measure))
            ),
            capitalised(reason) + ".",
        ]);
    }
    if report.recipe.positive_is.is_none() && !report.gaps.is_empty() {
        items.push(
            [
                "Everyone",
                "Impact ratios and hidden subgroups",
                "They need to know whether positive is good or bad for the person.",
            ]
            .map(String::from),
        );
    }
    items
}

pub fn withheld(report: &Report) -> Vec<String> {
    let size = report.recipe.smallest_group.unwrap_or_default();
    let describe = |row: &WithheldRow| {
        let who =
            row.group.as_ref().map_or("one or more classes".into(), |group| format!("“{group}”"));
        let differs = if row.disparities.is_empty() {
            String::new()
        } else {
            format!(" It has a disparity in {}.", names(report, row.disparities.iter().copied()))
        };
        format!("{}, {who}: {}.{differs}", row.attribute, verdicts::withheld(row.why, size))
    };
    let attributes = distinct(report.withheld.iter().map(|row| &row.attribute));
    let over_all = (!attributes.is_empty()).then(|| {
        format!("For {}, whatever rests on every class may be withheld too: balance indices, overall gaps, proxies and mitigation.", quoted(&attributes))
    });
    report
        .withheld
        .iter()
        .map(describe)
        .chain(over_all)
        .chain(report.data.rounded_to.map(verdicts::rounded))
        .collect()
}
