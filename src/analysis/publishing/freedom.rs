//! What a reader of some totals can still not know: the ways in which one kind of count could be
//! otherwise, with every published total as it is.

const ZERO: f64 = 1e-9;

/// A change in the counts, as what it does to each total.
type Move = Vec<f64>;

#[derive(Clone, Default)]
pub struct Freedom {
    /// Each with the total at which it was first told from the others. They may be combined at will.
    two_way: Vec<(usize, Move)>,
    /// Each raises a count that is 0, so it cannot be reversed, nor used to make up for another.
    one_way: Vec<Move>,
}

fn subtract(from: &mut Move, pivot: &Move, total: usize) {
    let times = from[total] / pivot[total];
    if times.abs() > ZERO {
        from.iter_mut().zip(pivot).for_each(|(own, other)| *own -= times * other);
    }
}

impl Freedom {
    /// Adds a count that is part of these totals, out of `width` in all.
    pub fn add(&mut self, totals: &[usize], width: usize, can_fall: bool) {
        let mut change = vec![0.0; width];
        totals.iter().for_each(|&total| change[total] = 1.0);
        if !can_fall {
            return self.one_way.push(change);
        }
        self.two_way.iter().for_each(|(total, known)| subtract(&mut change, known, *total));
        if let Some(total) = change.iter().position(|step| step.abs() > ZERO) {
            self.two_way.push((total, change));
        }
    }

    /// Keeps only the moves that leave this total alone. No count may be added afterwards.
    pub fn publish(&mut self, total: usize) {
        let size = |place: usize| self.two_way[place].1[total].abs();
        let best = (0..self.two_way.len()).max_by(|&a, &b| size(a).total_cmp(&size(b)));
        match best.filter(|&place| size(place) > ZERO) {
            None => self.one_way.retain(|change| change[total].abs() <= ZERO),
            Some(place) => {
                let (_, pivot) = self.two_way.swap_remove(place);
                let all =
                    self.two_way.iter_mut().map(|(_, change)| change).chain(&mut self.one_way);
                all.for_each(|change| subtract(change, &pivot, total));
            }
        }
    }

    pub fn can_vary(&self, total: usize) -> bool {
        let mut all = self.two_way.iter().map(|(_, change)| change).chain(&self.one_way);
        all.any(|change| change[total].abs() > ZERO)
    }
}
