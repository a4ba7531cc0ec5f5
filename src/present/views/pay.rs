//! The statutory pay tables.

use crate::{
    base::{collect::gathered, numbers::people},
    present::{
        blocks::{Grid, Sheet, shown},
        units::amount,
    },
    report::{Report, amounts::PayFigure},
};

/// Article 10 of Directive 2023/970.
const EU_MARK: f64 = 0.05;

fn tenths(share: f64) -> String {
    format!("{:.1}%", (share * 1e3).round() / 10.0 + 0.0).replace('-', "−")
}

/// With the regulation of SI 2017/172 that defines it.
fn label(figure: PayFigure) -> (&'static str, u8) {
    match figure {
        PayFigure::MeanPay => ("Mean hourly pay", 8),
        PayFigure::MedianPay => ("Median hourly pay", 9),
        PayFigure::MeanBonus => ("Mean bonus, of those who got one", 10),
        PayFigure::MedianBonus => ("Median bonus, of those who got one", 11),
        PayFigure::BonusShare => ("Share who got a bonus", 12),
        PayFigure::LowerQuartile => ("Share of the lower quartile", 13),
        PayFigure::LowerMiddleQuartile => ("Share of the lower middle quartile", 13),
        PayFigure::UpperMiddleQuartile => ("Share of the upper middle quartile", 13),
        PayFigure::UpperQuartile => ("Share of the upper quartile", 13),
    }
}

pub fn fill(report: &Report, sheet: &mut Sheet) {
    if report.pay.is_empty() {
        return;
    }
    sheet.heading("Statutory pay tables");
    let mut british = Grid::new(
        "UK: the figures of SI 2017/172",
        &["Figure", "Regulation", "Women", "Men", "Gap"],
    );
    for row in report.pay.iter().filter(|row| row.category.is_none()) {
        let ((name, regulation), format) =
            (label(row.figure), if row.gap.is_some() { amount } else { tenths });
        british.rows.push(vec![
            name.into(),
            regulation.to_string(),
            format(row.women),
            format(row.men),
            row.gap.map(tenths).unwrap_or_default(),
        ]);
    }
    sheet.table(british);

    let header = [
        "Category",
        "Women",
        "Men",
        "Women's mean",
        "Men's mean",
        "Gap in means",
        "Gap in medians",
        "5% or more",
    ];
    let mut european =
        Grid::new("EU: the gap in each category of worker (Directive 2023/970)", &header);
    for (category, rows) in
        gathered(report.pay.iter().filter(|row| row.category.is_some()), |row| &row.category)
    {
        let [means, medians] = rows[..] else { continue };
        let is_marked = means.gap.is_some_and(|gap| gap.abs() >= EU_MARK - 1e-12);
        // A gap under the mark is never rounded up to it.
        let gap = means.gap.map(|gap| if is_marked { gap } else { gap.clamp(-0.049, 0.049) });
        european.rows.push(vec![
            category.clone().unwrap_or_default(),
            people(means.women_counted),
            people(means.men_counted),
            amount(means.women),
            amount(means.men),
            shown(gap, tenths),
            shown(medians.gap, tenths),
            if is_marked { "yes" } else { "no" }.into(),
        ]);
    }
    sheet.note("A gap is men's figure less women's, as a share of men's. These are figures, not a filing: the regulations also say who is an employee, who is on full pay, and how hourly pay is worked out, and the file is taken as it is.");
    if european.rows.is_empty() {
        return sheet.note("For the EU's gap in each category of worker, compare within the column that holds the category.");
    }
    sheet.table(european);
    sheet.note("A category with only women or only men has no gap. Under Article 10, a gap of 5% or more leads to a joint pay assessment only if it is neither justified nor remedied within six months. Article 9 asks for the gap in variable pay by category too, which takes an audit of that column.");
}
