//! k nearest neighbours. One search for the largest k answers the whole grid.

use strum::VariantArray;

use super::{
    AnswerKind, Answers, Classifier, Exercise, Load, Traits,
    grid::{Requirement, choices, grid, require},
    neighbours::{Found, Neighbours, Search, TIE},
};

choices! {
    Votes { Uniform, Distance }
}

grid!(KnnSetting, KnnGrid {
    k "k": u32 = [3, 5, 9, 15, 25], untuned 5;
    weights "Votes": Votes = Votes::VARIANTS, untuned Votes::Uniform;
});

impl Classifier for KnnSetting {
    const TRAITS: Traits =
        Traits { label: "Nearest neighbours", seed_number: 3, answer: AnswerKind::VoteShare };

    fn check(self) -> Result<(), Requirement> {
        require((1..=500).contains(&self.k), "k must be from 1 to 500")
    }

    fn answer_grid(settings: &[Self], exercise: &Exercise) -> Vec<Answers> {
        answer_grid(settings, exercise)
    }

    fn microseconds_per_row(_: &[Self], load: &Load) -> f64 {
        load.features * load.rows.sqrt() / 150.0 + 2.0
    }
}

fn answer_grid(settings: &[KnnSetting], exercise: &Exercise) -> Vec<Answers> {
    let tree = Neighbours::new(&exercise.train.x);
    let positives_at =
        |point| tree.rows_at(point).iter().filter(|&&row| exercise.train.y[row as usize]).count();
    let positives: Vec<_> =
        (0..tree.point_count() as u32).map(|point| positives_at(point) as f64).collect();
    let largest_k = settings.iter().map(|setting| setting.k).max().unwrap_or(1);
    let mut all = vec![Answers::default(); settings.len()];
    let mut search = Search::default();
    for row in 0..exercise.query.rows {
        tree.search(exercise.query, row, largest_k as usize, &mut search);
        for (answers, setting) in all.iter_mut().zip(settings) {
            answers.values.push(positive_share(&search.found, &positives, setting));
        }
    }
    all
}

/// Rows tied at the k-th distance share the remaining votes, so that row order never matters.
fn positive_share(found: &[Found], positives: &[f64], setting: &KnnSetting) -> f32 {
    let (mut votes_left, mut for_positive, mut cast) = (f64::from(setting.k), 0.0, 0.0);
    for tied in found.chunk_by(|a, b| b.squared_distance <= a.squared_distance * TIE) {
        let rows: f64 = tied.iter().map(|found| f64::from(found.copies)).sum();
        let share = tied.iter().map(|found| positives[found.point as usize]).sum::<f64>() / rows;
        let distance = f64::from(tied[0].squared_distance).sqrt();
        let weight = match setting.weights {
            Votes::Uniform => 1.0,
            Votes::Distance if distance == 0.0 => return share as f32,
            Votes::Distance => 1.0 / distance,
        };
        let votes = rows.min(votes_left);
        for_positive += weight * votes * share;
        cast += weight * votes;
        votes_left -= votes;
        if votes_left == 0.0 {
            break;
        }
    }
    (for_positive / cast) as f32
}
