//! Histogram gradient boosting on log loss. The most rounds in a grid answer for all the fewer.
//!
//! Each round grows a tree on the gradients, always splitting the leaf that gains most, and moves
//! each leaf's rows by the rate times Newton's step.

mod tree;

use strum::VariantArray;

use super::{
    AnswerKind, Answers, Classifier, Exercise, Load, Traits,
    bins::Binned,
    grid::{ClassWeight, Requirement, grid, require},
    in_batches,
};
use tree::Grower;

grid!(GbSetting, GbGrid {
    rate "Learning rate": f64 = [0.05, 0.1], untuned 0.1;
    leaves "Leaves": u32 = [7, 31], untuned 31;
    rounds "Rounds": u32 = [50, 100, 200], untuned 100;
    class_weight "Class weight": ClassWeight = ClassWeight::VARIANTS, untuned ClassWeight::None;
});

impl Classifier for GbSetting {
    const TRAITS: Traits =
        Traits { label: "Gradient boosting", seed_number: 5, answer: AnswerKind::LogOdds };

    fn check(self) -> Result<(), Requirement> {
        require((1e-4..=1.0).contains(&self.rate), "the learning rate must be from 0.0001 to 1")?;
        require((2..=255).contains(&self.leaves), "a boosted tree must have from 2 to 255 leaves")?;
        require((1..=2000).contains(&self.rounds), "boosting must have from 1 to 2,000 rounds")
    }

    fn answer_grid(settings: &[Self], exercise: &Exercise) -> Vec<Answers> {
        let (train, counts) = (exercise.train, exercise.train.class_counts());
        let binned = Binned::new(&train.x, exercise.query);
        let mut grower = Grower::new(&binned, train.x.rows);
        let key = |it: &Self| {
            ((it.rate as f32, it.leaves as usize, it.class_weight.of(counts)), it.rounds)
        };
        in_batches(
            &settings.iter().map(key).collect::<Vec<_>>(),
            |(rate, leaves, class_weights), rounds| {
                let [negatives, positives] =
                    [0, 1].map(|side| class_weights[side] * counts[side] as f64);
                let start = libm::log(positives / negatives) as f32;
                let (mut margins, mut values) =
                    (vec![start; train.x.rows], vec![start; exercise.query.rows]);
                let (class_weights, mut grown) = (class_weights.map(|weight| weight as f32), 0);
                let answer = |&wanted: &u32| {
                    for _ in std::mem::replace(&mut grown, wanted)..wanted {
                        let slopes = margins.iter().zip(&train.y).map(|(margin, &y)| {
                            let (chance, weight) =
                                (1.0 / (1.0 + libm::expf(-margin)), class_weights[usize::from(y)]);
                            [weight * (chance - f32::from(y)), weight * chance * (1.0 - chance)]
                        });
                        grower.grow(slopes, leaves);
                        grower.apply(rate, &mut margins, &mut values);
                    }
                    Answers { values: values.clone(), stopped_early: false }
                };
                rounds.iter().map(answer).collect()
            },
        )
    }

    fn microseconds_per_row(settings: &[Self], load: &Load) -> f64 {
        let rounds = settings.iter().map(|setting| setting.rounds).max().unwrap_or(0);
        f64::from(rounds) * (settings.len() as f64 / 3.0).ceil() * (0.02 + 0.002 * load.features)
    }
}
