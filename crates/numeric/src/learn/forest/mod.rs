//! Random forests. One forest of the most and deepest trees answers all smaller ones in the grid.

mod tree;

use rand::Rng;
use strum::VariantArray;

use super::{
    AnswerKind, Answers, Classifier, Exercise, Load, Traits,
    bins::Binned,
    grid::{ClassWeight, Requirement, choices, grid, require},
    in_batches,
};
use crate::measure::random::stream;

use tree::{Grower, Rules};

choices! {
    MaxFeatures { Sqrt, Log2 }
    Impurity { Gini, Entropy }
}

grid!(RfSetting, RfGrid {
    trees "Trees": u32 = [50, 100], untuned 100;
    depth "Depth": Option<u32> = [Some(5), Some(10), None], untuned None;
    features "Features": MaxFeatures = MaxFeatures::VARIANTS, untuned MaxFeatures::Sqrt;
    class_weight "Class weight": ClassWeight = ClassWeight::VARIANTS, untuned ClassWeight::None;
    criterion "Impurity": Impurity = [Impurity::Gini], untuned Impurity::Gini;
});

impl Classifier for RfSetting {
    const TRAITS: Traits =
        Traits { label: "Random forest", seed_number: 4, answer: AnswerKind::VoteShare };

    fn check(self) -> Result<(), Requirement> {
        require((1..=2000).contains(&self.trees), "a forest must have from 1 to 2,000 trees")?;
        let is_sound = self.depth.is_none_or(|depth| (1..=100).contains(&depth));
        require(is_sound, "depth must be from 1 to 100, or unlimited")
    }

    fn answer_grid(settings: &[Self], exercise: &Exercise) -> Vec<Answers> {
        answer_grid(settings, exercise)
    }

    fn microseconds_per_row(settings: &[Self], load: &Load) -> f64 {
        let trees = settings.iter().map(|setting| setting.trees).max().unwrap_or(0);
        f64::from(trees) * (1.0 + settings.len() as f64 / 12.0) * (0.15 + 0.02 * load.features)
    }
}

fn answer_grid(settings: &[RfSetting], exercise: &Exercise) -> Vec<Answers> {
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
