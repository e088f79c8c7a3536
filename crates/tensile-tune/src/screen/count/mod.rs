//! Exact counts, at a cost that grows with the axes that rules read and not with the rest.
//!
//! A verdict holds for every value of a parameter that was not read on the way to it. So only the
//! dials that were read are turned, and each derivation stands for a whole batch of candidates.

mod kernels;
mod loose;
mod odometer;
mod parts;
mod union;

use std::time::{Duration, Instant};

use tensile_config::Candidate;

use super::tally::Tally;
use super::{Screener, Survey, Verdict};
use kernels::Kernels;
use loose::Loose;
use odometer::Odometer;

/// Asking for the time costs a good share of one derivation.
const BATCHES_BETWEEN_LOOKS: u64 = 256;

impl Screener<'_> {
    /// Counts exactly what becomes of the candidates. `None` if that takes longer than `budget`.
    pub fn count(&self, budget: Duration) -> Option<Survey> {
        let loose = Loose::of(self.space);
        let mut tally = Tally::new(self.space);
        let mut kernels = Kernels::default();
        self.visit_batches(&loose, budget, |batch| {
            let judgement = batch.judgement();
            tally.add_batch(judgement, batch.first_index(), batch.len());
            if judgement.is_plausible() {
                batch.mark_settings(&mut tally.survivors);
            }
            if let Verdict::Unjudged(_) = judgement.verdict {
                batch.mark_settings(&mut tally.needed);
            }
            kernels.add(batch);
        })?;

        let mut distinct = None;
        if self.tells_kernels_apart() {
            distinct = kernels.count(self.space, &mut tally.needed);
        }
        Some(self.sum_up(tally, distinct, None))
    }

    /// The index of the first candidate that is the same kernel as this one. That may be its own.
    ///
    /// `None` if it has no [key](Self::kernel), or the search takes longer than `budget`.
    pub fn first_of_its_kernel(&self, candidate: &Candidate<'_>, budget: Duration) -> Option<u128> {
        let loose = Loose::of(self.space);
        let wanted = loose.kernel_of(self, candidate)?;
        let mut first = candidate.index();
        self.visit_batches(&loose, budget, |batch| {
            if let Some(index) = wanted.first_in(batch) {
                first = first.min(index);
            }
        })?;
        Some(first)
    }

    /// The batches together hold each selected candidate once. `None` past the budget.
    fn visit_batches(
        &self,
        loose: &Loose<'_>,
        budget: Duration,
        mut visit: impl FnMut(&Odometer<'_>),
    ) -> Option<()> {
        let start = Instant::now();
        let mut batches: u64 = 0;
        for subspace in self.space.subspaces(&self.conditions) {
            for part in parts::of(self, subspace) {
                let mut odometer = Odometer::new(self, loose, part);
                while odometer.next_batch() {
                    if batches.is_multiple_of(BATCHES_BETWEEN_LOOKS) && start.elapsed() >= budget {
                        return None;
                    }
                    batches += 1;
                    visit(&odometer);
                }
            }
        }
        Some(())
    }
}
