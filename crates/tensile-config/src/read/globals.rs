//! `GlobalParameters`.

use gfxspec_diagnostics::{Edit, Fix, Safety, Severity};
use gfxspec_words::joined;
use yamldoc::{Entry, Node, Value};

use super::{Reader, migrate};
use crate::rules;
use crate::table::Key;

const VERSION: &str = "MinimumRequiredVersion";

/// No config for a Tensile before this major version runs on any that is described here.
const OLDEST_MAJOR_VERSION: u32 = 4;

impl Reader<'_> {
    pub(super) fn global_parameters(&mut self, globals: Node<'_>) {
        let Some(globals) = globals.expect_map("`GlobalParameters`", self.out) else { return };
        for entry in globals.iter() {
            match self.table.globals.find(entry.name()) {
                Some(key) => self.global(key, entry),
                None => self.report_unknown_global(entry),
            }
        }
    }

    fn global(&mut self, key: &Key, entry: Entry<'_>) {
        let value = entry.value();
        if key.types.is_empty() {
            self.warn_if_quoted(key, value);
        }
        self.check_type(key, value);
        self.globals.insert(key.name.clone(), value.to_value());
        if key.name == VERSION {
            self.check_version(value);
        }
        if key.name == "RotatingBufferSize" {
            self.check_rotating_buffer(value);
        }
        if key.name == "CEqualD" && value.is_truthy() {
            self.c_equals_d = Some(entry.key().span());
        }
    }

    /// The client multiplies the MiB out in a signed 32-bit number.
    fn check_rotating_buffer(&mut self, node: Node<'_>) {
        let Some(mib @ 2048..) = node.as_int() else { return };
        let effect = match mib % 4096 {
            0 => "0, so that nothing rotates".to_owned(),
            wrapped @ ..2048 => wrapped.to_string(),
            wrapped => format!("{}, on which the client crashes", wrapped - 4096),
        };
        let message = format!("`RotatingBufferSize` is in MiB, and {mib} wraps around to {effect}");
        self.out.report(&rules::ROTATING_OVERFLOW, node, message).set_help("2047 is the most");
    }

    /// Upstream stores a global as it is written. A number in quotes then breaks the first
    /// comparison that meets it, and `"False"` is true, as any text is.
    fn warn_if_quoted(&mut self, key: &Key, node: Node<'_>) {
        let Some(text) = node.as_str() else { return };
        let wanted = match key.default {
            Some(Value::Bool(_)) => "a boolean",
            Some(Value::Int(_) | Value::Float(_)) => "a number",
            _ => return,
        };
        let is_quoted = node.span().text().starts_with(['"', '\'']);
        if !is_quoted || !is_number_or_boolean(text) {
            return;
        }
        let message = format!("`{}` is {wanted}, but the quotes make this text", key.name);
        let edit = Edit::replace(node.span().range(), text);
        self.out
            .report(&rules::MISTYPED_VALUE, node, message)
            .set_severity(Severity::Warning)
            .set_help(format!("write `{text}`"))
            .set_fix(Fix::new(Safety::Unsafe, "remove the quotes", [edit]));
    }

    fn report_unknown_global(&mut self, entry: Entry<'_>) {
        let name = entry.name();
        let was_dropped = self.upstream.predecessor.is_some_and(|old| old.table.globals.has(name));
        let lacks = if was_dropped { "no longer has the global" } else { "has no global" };
        let message = format!("{} {lacks} `{name}`", self.release);
        let found = self.out.report(&rules::UNKNOWN_GLOBAL, entry, message);
        if self.upstream.refuses_unknown_globals && !self.is_lenient {
            found.set_severity(Severity::Error);
        }
        if !was_dropped {
            found.suggest(name, self.table.globals.names());
        }
        if self.table.parameters.has(name) {
            found.or_help("it is a kernel parameter: list it under `ForkParameters`");
            return;
        }
        found.or_help("remove it");
        if was_dropped {
            found.set_fix(migrate::removal(entry));
        }
    }

    /// Upstream wants its own major version, and nothing newer than itself.
    fn check_version(&mut self, node: Node<'_>) {
        let own = self.table.version;
        let own_text = joined(own, ".");
        let help = format!("write `{own_text}`, or remove the line");
        let Some(asked) = node.as_str().and_then(version_numbers) else {
            let found = node.describe();
            let message = format!("`{VERSION}` must have three numbers, but is {found}");
            self.out.report(&rules::UNSUPPORTED_VERSION, node, message).set_help(help);
            return;
        };
        if asked[0] == own[0] && asked <= own {
            return;
        }
        let release = &self.release;
        let message =
            format!("`{VERSION}` is {node}, which {release} refuses: it is version {own_text}");
        let fix = self.version_migration(node, asked);
        let found = self.report_unlisted(&rules::UNSUPPORTED_VERSION, node, message);
        found.set_help(help).set_fix(fix);
        if asked[0] < OLDEST_MAJOR_VERSION {
            found.set_severity(Severity::Error);
        }
    }
}

fn is_number_or_boolean(text: &str) -> bool {
    let is_integer = text.parse::<i64>().is_ok();
    let is_float = text.contains('.') && text.parse::<f64>().is_ok();
    is_integer || is_float || matches!(text, "True" | "true" | "False" | "false")
}

fn version_numbers(text: &str) -> Option<[u32; 3]> {
    let mut numbers = Vec::new();
    for part in text.split('.') {
        numbers.push(part.trim().parse().ok()?);
    }
    numbers.try_into().ok()
}
