//! The UK's pay-gap figures, and the EU's.

use crate::{
    base::{collect::gathered, numbers::people, text::quoted},
    present::blocks::{Grid, Sheet, shown},
    report::{
        Report,
        amounts::{EU_MARK, PayFigure},
        employers::CategoryRow,
    },
    words::figures::{about, amount},
};

const GAP: &str =
    "A gap is men's figure less women's, as a share of men's, so a negative gap favours women.";
const BANDS: [&str; 4] = ["lower", "lower middle", "upper middle", "upper"];
pub const NEEDS_ONE_UNIT: &str = "Total pay needs the pay and the bonus in one unit, and the bonuses are far larger. Say how many times a year the pay is paid, such as 52 * [hours].";

fn tenths(share: f64) -> String {
    format!("{:.1}%", (share * 1e3).round() / 10.0 + 0.0).replace('-', "−")
}

fn as_gap(report: &Report, share: f64) -> String {
    match report.is_published() {
        true if share == 0.0 => "too small to show".into(),
        true => about(tenths(share)),
        false => tenths(share),
    }
}

/// With the regulation of SI 2017/172 that defines it.
fn label(figure: PayFigure) -> (String, u8) {
    let band = |place: usize| (format!("Share of the {} quartile", BANDS[place]), 13);
    match figure {
        PayFigure::MeanPay => ("Mean hourly pay".into(), 8),
        PayFigure::MedianPay => ("Median hourly pay".into(), 9),
        PayFigure::MeanBonus => ("Mean bonus, of those who got one".into(), 10),
        PayFigure::MedianBonus => ("Median bonus, of those who got one".into(), 11),
        PayFigure::BonusShare => ("Share who got a bonus".into(), 12),
        PayFigure::LowerQuartile => band(0),
        PayFigure::LowerMiddleQuartile => band(1),
        PayFigure::UpperMiddleQuartile => band(2),
        PayFigure::UpperQuartile => band(3),
    }
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    if !report.pay.is_empty() {
        sheet.heading("Statutory pay tables");
        warn_of_rounding(report, sheet);
        british(report, sheet);
        european(report, sheet);
    }
}

pub fn warn_of_rounding(report: &Report, sheet: &mut Sheet) {
    if let Some(size) = report.recipe.smallest_group {
        sheet.warn(format!("This copy's figures are rounded, and are not for filing. A figure or a category that is missing is withheld: it rests on fewer than {size} women or men, or could be given only very roughly."));
    }
}

/// Why there is no gap in bonuses, where there is none.
fn without_bonus_gap(report: &Report) -> Option<String> {
    let has = |figure| report.pay.iter().find(|row| row.figure == figure);
    let Some(shares) = has(PayFigure::BonusShare) else {
        return report.recipe.amount.iter().all(|it| it.bonus.is_none()).then(|| {
            "No bonus column was named, so there are no figures on bonuses or variable pay.".into()
        });
    };
    let why = match [shares.women_counted, shares.men_counted] {
        _ if has(PayFigure::MeanBonus).is_some() || report.is_published() => return None,
        [0.0, 0.0] => "No one got a bonus",
        [0.0, _] => "No woman got a bonus",
        [_, 0.0] => "No man got a bonus",
        _ => "Fewer than three women, or men, got a bonus, and an average would give theirs away",
    };
    Some(format!("{why}, so there is no gap in the mean or the median bonus to give."))
}

pub fn british(report: &Report, sheet: &mut Sheet) {
    let mut table = Grid::new(
        "UK: the figures of SI 2017/172",
        &["Figure", "Regulation", "Women", "Men", "Gap", "Women counted", "Men counted"],
    );
    for row in report.pay.iter().filter(|row| row.category.is_none()) {
        let ((name, regulation), format) =
            (label(row.figure), if row.gap.is_some() { amount } else { tenths });
        let gap = row.gap.map(|gap| as_gap(report, gap)).unwrap_or_default();
        table.rows.push(vec![
            name,
            regulation.to_string(),
            format(row.women),
            format(row.men),
            gap,
            people(row.women_counted),
            people(row.men_counted),
        ]);
    }
    sheet.table(table);
    without_bonus_gap(report).into_iter().for_each(|why| sheet.text(why));
    sheet.note(format!("{GAP} Pay and its quartiles count the full-pay relevant employees, and bonuses all relevant employees. Who is an employee, and how hourly pay is worked out, are taken from the file as it is."));
}

pub fn european(report: &Report, sheet: &mut Sheet) {
    if report.pay_categories.iter().any(|row| row.for_equal_time) {
        sheet.text("Variable pay is set against the time that a person works, as basic pay is. Its gaps are thus for equal time, and differ from those in yearly sums wherever one sex works fewer hours.");
    }
    let Some((everyone, categories)) = report.pay_categories.split_first() else {
        return basic_pay_alone(report, sheet);
    };
    sheet.table(items(report, everyone));
    if everyone.quartiles.is_empty() {
        sheet.warn(NEEDS_ONE_UNIT);
    }
    if categories.is_empty() {
        return sheet.note("For item (g), the gap in each category of worker, compare within the column that holds the category.");
    }
    let header = [
        "Category",
        "Women",
        "Men",
        "Basic pay, mean",
        "Basic pay, median",
        "Variable pay, mean",
        "Variable pay, median",
        "Total pay, mean",
        "Total pay, median",
        "5% or more",
    ];
    let mut table = Grid::new("EU, article 9(1)(g): the gap in each category of worker", &header);
    for row in categories {
        // A gap under the mark is never rounded up to it.
        let total = row.total_gaps.map(|[mean, median]| {
            [if row.marked == Some(true) { mean } else { mean.clamp(-0.049, 0.049) }, median]
        });
        let gaps = [row.basic_gaps, row.variable_gaps, total]
            .into_iter()
            .flat_map(|both| [0, 1].map(|at| shown(both.map(|it| it[at]), tenths)));
        let mark =
            row.marked.map_or("not judged", |is_marked| if is_marked { "yes" } else { "no" });
        table.rows.push(
            [row.category.clone().unwrap_or_default(), people(row.women), people(row.men)]
                .into_iter()
                .chain(gaps)
                .chain([mark.into()])
                .collect(),
        );
    }
    sheet.table(table);
    let named = |what: &str, holds: fn(&&CategoryRow) -> bool| {
        let names: Vec<_> = categories.iter().filter(holds).flat_map(|row| &row.category).collect();
        (!names.is_empty()).then(|| {
            format!(
                "{what}: {}.",
                names.iter().map(|name| quoted(&[name])).collect::<Vec<_>>().join(", ")
            )
        })
    };
    let remarks = [
        named("Categories with women and no men, which have no gap", |row| {
            row.men == 0.0 && row.women > 0.0
        }),
        named("Categories with men and no women, which have no gap", |row| {
            row.women == 0.0 && row.men > 0.0
        }),
        named(
            "Categories with only one or two women, or men, whose gap would give their pay away; check them by hand, or merge them with a like category",
            |row| (1.0..3.0).contains(&row.women.min(row.men)),
        ),
    ];
    sheet.list(remarks.into_iter().flatten().collect());
    sheet.note("Under article 10, a gap of 5% or more in mean pay, with its variable parts, leads to a joint pay assessment only if it is neither justified nor remedied within six months.");
}

fn items(report: &Report, everyone: &CategoryRow) -> Grid {
    let mut table = Grid::new(
        "EU: the items of article 9(1) of Directive 2023/970",
        &["Item", "Figure", "Gap", "Women", "Men"],
    );
    let heads = [everyone.women, everyone.men];
    let gaps = [
        ("(a)", "Gender pay gap, in mean total pay", everyone.total_gaps, 0, heads),
        (
            "(b)",
            "The same in variable pay, of those who have any",
            everyone.variable_gaps,
            0,
            everyone.with_variable_pay,
        ),
        ("(c)", "Median gender pay gap, in total pay", everyone.total_gaps, 1, heads),
        (
            "(d)",
            "The same in variable pay, of those who have any",
            everyone.variable_gaps,
            1,
            everyone.with_variable_pay,
        ),
    ];
    for (item, figure, both, at, [women, men]) in gaps {
        table.rows.push(vec![
            item.into(),
            figure.into(),
            shown(both.map(|it| it[at]), tenths),
            people(women),
            people(men),
        ]);
    }
    let mut shares = |item: &str, figure: String, counts: [f64; 2], among: [f64; 2]| {
        let [women, men] = [0, 1].map(|sex| {
            format!("{} ({})", tenths(counts[sex] / among[sex].max(1.0)), people(counts[sex]))
        });
        table.rows.push(vec![item.into(), figure, String::new(), women, men]);
    };
    if report.recipe.amount.iter().any(|it| it.bonus.is_some()) {
        shares("(e)", "Share who have variable pay".into(), everyone.with_variable_pay, heads);
    }
    for (band, &counts) in BANDS.iter().zip(&everyone.quartiles) {
        shares("(f)", format!("Share of the {band} quartile"), counts, [counts[0] + counts[1]; 2]);
    }
    table
}

/// All that a published copy has, or a report that was saved without the other figures.
fn basic_pay_alone(report: &Report, sheet: &mut Sheet) {
    let header = [
        "Category",
        "Women",
        "Men",
        "Women's mean",
        "Men's mean",
        "Gap in means",
        "Gap in medians",
        "5% or more in basic pay",
    ];
    let mut table = Grid::new(
        "EU: the gap in basic pay in each category of worker (Directive 2023/970)",
        &header,
    );
    for (category, rows) in
        gathered(report.pay.iter().filter(|row| row.category.is_some()), |row| &row.category)
    {
        let [means, medians] = rows[..] else { continue };
        let is_marked = means.gap.is_some_and(|gap| gap.abs() >= EU_MARK - 1e-12);
        let gap = means.gap.map(|gap| if is_marked { gap } else { gap.clamp(-0.049, 0.049) });
        let [mean, median] = [gap, medians.gap].map(|gap| shown(gap, |gap| as_gap(report, gap)));
        table.rows.push(vec![
            category.clone().unwrap_or_default(),
            people(means.women_counted),
            people(means.men_counted),
            amount(means.women),
            amount(means.men),
            mean,
            median,
            if is_marked { "yes" } else { "no" }.into(),
        ]);
    }
    if !table.rows.is_empty() {
        sheet.table(table);
        sheet.note("The Directive's own mark of 5% counts variable pay too, which this copy does not have by category. A category with too few women, or men, is not listed.");
    }
}
