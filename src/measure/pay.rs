//! The figures of statutory pay-gap reports.

/// Men's figure less women's, as a share of men's.
pub fn gap([women, men]: [f64; 2]) -> Option<f64> {
    (men > 0.0).then(|| (men - women) / men)
}

/// The women and the men in each of four equal bands, from the lowest pay up. People on one rate
/// are spread across a boundary in proportion.
pub fn quartile_bands([women, men]: [&[f64]; 2]) -> [[f64; 2]; 4] {
    let mut all: Vec<_> =
        women.iter().map(|&pay| (pay, 0)).chain(men.iter().map(|&pay| (pay, 1))).collect();
    all.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (size, mut below, mut bands) = (all.len() as f64 / 4.0, 0.0, [[0.0; 2]; 4]);
    for tied in all.chunk_by(|a, b| a.0 == b.0) {
        let count = tied.len() as f64;
        for (place, band) in bands.iter_mut().enumerate() {
            let (from, to) = (size * place as f64, size * (place + 1) as f64);
            let share = ((below + count).min(to) - f64::max(below, from)).max(0.0) / count;
            tied.iter().for_each(|&(_, sex)| band[sex] += share);
        }
        below += count;
    }
    bands
}
