//! Which processors a row names. `arch`, `gpu` and the runner's labels may each name some.

use gfxspec_diagnostics::Span;
use hwtarget::{Processor, Target};

use crate::Row;

/// A word of a row, with the processors that it names. There is at least one.
pub(crate) struct Claim<'a> {
    pub(crate) word: &'a str,
    pub(crate) span: &'a Span,
    pub(crate) processors: Vec<Processor>,
}

impl Claim<'_> {
    /// Those of `processors` that it names too.
    pub(crate) fn shared_with(&self, processors: &[Processor]) -> Vec<Processor> {
        processors.iter().copied().filter(|processor| self.processors.contains(processor)).collect()
    }
}

impl Row {
    /// The processors that the job may really run on: those of `arch`, narrowed by `gpu` and by
    /// the labels where they agree with it.
    pub fn likely_processors(&self) -> Vec<Processor> {
        if self.job_gpu.is_some() {
            return self.processors();
        }
        let mut claims = self.claims().into_iter();
        let Some(first) = claims.next() else { return Vec::new() };
        let mut likely = first.processors;
        for claim in claims {
            let shared = claim.shared_with(&likely);
            if !shared.is_empty() {
                likely = shared;
            }
        }
        likely
    }

    /// `arch`, `gpu` and each label, as far as they name processors.
    pub(crate) fn claims(&self) -> Vec<Claim<'_>> {
        let mut claims = Vec::new();
        for name in [self.arch(), self.gpu()].into_iter().flatten() {
            if let Some(target) = name.target() {
                let processors = target.processors();
                claims.push(Claim { word: name.text(), span: name.span(), processors });
            }
        }
        for label in self.labels() {
            let processors = processors_in_label(label);
            if !processors.is_empty() {
                claims.push(Claim { word: label, span: label.span(), processors });
            }
        }
        claims
    }
}

pub(crate) fn processors_in_label(label: &str) -> Vec<Processor> {
    Target::in_label(label).into_iter().flat_map(|(_, target)| target.processors()).collect()
}
