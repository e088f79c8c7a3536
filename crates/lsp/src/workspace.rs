//! The open files, and what was last found in them.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use gen_lsp_types::{
    Location, TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri,
    VersionedTextDocumentIdentifier,
};
use gfxspec_diagnostics::{Diagnostics, Edit, Safety, Source, Span};
use gfxspec_settings::Settings;
use repo_check::{Checker, Error, Guide, Kind, Options};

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
                    let Ok(text) = Edit::apply(old.text(), &[edit]) else { continue };
                    old.with_text(&text)
                }
            };
        }
        file.version = which.version;
        file.is_stale = true;
        if file.kind == Some(Kind::Catalog) {
            self.distrust_catalog();
        }
    }

    pub(crate) fn close(&mut self, uri: &Uri) {
        let Some(file) = self.files.remove(&uri.0) else { return };
        if file.kind == Some(Kind::Catalog) {
            self.distrust_catalog();
        }
    }

    /// Something on disk has changed, perhaps the settings.
    pub(crate) fn distrust_all(&mut self) {
        for file in self.files.values_mut() {
            file.is_stale = true;
        }
    }

    /// A catalog's files share their definitions.
    fn distrust_catalog(&mut self) {
        for file in self.files.values_mut() {
            if file.kind == Some(Kind::Catalog) {
                file.is_stale = true;
            }
        }
    }

    /// Checks the files that have changed since they were last checked, and names them.
    pub(crate) fn check_stale(&mut self) -> Vec<Uri> {
        let mut stale = Vec::new();
        for (uri, file) in &self.files {
            if file.is_stale {
                stale.push(Uri(uri.clone()));
            }
        }
        for uri in &stale {
            let (kind, found) = match self.check(&self.files[&uri.0]) {
                Ok(checked) => checked,
                Err(error) => {
                    self.complain(error.to_string());
                    (None, Diagnostics::new())
                }
            };
            if let Some(file) = self.files.get_mut(&uri.0) {
                file.kind = kind;
                file.found = found;
                file.is_stale = false;
            }
        }
        stale
    }

    /// Once only, since the same fault would otherwise pop up at every keystroke.
    fn complain(&mut self, complaint: String) {
        if self.told.insert(complaint.clone()) {
            self.complaints.push(complaint);
        }
    }

    /// What keeps files from being checked, and has not been told yet.
    pub(crate) fn take_complaints(&mut self) -> Vec<String> {
        std::mem::take(&mut self.complaints)
    }

    fn check(&self, file: &File) -> Result<(Option<Kind>, Diagnostics), Error> {
        let mut options = self.options_for(file)?;
        let kind = Checker::new(options.clone())?.kind_of(&file.source).or(file.kind);
        if kind.is_none() {
            return Ok((None, Diagnostics::new()));
        }
        options.kind = kind;
        let report = Checker::new(options)?.check_source(&file.source);
        match report.unreadable.into_iter().next() {
            Some(error) => Err(error.into()),
            None => Ok((kind, report.diagnostics)),
        }
    }

    /// The file's text with every safe fix applied, if there is any.
    pub(crate) fn fixed_text(&self, file: &File) -> Option<String> {
        let mut options = self.options_for(file).ok()?;
        options.kind = Some(file.kind?);
        options.fix = Some(Safety::Safe);
        let mut report = Checker::new(options).ok()?.check_source(&file.source);
        Some(report.changes.pop()?.text)
    }

    /// The shape that the file should have, and another whose anchors it sees.
    pub(crate) fn guide(&self, file: &File) -> Option<Guide> {
        if file.source.path().ends_with(gfxspec_settings::FILE_NAME) {
            return Some(Guide::to_settings());
        }
        let options = self.options_for(file).ok()?;
        let checker = Checker::new(options).ok()?;
        Some(checker.guide(file.kind?, &file.source))
    }

    /// The settings are read anew each time: that is quick, and never out of date.
    fn options_for(&self, file: &File) -> Result<Options, Error> {
        // A text that is in no file yet has no folder, and the server's own means nothing.
        let path = file.source.path();
        let settings = if path.is_absolute() {
            gfxspec_settings::nearest_to(path)?
        } else {
            Settings::default()
        };
        let mut options = Options::from_settings(&settings)?;
        options.unsaved = self.files.values().map(|open| open.source.clone()).collect();
        (self.adjust)(&mut options);
        Ok(options)
    }

    /// A place for the editor. `None` for one in no file, such as the built-in definitions.
    pub(crate) fn location(&self, span: &Span) -> Option<Location> {
        let uri = self.uri_of(span.source().path())?;
        Some(Location { uri, range: convert::range(span) })
    }

    /// An open file keeps the editor's own spelling.
    fn uri_of(&self, path: &Path) -> Option<Uri> {
        for (uri, file) in &self.files {
            if file.source.path() == path {
                return Some(Uri(uri.clone()));
            }
        }
        convert::uri(path)
    }
}
