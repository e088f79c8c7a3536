//! The top level of a config: its keys, library logic and the backend.

use gfxspec_diagnostics::Diagnostics;
use gfxspec_words::one_of;
use yamldoc::rules::WRONG_SHAPE;
use yamldoc::{Map, Node};

use super::Reader;
use crate::rules;
use crate::table::Keys;
use crate::upstream::BACKENDS;

pub(super) fn mapping<'a>(root: Node<'a>, out: &mut Diagnostics) -> Option<Map<'a>> {
    if let Some(first) = root.items().next()
        && first.get("MinimumRequiredVersion").is_some()
    {
        let message =
            "this is a library logic file, which a tuning run writes, not a tuning config";
        out.report(&WRONG_SHAPE, root, message)
            .set_help("name the config that has `BenchmarkProblems`");
        return None;
    }
    root.expect_map("a tuning config", out)
}

/// Whether the config has the format of upstream's `--alternate-format`.
pub(super) fn is_two_file(top: Map<'_>) -> bool {
    top.get("ProblemType").is_some() && top.get("BenchmarkProblems").is_none()
}

impl Reader<'_> {
    /// Checks the keys, and reads all but the problems and the backend.
    pub(super) fn top_level(&mut self, top: Map<'_>) {
        let mut known = vec![
            "GlobalParameters",
            "BenchmarkProblems",
            "LibraryLogic",
            "LibraryClient",
            "TestParameters",
        ];
        if self.upstream.has_backends {
            known.push("Backend");
        }
        if is_two_file(top) {
            known.extend(["ProblemType", "BenchmarkCommonParameters", "ForkParameters"]);
            let what = "a config in the two-file format";
            top.require("GlobalParameters", what, top.node(), self.out);
        }
        top.warn_of_unknown_top_level_keys(&known, self.out);

        if let Some(globals) = top.get("GlobalParameters") {
            self.global_parameters(globals);
        }
        if self.upstream.has_fixed_logic_keys
            && let Some(logic) = top.get("LibraryLogic")
        {
            self.check_keys(logic, &self.table.library_logic, "in `LibraryLogic`");
        }
    }

    /// Checks a mapping in which upstream passes over unknown keys.
    pub(super) fn check_keys(&mut self, mapping: Node<'_>, keys: &Keys, place: &str) {
        for entry in mapping.entries() {
            if let Some(key) = keys.find(entry.name()) {
                self.check_type(key, entry.value());
            } else {
                entry.report_unknown(keys.names(), place, self.out).or_help("remove it");
            }
        }
    }

    /// Checks `Backend`, and says whether it is the genetic search.
    pub(super) fn backend(&mut self, top: Map<'_>) -> bool {
        let Some(name) = self.backend_name(top) else { return false };
        let word = name.as_str().unwrap_or_default();
        if !BACKENDS.iter().any(|known| known.eq_ignore_ascii_case(word)) {
            let message = format!("unknown backend `Name` `{name}`");
            self.report_unlisted(&rules::INVALID_VALUE, name, message)
                .set_help(format!("use {}", one_of(BACKENDS)));
        }
        word.eq_ignore_ascii_case("Ductile")
    }

    fn backend_name<'a>(&mut self, top: Map<'a>) -> Option<Node<'a>> {
        if !self.upstream.has_backends {
            return None;
        }
        let entry = top.entry("Backend")?;
        let backend = entry.value().expect_map("`Backend`", self.out)?;
        backend.warn_of_unknown_keys(&["Name", "Config"], "in `Backend`", self.out);
        if let Some(config) = backend.get("Config")
            && !config.is_null()
        {
            config.expect_map("the backend's `Config`", self.out);
        }
        backend.require("Name", "`Backend`", entry, self.out)
    }
}
