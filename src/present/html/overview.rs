//! The overview's grid and cards in a saved report. The page builds the same elements.

use crate::present::text::escaped;
use crate::present::{
    blocks::{Bar, Finding},
    scoreboard::{Cell, Scoreboard, Standings},
    standing::Standing,
};

fn mark(standing: Standing, words: &str) -> String {
    format!(
        "<span class=\"standing {}\"><span aria-hidden=\"true\">{}</span> {}</span>",
        standing.class(),
        standing.shape(),
        escaped(words)
    )
}

pub fn scoreboard(board: &Scoreboard) -> String {
    let cell = |it: &Cell| {
        format!(
            "<td title=\"{}\">{}</td>",
            escaped(&it.hint),
            mark(it.standing, it.standing.brief())
        )
    };
    let line = |(group, cells): &(String, Vec<Cell>)| {
        format!(
            "<tr><th scope=\"row\">{}</th>{}</tr>",
            escaped(group),
            cells.iter().map(cell).collect::<String>()
        )
    };
    let attribute = |Standings { title, groups }: &Standings| {
        let (width, lines) =
            (board.questions.len() + 1, groups.iter().map(line).collect::<String>());
        format!(
            "<tbody><tr><th scope=\"rowgroup\" colspan=\"{width}\">{}</th></tr>{lines}</tbody>",
            escaped(title)
        )
    };
    let questions: String = board
        .questions
        .iter()
        .map(|it| format!("<th scope=\"col\">{}</th>", escaped(it)))
        .collect();
    let (attributes, key): (String, String) = (
        board.attributes.iter().map(attribute).collect(),
        board.key.iter().map(|(it, words)| mark(*it, words)).collect(),
    );
    format!(
        "<div class=\"scoreboard\"><div class=\"scroll\" tabindex=\"0\"><table aria-label=\"{}\"><thead><tr><th scope=\"col\">Group</th>{questions}</tr></thead>{attributes}</table></div><p class=\"key\">{key}</p></div>",
        Scoreboard::TITLE,
    )
}

/// `anchors` are those of the charts that the document has.
pub fn cards(findings: &[Finding], anchors: &[&str]) -> String {
    let bar = |it: &Bar| {
        format!(
            "<span>{}</span><span class=\"track\"><span class=\"{}\" style=\"{}\"></span></span><span>{}</span>",
            escaped(&it.label),
            it.class(),
            it.style(),
            escaped(&it.text)
        )
    };
    let card = |it: &Finding| {
        let link = anchors.contains(&it.link.anchor.as_str()).then(|| {
            format!(" <a class=\"screen\" href=\"#{}\">See the chart</a>", escaped(&it.link.anchor))
        });
        let comment = (!it.comment.is_empty())
            .then(|| format!("<p class=\"comment\">Comment: {}</p>", escaped(&it.comment)));
        format!(
            "<article class=\"finding\"><p class=\"topic\">{}</p><h3>{}</h3><div class=\"bars\">{}</div><p class=\"note\">{} {}{}</p>{}</article>",
            escaped(&it.topic),
            escaped(&it.title),
            it.bars.iter().map(bar).collect::<String>(),
            escaped(&it.text),
            escaped(&it.certainty),
            link.unwrap_or_default(),
            comment.unwrap_or_default(),
        )
    };
    format!("<div class=\"findings\">{}</div>", findings.iter().map(card).collect::<String>())
}
