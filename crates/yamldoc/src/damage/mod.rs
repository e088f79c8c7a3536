//! What happens to a file on its way here: a merge conflict, a paste from a web page, characters
//! that only look like YAML's. A parser's account of such text names a symptom, not the cause.

mod lookalikes;
mod pasted;

use gfxspec_diagnostics::{Diagnostics, Severity, Source};

use crate::rules;
pub(crate) use lookalikes::{
    in_nodes as lookalikes_in, report as report_lookalikes, report_at as report_lookalikes_at,
};

/// Whether a text holds a merge conflict, or looks pasted from a web page.
pub fn is_damaged(source: &Source) -> bool {
    pasted::sign(source).is_some()
}

/// Whether the only [damage](is_damaged) is that no line is indented. A flat mapping with a null
/// among its values looks the same.
pub fn is_only_unindented(source: &Source) -> bool {
    pasted::sign(source).is_some_and(|sign| sign.message == pasted::INDENTATION_IS_LOST)
}

/// If the text [is damaged](is_damaged), says so in the place of its syntax errors in `found`.
///
/// That is an error only if `found` had one: upstream may take the text as it is.
pub fn explain_damage(source: &Source, found: &mut Diagnostics) {
    let Some(sign) = pasted::sign(source) else { return };
    let severity = if found.has_errors() { Severity::Error } else { Severity::Warning };
    found.retain(|finding| {
        finding.rule() != &rules::SYNTAX_ERROR || finding.span().source() != source
    });
    let line = source.span(source.line_range(sign.line));
    found.report(sign.rule, line, sign.message).set_help(sign.help).set_severity(severity);
}
