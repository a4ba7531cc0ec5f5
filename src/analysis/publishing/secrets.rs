//! What must be hidden so that no small group's counts can be worked out from the rest.
//!
//! The known classes of each attribute are always published. Then each further line is, from the
//! largest down, unless it would pin a hidden count.

use std::collections::BTreeMap;

use super::{
    freedom::Freedom,
    ledger::{CountKind, Ledger, Line, Of},
};
use crate::{base::order::Arrange, report::rows::Withheld};

/// The last is for a reader who knows every size, so that one decision can only replace another.
const SIZES: [CountKind; 3] = [
    |it| [it.selected, f64::INFINITY],
    |it| [it.n - it.selected, f64::INFINITY],
    |it| [it.selected, it.n],
];
/// Once decisions are published, errors can only change places with right decisions.
const ERRORS: [CountKind; 2] = [|it| [it.tp, it.tp + it.fp], |it| [it.fn_, it.fn_ + it.tn]];

/// Hidden lines, and the freedom that each kind of their counts still has.
#[derive(Clone)]
struct Guard(Vec<(Freedom, Vec<usize>)>);

impl Guard {
    fn new(ledger: &Ledger, kinds: &[CountKind], secrets: &[usize]) -> Self {
        let guard = |&kind| {
            let freedom = ledger.freedom(kind, secrets);
            let guarded = secrets.iter().copied().filter(|&line| freedom.can_vary(line)).collect();
            (freedom, guarded)
        };
        Self(if secrets.is_empty() { Vec::new() } else { kinds.iter().map(guard).collect() })
    }

    /// Publishes a line come what may, and returns the secrets that are thereby lost.
    fn force(&mut self, line: usize) -> Vec<usize> {
        let mut lost = Vec::new();
        for (freedom, guarded) in &mut self.0 {
            freedom.publish(line);
            lost.extend(guarded.extract_if(.., |secret| !freedom.can_vary(*secret)));
        }
        lost
    }

    /// False, with nothing changed, if it would give a secret away.
    fn try_publish(&mut self, line: usize) -> bool {
        let mut trial = self.clone();
        let is_safe = trial.force(line).is_empty();
        if is_safe {
            *self = trial;
        }
        is_safe
    }
}

/// What is withheld of each line that is not shown whole. None if no hiding can protect everyone.
pub fn decide(ledger: &Ledger, size: f64) -> Option<BTreeMap<Of, Withheld>> {
    let lines = &ledger.lines;
    let (small, mut large): (Vec<_>, Vec<_>) =
        (0..lines.len()).partition(|&at| lines[at].people < size);
    large.largest_first(|&at| lines[at].people);
    large.arrange_by_key(|&at| {
        (lines[at].is_crossed, matches!(lines[at].of, Of::Cell(..)), lines[at].is_unknown)
    });

    let mut guard = Guard::new(ledger, &SIZES, &small);
    let (always, optional): (Vec<_>, Vec<_>) =
        large.into_iter().partition(|&at| !lines[at].is_crossed && !lines[at].is_unknown);
    if !always.iter().all(|&line| guard.force(line).is_empty()) {
        return None;
    }
    let shown: Vec<_> = always
        .into_iter()
        .chain(optional.into_iter().filter(|&line| guard.try_publish(line)))
        .collect();

    let is_thin = |at: usize| lines[at].thinnest.is_some_and(|people| people < size);
    // No stratum's error rates are published, so those need no guarding.
    let is_class = |at: &usize| !matches!(lines[*at].of, Of::Cell(..));
    let thin: Vec<_> = (0..lines.len()).filter(is_class).filter(|&at| is_thin(at)).collect();
    let mut guard = Guard::new(ledger, &ERRORS, &thin);
    let why =
        |line: &Line| if line.people < size { Withheld::Small } else { Withheld::ToProtectOthers };
    let mut withheld: BTreeMap<_, _> = lines.iter().map(|line| (line.of, why(line))).collect();
    for at in shown {
        if is_class(&at) && !is_thin(at) && guard.try_publish(at) {
            withheld.remove(&lines[at].of);
        } else {
            withheld.insert(lines[at].of, Withheld::Outcomes);
        }
    }
    Some(withheld)
}
