//! The UK's and the EU's pay-gap reports, each as a document of its own.

use super::{cover, pay};
use crate::{
    base::{Problem, Topic, numbers::people, text::grouped},
    present::{blocks::Sheet, document::Document},
    recipe::presentation::Presentation,
    report::Report,
    words::phrases::audited_amount,
};

pub fn british(report: &Report) -> Result<Document, Problem> {
    document(report, "Gender pay gap report", |sheet| {
        sheet.text(format!("The figures of the Equality Act 2010 (Gender Pay Gap Information) Regulations 2017, with “{}” taken for the hourly rate of pay.", audited_amount(report)));
        pay::british(report, sheet);
        sheet.note("Regulation 14 also asks for a written statement that the figures are accurate, signed by a director or a partner.");
    })
}

pub fn european(report: &Report) -> Result<Document, Problem> {
    if report.pay_categories.first().is_some_and(|everyone| everyone.quartiles.is_empty()) {
        return Err(Problem::new(pay::NEEDS_ONE_UNIT).about(Topic::Amount));
    }
    document(report, "Pay transparency report under Directive (EU) 2023/970", |sheet| {
        let variable = report
            .recipe
            .amount
            .as_ref()
            .and_then(|it| it.bonus.as_ref())
            .map(|name| format!(", and “{}” for a year's variable pay", report.name_of(name)));
        let variable =
            variable.unwrap_or(". No variable pay was named, so total pay is basic pay".into());
        sheet.text(format!("The items of article 9(1), with “{}” taken for basic pay{variable}. A gap is men's figure less women's, as a share of men's.", audited_amount(report)));
        pay::european(report, sheet);
        sheet.note("The Directive gives pay levels by the year and by the hour, and each member state's own law says how to file them. Management confirms their accuracy after consulting the workers' representatives.");
    })
}

fn document(
    report: &Report,
    name: &str,
    fill: impl FnOnce(&mut Sheet),
) -> Result<Document, Problem> {
    if !report.recipe.amount.iter().any(|it| it.has_pay_tables()) {
        return Err(Problem::new("This report needs an audit of pay with the statutory figures.")
            .about(Topic::Amount));
    }
    let mut sheet = Sheet::new(None);
    sheet.blocks.push(cover::facts(report, &Presentation::COVER));
    pay::warn_of_rounding(report, &mut sheet);
    fill(&mut sheet);
    sheet.list(uncounted(report));
    sheet.note("These are figures, and no legal verdict.");
    let title = report.recipe.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
    Ok(Document { title: format!("{name}{title}"), cover: sheet.blocks, ..Document::default() })
}

/// Everyone in the file who is in no figure on pay.
fn uncounted(report: &Report) -> Vec<String> {
    let count = |rows: u64| match report.data.rounded_to {
        Some(_) if rows == 0 => "a few".into(),
        Some(_) => format!("about {}", grouped(rows)),
        None => grouped(rows),
    };
    let rows =
        report.data.left_out.iter().map(|it| {
            format!("Not in the figures on pay: {}, since {}.", count(it.rows), it.reason)
        });
    let others = report
        .pay_categories
        .first()
        .map(|it| report.data.rows_used as f64 - it.women - it.men)
        .filter(|&others| others > 0.0);
    rows.chain(others.map(|others| {
        format!("In no figure: {}, who are recorded neither as women nor as men.", people(others))
    }))
    .collect()
}
