//! What a solution asserts of a call. Classic logic lists one row of a size for each such set.

use yamldoc::Value;

use crate::Solution;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Tags {
    has_matrix_instruction: bool,
    /// `None` for any.
    alpha: Option<String>,
    beta: Option<String>,
    c_equals_d: bool,
}

impl Tags {
    pub(super) fn of(solution: &Solution) -> Self {
        let is_on = |key| solution.get(key).is_some_and(Value::is_truthy);
        Self {
            has_matrix_instruction: is_on("EnableMatrixInstruction") || is_on("MatrixInstruction"),
            alpha: asserted(solution, "AssertAlphaValue"),
            beta: asserted(solution, "AssertBetaValue"),
            c_equals_d: is_on("AssertCEqualsD"),
        }
    }

    /// Whether its solution takes every call that one with the `other` tags takes.
    pub(super) fn covers(&self, other: &Self) -> bool {
        self.has_matrix_instruction == other.has_matrix_instruction
            && (self.alpha.is_none() || self.alpha == other.alpha)
            && (self.beta.is_none() || self.beta == other.beta)
            && (!self.c_equals_d || other.c_equals_d)
    }
}

fn asserted(solution: &Solution, key: &str) -> Option<String> {
    let value = solution.get(key)?;
    // Upstream's default is `False`, which it reads as any value too.
    if value.as_str() == Some("Any") || *value == Value::Bool(false) {
        return None;
    }
    Some(value.python_identity())
}
