//! Groups against questions: who is worse off on what, at a glance.

use serde::{Deserialize, Serialize};

use super::{
    blocks::{Grid, Target},
    standing::Standing,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scoreboard {
    pub questions: Vec<String>,
    pub attributes: Vec<Standings>,
    /// What each shape means.
    pub key: Vec<(Standing, String)>,
}

/// One attribute's groups.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    pub title: String,
    /// Each with a cell for each question.
    pub groups: Vec<(String, Vec<Cell>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub standing: Standing,
    /// The standing in full, with the rates behind it.
    pub hint: String,
    pub link: Target,
}

impl Scoreboard {
    pub const TITLE: &str = "Where each group stands";

    pub fn as_grid(&self) -> Grid {
        let header = ["Group".to_owned()].into_iter().chain(self.questions.clone()).collect();
        let mut grid = Grid { title: Self::TITLE.into(), header, rows: Vec::new() };
        for Standings { title, groups } in &self.attributes {
            grid.rows.push(
                [title.clone()]
                    .into_iter()
                    .chain(self.questions.iter().map(|_| String::new()))
                    .collect(),
            );
            for (group, cells) in groups {
                let cells = cells
                    .iter()
                    .map(|it| format!("{} {}", it.standing.shape(), it.standing.brief()));
                grid.rows.push([format!("  {group}")].into_iter().chain(cells).collect());
            }
        }
        grid
    }
}
