//! Reporting the comments that were meant to silence a rule, and do not.

use gfxspec_diagnostics::{Diagnostics, Rule, Source};
use gfxspec_settings::Ignores;

use crate::{find_rule, rules};

const NAME: &str = "gfxspec:";

/// Whether a file may have such a comment, and so must be kept until all findings are in.
pub(crate) fn are_in(source: &Source) -> bool {
    source.text().contains(NAME)
}

/// Reports the comments of a file that silenced nothing.
///
/// One for an `idle` rule is spared: it is needed in a run with other options.
pub(crate) fn report_unused(
    ignores: &mut Ignores,
    source: &Source,
    idle: &[&Rule],
    out: &mut Diagnostics,
) {
    report_malformed(source, out);
    for id in ignores.unused(source) {
        match find_rule(id.text()) {
            Ok(rule) if idle.contains(&rule) => {}
            Ok(rule) => {
                let message = format!("there is no `{}` here to ignore", rule.id());
                out.report(&rules::UNUSED_IGNORE, &id, message).set_help("remove it");
            }
            Err(unknown) => {
                out.report(&rules::UNUSED_IGNORE, &id, unknown.to_string());
            }
        }
    }
}

/// Other linters spell it `#tool:ignore` or `# tool: disable=rule`, so people try those.
fn report_malformed(source: &Source, out: &mut Diagnostics) {
    let text = source.text();
    for (at, _) in text.match_indices(NAME) {
        let is_comment = text[..at].trim_end_matches(' ').ends_with('#');
        let rest = text[at + NAME.len()..].trim_start_matches(' ');
        let is_meant = is_comment && (rest.starts_with("ignore") || rest.starts_with("disable"));
        let comment = text.get(at.saturating_sub("# ".len())..).unwrap_or_default();
        if is_meant && !comment.starts_with(Ignores::MARK) {
            let message = "this comment is not in the form that silences a rule";
            out.report(&rules::UNUSED_IGNORE, source.span(at..at + NAME.len()), message)
                .set_help(format!("write `{}rule-id]`", Ignores::MARK));
        }
    }
}
