//! `disabled` and `unsupported`.

use diagnostics::words::one_of;
use diagnostics::{Severity, Spanned};
use yamldoc::{Entry, Map, Node, View};

use super::Reader;
use crate::model::{TICKET_PROJECTS, tickets};
use crate::{Field, Skip, SkipTarget, rules};

/// What the entry says, whatever is wrong with it.
pub(crate) fn read_skip(entry: Entry<'_>) -> Skip {
    let value = entry.value();
    let reason = value.get("reason").filter(|reason| !reason.is_null());
    let target =
        |item: Node<'_>| item.spanned(SkipTarget::or_unknown(&item.to_value().python_str()));
    Skip {
        targets: value.get("targets").unwrap_or(value).items().map(target).collect(),
        reason: reason
            .map(|reason| reason.to_value().python_str())
            .or_else(|| comment_above(entry)),
        is_mapping: value.as_map().is_some(),
        has_quoted_reason: reason.is_some_and(|reason| reason.span().text().starts_with('"')),
    }
}

fn comment_above(entry: Entry<'_>) -> Option<String> {
    let comments = entry.comments_above();
    let lines: Vec<&str> = comments
        .iter()
        .map(|line| line.text().trim_start_matches('#').trim())
        .filter(|line| !line.is_empty())
        .collect();
    (!lines.is_empty()).then(|| lines.join(" "))
}

impl Reader<'_> {
    pub(super) fn skip(&mut self, field: Field, entry: Entry<'_>, test: &Spanned<String>) -> Skip {
        let (skip, value) = (read_skip(entry), entry.value());
        match value.view() {
            View::List(_) => {}
            View::Map(fields) => self.check_mapping(entry, fields, test),
            _ => {
                _ = value.report_shape(
                    &format!("`{}` of `{test}`", entry.name()),
                    "a list of targets, or `{targets, reason}`",
                    self.out,
                )
            }
        }
        for (item, target) in value.get("targets").unwrap_or(value).items().zip(&skip.targets) {
            if let SkipTarget::Unknown(word) = target.value()
                && let Err(unknown) = word.parse::<SkipTarget>()
            {
                self.out
                    .report(
                        &rules::UNKNOWN_TARGET,
                        item,
                        format!("no build matches the target `{word}`, so `{test}` still runs"),
                    )
                    .set_help(unknown.remedy())
                    .set_fix(unknown.meant().and_then(|meant| item.rewriting(&meant)));
            }
        }
        self.warn_if_ignored(field, entry, &skip, test);
        let reason = value.get("reason");
        let has_ticket =
            reason.and_then(Node::as_str).is_some_and(|text| !tickets(text).is_empty());
        if !skip.targets.is_empty()
            && !has_ticket
            && (skip.is_mapping || self.options.require_reasons)
        {
            let severity =
                if self.options.require_reasons { Severity::Error } else { Severity::Warning };
            let ticket = format!("a ticket of {}, such as ROCM-1234", one_of(TICKET_PROJECTS));
            let help = match reason {
                Some(_) => format!("name {ticket}"),
                None => format!(
                    "write `{}: {{targets: [...], reason: ...}}`, with {ticket}",
                    entry.name()
                ),
            };
            let message =
                format!("`{test}` is {} without a `reason` that names a ticket", entry.name());
            self.out
                .report(&rules::SKIP_WITHOUT_TICKET, reason.unwrap_or(entry.key()), message)
                .set_help(help)
                .set_severity(severity);
        }
        skip
    }

    fn warn_if_ignored(&mut self, field: Field, entry: Entry<'_>, skip: &Skip, test: &str) {
        const OLDER: &str = "the generator of this tree (ROCm 7.14 or older)";
        let generator = self.catalog.generator();
        if skip.targets.is_empty() {
            return;
        }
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
                && let SkipTarget::Arch(_, arch) = target.value()
            {
                let message =
                    format!("{OLDER} does not match `{target}`, so `{test}` still runs there");
                self.out
                    .report(&rules::IGNORED_SKIP, target, message)
                    .set_help(format!("write `{arch}`"));
            }
        }
    }

    fn check_mapping(&mut self, entry: Entry<'_>, fields: Map<'_>, test: &str) {
        let place = || format!("`{}` of `{test}`", entry.name());
        if fields.iter().any(|field| !matches!(field.name(), "targets" | "reason")) {
            fields.warn_of_unknown_keys(
                &["targets", "reason"],
                &format!("in {}", place()),
                self.out,
            );
        }
        match fields.get("targets") {
            Some(targets) if targets.as_list().is_none() => {
                _ = targets.report_shape(&format!("`targets` in {}", place()), "a list", self.out)
            }
            None if fields.is_complete() => {
                self.out
                    .report(
                        &rules::INCOMPLETE_ENTRY,
                        entry,
                        format!("{} has no `targets`, so it skips nothing", place()),
                    )
                    .set_help("add `targets: [...]`");
            }
            _ => {}
        }
    }
}
