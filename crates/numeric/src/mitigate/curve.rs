//! Whom each threshold accepts. To accept is to give the favourable decision, and a person's
//! merit is their score, negated if low scores are the ones to accept.

use serde::{Deserialize, Serialize};

/// People by outcome: `good` ones have the outcome that repays accepting them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct People {
    pub good: f64,
    pub bad: f64,
    pub unknown: f64,
}

impl People {
    pub fn of(count: f64, good: Option<bool>) -> Self {
        let share = |outcome| if good == outcome { count } else { 0.0 };
        Self { good: share(Some(true)), bad: share(Some(false)), unknown: share(None) }
    }

    pub fn all(self) -> f64 {
        self.good + self.bad + self.unknown
    }

    pub fn plus(self, other: Self, times: f64) -> Self {
        Self {
            good: self.good + times * other.good,
            bad: self.bad + times * other.bad,
            unknown: self.unknown + times * other.unknown,
        }
    }

    /// What accepting these people earns.
    pub fn profit(self, break_even: f64) -> f64 {
        self.good * (1.0 - break_even) - self.bad * break_even
    }
}

/// The people whose merit is at least `bar`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cut {
    pub bar: f64,
    pub accepted: People,
}

pub const NO_ONE: f64 = f64::MAX;
pub const EVERYONE: f64 = f64::MIN;

/// Cuts from the one that accepts no one down to the one that accepts everyone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    pub cuts: Vec<Cut>,
}

impl Curve {
    fn new() -> Self {
        Self { cuts: vec![Cut { bar: NO_ONE, accepted: People::default() }] }
    }

    fn lower_to(&mut self, bar: f64, people: People) {
        let accepted = self.everyone().plus(people, 1.0);
        self.cuts.pop_if(|last| last.bar == bar);
        self.cuts.push(Cut { bar, accepted });
    }

    pub fn everyone(&self) -> People {
        self.cuts.last().map(|cut| cut.accepted).unwrap_or_default()
    }

    /// The cut that accepts the same people as `bar`.
    pub fn place(&self, bar: f64) -> usize {
        self.cuts.partition_point(|cut| cut.bar >= bar).saturating_sub(1)
    }

    pub fn accepted(&self, bar: f64) -> People {
        self.cuts[self.place(bar)].accepted
    }

    /// The cuts at the corners of the convex hull, in a plane where the curve never turns back.
    pub fn corners(&self, plane: &dyn Fn(People) -> [f64; 2]) -> Vec<usize> {
        let point = |place: usize| plane(self.cuts[place].accepted);
        let mut corners = Vec::new();
        for side in [1.0, -1.0] {
            let mut chain: Vec<usize> = Vec::new();
            for place in 0..self.cuts.len() {
                while let [.., a, b] = chain[..] {
                    let (a, b, c) = (point(a), point(b), point(place));
                    if side * ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) > 0.0
                    {
                        break;
                    }
                    chain.pop();
                }
                chain.push(place);
            }
            corners.extend(chain);
        }
        corners.sort_unstable();
        corners.dedup();
        corners
    }
}

pub fn roc_plane(people: People) -> [f64; 2] {
    [people.bad, people.good]
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curves {
    pub groups: Vec<Curve>,
    pub pooled: Curve,
}

pub struct Applicant {
    pub merit: f64,
    pub group: u16,
    pub good: Option<bool>,
    pub count: f64,
}

impl Curves {
    pub fn new(mut applicants: Vec<Applicant>, group_count: usize) -> Self {
        applicants.retain(|applicant| applicant.count > 0.0);
        applicants.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        let mut curves = Self { groups: vec![Curve::new(); group_count], pooled: Curve::new() };
        for Applicant { merit, group, good, count } in applicants {
            let bar = merit.clamp(EVERYONE.next_up(), NO_ONE.next_down());
            curves.groups[usize::from(group)].lower_to(bar, People::of(count, good));
            curves.pooled.lower_to(bar, People::of(count, good));
        }
        curves
    }

    /// Keeps about `steps` bars that part the people evenly, as many that part the range of merit
    /// evenly, and every corner of a ROC hull. All groups keep their counts at all of these bars.
    pub fn thinned(&self, steps: usize) -> Self {
        let pooled = &self.pooled.cuts;
        let mut bars = Vec::new();
        for curve in self.groups.iter().chain([&self.pooled]) {
            bars.extend(curve.corners(&roc_plane).iter().map(|&place| curve.cuts[place].bar));
        }
        if let [_, first, .., last] = pooled[..] {
            for share in (0..=steps).map(|step| step as f64 / steps as f64) {
                let people = share * last.accepted.all();
                let by_people = pooled.partition_point(|cut| cut.accepted.all() < people);
                let by_merit = self.pooled.place(first.bar * (1.0 - share) + last.bar * share);
                bars.extend([by_people.min(pooled.len() - 1), by_merit].map(|at| pooled[at].bar));
            }
        }
        bars.sort_by(|a, b| b.total_cmp(a));
        let thin = |curve: &Curve| {
            let mut cuts: Vec<_> = bars.iter().map(|&bar| curve.cuts[curve.place(bar)]).collect();
            cuts.dedup();
            Curve { cuts }
        };
        Self { groups: self.groups.iter().map(thin).collect(), pooled: thin(&self.pooled) }
    }
}
