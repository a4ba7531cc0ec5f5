//! Giving every group the overall base rate in the training rows (Kamiran and Calders).

use super::Grouped;

fn base_rate(counts: &[[f64; 2]], rows: usize) -> f64 {
    counts.iter().map(|group| group[1]).sum::<f64>() / rows as f64
}

/// New labels. A group below the overall rate has its highest-ranked negatives promoted, and a
/// group above it has its lowest-ranked positives demoted, until it is within half a row.
pub fn massage(train: &Grouped, ranking: &[f64]) -> Vec<bool> {
    let counts = train.counts();
    let rate = base_rate(&counts, train.rows());
    let shortfall = |[negatives, positives]: &[f64; 2]| {
        (rate * (negatives + positives) - positives).round() as i64
    };
    let mut shortfalls: Vec<_> = counts.iter().map(shortfall).collect();
    let mut labels = train.samples.y.clone();
    let doubt = |row: usize| if labels[row] { -ranking[row] } else { ranking[row] };
    let mut rows: Vec<_> = (0..train.rows()).collect();
    rows.sort_by(|&a, &b| doubt(b).total_cmp(&doubt(a)));
    for row in rows {
        let (shortfall, change) =
            (&mut shortfalls[train.group(row)], 1 - 2 * i64::from(labels[row]));
        if shortfall.signum() == change {
            *shortfall -= change;
            labels[row] ^= true;
        }
    }
    labels
}

/// Each row's weight: P(group) · P(label) / P(group, label). A group with only one outcome cannot
/// reach the overall rate, and keeps weights of 1.
pub fn reweigh(train: &Grouped) -> Vec<f64> {
    let counts = train.counts();
    let rate = base_rate(&counts, train.rows());
    let weight = |(row, &label): (usize, &bool)| {
        let group = counts[train.group(row)];
        let share = if label { rate } else { 1.0 - rate };
        match group.contains(&0.0) {
            true => 1.0,
            false => share * (group[0] + group[1]) / group[usize::from(label)],
        }
    };
    train.samples.y.iter().enumerate().map(weight).collect()
}
