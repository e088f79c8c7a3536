//! `disabled` and `unsupported`.

use gfxspec_diagnostics::Severity;
use gfxspec_words::one_of;
use yamldoc::{Entry, Map, Node, View};

use super::Reader;
use crate::{Field, Os, Skip, SkipTarget, rules, ticket};

/// What the entry says, whatever is wrong with it.
pub(crate) fn read_skip(entry: Entry<'_>) -> Skip {
    let value = entry.value();
    let mut skip = Skip { is_mapping: value.as_map().is_some(), ..Skip::default() };
    for item in target_items(value) {
        let word = item.to_value().python_str();
        skip.targets.push(item.spanned(SkipTarget::or_unknown(&word)));
    }
    if let Some(reason) = value.get("reason")
        && !reason.is_null()
    {
        skip.reason = Some(reason.to_value().python_str());
        skip.has_quoted_reason = reason.span().text().starts_with('"');
    } else {
        skip.reason = comment_above(entry);
    }
    skip
}

/// The items of `targets`, or else of a flat list.
fn target_items(skip: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    skip.get("targets").unwrap_or(skip).items()
}

/// Before skips had a `reason`, maintainers wrote it there.
fn comment_above(entry: Entry<'_>) -> Option<String> {
    let comments = entry.comments_above();
    let mut lines = Vec::new();
    for comment in &comments {
        let line = comment.text().trim_start_matches('#').trim();
        if !line.is_empty() {
            lines.push(line);
        }
    }
    if lines.is_empty() { None } else { Some(lines.join(" ")) }
}

impl Reader<'_> {
    pub(super) fn skip(&mut self, field: Field, entry: Entry<'_>, test: &str) -> Skip {
        let value = entry.value();
        match value.view() {
            View::List(_) => {}
            View::Map(fields) => self.check_mapping(entry, fields, test),
            _ => {
                let expected = "a list of targets, or `{targets, reason}`";
                value.report_shape(&format!("`{field}` of `{test}`"), expected, self.out);
            }
        }
        let skip = read_skip(entry);
        for (item, target) in target_items(value).zip(&skip.targets) {
            if let SkipTarget::Unknown(word) = target.value() {
                self.report_unknown_target(item, word, test);
            }
            if let Some(gpu) = target.unlisted_gpu() {
                let name = gpu.name();
                let message =
                    format!("no known GPU is called `{name}`, so `{test}` may be skipped on none");
                self.out.report(&rules::UNLISTED_GPU, item, message).set_help(gpu.remedy());
            }
        }
        if !skip.targets.is_empty() {
            self.warn_if_ignored(field, entry, &skip, test);
            // Flat lists are older than the demand for a ticket.
            if skip.is_mapping || self.options.require_reasons {
                self.check_ticket(field, entry, test);
            }
        }
        skip
    }

    fn report_unknown_target(&mut self, item: Node<'_>, word: &str, test: &str) {
        let Err(unknown) = word.parse::<SkipTarget>() else { return };
        let message = format!("no build matches the target `{word}`, so `{test}` still runs");
        let fix = unknown.meant().and_then(|meant| item.rewriting(&meant));
        self.out
            .report(&rules::UNKNOWN_TARGET, item, message)
            .set_help(unknown.remedy())
            .set_fix(fix);
    }

    /// Upstream's checker reads only `reason`, so a ticket in a comment does not count.
    fn check_ticket(&mut self, field: Field, entry: Entry<'_>, test: &str) {
        let reason = entry.value().get("reason");
        let text = reason.and_then(Node::as_str).unwrap_or_default();
        if !ticket::find_all(text).is_empty() {
            return;
        }
        let wanted = format!("a ticket of {}, such as ROCM-1234", one_of(ticket::PROJECTS));
        let help = match reason {
            Some(_) => format!("name {wanted}"),
            None => format!("write `{field}: {{targets: [...], reason: ...}}`, with {wanted}"),
        };
        let message = format!("`{test}` is {field} without a `reason` that names a ticket");
        let severity =
            if self.options.require_reasons { Severity::Error } else { Severity::Warning };
        self.out
            .report(&rules::SKIP_WITHOUT_TICKET, reason.unwrap_or(entry.key()), message)
            .set_help(help)
            .set_severity(severity);
    }

    fn warn_if_ignored(&mut self, field: Field, entry: Entry<'_>, skip: &Skip, test: &str) {
        const OLDER: &str = "the generator of this tree (ROCm 7.14 or older)";
        let generator = self.catalog.generator();
        if !generator.reads_skip(field, skip) {
            let unread =
                if generator.reads_field(field) { "{targets, reason}" } else { field.name() };
            let message =
                format!("{OLDER} does not read `{unread}`, so `{test}` is not skipped by it");
            self.out.report(&rules::IGNORED_SKIP, entry, message).set_help(
                "list the targets as `disabled: [...]`, with the reason in a comment above",
            );
            return;
        }
        for target in &skip.targets {
            if !generator.reads_target(target)
                && let SkipTarget::Arch(only_on, arch) = target.value()
            {
                let message =
                    format!("{OLDER} does not match `{target}`, so `{test}` still runs there");
                // A build for Windows is not told its GPU.
                let instead = if *only_on == Some(Os::Windows) { "amd_windows" } else { arch };
                self.out
                    .report(&rules::IGNORED_SKIP, target, message)
                    .set_help(format!("write `{instead}`"));
            }
        }
    }

    fn check_mapping(&mut self, entry: Entry<'_>, fields: Map<'_>, test: &str) {
        let key = entry.name();
        // Most skips are sound, and they should cost no message.
        if fields.iter().any(|field| !matches!(field.name(), "targets" | "reason")) {
            let place = format!("in `{key}` of `{test}`");
            fields.warn_of_unknown_keys(&["targets", "reason"], &place, self.out);
        }
        if let Some(targets) = fields.get("targets") {
            if targets.as_list().is_none() {
                targets.report_shape(
                    &format!("`targets` in `{key}` of `{test}`"),
                    "a list",
                    self.out,
                );
            }
        } else if fields.is_complete() {
            let message = format!("`{key}` of `{test}` has no `targets`, so it skips nothing");
            self.out
                .report(&rules::INCOMPLETE_ENTRY, entry, message)
                .set_help("add `targets: [...]`");
        }
    }
}
