//! The open files, and what was last found in them.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use diagnostics::{Diagnostics, Edit, Safety, Source, Span};
use gen_lsp_types::{
    Location, TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri,
    VersionedTextDocumentIdentifier,
};
use repo_check::{Checker, Error, Guide, Kind, Options};
use settings::Settings;
use yamldoc::Schema;

use crate::convert;

pub(crate) struct Workspace<'a> {
    adjust: &'a dyn Fn(&mut Options),
    /// By URI, as the editor spells it.
    files: BTreeMap<String, File>,
    complaints: Vec<String>,
    told: HashSet<String>,
}

pub(crate) struct File {
    pub(crate) source: Source,
    pub(crate) version: i32,
    pub(crate) found: Diagnostics,
    /// Once known it is kept, since a half-typed file may look like none.
    kind: Option<Kind>,
    is_stale: bool,
}

impl<'a> Workspace<'a> {
    pub(crate) fn new(adjust: &'a dyn Fn(&mut Options)) -> Self {
        Self { adjust, files: BTreeMap::new(), complaints: Vec::new(), told: HashSet::new() }
    }

    pub(crate) fn get(&self, uri: &Uri) -> Option<&File> {
        self.files.get(&uri.0)
    }

    pub(crate) fn open(&mut self, item: TextDocumentItem) {
        let source = Source::new(convert::path(&item.uri), item.text);
        let file = File {
            source,
            version: item.version,
            found: Diagnostics::new(),
            kind: None,
            is_stale: true,
        };
        self.files.insert(item.uri.0, file);
    }

    pub(crate) fn change(&mut self, which: &VersionedTextDocumentIdentifier, changes: Vec<Change>) {
        let Some(file) = self.files.get_mut(&which.text_document_identifier.uri.0) else { return };
        for change in changes {
            let old = &file.source;
            file.source = match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => {
                    Source::new(old.path(), whole.text)
                }
                Change::TextDocumentContentChangePartial(part) => {
                    let edit = Edit::replace(convert::bytes(old, part.range), part.text);
                    Edit::apply(old.text(), &[edit])
                        .map_or_else(|_| old.clone(), |text| old.with_text(&text))
                }
            };
        }
        (file.version, file.is_stale) = (which.version, true);
        if file.kind == Some(Kind::Catalog) {
            self.distrust_catalog();
        }
    }

    pub(crate) fn close(&mut self, uri: &Uri) {
        if self.files.remove(&uri.0).is_some_and(|file| file.kind == Some(Kind::Catalog)) {
            self.distrust_catalog();
        }
    }

    /// Something on disk has changed, perhaps the settings.
    pub(crate) fn distrust_all(&mut self) {
        self.files.values_mut().for_each(|file| file.is_stale = true);
    }

    /// A catalog's files share their definitions.
    fn distrust_catalog(&mut self) {
        self.files.values_mut().for_each(|file| file.is_stale |= file.kind == Some(Kind::Catalog));
    }

    /// Checks the files that have changed since they were last checked, and names them.
    pub(crate) fn check_stale(&mut self) -> Vec<Uri> {
        let stale: Vec<String> = self
            .files
            .iter()
            .filter(|(_, file)| file.is_stale)
            .map(|(uri, _)| uri.clone())
            .collect();
        for uri in &stale {
            let outcome = self.check(&self.files[uri]);
            let (kind, found) = outcome.unwrap_or_else(|error| {
                // The same fault would otherwise pop up at every keystroke.
                let complaint = error.to_string();
                if self.told.insert(complaint.clone()) {
                    self.complaints.push(complaint);
                }
                (None, Diagnostics::new())
            });
            self.files
                .entry(uri.clone())
                .and_modify(|file| (file.kind, file.found, file.is_stale) = (kind, found, false));
        }
        stale.into_iter().map(Uri).collect()
    }

    /// What keeps files from being checked, and has not been told yet.
    pub(crate) fn take_complaints(&mut self) -> Vec<String> {
        std::mem::take(&mut self.complaints)
    }

    fn check(&self, file: &File) -> Result<(Option<Kind>, Diagnostics), Error> {
        let kind = self.checker(file, |_| {})?.kind_of(&file.source).or(file.kind);
        if kind.is_none() {
            return Ok((None, Diagnostics::new()));
        }
        let report = self.checker(file, |options| options.kind = kind)?.check_source(&file.source);
        match report.unreadable.into_iter().next() {
            Some(error) => Err(error.into()),
            None => Ok((kind, report.diagnostics)),
        }
    }

    /// The file's text with every safe fix applied, if there is any.
    pub(crate) fn fixed_text(&self, file: &File) -> Option<String> {
        let kind = file.kind?;
        let checker = self
            .checker(file, |options| (options.kind, options.fix) = (Some(kind), Some(Safety::Safe)))
            .ok()?;
        Some(checker.check_source(&file.source).changes.pop()?.text)
    }

    /// The shape that the file should have, and another whose anchors it sees.
    pub(crate) fn guide(&self, file: &File) -> Option<(Schema, Option<Source>)> {
        if file.source.path().ends_with(settings::FILE_NAME) {
            return Some((repo_check::settings_schema(), None));
        }
        let Guide { schema, prelude, .. } =
            self.checker(file, |_| {}).ok()?.guide(file.kind?, &file.source);
        Some((schema, prelude))
    }

    /// The settings are read anew each time: that is quick, and never out of date.
    fn checker(&self, file: &File, choose: impl FnOnce(&mut Options)) -> Result<Checker, Error> {
        // A text that is in no file yet has no folder, and the server's own means nothing.
        let path = file.source.path();
        let settings =
            if path.is_absolute() { settings::nearest_to(path)? } else { Settings::default() };
        let mut options = Options::from_settings(&settings)?;
        options.unsaved = self.files.values().map(|open| open.source.clone()).collect();
        (self.adjust)(&mut options);
        choose(&mut options);
        Checker::new(options)
    }

    /// A place for the editor. `None` for one in no file, such as the built-in definitions.
    pub(crate) fn location(&self, span: &Span) -> Option<Location> {
        let path: &Path = span.source().path();
        let open = self
            .files
            .iter()
            .find(|(_, file)| file.source.path() == path)
            .map(|(uri, _)| Uri(uri.clone()));
        Some(Location { uri: open.or_else(|| convert::uri(path))?, range: convert::range(span) })
    }
}
