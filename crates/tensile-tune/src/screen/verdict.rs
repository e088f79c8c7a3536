//! What screening says of one candidate.

use serde::Serialize;

use super::Rejection;

/// What becomes of one candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// Whether upstream drops it.
    pub verdict: Verdict,
    /// Its tile, if one can be worked out.
    pub derived: Option<Derived>,
}

/// Whether upstream drops a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It breaks this rule, and perhaps later ones too.
    Rejected(Rejection),
    /// It passes every rule.
    Accepted,
    /// It passes the rules up to a point from which they do not say what upstream does.
    Unjudged(Gap),
}

gfxspec_diagnostics::keywords! {
    /// Why the rules give no verdict.
    pub enum Gap: "gap" {
        /// They do not cover the problem type.
        ProblemType = "problem-type",
        /// They do not cover a parameter, or its value.
        Parameter = "parameter",
        /// The values give no tile, or one far larger than any GPU takes.
        Tile = "tile",
        /// They do not cover a kernel without a matrix instruction.
        NoInstruction = "no-instruction",
        /// Upstream searches for a `DepthU`.
        AutomaticDepth = "automatic-depth",
        /// `NoReject` switches them off.
        NoReject = "no-reject",
        /// The releases of its edition differ on it.
        Release = "release",
    }
}

/// Values that upstream derives. They serialize under upstream's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "PascalCase")]
#[non_exhaustive]
pub struct Derived {
    /// The elements of one work-group along M.
    pub macro_tile0: i64,
    /// The same along N.
    pub macro_tile1: i64,
    /// The threads of one work-group.
    pub num_threads: i64,
}

impl Judgement {
    /// Whether no rule rejects the candidate. It may be unjudged.
    pub fn is_plausible(&self) -> bool {
        self.rule().is_none()
    }

    /// The rule that rejects the candidate.
    pub fn rule(&self) -> Option<Rejection> {
        match self.verdict {
            Verdict::Rejected(rule) => Some(rule),
            Verdict::Accepted | Verdict::Unjudged(_) => None,
        }
    }
}
