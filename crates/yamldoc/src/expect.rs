//! Accessors that report what they do not find, and let the caller carry on.

use diagnostics::{Diagnostic, Diagnostics, Fix, Located};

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
            return out.report(
                &rules::WRONG_SHAPE,
                self,
                format!("the file is empty, but {what} must be {expected}"),
            );
        }
        let message = format!("{what} must be {expected}, but is {}", self.describe());
        let found = out.report(&rules::WRONG_SHAPE, self, message);
        match self.shape_remedy(expected) {
            Some(remedy) => found.set_help(remedy),
            None => found,
        }
    }

    fn shape_remedy(self, expected: &str) -> Option<String> {
        let wants_list = expected.starts_with("a list");
        let wants_map = expected.starts_with("a mapping");
        match self.view() {
            View::Null if wants_list => Some("list its items, or write `[]` for none".to_owned()),
            View::Null if wants_map => {
                Some("indent its keys below it, or write `{}` for none".to_owned())
            }
            View::Map(_) if wants_list => Some("start each item with `- `".to_owned()),
            View::List(_) if wants_map => Some("write `key: value` lines, without `- `".to_owned()),
            View::Str(text) if wants_map && text.contains(':') => {
                Some("put a space after the `:`".to_owned())
            }
            _ if wants_map => Some("write it as `key: value`".to_owned()),
            View::List(_) => None,
            _ if wants_list => Some(format!("write `[{self}]`")),
            _ => None,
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
        let written =
            self.text().filter(|text| self.is_plain() && !text.contains(['\'', '"', '\\']))?;
        let is_json = self.span().source().text().trim_start().starts_with('{');
        self.rewriting(&if is_json { format!("\"{written}\"") } else { format!("'{written}'") })
    }

    /// Warns that this unquoted value reaches its user as `becomes`, unless that is its own text.
    pub fn warn_if_text_changes(self, becomes: &str, out: &mut Diagnostics) {
        let span = self.span();
        let written = self.text().unwrap_or(span.text());
        if written != becomes {
            let shown = if written.is_empty() {
                "an empty value".to_owned()
            } else {
                format!("`{written}`")
            };
            out.report(&rules::CHANGED_TEXT, self, format!("{shown} is passed on as `{becomes}`"))
                .set_help(format!("quote it to keep it as written: '{written}'"))
                .set_fix(self.quoting());
        }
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
        if value.is_none() && self.is_complete() {
            let found = out.report(&rules::MISSING_KEY, owner, format!("{what} has no `{key}`"));
            match self.similar_key(key) {
                Some(similar) => {
                    let is_here = found.span().source() == self.node().document().source();
                    found
                        .set_help(format!("rename `{similar}` to `{key}`"))
                        .set_fix(self.renaming(similar, key).filter(|_| is_here))
                }
                None => found.set_help(format!("add `{key}`")),
            };
        }
        value
    }

    /// A key that looks like a misspelling of `key`.
    pub fn similar_key(self, key: &str) -> Option<&'a str> {
        diagnostics::suggest::closest(key, self.iter().map(Entry::name))
    }

    /// The unsafe fix that renames a key of the document's own file, if `old` is a slip for `new`.
    pub fn renaming(self, old: &str, new: &str) -> Option<Fix> {
        let key = self.entry(old)?.key();
        diagnostics::suggest::surest(old, [new])
            .filter(|_| key.span().source() == key.document().source())?;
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
