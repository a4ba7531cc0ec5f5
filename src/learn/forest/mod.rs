//! Random forests. One forest of the most and deepest trees answers all smaller ones in the grid.

mod bins;
mod tree;

use rand::Rng;

use super::{
    Answers, Exercise,
    grid::{MaxFeatures, RfSetting},
    in_batches,
};
use crate::measure::random::stream;
use bins::Binned;
use tree::{Grower, Rules};

pub fn answer_grid(settings: &[RfSetting], exercise: &Exercise) -> Vec<Answers> {
    let binned = Binned::new(&exercise.train.x, exercise.query);
    let width = exercise.train.x.width().max(1);
    let key = |setting: &RfSetting| {
        let tried = match setting.features {
            MaxFeatures::Sqrt => width.isqrt(),
            MaxFeatures::Log2 => (width.ilog2() as usize).max(1),
        };
        let class_weights = setting.class_weight.of(exercise.train.class_counts());
        let rules = Rules { tried, class_weights, criterion: setting.criterion };
        (rules, (setting.trees, setting.depth.unwrap_or(u32::MAX)))
    };
    in_batches(&settings.iter().map(key).collect::<Vec<_>>(), |rules, sizes| {
        let mut depths: Vec<_> = sizes.iter().map(|&(_, depth)| depth).collect();
        depths.sort_unstable();
        depths.dedup();
        let mut grower = Grower::new(&binned, &exercise.train.y, rules, &depths);
        let mut random = stream(exercise.seed, "forest", &[]);
        let mut grown = 0;
        let answer = |&(trees, depth): &(u32, u32)| {
            for _ in std::mem::replace(&mut grown, trees)..trees {
                grower.grow(random.random());
            }
            let votes = grower.votes(depths.partition_point(|&other| other < depth));
            Answers { values: votes.map(|sum| sum / trees as f32).collect(), stopped_early: false }
        };
        sizes.iter().map(answer).collect()
    })
}
