//! The copy of a report that may leave the building. Each figure is the audit's own, rounded or absent.
//!
//! It is made from the typed results, before any word is written. Every table, field of a claim and
//! remark is named here, so a new one does not compile until it has said what it may show.

mod claims;
mod protection;
pub mod rounding;
mod settings;
mod tables;

pub use protection::{Mode, ProtectedAttribute, ProtectedClass, Protection};

use std::collections::BTreeSet;

use self::{rounding::Unit, tables::Tables};
use super::{
    Data, Part,
    checks::{CheckRow, Examination, MarginRow},
    claims::{Claim, ClassNames, Key, Names, Quantity},
    remark::Remark,
    results::Results,
    rows::{Withheld, WithheldRow},
    source::GIVEN,
};
use crate::{base::collect::distinct, measure::gaps::Measure};

/// Stands for any class that may not be named.
const HIDDEN: &str = "(hidden)";

fn count(rows: f64, protection: &Protection) -> f64 {
    protection.rounded_to().map_or(rows, |base| Unit::of_count(base, 1.0).round(rows))
}

pub fn published(results: Results, protection: &Protection) -> Results {
    let Results { recipe, data, wording, complete, names, part } = results;
    let rounded_to = protection.rounded_to();
    let about = Remark::Published { size: protection.discretion.size, rounded_to };
    let notes =
        part.notes.iter().cloned().filter_map(|remark| settings::remark(remark, protection));
    let compared = |claims: &[Claim]| claims.iter().filter(|it| !it.role.only_describes).count();
    let claims: Vec<_> = part
        .claims
        .iter()
        .filter_map(|claim| claims::published(claim, &names, protection))
        .collect();
    let withheld = withheld(&part.claims, &names, protection);
    // Whether a hidden class had a comparison would tell, say, that none of them got a loan.
    let withholds_claims = compared(&claims) < compared(&part.claims)
        || withheld.iter().any(|it| it.why != Withheld::Outcomes);
    let part = Part {
        notes: [about].into_iter().chain(notes).collect(),
        examined: examined(&part.examined, &claims, &names, protection),
        claims,
        withheld,
        ..Tables::new(&part, protection).published()
    };
    // A file's hash confirms a guess at the file, and a small table of counts is soon guessed.
    let hides_any = rounded_to.is_some() || !part.withheld.is_empty() || withholds_claims;
    let hash = |hash: String| if hides_any { Data::WITHHELD_HASH.into() } else { hash };
    let data = Data {
        sha256: hash(data.sha256),
        joined_sha256: data.joined_sha256.map(hash),

        rows: count(data.rows as f64, protection) as u64,
        rows_used: count(data.rows_used as f64, protection) as u64,
        left_out: data.left_out.iter().map(|it| settings::left_out(it, protection)).collect(),
        mean_loan: None,
        duplicates: data.duplicates.map(|rows| count(rows as f64, protection) as u64),
        rounded_to,
        withholds_claims,
        ..data
    };
    let recipe = settings::recipe(recipe, &protection.discretion);
    Results { recipe, data, wording, complete, names: published_names(names, protection), part }
}

/// Two readings may differ by one person, so only what became of each check is told. Checks rest on
/// every class of their attribute, and may name one.
fn examined(
    all: &[Examination],
    claims: &[Claim],
    names: &Names,
    protection: &Protection,
) -> Vec<Examination> {
    let shown: BTreeSet<_> =
        claims.iter().filter(|it| !it.role.only_describes).map(|it| it.key).collect();
    let is_whole = |key: &Key| {
        protection.is_whole(&names.attribute(key.attribute).name, key.quantity.needs_outcomes())
    };
    let check = |row: &CheckRow| {
        let CheckRow {
            claim,
            check,
            subject,
            difference: _,
            low: _,
            high: _,
            p: _,
            holds,
            reverses,
            finding,
        } = row.clone();
        CheckRow {
            claim,
            check,
            subject,
            difference: None,
            low: None,
            high: None,
            p: None,
            holds,
            reverses,
            finding,
        }
    };
    let margin_of = |row: &MarginRow| {
        let unused_column = Some(row.unused_column.clone()?);
        Some(MarginRow { unused_column, ..MarginRow::default() })
    };
    let published = |Examination { key, checks, margin }: &Examination| Examination {
        key: *key,
        checks: checks.iter().filter(|_| is_whole(key)).map(check).collect(),
        margin: margin.as_ref().and_then(margin_of),
    };
    all.iter().filter(|it| shown.contains(&it.key)).map(published).collect()
}

fn published_names(mut names: Names, protection: &Protection) -> Names {
    for (attribute, protected) in names.attributes.iter_mut().zip(&protection.attributes) {
        for (class, protected) in attribute.classes.iter_mut().zip(&protected.classes) {
            let (label, parts) = protected.published.clone();
            *class = if protected.is_named() {
                ClassNames { label, parts, ..*class }
            } else {
                ClassNames::outside(HIDDEN)
            };
        }
    }
    names
}

/// Small classes go unnamed. Any other keeps its disparities.
fn withheld(claims: &[Claim], names: &Names, protection: &Protection) -> Vec<WithheldRow> {
    let rows = protection.withheld().map(|(attribute, class, why)| {
        let is_own = |claim: &&Claim| {
            let key = claim.key;
            names.attribute(key.attribute).name == attribute
                && key.labels(names)[0] == class.label
                && key.slice.is_whole()
                && key.slice.decider == GIVEN
                && key.is_raw()
                && claim.role.to_reference
        };
        let own =
            claims.iter().filter(|claim| class.is_named() && claim.is_disparity()).filter(is_own);
        let measures = own.filter_map(|claim| {
            if let Quantity::Rate(measure) = claim.key.quantity { Some(measure) } else { None }
        });
        let disparities: Vec<_> = measures
            .filter(|&it| why != Withheld::Outcomes || it != Measure::Independence)
            .collect();
        (
            attribute.to_owned(),
            class.is_named().then(|| class.published.0.clone()),
            why,
            disparities,
        )
    });
    distinct(rows)
        .into_iter()
        .map(|(attribute, group, why, disparities)| WithheldRow {
            attribute,
            group,
            why,
            disparities,
        })
        .collect()
}
