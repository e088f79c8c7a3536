//! Finding what there is to check below a folder.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use diagnostics::ReadError;
use ignore::WalkBuilder;
use ignore::gitignore::Gitignore;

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
        self.units.retain(|(Unit::Named(path) | Unit::Found(path) | Unit::Catalog(path))| {
            seen.insert(path.strip_prefix(".").unwrap_or(path).to_owned())
        });
    }

    /// Honours `.gitignore` and `excluded`, enters no hidden folder but `.github`, and follows no
    /// link to a folder.
    pub(crate) fn add_folder(&mut self, root: &Path, excluded: &Gitignore) {
        let excluded = excluded.clone();
        let is_wanted = move |entry: &ignore::DirEntry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".")
                && entry.file_name() != ".github";
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            let is_excluded = !excluded.is_empty()
                && entry
                    .path()
                    .canonicalize()
                    .is_ok_and(|real| excluded.matched(real, is_folder).is_ignore());
            !is_hidden && !is_excluded
        };
        let mut catalogs: Vec<PathBuf> = Vec::new();
        for entry in WalkBuilder::new(root)
            .hidden(false)
            .require_git(false)
            .filter_entry(is_wanted)
            .sort_by_file_name(Ord::cmp)
            .build()
        {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.unreadable.push(ReadError::new(root, io::Error::other(error.to_string())));
                    continue;
                }
            };
            // `./a.yaml` is shown as `a.yaml`.
            let path = entry
                .path()
                .strip_prefix(".")
                .ok()
                .filter(|rest| *rest != Path::new(""))
                .unwrap_or(entry.path());
            let is_in_catalog = |catalog: &PathBuf| {
                entry
                    .path()
                    .parent()
                    .is_some_and(|folder| folder == catalog || folder == catalog.join("unit"))
            };
            if entry.file_type().is_some_and(|kind| kind.is_dir()) {
                if hip_catalog::is_catalog_folder(path) {
                    catalogs.push(entry.path().to_owned());
                    self.units.push(Unit::Catalog(path.to_owned()));
                }
                continue;
            }
            match extension(path).as_str() {
                "yaml" | "yml" if catalogs.iter().any(is_in_catalog) => {}
                "yaml" | "yml" | "json" | "txt" | "text" if path.is_file() => {
                    self.units.push(Unit::Found(path.to_owned()))
                }
                _ => self.skipped += 1,
            }
        }
    }
}
