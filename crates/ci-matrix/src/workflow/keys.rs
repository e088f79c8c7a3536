//! Which of a workflow's own names stand for labels and for GPUs, and which of them a text reads.

use std::collections::HashSet;

use gfxspec_diagnostics::{Span, Spanned};
use yamldoc::Node;

/// A name in the one spelling by which it is compared: `GPU_ARCH` as `gpu-arch`.
pub(super) fn normalized(key: &str) -> String {
    key.to_lowercase().replace('_', "-")
}

pub(super) fn holds_runs_on(key: &str) -> bool {
    normalized(key).contains("runs-on")
}

/// Whether a key of `with` gives the called workflow its labels.
pub(super) fn hands_on_labels(key: &str) -> bool {
    const NAMES: [&str; 4] = ["runner", "runners", "runner-label", "runner-labels"];
    NAMES.contains(&normalized(key).as_str()) || holds_runs_on(key)
}

/// Whether a key says which GPUs a job is for, as `gpu`, `GPU_ARCHS` and `amdgpu_families` do.
pub(super) fn is_target(key: &str) -> bool {
    const NAMES: [&str; 4] = ["gpu", "arch", "rocm-chip", "rocm-arch-list"];
    const ENDINGS: [&str; 6] = ["arch", "archs", "target", "targets", "family", "families"];
    let key = normalized(key);
    if NAMES.contains(&key.as_str()) {
        return true;
    }
    let Some((start, ending)) = key.rsplit_once('-') else { return false };
    ENDINGS.contains(&ending) && (start.ends_with("gpu") || start.ends_with("rocm"))
}

/// The last names of the paths that some expressions read.
#[derive(Clone, Debug, Default)]
pub(super) struct Reads {
    inputs: HashSet<String>,
    /// Of `matrix` and `env`.
    others: HashSet<String>,
}

impl Reads {
    /// Goes by words, since an `if` needs no `${{ }}`, and may call any function.
    pub(super) fn add_text(&mut self, text: &str) {
        let text = normalized(text).replace("['", ".");
        for path in text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '.') {
            let Some((context, name)) = path.rsplit_once('.') else { continue };
            if matches!(context, "inputs" | "github.event.inputs") {
                self.inputs.insert(name.to_owned());
            } else if matches!(context.split('.').next(), Some("matrix" | "env")) {
                self.others.insert(name.to_owned());
            }
        }
    }

    /// Adds every text at or below `node`.
    pub(super) fn add_all(&mut self, node: Node<'_>) {
        if let Some(text) = node.as_str() {
            self.add_text(text);
        }
        for item in node.items() {
            self.add_all(item);
        }
        for entry in node.entries() {
            self.add_all(entry.value());
        }
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.has_input(key) || self.others.contains(&normalized(key))
    }

    pub(super) fn has_input(&self, name: &str) -> bool {
        self.inputs.contains(&normalized(name))
    }

    pub(super) fn has_any_input(&self) -> bool {
        !self.inputs.is_empty()
    }
}

/// A word with its own place within a longer text. If it is not written there, with the text's.
pub(super) fn placed(word: &str, within: &Span) -> Spanned<String> {
    let text = within.text();
    // In `x == 'a' && 'a'` the result comes last.
    for (start, _) in text.rmatch_indices(word) {
        let end = start + word.len();
        if !text[..start].ends_with(is_in_word) && !text[end..].starts_with(is_in_word) {
            let offset = within.range().start;
            return Spanned::new(
                word.to_owned(),
                within.source().span(offset + start..offset + end),
            );
        }
    }
    Spanned::new(word.to_owned(), within.clone())
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "-_.".contains(character)
}
