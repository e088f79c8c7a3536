//! The files that are compared: two, those of two folders, or those of a folder and of a commit.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gfxspec_cli::git::Commit;
use gfxspec_cli::{Failure, Result};
use tensile_library::Source;
use tensile_library::files::{self, Fault, File};

use crate::args::Diff;

/// The two versions of one file.
pub(super) struct Pair {
    /// What the report calls it.
    pub(super) path: String,
    pub(super) is_in_tree: bool,
    old: Old,
    new: Option<File>,
}

enum Old {
    Absent,
    File(File),
    /// Its name in a commit, in which it is not as it is now.
    InCommit(Arc<Commit>, String),
    /// Git says that it has not changed.
    AsNow,
}

impl Pair {
    /// `None` for a side that has no logic there.
    pub(super) fn sources(&self) -> std::result::Result<[Option<Source>; 2], Fault> {
        let new = self.new.as_ref().map(File::source).transpose()?.flatten();
        let old = match &self.old {
            Old::Absent => None,
            Old::File(file) => file.source()?,
            Old::AsNow => new.clone(),
            Old::InCommit(commit, name) => {
                let source =
                    Source::from_large_reader(commit.label(name), commit.read(name)?.as_slice())?;
                Some(source).filter(|source| tensile_library::detect(source.text()))
            }
        };
        Ok([old, new])
    }
}

pub(super) fn pair(arguments: &Diff) -> Result<Vec<Pair>> {
    let old = &arguments.old;
    let Some(new) = &arguments.new else {
        return with_commit(old, arguments.base.as_deref().unwrap_or("HEAD"));
    };
    let both = [old.clone(), new.clone()];
    if !old.is_dir() || !new.is_dir() {
        files::ensure_present(&both)?;
        if old.is_dir() || new.is_dir() {
            return Err(Failure::usage("give two files or two folders, not one of each"));
        }
        let path = new.display().to_string();
        return Ok(vec![Pair {
            path,
            is_in_tree: false,
            old: Old::File(File::named(old)),
            new: Some(File::named(new)),
        }]);
    }
    let mut pairs = Vec::new();
    for (relative, mut sides) in files::pair(&both)? {
        let old = sides[0].take().map_or(Old::Absent, Old::File);
        pairs.push(Pair {
            path: relative.display().to_string(),
            is_in_tree: true,
            old,
            new: sides[1].take(),
        });
    }
    Ok(pairs)
}

fn with_commit(path: &Path, reference: &str) -> Result<Vec<Pair>> {
    let is_in_tree = path.is_dir();
    let folder = if is_in_tree { path } else { path.parent().unwrap_or(Path::new("")) };
    let mut now: BTreeMap<PathBuf, Option<File>> = BTreeMap::new();
    for file in files::find(&[path.to_owned()])? {
        let name = file.relative().unwrap_or(Path::new(path.file_name().unwrap_or_default()));
        now.insert(name.to_owned(), Some(file));
    }
    let commit = Arc::new(Commit::find(reference, folder)?);
    let changed = commit.changed_files()?;
    for name in commit.files().filter(|name| is_in_tree && files::is_yaml(Path::new(name))) {
        now.entry(name.into()).or_default();
    }

    let mut pairs = Vec::new();
    for (relative, new) in now {
        let name = Commit::name_of(&relative);
        let old = if !commit.has(&name) {
            Old::Absent
        } else if changed.contains(&name) || new.is_none() {
            Old::InCommit(Arc::clone(&commit), name)
        } else {
            Old::AsNow
        };
        let shown = if is_in_tree { &relative } else { path };
        pairs.push(Pair { path: shown.display().to_string(), is_in_tree, old, new });
    }
    Ok(pairs)
}
