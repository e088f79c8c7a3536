//! The verdicts one by one, each duplicate with the candidate that it repeats.

use std::collections::HashMap;

use tensile_config::{Candidate, Candidates};

use super::{Judgement, KernelKey, Screener};

/// One candidate, and what becomes of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row<'a> {
    /// The candidate.
    pub candidate: Candidate<'a>,
    /// What the rules say of it.
    pub judgement: Judgement,
    /// The index of the first candidate that is the same kernel, if that is an earlier one.
    pub duplicate_of: Option<u128>,
}

/// An iterator over [`Row`]s. It remembers each kernel that it has given.
#[derive(Debug)]
pub struct Rows<'s, 'a> {
    screener: &'s Screener<'a>,
    candidates: Candidates<'a>,
    firsts: HashMap<KernelKey, u128>,
}

impl<'a> Screener<'a> {
    /// The selected candidates, in upstream's order.
    pub fn rows(&self) -> Rows<'_, 'a> {
        let candidates = self.space.matching(&self.conditions);
        Rows { screener: self, candidates, firsts: HashMap::new() }
    }
}

impl<'a> Iterator for Rows<'_, 'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        let candidate = self.candidates.next()?;
        let (judgement, key) = self.screener.judge_and_identify(&candidate);
        let mut duplicate_of = None;
        if let Some(key) = key {
            let first = *self.firsts.entry(key).or_insert(candidate.index());
            if first != candidate.index() {
                duplicate_of = Some(first);
            }
        }
        Some(Row { candidate, judgement, duplicate_of })
    }
}
