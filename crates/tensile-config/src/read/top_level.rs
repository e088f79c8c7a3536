//! What stands beside the problems: globals, library logic and the backend.

use diagnostics::words::joined;
use diagnostics::{Diagnostics, Edit, Fix, Safety, Severity, Spanned};
use hwtarget::{Isa, Processor, Target};
use yamldoc::rules::WRONG_SHAPE;
use yamldoc::{Entry, Map, Node, Value};

use super::Reader;
use crate::table::{Key, Table};
use crate::{Dialect, Edition, rules};

const VERSION: &str = "MinimumRequiredVersion";

pub(super) fn mapping<'a>(root: Node<'a>, out: &mut Diagnostics) -> Option<Map<'a>> {
    if root.items().next().is_some_and(|first| first.get(VERSION).is_some()) {
        out.report(
            &WRONG_SHAPE,
            root,
            "this is a library logic file, which a tuning run writes, not a tuning config",
        )
        .set_help("name the config that has `BenchmarkProblems`");
        return None;
    }
    root.expect_map("a tuning config", out)
}

/// The GPUs that the config names. Upstream's `all` and `gfx000` name none.
pub(super) fn architectures(root: Node<'_>) -> Vec<Spanned<Target>> {
    let under = |section, key| root.get(section).and_then(|section| section.get(key));
    let mut found = Vec::new();
    for node in
        [under("GlobalParameters", "Architecture"), under("LibraryLogic", "ArchitectureName")]
            .into_iter()
            .flatten()
    {
        let names = node.as_str().unwrap_or_default().split([';', '_']);
        found.extend(names.filter_map(|name| name.parse().ok()).map(|target| node.spanned(target)));
    }
    for node in under("GlobalParameters", "ISA").into_iter().flat_map(Node::items) {
        let numbers: Option<Vec<u8>> =
            node.items().map(|number| number.as_int()?.try_into().ok()).collect();
        if let Some(&[major, minor, stepping]) = numbers.as_deref() {
            found.extend(
                Processor::from_isa(Isa { major, minor, stepping })
                    .map(|processor| node.spanned(processor.into())),
            );
        }
    }
    found
}

/// The GPUs on which upstream's test suite does not run the config, by marks such as `skip-gfx942`.
pub(super) fn skipped_processors(root: Node<'_>) -> Vec<Processor> {
    let marks = root.get("TestParameters").and_then(|section| section.get("marks"));
    let mut skipped = Vec::new();
    for mark in marks.into_iter().flat_map(Node::items) {
        if let Some(name) = mark.as_str().and_then(|mark| mark.strip_prefix("skip-"))
            && let Some(target) = Target::find(name)
        {
            skipped.extend(target.processors());
        }
    }
    skipped
}

impl Reader<'_> {
    pub(super) fn top_level(&mut self, top: Map<'_>, is_two_file: bool) {
        let mut known = vec![
            "GlobalParameters",
            "BenchmarkProblems",
            "LibraryLogic",
            "LibraryClient",
            "TestParameters",
        ];
        known.extend(self.is_2026().then_some("Backend"));
        if is_two_file {
            known.extend(["ProblemType", "BenchmarkCommonParameters", "ForkParameters"]);
            top.require(
                "GlobalParameters",
                "a config in the two-file format",
                top.node(),
                self.out,
            );
        }
        top.warn_of_unknown_top_level_keys(&known, self.out);

        let globals = top
            .get("GlobalParameters")
            .and_then(|node| node.expect_map("`GlobalParameters`", self.out));
        for entry in globals.iter().flat_map(|globals| globals.iter()) {
            self.global(entry);
        }
        if let Some(logic) = top.get("LibraryLogic").filter(|_| self.is_lite()) {
            self.typed_keys(logic, &self.table.library_logic, "in `LibraryLogic`");
        }
    }

    /// Checks a mapping whose keys are ignored if unknown, and typed since 2026.
    pub(super) fn typed_keys(&mut self, mapping: Node<'_>, keys: &[Key], place: &str) {
        for entry in mapping.entries() {
            match Key::find(keys, entry.name()) {
                Some(key) => _ = self.check_type(key, entry.value()),
                None => {
                    _ = entry.report_unknown(Key::names(keys), place, self.out).or_help("remove it")
                }
            }
        }
    }

    fn global(&mut self, entry: Entry<'_>) {
        let (name, value) = (entry.name(), entry.value());
        let Some(key) = Key::find(&self.table.globals, name) else {
            return self.unknown_global(entry);
        };
        if key.types.is_empty() {
            self.warn_if_quoted(key, value);
        }
        self.check_type(key, value);
        self.globals.insert(name.to_owned(), value.to_value());
        match name {
            VERSION => self.version(value),
            "CEqualD" if value.is_truthy() => self.c_equals_d = Some(entry.key().span()),
            _ => {}
        }
    }

    /// Upstream stores a global as it is written. A number in quotes then breaks the first
    /// comparison that meets it, and `"False"` is true, as any text is.
    fn warn_if_quoted(&mut self, key: &Key, node: Node<'_>) {
        let Some(text) = node.as_str() else { return };
        let is_number =
            text.parse::<i64>().is_ok() || (text.contains('.') && text.parse::<f64>().is_ok());
        let is_boolean = matches!(text, "True" | "true" | "False" | "false");
        let wanted = match key.default {
            Some(Value::Bool(_)) => "a boolean",
            Some(Value::Int(_) | Value::Float(_)) => "a number",
            _ => return,
        };
        if (is_number || is_boolean) && node.span().text().starts_with(['"', '\'']) {
            let message = format!("`{}` is {wanted}, but the quotes make this text", key.name);
            let edit = Edit::replace(node.span().range(), text);
            self.out
                .report(&rules::MISTYPED_VALUE, node, message)
                .set_severity(Severity::Warning)
                .set_help(format!("write `{text}`"))
                .set_fix(Fix::new(Safety::Unsafe, "remove the quotes", [edit]));
        }
    }

    fn unknown_global(&mut self, entry: Entry<'_>) {
        let (name, upstream, table) = (entry.name(), self.upstream(), self.table);
        let earlier = match self.dialect {
            Dialect::Lite => Table::lite(Edition::Y2024),
            _ => Table::of(Dialect::Legacy, None),
        };
        let was_dropped = Key::find(&earlier.globals, name).is_some();
        let what = if was_dropped { "no longer has the global" } else { "has no global" };
        let is_refused = self.is_2026() && !self.is_lenient;
        let found =
            self.out.report(&rules::UNKNOWN_GLOBAL, entry, format!("{upstream} {what} `{name}`"));
        if is_refused {
            found.set_severity(Severity::Error);
        }
        if !was_dropped {
            found.suggest(name, Key::names(&table.globals));
        }
        if Key::find(&table.parameters, name).is_some() {
            found.or_help("it is a kernel parameter: list it under `ForkParameters`");
        } else if found.or_help("remove it").fix().is_none() && was_dropped {
            found.set_fix(super::migrate::removal(entry));
        }
    }

    fn version(&mut self, node: Node<'_>) {
        let own = self.table.version;
        let numbers: Option<Vec<u32>> = node
            .as_str()
            .and_then(|text| text.split('.').map(|part| part.trim().parse().ok()).collect());
        let help = format!("write `{}`, or remove the line", joined(own, "."));
        let Some(asked) = numbers.and_then(|numbers| <[u32; 3]>::try_from(numbers).ok()) else {
            let message =
                format!("`{VERSION}` must have three numbers, but is {}", node.describe());
            self.out.report(&rules::UNSUPPORTED_VERSION, node, message).set_help(help);
            return;
        };
        if asked[0] != own[0] || asked > own {
            let message = format!(
                "`{VERSION}` is {node}, which {} refuses: it is version {}",
                self.upstream(),
                joined(own, ".")
            );
            let fix = node.rewriting(&joined(own, ".")).filter(|_| asked < own && self.is_2026());
            let found = self
                .report_unlisted(&rules::UNSUPPORTED_VERSION, node, message)
                .set_help(help)
                .set_fix(fix);
            if asked[0] < 4 {
                found.set_severity(Severity::Error);
            }
        }
    }

    /// Whether the backend is the genetic search.
    pub(super) fn backend(&mut self, top: Map<'_>) -> bool {
        const BACKENDS: [&str; 2] = ["Tensile", "Ductile"];
        let Some(entry) = top.entry("Backend").filter(|_| self.is_2026()) else { return false };
        let Some(backend) = entry.value().expect_map("`Backend`", self.out) else { return false };
        backend.warn_of_unknown_keys(&["Name", "Config"], "in `Backend`", self.out);
        if let Some(config) = backend.get("Config").filter(|config| !config.is_null()) {
            config.expect_map("the backend's `Config`", self.out);
        }
        let Some(name) = backend.require("Name", "`Backend`", entry, self.out) else {
            return false;
        };
        let is =
            |backend: &str| name.as_str().is_some_and(|name| name.eq_ignore_ascii_case(backend));
        if !BACKENDS.into_iter().any(is) {
            self.report_unlisted(
                &rules::INVALID_VALUE,
                name,
                format!("unknown backend `Name` `{name}`"),
            )
            .set_help("use `Tensile` or `Ductile`");
        }
        is("Ductile")
    }
}
