//! The overview's grid and cards in a saved report. The page builds the same elements.

use maud::{Markup, html};

use crate::present::{blocks::Finding, scoreboard::Scoreboard, standing::Standing};

fn mark(standing: Standing, words: &str) -> Markup {
    html! { span class={ "standing " (standing.class()) } { span aria-hidden="true" { (standing.shape()) } " " (words) } }
}

pub fn scoreboard(board: &Scoreboard) -> Markup {
    html! {
        div .scoreboard {
            div .scroll tabindex="0" { table aria-label=(Scoreboard::TITLE) {
                thead { tr { th scope="col" { "Group" } @for question in &board.questions { th scope="col" { (question) } } } }
                @for attribute in &board.attributes { tbody {
                    tr { th scope="rowgroup" colspan=(board.questions.len() + 1) { (attribute.title) } }
                    @for (group, cells) in &attribute.groups { tr {
                        th scope="row" { (group) }
                        @for cell in cells {
                            td title=(cell.hint) { (mark(cell.standing, cell.standing.brief())) " " span .against { (cell.against) } }
                        }
                    } }
                } }
            } }
            p .key { @for (standing, words) in &board.key { (mark(*standing, words)) } }
        }
    }
}

/// `anchors` are those of the charts that the document has.
pub fn cards(findings: &[Finding], anchors: &[&str]) -> Markup {
    html! {
        div .findings { @for card in findings { article .finding {
            p .topic { (card.topic) }
            h3 { (card.title) }
            div .bars { @for bar in &card.bars {
                span { (bar.label) }
                span .track { span class=(bar.class()) style=(bar.style()) {} }
                span { (bar.text) }
            } }
            @if let Some((words, _)) = &card.survival { p .survival { (words) } }
            p .note {
                (card.certainty) " " (card.text)
                @if anchors.contains(&card.link.anchor.as_str()) { " " a .screen href={ "#" (card.link.anchor) } { "See the chart" } }
            }
            @if !card.comment.is_empty() { p .comment { "Comment: " (card.comment) } }
        } } }
    }
}
