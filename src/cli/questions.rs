//! The flags for amounts, controls, stages, periods, rivals and alternatives.

use std::path::PathBuf;

use clap::Args;

use super::{names, names::IsColumn, overriding::set_list, words::word};
use crate::{
    base::{Confirmed, Problem},
    recipe::{
        Recipe, Seen,
        comparing::{PeriodLength, Rival, Stages},
    },
};

#[derive(Args)]
#[command(next_help_heading = "Further questions")]
pub struct QuestionFlags {
    /// Audit an amount, such as pay; --positive-is says whether more is good
    #[arg(long, value_name = "COL")]
    amount: Option<String>,
    /// Compare the amount's logarithm: geometric means, and adjusted gaps in per cent
    #[arg(long)]
    log: bool,
    /// The largest gap in the amount that does not matter, in its units [default: 5% of the mean]
    #[arg(long, value_name = "UNITS")]
    amount_tolerance: Option<f64>,
    /// Take the amount for hourly pay, and give the UK's figures; with --within, the EU's too
    #[arg(long)]
    pay_tables: bool,
    /// The same, with the figures on the bonuses in this column
    #[arg(long, value_name = "COL")]
    bonus: Option<String>,
    /// A class that the pay tables count as women; repeatable [default: by its name]
    #[arg(long, value_name = "VALUE")]
    women: Vec<String>,
    /// The same, for men
    #[arg(long, value_name = "VALUE")]
    men: Vec<String>,
    /// Controls, for an amount, a score or a decision
    #[arg(long, value_name = "A,B")]
    adjust: Vec<String>,
    /// These controls enter as straight lines [default: a line, a curve or classes, as fits best]
    #[arg(long, value_name = "A,B")]
    linear: Vec<String>,
    /// Also write the people furthest under what the controls predict, as CSV
    #[arg(long, value_name = "FILE")]
    pub save_review: Option<PathBuf>,
    /// Decision columns in order; --selected names each value that passes
    #[arg(long, value_name = "A,B,C")]
    stages: Vec<String>,
    /// Where --stages is one column, of the furthest stage reached: its values in order
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    stage_order: Vec<String>,
    /// Dates or labels, for rates and ratios over time
    #[arg(long, value_name = "COL")]
    period: Option<String>,
    /// For dates [default: by their span]
    #[arg(long, value_name = "month|quarter|year", value_parser = word::<PeriodLength>)]
    period_by: Option<PeriodLength>,
    /// Another score to set beside --score, with a threshold of its own after =; repeatable
    #[arg(long, value_name = "COL[=T]")]
    rival: Vec<String>,
    /// The periods' labels, from the first to the last
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    period_order: Vec<String>,
    /// Outcomes were seen only for the people with this decision
    #[arg(long, value_name = "selected|not-selected", value_parser = word::<Seen>)]
    outcome_seen: Option<Seen>,
    /// Answer a question with "it is as it seems". The question names its KIND; repeatable
    #[arg(long, value_name = "KIND[=COL]", value_parser = confirmed)]
    confirm: Vec<Confirmed>,
}

fn confirmed(text: &str) -> Result<Confirmed, String> {
    let (kind, column) = text.split_once('=').unwrap_or((text, ""));
    let kind = kind.parse().map_err(|_| format!("“{kind}” is no kind of question"))?;
    Ok(Confirmed { kind, column: column.into() })
}

/// The values of --selected, --not-selected and --leave-out, which stages take in place of a decision.
pub type StageValues<'a> = [&'a [String]; 3];

impl QuestionFlags {
    pub fn names_amount(&self) -> bool {
        self.amount.is_some()
    }

    /// Before the file is read, `is_column` knows no name. It is asked again afterwards.
    pub fn apply(
        &self,
        recipe: &mut Recipe,
        values: StageValues,
        is_column: IsColumn,
    ) -> Result<(), Problem> {
        if let Some(column) = &self.amount {
            recipe.amount.get_or_insert_default().column.clone_from(column);
        }
        if let Some(amount) = &mut recipe.amount {
            amount.log |= self.log;
            amount.tolerance = self.amount_tolerance.or(amount.tolerance);
            amount.pay_tables |= self.pay_tables;
            set_list(&mut amount.women, &self.women);
            set_list(&mut amount.men, &self.men);
            amount.bonus = self.bonus.clone().or(amount.bonus.take());
        }
        set_list(&mut recipe.adjust, &names::list(&self.adjust, is_column));
        set_list(&mut recipe.linear, &names::list(&self.linear, is_column));
        if !self.stages.is_empty() {
            recipe.stages.get_or_insert_default().columns = names::list(&self.stages, is_column);
        }
        if let Some(Stages { order, passed, failed, left_out, .. }) = &mut recipe.stages {
            set_list(order, &self.stage_order);
            [passed, failed, left_out]
                .into_iter()
                .zip(values)
                .for_each(|(slot, flag)| set_list(slot, flag));
        }
        if let Some(column) = &self.period {
            recipe.period.get_or_insert_default().column.clone_from(column);
        }
        if let Some(period) = &mut recipe.period {
            period.by = self.period_by.or(period.by);
            set_list(&mut period.order, &self.period_order);
        }
        recipe.outcome_seen = self.outcome_seen.or(recipe.outcome_seen);
        let new: Vec<_> =
            self.confirm.iter().filter(|it| !recipe.confirmed.contains(it)).cloned().collect();
        recipe.confirmed.extend(new);
        let rival = |text: &String| {
            let cut = text
                .rsplit_once('=')
                .filter(|_| !is_column(text))
                .and_then(|(name, limit)| Some((name, limit.parse().ok()?)));
            Rival {
                column: cut.map_or(text.as_str(), |it| it.0).into(),
                threshold: cut.map(|it| it.1),
                direction: None,
            }
        };
        set_list(&mut recipe.rivals, &self.rival.iter().map(rival).collect::<Vec<_>>());

        let orphans = [
            (
                recipe.amount.is_none()
                    && (self.log
                        || self.pay_tables
                        || self.bonus.is_some()
                        || self.amount_tolerance.is_some()),
                "--log, --amount-tolerance, --pay-tables and --bonus need --amount.",
            ),
            (
                recipe.stages.is_none() && !self.stage_order.is_empty(),
                "--stage-order needs --stages.",
            ),
            (
                recipe.period.is_none()
                    && (self.period_by.is_some() || !self.period_order.is_empty()),
                "--period-by and --period-order need --period.",
            ),
            (
                !recipe.amount.iter().any(|it| it.has_pay_tables())
                    && self.women.len() + self.men.len() > 0,
                "--women and --men need --pay-tables or --bonus.",
            ),
            (
                recipe.adjust.is_empty() && self.save_review.is_some(),
                "--save-review needs --adjust.",
            ),
        ];
        orphans
            .into_iter()
            .find(|(applies, _)| *applies)
            .map_or(Ok(()), |(_, message)| Err(Problem::new(message)))
    }
}
