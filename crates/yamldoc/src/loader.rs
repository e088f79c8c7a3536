//! The way in: from a source to a document, or on to a family's model.

use std::collections::HashSet;

use gfxspec_diagnostics::{Checked, Diagnostics, Edit, Source, Span};

use crate::joined::{self, Joined};
use crate::{Dialect, Document, Node, explain_damage, parse, repeats, rules};

/// How one file is to be read.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Loader<'a> {
    source: &'a Source,
    dialect: Dialect,
    prelude: Option<&'a Source>,
    only_anchors: bool,
    replacements: &'a [Edit],
    check_portability: bool,
}

impl<'a> Loader<'a> {
    /// Reads `source` as `dialect` does.
    pub fn new(source: &'a Source, dialect: Dialect) -> Self {
        Self {
            source,
            dialect,
            prelude: None,
            only_anchors: false,
            replacements: &[],
            check_portability: false,
        }
    }

    /// Reads the file as the continuation of `prelude`, whose anchors it then sees.
    ///
    /// As in the hip-tests build, dashes and white space at the very start of the file are
    /// dropped, and the two are one document: the prelude's keys are among the root's.
    pub fn prelude(self, prelude: &'a Source) -> Self {
        Self { prelude: Some(prelude), ..self }
    }

    /// Whether the prelude's keys after its last anchor may be left out, which is quicker. It is
    /// for a prelude that is known to be a valid mapping by itself.
    pub fn only_anchors(self, only_anchors: bool) -> Self {
        Self { only_anchors, ..self }
    }

    /// Fills in a template first. `replacements` are in file order; places stay in the template.
    pub fn replacements(self, replacements: &'a [Edit]) -> Self {
        Self { replacements, ..self }
    }

    /// Whether to warn if a strict YAML 1.2 reader would refuse the file. It costs a second parse.
    pub fn check_portability(self, check_portability: bool) -> Self {
        Self { check_portability, ..self }
    }

    /// The document. After a syntax error there is none; other faults leave invalid nodes in it.
    pub fn parse(self) -> Checked<Document> {
        let mut out = Diagnostics::new();
        let document = self.document(&mut out);
        self.conclude(document, out)
    }

    /// Parses, and has `read` build a model from the root.
    ///
    /// What `read` reports about an invalid node is dropped: its fault is already known.
    pub fn read<T>(self, read: impl FnOnce(Node<'_>, &mut Diagnostics) -> Option<T>) -> Checked<T> {
        let mut out = Diagnostics::new();
        let Some(document) = self.document(&mut out) else { return self.conclude(None, out) };
        let mut found = Diagnostics::new();
        let model = read(document.root(), &mut found);
        let invalid: HashSet<Span> = document.invalid_spans().collect();
        found.retain(|finding| !invalid.contains(finding.span()));
        out.extend(found);
        self.conclude(model, out)
    }

    fn conclude<T>(self, result: Option<T>, mut out: Diagnostics) -> Checked<T> {
        if !out.is_empty() {
            explain_damage(self.source, &mut out);
        }
        Checked::new(result, out)
    }

    fn joined(self) -> Joined {
        let prelude = self.prelude.map(|prelude| self.needed_part(prelude));
        Joined::new(self.source, prelude, self.replacements)
    }

    fn needed_part(self, prelude: &Source) -> Span {
        if self.only_anchors
            && let Some(end) = joined::end_of_anchors(prelude.text(), self.source.text())
        {
            return prelude.span(0..end);
        }
        prelude.span(0..prelude.text().len())
    }

    fn document(self, out: &mut Diagnostics) -> Option<Document> {
        if let Some(prelude) = self.prelude {
            prelude.check(out);
        }
        self.source.check(out);
        if !self.source.is_text() || !self.prelude.is_none_or(Source::is_text) {
            return None;
        }
        // Python keeps the mark as a character, which PyYAML skips only at the very start.
        if self.source.has_bom() && (self.prelude.is_some() || self.dialect == Dialect::Json) {
            let message = "the file starts with a byte order mark";
            out.report(&rules::SYNTAX_ERROR, self.source.start(), message)
                .set_help("save it as UTF-8 without BOM");
        }
        let parsed = parse::document(self.joined(), self.dialect, out)?;
        let document = parsed.document;
        repeats::report(&document, &parsed.repeats, self.dialect, out);
        if self.check_portability && self.dialect != Dialect::Json && !out.has_errors() {
            parse::check_portability(&document, out);
        }
        Some(document)
    }
}
