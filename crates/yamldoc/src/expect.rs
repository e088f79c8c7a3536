//! Accessors that report what they do not find, and let the caller carry on.

use gfxspec_diagnostics::{Diagnostic, Diagnostics, Fix, Located};

use crate::{Entry, List, Map, Node, View, rules};

impl<'a> Node<'a> {
    /// The mapping, or an error that says `what` must be one.
    pub fn expect_map(self, what: &str, out: &mut Diagnostics) -> Option<Map<'a>> {
        let map = self.as_map();
        if map.is_none() {
            self.report_shape(what, "a mapping", out);
        }
        map
    }

    /// The list, or an error that says `what` must be one.
    pub fn expect_list(self, what: &str, out: &mut Diagnostics) -> Option<List<'a>> {
        let list = self.as_list();
        if list.is_none() {
            self.report_shape(what, "a list", out);
        }
        list
    }

    /// Reports that `what` must be `expected`, and what it is instead.
    pub fn report_shape<'d>(
        self,
        what: &str,
        expected: &str,
        out: &'d mut Diagnostics,
    ) -> &'d mut Diagnostic {
        if self.is_null() && self.parent().is_none() {
            let message = format!("the file is empty, but {what} must be {expected}");
            return out.report(&rules::WRONG_SHAPE, self, message);
        }
        let message = format!("{what} must be {expected}, but is {}", self.describe());
        let found = out.report(&rules::WRONG_SHAPE, self, message);
        if expected.starts_with("a mapping") {
            found.set_help(self.how_to_make_a_mapping());
        } else if expected.starts_with("a list")
            && let Some(remedy) = self.how_to_make_a_list()
        {
            found.set_help(remedy);
        }
        found
    }

    fn how_to_make_a_mapping(self) -> &'static str {
        match self.view() {
            View::Null => "indent its keys below it, or write `{}` for none",
            View::List(_) => "write `key: value` lines, without `- `",
            View::Str(text) if text.contains(':') => "put a space after the `:`",
            _ => "write it as `key: value`",
        }
    }

    /// `None` for a list, which then has the wrong items.
    fn how_to_make_a_list(self) -> Option<String> {
        match self.view() {
            View::Null => Some("list its items, or write `[]` for none".to_owned()),
            View::Map(_) => Some("start each item with `- `".to_owned()),
            View::List(_) => None,
            _ => Some(format!("write `[{self}]`")),
        }
    }

    /// The unsafe fix that writes `new` for this scalar, within any quotes that it has.
    ///
    /// A scalar with an anchor has none, since its other users may need it as it is.
    pub fn rewriting(self, new: &str) -> Option<Fix> {
        Fix::respelling(&self.span(), self.text()?, new)
    }

    /// The unsafe fix that makes an unquoted scalar the text that it is written as.
    pub fn quoting(self) -> Option<Fix> {
        let written = self.text()?;
        if !self.is_plain() || written.contains(['\'', '"', '\\']) {
            return None;
        }
        let is_json = self.span().source().text().trim_start().starts_with('{');
        let quote = if is_json { '"' } else { '\'' };
        self.rewriting(&format!("{quote}{written}{quote}"))
    }

    /// Warns that this unquoted value reaches its user as `becomes`, unless that is its own text.
    pub fn warn_if_text_changes(self, becomes: &str, out: &mut Diagnostics) {
        let span = self.span();
        let written = self.text().unwrap_or(span.text());
        if written == becomes {
            return;
        }
        let shown =
            if written.is_empty() { "an empty value".to_owned() } else { format!("`{written}`") };
        out.report(&rules::CHANGED_TEXT, self, format!("{shown} is passed on as `{becomes}`"))
            .set_help(format!("quote it to keep it as written: '{written}'"))
            .set_fix(self.quoting());
    }
}

impl<'a> Map<'a> {
    /// The value under `key`, or an error at `owner` that says `what` lacks it.
    pub fn require(
        self,
        key: &str,
        what: &str,
        owner: impl Located,
        out: &mut Diagnostics,
    ) -> Option<Node<'a>> {
        let value = self.get(key);
        if value.is_some() || !self.is_complete() {
            return value;
        }
        let found = out.report(&rules::MISSING_KEY, owner, format!("{what} has no `{key}`"));
        let Some(similar) = self.similar_key(key) else {
            found.set_help(format!("add `{key}`"));
            return None;
        };
        found.set_help(format!("rename `{similar}` to `{key}`"));
        // A fix applies to the file of its finding, and the owner may be in the prelude.
        if found.span().source() == self.node().document().source() {
            found.set_fix(self.renaming(similar, key));
        }
        None
    }

    /// A key that looks like a misspelling of `key`.
    pub fn similar_key(self, key: &str) -> Option<&'a str> {
        gfxspec_diagnostics::suggest::closest(key, self.iter().map(Entry::name))
    }

    /// The unsafe fix that renames a key of the document's own file, if `old` is a slip for `new`.
    pub fn renaming(self, old: &str, new: &str) -> Option<Fix> {
        let key = self.entry(old)?.key();
        let is_slip = gfxspec_diagnostics::suggest::surest(old, [new]).is_some();
        if !is_slip || key.span().source() != key.document().source() {
            return None;
        }
        key.rewriting(new)
    }

    /// Warns of each key that is not among `known`. `place` says where: "in a job".
    pub fn warn_of_unknown_keys(self, known: &[&str], place: &str, out: &mut Diagnostics) {
        for entry in self.iter().filter(|entry| !known.contains(&entry.name())) {
            entry.report_unknown(known, place, out).or_help("remove it");
        }
    }

    /// The same for the top level, where a key may be there only to hold anchors.
    pub fn warn_of_unknown_top_level_keys(self, known: &[&str], out: &mut Diagnostics) {
        for entry in self.iter() {
            if !known.contains(&entry.name()) && !entry.value().defines_anchor() {
                entry
                    .report_unknown(known, "at the top level", out)
                    .or_help("check its indentation, or remove it");
            }
        }
    }
}

impl Entry<'_> {
    /// Warns that nothing reads this key, and suggests the nearest of `known`.
    pub fn report_unknown<'d, S: AsRef<str>>(
        self,
        known: impl IntoIterator<Item = S>,
        place: &str,
        out: &'d mut Diagnostics,
    ) -> &'d mut Diagnostic {
        let message = format!("unknown key `{}` {place} is ignored", self.key());
        out.report(&rules::UNKNOWN_KEY, self, message).suggest(self.name(), known)
    }
}
