//! The jobs that workers know of. A job that is missing here cannot be queued: it does not compile.

use super::{
    adjusting::{regress::Regress, scale::TryLogarithm},
    alternatives::{candidate::FitCandidate, stripping::StripScore},
    amounts::compare::CompareAmounts,
    checks::{examine::Examine, unused::TryUnused},
    continuous::FitCurve,
    decisions::{comparisons::Compare, shuffles::Shuffle},
    explore::{drivers::FindDrivers, proxies::FindProxies, subgroups::FindSubgroups},
    further::estimating::EstimateFurther,
    mitigation::{baseline::FindVicinity, rules::SolveRules, treat::Treat},
    models::tuning::Fit,
    periods::FindTrends,
    probable::CompareProbable,
    remedy::raises::FindRaises,
    rivals::CompareRival,
};
use crate::{
    base::{
        Problem,
        wire::{misunderstood, pack, unpack},
    },
    work::{Job, Known, Scheduler, dataset::Workspace},
};

macro_rules! jobs {
    ($($job:ident),+) => {
        #[derive(strum::FromRepr)]
        #[repr(u8)]
        enum JobKind { $($job),+ }

        $(impl Known for $job {
            const KIND: u8 = JobKind::$job as u8;
        })+

        /// From a job's bytes to its output's.
        pub fn perform(packed: &[u8], workspace: &mut Workspace) -> Result<Vec<u8>, Problem> {
            let (&kind, job) = packed.split_first().ok_or_else(misunderstood)?;
            match JobKind::from_repr(kind).ok_or_else(misunderstood)? {
                $(JobKind::$job => pack(&unpack::<$job>(job)?.run(workspace))),+
            }
        }
    };
}

jobs!(
    Fit,
    Compare,
    Shuffle,
    FindDrivers,
    FindProxies,
    FindSubgroups,
    FindVicinity,
    SolveRules,
    Treat,
    CompareAmounts,
    Regress,
    FitCurve,
    FindTrends,
    CompareRival,
    FitCandidate,
    Examine,
    FindRaises,
    EstimateFurther,
    CompareProbable,
    StripScore,
    TryLogarithm,
    TryUnused
);

/// Runs every job on this thread.
pub fn perform_all(scheduler: &mut Scheduler) -> Result<(), Problem> {
    let mut workspace = Workspace::new(scheduler.dataset().clone());
    while let Some((id, job)) = scheduler.next_job()? {
        scheduler.accept(id, &perform(&job, &mut workspace)?)?;
    }
    Ok(())
}
