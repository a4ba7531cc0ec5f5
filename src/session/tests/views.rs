//! Each view's blocks, as snapshots. After a change that is meant, run `INSTA_UPDATE=always cargo test`.

use serde_json::json;

use super::{recipe, sample};
use crate::{
    learn::family::Family,
    present::{
        blocks::{Block, Grid, Selection},
        chart::Chart,
        form::Form,
        views::View,
    },
    protocol::{
        replies::Export,
        requests::{Save, SetBeside, Show},
    },
    recipe::{Recipe, columns::Columns, mitigation::Method, saved::bundled},
    session::Session,
};

/// Every block in a line or a table, with charts as their kind.
fn outline(blocks: &[Block]) -> String {
    let grid = |grid: &Grid| {
        let lines = [&grid.header].into_iter().chain(&grid.rows).map(|row| row.join(" | "));
        format!("{}\n  {}", grid.title, lines.collect::<Vec<_>>().join("\n  "))
    };
    let block = |block: &Block| match block {
        Block::Table(table) => format!("Table {}", grid(table)),
        Block::Figures(all) => all
            .iter()
            .map(|it| format!("Figure {}", grid(&it.table)))
            .collect::<Vec<_>>()
            .join("\n"),
        Block::Folded(title, inner) => format!("Folded {title}\n{}\nEnd", outline(inner)),
        Block::Choices(all) => {
            format!("Choices {:?}", all.iter().map(|it| &it.label).collect::<Vec<_>>())
        }
        Block::Overview(board, cards) => {
            format!(
                "{}\n{}",
                grid(&Grid::of_scoreboard(board)),
                outline(&[Block::Findings(cards.clone())])
            )
        }
        Block::Findings(cards) => cards
            .iter()
            .map(|it| format!("Finding {}\n  {} {}", it.title, it.text, it.certainty))
            .collect::<Vec<_>>()
            .join("\n"),
        other => format!("{other:?}"),
    };
    blocks.iter().map(block).collect::<Vec<_>>().join("\n")
}

fn snapshot(name: &str, data: &[u8], recipe: &Recipe) {
    snapshot_of(View::ALL, name, data, recipe);
}

fn snapshot_of(wanted: &[View], name: &str, data: &[u8], recipe: &Recipe) {
    let mut session = Session::started(data, recipe);
    session.finish(false);
    let mut show = |view| {
        session.ask(Show { view, selection: Selection::new(), finishing: recipe.finishing() })
    };
    for view in show(View::Findings).views.into_iter().filter(|it| wanted.contains(it)) {
        insta::assert_snapshot!(format!("{name}-{}", view.label()), outline(&show(view).blocks));
    }
}

#[test]
fn given_scores() {
    let mut recipe = bundled("compas").unwrap();
    recipe.within = Columns(vec!["c_charge_degree".into()]);
    recipe.mitigation.methods = vec![Method::Blind, Method::Odds];
    snapshot("compas", &sample("compas"), &recipe);
}

#[test]
fn trained_models() {
    let mut recipe = bundled("titanic").unwrap();
    (recipe.training.runs, recipe.training.models) = (3, vec![Family::Lr, Family::Knn]);
    recipe.mitigation.methods = vec![Method::Parity, Method::Reweighing];
    snapshot("titanic", &sample("titanic"), &recipe);
}

#[test]
fn an_intersection_is_charted_by_its_parts_whatever_they_are_called() {
    let rows = ["a × b,x", "a × b,y × z", "c,x", "c,y × z"].map(|it| format!("{it},1\n{it},0\n"));
    let mut settings = recipe(json!({
        "protected": [{"column": "a*b"}], "intersections": [["a*b", "h"]], "decision": {"column": "r"},
    }));
    settings.draws = 1_000;
    let mut session = Session::started(format!("a*b,h,r\n{}", rows.concat()).as_bytes(), &settings);
    session.finish(false);
    let mut heat_map = |attribute: &str| {
        let selection = [("attribute".into(), attribute.into())].into();
        let blocks = session
            .ask(Show { view: View::Gaps, selection, finishing: settings.finishing() })
            .blocks;
        blocks.into_iter().find_map(|block| match block {
            Block::Figures(all) => match &all[0].chart {
                Chart::Heat(heat) => Some([heat.rows.join(";"), heat.columns.join(";")]),
                _ => None,
            },
            _ => None,
        })
    };
    assert_eq!(heat_map("a*b"), None);
    assert_eq!(heat_map("a*b*h"), Some(["a × b;c".into(), "x;y × z".into()]));
}

#[test]
fn amounts() {
    snapshot("pay", &sample("pay"), &bundled("pay").unwrap());
}

fn engagement(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/cases/engagements/{name}.csv", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[test]
fn stages() {
    let recipe = json!({
        "protected": [{"column": "job_family"}], "positive_is": "good", "explore": false,
        "stages": {"columns": ["screen", "interview", "offer"], "passed": ["Pass", "Yes"]},
    });
    let recipe = serde_json::from_value(recipe).unwrap();
    snapshot_of(&[View::Stages], "applications", &engagement("applications"), &recipe);
}

#[test]
fn periods_rivals_and_alternatives() {
    let recipe = json!({
        "protected": [{"column": "race", "reference": "White"}], "positive_is": "bad", "explore": false,
        "score": {"column": "champion_pd", "threshold": 0.2}, "outcome": {"column": "default", "positive": ["1"]},
        "period": {"column": "quarter"}, "rivals": [{"column": "challenger_pd"}], "alternatives": {},
        "features": ["utilization", "delinquencies", "zip_risk"],
        "training": {"models": ["lr"], "runs": 1, "tuning": "none"},
    });
    let wanted = [View::Periods, View::Rivals, View::Alternatives];
    snapshot_of(&wanted, "models", &engagement("models"), &serde_json::from_value(recipe).unwrap());
}

#[test]
fn while_a_size_is_set_the_page_has_only_the_copy() {
    let mut recipe = bundled("compas").unwrap();
    let mut session = Session::started(&sample("compas"), &recipe);
    session.finish(false);
    let save = |session: &mut Session, recipe: &Recipe| {
        let export = Export::Report(Form::Json, Some(recipe.finishing()));
        session.exchange(Save { export }, &[]).unwrap().1
    };
    let whole = save(&mut session, &recipe);
    recipe.smallest_group = Some(20);
    for &view in View::ALL {
        let shown =
            session.ask(Show { view, selection: Selection::new(), finishing: recipe.finishing() });
        assert!(
            !shown.offers_tools() && !format!("{:?}", shown.blocks).contains("Native American")
        );
    }
    let (copy, request) = (save(&mut session, &recipe), || SetBeside {
        smallest_group: Some(20),
        files: ["old.json", "new.csv"].map(String::from),
    });
    assert!(session.exchange(request(), &whole).is_err());
    let (beside, _) = session.exchange(request(), &copy).unwrap();
    assert!(!format!("{beside:?}").contains("Native American"));
}
