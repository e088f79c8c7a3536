//! Finding what there is to check below a folder.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use gfxspec_diagnostics::ReadError;
use ignore::gitignore::Gitignore;
use ignore::{DirEntry, WalkBuilder};

use crate::family::extension;

/// One piece of work.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unit {
    /// A file that the user named.
    Named(PathBuf),
    /// A file that a walk came upon, and whose extension some family uses.
    Found(PathBuf),
    Catalog(PathBuf),
}

impl Unit {
    fn path(&self) -> &Path {
        let (Self::Named(path) | Self::Found(path) | Self::Catalog(path)) = self;
        path
    }
}

/// What a walk makes of a `gfxspec.yaml` in a folder below its start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InnerSettings {
    /// The folder is left for a walk of its own.
    Honoured,
    Ignored,
}

#[derive(Default)]
pub(crate) struct Walk {
    pub(crate) units: Vec<Unit>,
    pub(crate) skipped: usize,
    pub(crate) unreadable: Vec<ReadError>,
}

impl Walk {
    /// Puts the units in order, and keeps one of a file that is both named and found.
    pub(crate) fn drop_repeats(&mut self) {
        self.units.sort();
        let mut seen = HashSet::new();
        self.units.retain(|unit| {
            let path = unit.path();
            seen.insert(path.strip_prefix(".").unwrap_or(path).to_owned())
        });
        // A file and a link to it would be reported, and patched, twice.
        if self.units.iter().any(|unit| unit.path().is_symlink()) {
            self.units.sort_by_cached_key(|unit| unit.path().is_symlink());
            let mut seen = HashSet::new();
            self.units.retain(|unit| match unit.path().canonicalize() {
                Ok(real) => seen.insert(real),
                Err(_) => true,
            });
        }
    }

    /// Honours `.gitignore` and `excluded`, enters no hidden folder but `.github`, and follows no
    /// link to a folder. Returns the folders that it left out for having settings of their own.
    pub(crate) fn add_folder(
        &mut self,
        root: &Path,
        excluded: &[Gitignore],
        inner: InnerSettings,
    ) -> Vec<PathBuf> {
        let excluded = excluded.to_vec();
        let (set_aside, with_own_settings) = mpsc::channel();
        let is_entered = move |entry: &DirEntry| {
            if is_hidden(entry) || is_excluded(entry, &excluded) {
                return false;
            }
            if inner == InnerSettings::Honoured
                && is_folder(entry)
                && entry.path().join(gfxspec_settings::FILE_NAME).is_file()
            {
                _ = set_aside.send(shown_path(entry).to_owned());
                return false;
            }
            true
        };
        let mut walk = WalkBuilder::new(root);
        walk.hidden(false).require_git(false).filter_entry(is_entered).sort_by_file_name(Ord::cmp);

        let mut catalogs: Vec<PathBuf> = Vec::new();
        for entry in walk.build() {
            match entry {
                Ok(entry) => self.add_entry(&entry, &mut catalogs),
                Err(error) => {
                    self.unreadable.push(ReadError::new(root, io::Error::other(error)));
                }
            }
        }
        with_own_settings.try_iter().collect()
    }

    /// `catalogs` are those met so far. Their files are checked with them, not one by one.
    fn add_entry(&mut self, entry: &DirEntry, catalogs: &mut Vec<PathBuf>) {
        let path = shown_path(entry);
        if is_folder(entry) {
            if hip_catalog::detect_folder(path) {
                catalogs.push(entry.path().to_owned());
                self.units.push(Unit::Catalog(path.to_owned()));
            }
            return;
        }
        let folder = entry.path().parent().unwrap_or(Path::new(""));
        let is_in_catalog =
            catalogs.iter().any(|catalog| folder == catalog || folder == catalog.join("unit"));
        match extension(path).as_str() {
            "yaml" | "yml" if is_in_catalog => {}
            "yaml" | "yml" | "json" | "txt" | "text" if path.is_file() => {
                self.units.push(Unit::Found(path.to_owned()));
            }
            _ => self.skipped += 1,
        }
    }
}

/// `./a.yaml` is shown as `a.yaml`.
fn shown_path(entry: &DirEntry) -> &Path {
    match entry.path().strip_prefix(".") {
        Ok(rest) if rest != Path::new("") => rest,
        _ => entry.path(),
    }
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".") && entry.file_name() != ".github"
}

fn is_excluded(entry: &DirEntry, excluded: &[Gitignore]) -> bool {
    if excluded.iter().all(Gitignore::is_empty) {
        return false;
    }
    let Ok(real) = entry.path().canonicalize() else { return false };
    excluded.iter().any(|patterns| {
        // A link can lead into an excluded folder, which the walk itself never enters.
        if entry.path_is_symlink() && real.starts_with(patterns.path()) {
            patterns.matched_path_or_any_parents(&real, false).is_ignore()
        } else {
            patterns.matched(&real, is_folder(entry)).is_ignore()
        }
    })
}
