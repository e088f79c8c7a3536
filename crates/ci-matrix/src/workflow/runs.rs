//! The jobs that a matrix gives, as far as the file alone tells.

use gfxspec_diagnostics::{Diagnostics, Span, Spanned};
use yamldoc::Value;

use super::inputs::Inputs;
use super::possible::{Choice, Outcome, Scope};
use super::strategy::{self, Strategy};
use super::template::{Piece, Template};
use super::{WorkflowJob, combine};

/// One of the jobs that GitHub starts for an entry of `jobs`.
pub(super) struct Run {
    /// Its `matrix` context, or null. A value that is not known is still an expression.
    pub(super) matrix: Template,
    /// Whether it surely starts, and has no further key. An expression in the matrix leaves doubt.
    pub(super) is_certain: bool,
    /// Whether an `exclude` that is not known may drop it.
    pub(super) may_be_excluded: bool,
}

impl WorkflowJob {
    /// Its jobs in GitHub's order, with the inputs set as `choice` says. There is at least one.
    pub(super) fn runs(&self, choice: Choice) -> Vec<Run> {
        let Some(written) = &self.strategy else {
            return vec![Run::without_matrix(&self.span, !self.has_strategy)];
        };
        let strategy = settled(written, &self.inputs, choice);
        let runs = strategy.member("matrix").and_then(runs_of);
        runs.unwrap_or_else(|| vec![Run::without_matrix(&self.span, false)])
    }
}

impl Run {
    fn without_matrix(span: &Span, is_certain: bool) -> Self {
        Self { matrix: Template::of_value(Value::Null, span), is_certain, may_be_excluded: false }
    }
}

/// `None` if the matrix is made at run time, or refused. That has been reported as it was read.
fn runs_of(matrix: &Template) -> Option<Vec<Run>> {
    let mut ignored = Diagnostics::new();
    let with_stand_ins = with_stand_ins(matrix);
    let strategy = Strategy::read(&with_stand_ins, &mut ignored)?;
    let is_certain = !matrix.has_expression();
    let may_be_excluded = matrix.member("exclude").is_some_and(Template::has_expression);
    let mut runs = Vec::new();
    for matrix in combine::jobs(&strategy, &mut ignored)? {
        runs.push(Run { matrix, is_certain, may_be_excluded });
    }
    Some(runs)
}

/// A vector that is made at run time gets one unknown value, so that the others can still be read.
fn with_stand_ins(matrix: &Template) -> Template {
    let mut matrix = matrix.clone();
    let Piece::Map(entries) = &mut matrix.piece else { return matrix };
    for (key, vector) in entries {
        if strategy::is_vector_key(key) && matches!(vector.piece, Piece::Expression(_)) {
            let piece = Piece::Expression("${{ unknown }}".to_owned());
            vector.piece = Piece::List(vec![Template { piece, span: vector.span.clone() }]);
        }
    }
    matrix
}

/// The same, with each expression that can have only one value replaced by it.
fn settled(template: &Template, inputs: &Inputs, choice: Choice) -> Template {
    let piece = match &template.piece {
        Piece::List(items) => {
            Piece::List(items.iter().map(|item| settled(item, inputs, choice)).collect())
        }
        Piece::Map(entries) => {
            let mut all: Vec<(Spanned<String>, Template)> = Vec::new();
            for (key, value) in entries {
                all.push((key.clone(), settled(value, inputs, choice)));
            }
            Piece::Map(all)
        }
        _ => match (Scope { inputs, choice, run: None }).outcomes(template).as_slice() {
            [Outcome::Known(only)] => return only.clone(),
            _ => template.piece.clone(),
        },
    };
    Template { piece, span: template.span.clone() }
}
