use super::{Dataset, assert_near, fixture};
use crate::{
    learn::logistic,
    measure::{random::stream, tally::Cells},
    mitigate::{
        Grouped, bayes,
        lfr::{
            self, Lfr, LfrSetting,
            search::{Preference, Validation},
        },
        rebalance::{massage, reweigh},
        regularised,
        yardsticks::{cells_by_group, collapsed, group_accuracy},
    },
};

/// Accuracy, discrimination and collapse, for two groups.
fn judge(test: &Grouped, chances: &[f64]) -> (f64, f64, bool) {
    let cells = cells_by_group(test, chances);
    let all = Cells::total(cells.iter().copied());
    let gap = cells[0].selected / cells[0].n - cells[1].selected / cells[1].n;
    (all.accuracy().unwrap(), gap.abs(), collapsed(&all))
}

/// The fixture has the loss as the paper writes it, and its central differences.
fn assert_loss(name: &str, tolerance: f64, loss: impl Fn(&[f64]) -> (f64, Vec<f64>)) {
    let (point, value, slopes): (Vec<f64>, f64, Vec<f64>) = fixture(name);
    let (got, gradient) = loss(&point);
    assert_near(got, value, tolerance);
    assert_eq!(gradient.len(), slopes.len());
    gradient.iter().zip(slopes).for_each(|(&got, slope)| assert_near(got, slope, tolerance));
}

#[test]
fn gradients_agree_with_finite_differences() {
    let train = Dataset::small().whole();
    assert_loss("/regularised", 1e-6, |point| regularised::loss(&train, 5.0, point));
    for prototypes in [3, 13] {
        let setting = LfrSetting { prototypes, parity: 0.7, fidelity: 0.2 };
        let loss = |point: &[f64]| lfr::loss::evaluate(&train, setting, point, &mut Vec::new());
        assert_loss(&format!("/lfr_{prototypes}"), 2e-5, loss);
    }
}

#[test]
fn naive_bayes_and_group_guessing_match_scikit_learn() {
    let rows = Dataset::small().whole();
    let x = &rows.samples.x;
    for (got, expected) in
        bayes::margins(&rows.samples, x).into_iter().zip(fixture::<Vec<f64>>("/bayes"))
    {
        assert_near(got, expected, 1e-5);
    }
    assert_near(group_accuracy(&rows, &rows, [x, x]).unwrap(), fixture("/group_accuracy"), 1e-9);
}

#[test]
fn massaging_and_reweighing_equalise_base_rates() {
    for dataset in [Dataset::small(), Dataset::adult()] {
        let [train, _] = dataset.split(1);
        let (old, ranking) = (&train.samples.y, bayes::margins(&train.samples, &train.samples.x));
        let (labels, weights) = (massage(&train, &ranking), reweigh(&train));
        let rate = train.samples.class_counts()[1] as f64 / train.rows() as f64;
        for group in 0..train.group_count {
            let rows = || (0..train.rows()).filter(|&row| train.group(row) == group);
            let size = rows().count() as f64;
            assert_near(rows().filter(|&row| labels[row]).count() as f64, rate * size, 0.5);
            let weighed: f64 = rows().filter(|&row| old[row]).map(|row| weights[row]).sum();
            assert_near(weighed / rows().map(|row| weights[row]).sum::<f64>(), rate, 1e-9);
            // No row that kept its label is nearer the other side than one that lost it.
            let doubt = |row: usize| if old[row] { -ranking[row] } else { ranking[row] };
            let changed = rows().filter(|&row| labels[row] != old[row]);
            if let Some(last) = changed.min_by(|&a, &b| doubt(a).total_cmp(&doubt(b))) {
                let mut kept =
                    rows().filter(|&row| old[row] == old[last] && labels[row] == old[row]);
                assert!(kept.all(|row| doubt(row) <= doubt(last)));
            }
        }
    }
}

#[test]
fn on_adult_raising_eta_lowers_discrimination() {
    let [train, test] = Dataset::adult().split(1);
    let plain = logistic::fit(&train.samples, &vec![1.0; train.rows()]);
    let gaps = [0.0, 1.0, 3.0, 10.0].map(|eta| {
        let margins =
            logistic::margins(&regularised::fit(&train, eta, &plain).weights, &test.samples.x);
        judge(&test, &margins.iter().map(|&m| f64::from(m > 0.0)).collect::<Vec<_>>()).1
    });
    assert!(gaps.is_sorted_by(|a, b| a > b) && gaps[3] < 0.03, "{gaps:?}");
}

/// Each run's model, chosen among `parities` by each rule, as judged on the test rows.
fn chosen_representations(dataset: &Dataset, parities: &[f64]) -> Vec<(f64, f64, bool)> {
    let of_run = |run: u32| {
        let [train, test] = dataset.split(run);
        let (validation, fit): (Vec<_>, Vec<_>) =
            (0..train.rows() as u32).partition(|row| row % 5 == 0);
        let (validation, fit) = (train.select(&validation), train.select(&fit));
        let start =
            lfr::start(&fit, 10, &lfr::plain_margins(&fit), &mut stream(run.into(), "test", &[]));
        let setting = |&parity| LfrSetting { prototypes: 10, parity, fidelity: 0.01 };
        let models: Vec<_> =
            parities.iter().map(|a_z| Lfr::fit(&fit, setting(a_z), start.clone())).collect();
        let marks: Vec<_> =
            models.iter().map(|model| Validation::of(model, &validation, 0.5)).collect();
        Preference::ALL.map(|rule| {
            let model = &models[rule.choose(&marks).unwrap()];
            judge(&test, &model.decide(&model.represent(&test.samples.x), 0.5))
        })
    };
    (1..=5).flat_map(of_run).collect()
}

#[test]
fn on_adult_representations_are_fair_accurate_and_never_collapse() {
    let results = chosen_representations(&Dataset::adult(), &[0.3]);
    assert!(results.iter().all(|result| !result.2), "{results:?}");
    assert!(results.iter().map(|result| result.0).sum::<f64>() / 10.0 >= 0.80, "{results:?}");
    assert!(results.iter().map(|result| result.1).sum::<f64>() / 10.0 <= 0.03, "{results:?}");
}

#[test]
fn on_statlog_the_chosen_representation_never_collapses() {
    let results = chosen_representations(&Dataset::statlog(), &[0.1, 0.3, 1.0, 30.0]);
    assert!(results.iter().all(|result| !result.2), "{results:?}");
}

#[test]
fn a_collapsed_candidate_is_never_chosen() {
    let sound = Validation { accuracy: 0.6, discrimination: 0.2, collapsed: false, lively: true };
    let flat = Validation { accuracy: 0.7, discrimination: 0.0, collapsed: true, lively: false };
    for rule in Preference::ALL {
        assert_eq!((rule.choose(&[flat, sound]), rule.choose(&[flat])), (Some(1), None));
    }
}
