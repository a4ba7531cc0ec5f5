//! The figures of statutory pay-gap reports.

/// Men's figure less women's, as a share of men's.
pub fn gap([women, men]: [f64; 2]) -> Option<f64> {
    (men > 0.0).then(|| (men - women) / men)
}

/// The women and the men in each of four bands, from the lowest pay up. Each band has whole people,
/// and those on one rate are spread across a boundary as nearly in proportion as that allows.
pub fn quartile_bands([women, men]: [&[f64]; 2]) -> [[f64; 2]; 4] {
    let mut all: Vec<_> =
        women.iter().map(|&pay| (pay, true)).chain(men.iter().map(|&pay| (pay, false))).collect();
    all.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    // Those left over go to the first band, then the third, then the second.
    let spare = all.len() % 4;
    let sizes = [spare >= 1, spare == 3, spare >= 2, false]
        .map(|has_more| all.len() / 4 + usize::from(has_more));
    let women_among = |people: &[(f64, bool)]| people.iter().filter(|it| it.1).count() as f64;
    let women_below = |end: usize| {
        let Some(&(rate, _)) = all.get(end) else { return women_among(&all) };
        let (from, to) =
            (all.partition_point(|it| it.0 < rate), all.partition_point(|it| it.0 <= rate));
        women_among(&all[..from])
            + (women_among(&all[from..to]) * (end - from) as f64 / (to - from) as f64).round()
    };
    let mut start = 0;
    sizes.map(|size| {
        let women = women_below(start + size) - women_below(start);
        start += size;
        [women, size as f64 - women]
    })
}
