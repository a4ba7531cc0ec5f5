//! A small audit of made-up rows. A browser optimises the engine's code only once it has run, and
//! then shares it among all workers.

use rand::Rng;
use serde_json::json;

use super::{Attachment, Session, source::OpenTable};
use crate::{
    analysis::jobs::perform_all,
    base::{Problem, limits},
    measure::random::stream,
    present::{blocks::Selection, views::View},
    recipe::Recipe,
};

const ROWS: usize = 400;

impl Attachment for Vec<u8> {
    fn read(&self, what: &str, limit: u64) -> Result<Vec<u8>, Problem> {
        limits::check_size(what, self.len() as u64, limit).map(|()| self.clone())
    }
}

fn made_up_file() -> Vec<u8> {
    let mut random = stream(0, "rehearsal", &[]);
    let mut row = |_| {
        let [a, b, c, d, e, f] = [2, 3, 5, 8, 40, 900].map(|end| random.random_range(0..end));
        let outcome = u8::from(random.random_range(0..100) < e + 10 * b);
        format!("a{a},b{b},c{c},d{d},{e},{f},{outcome}\n")
    };
    ("a,b,c,d,e,f,outcome\n".to_owned() + &(0..ROWS).map(&mut row).collect::<String>()).into()
}

pub(super) fn rehearse() -> Result<(), Problem> {
    let settings = json!({
        "format": 1,
        "protected": [{"column": "a"}, {"column": "b"}],
        "outcome": {"column": "outcome", "positive": ["1"]},
        "positive_is": "good",
        "training": {"runs": 1, "folds": 2},
    });
    let recipe = Recipe::from_json(settings.to_string().as_bytes())?;
    let source = OpenTable::of(Some(Box::new(made_up_file())));
    let mut session = Session { source, ..Session::default() };
    session.start(&recipe)?;
    perform_all(session.scheduler()?)?;
    session.show(View::Findings, &Selection::default(), &recipe.finishing()).map(drop)
}
