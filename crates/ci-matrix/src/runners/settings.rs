//! The lists of labels that repositories already keep: actionlint's, and `runner-config.yml`.

use gfxspec_diagnostics::{Diagnostics, Source};
use globset::GlobBuilder;
use yamldoc::rules::SYNTAX_ERROR;
use yamldoc::{Dialect, Loader, Node};

use super::{ANY_MACHINE, KnownRunners};

impl KnownRunners {
    pub(super) fn read_settings(&mut self, source: &Source, out: &mut Diagnostics) {
        let checked = Loader::new(source, Dialect::Yq).read(|root, out| {
            if let Some(labels) = root.get("self-hosted-runner").and_then(|own| own.get("labels")) {
                for label in labels.items() {
                    self.add_pattern(label, out);
                }
            }
            if let Some(runners) = root.get("runners") {
                for entry in runners.entries() {
                    self.add(entry.name(), ANY_MACHINE);
                }
            }
            Some(())
        });
        let (_, found) = checked.into_parts();
        out.extend(found);
    }

    fn add_pattern(&mut self, label: Node<'_>, out: &mut Diagnostics) {
        let text = label.text().unwrap_or_default();
        if !text.contains(['*', '?', '[']) {
            self.add(text, ANY_MACHINE);
            return;
        }
        match GlobBuilder::new(text).case_insensitive(true).build() {
            Ok(pattern) => self.patterns.push(pattern.compile_matcher()),
            Err(error) => {
                out.report(
                    &SYNTAX_ERROR,
                    label,
                    format!("`{text}` is no pattern: {}", error.kind()),
                )
                .set_help("a pattern has `*`, `?` and `[...]`");
            }
        }
    }
}
