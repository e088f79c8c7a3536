//! Finding logic below folders, and reading many files on all cores, a few at a time.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use gfxspec_diagnostics::{Diagnostics, ReadError, Source};
use hwtarget::Processor;
use rayon::prelude::*;
use walkdir::WalkDir;
use yamldoc::Outline;

use crate::read::{self, Start};
use crate::{Logic, Options, detect, is_run_solutions};

/// The answers of so many files wait in memory for their turn.
const FILES_AT_ONCE: usize = 64;

/// A file that may be logic.
#[derive(Clone, Debug)]
pub struct File {
    path: PathBuf,
    /// Its path from the folder in which it was found. `None` if it was named.
    relative: Option<PathBuf>,
}

/// Why a file gives no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It cannot be opened.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// It is logic that upstream could not load.
    #[error("{0}")]
    Broken(Diagnostics),
    /// It was named, and is something else.
    #[error("{} is {}", path.display(), what)]
    NoLogic {
        /// As it was named.
        path: PathBuf,
        /// What it is, and what to do with it.
        what: &'static str,
    },
}

impl File {
    /// One that the user names. Unlike one that is found, it is a fault if it is no logic.
    pub fn named(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), relative: None }
    }

    /// As it is reached from the path that was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its path from the folder in which it was found. `None` if it was named.
    pub fn relative(&self) -> Option<&Path> {
        self.relative.as_deref()
    }

    /// `None` if it was found, and is no logic. `-` is standard input.
    pub fn source(&self) -> Result<Option<Source>, Fault> {
        let source = if self.path == Path::new("-") {
            Source::from_large_reader("<stdin>", io::stdin().lock())?
        } else {
            Source::read_large(&self.path)?
        };
        if is_logic(&source) {
            Ok(Some(source))
        } else if self.relative.is_some() {
            Ok(None)
        } else {
            Err(Fault::NoLogic { path: source.path().to_owned(), what: describe(source.text()) })
        }
    }

    /// `None` if it was found, and is no logic.
    pub fn read(&self, options: &Options) -> Result<Option<Logic>, Fault> {
        self.read_if(options, &|_| true)
    }

    /// The same for a file of that processor. Of any other, only the start is parsed.
    pub fn read_for(
        &self,
        options: &Options,
        processor: Processor,
    ) -> Result<Option<Logic>, Fault> {
        self.read_if(options, &|start| {
            start.architecture.is_none_or(|name| name == processor.name())
        })
    }

    pub(crate) fn read_if(
        &self,
        options: &Options,
        is_wanted: &dyn Fn(&Start<'_>) -> bool,
    ) -> Result<Option<Logic>, Fault> {
        let Some(source) = self.source()? else { return Ok(None) };
        match read::logic_if(&source, options, is_wanted) {
            Some(checked) => checked.into_result().map(Some).map_err(Fault::Broken),
            None => Ok(None),
        }
    }
}

/// Damage can hide what a file is, and must not hide it from the user.
fn is_logic(source: &Source) -> bool {
    let text = source.text();
    if detect(text) || (text.is_empty() && !source.is_text()) {
        return true;
    }
    text.contains("SolutionIndex") && !is_run_solutions(text) && yamldoc::is_damaged(source)
}

fn describe(text: &str) -> &'static str {
    if tensile_config::detect(&Outline::of(text)) {
        "a tuning config, not library logic; `tensile-expand` reads those"
    } else if is_run_solutions(text) {
        "a run's list of solutions, not library logic; give its folder to `tensile-logic results`"
    } else if text.starts_with("GFlops") {
        "a run's timings, not library logic; `tensile-logic results` reads those"
    } else if text.trim().is_empty() {
        "empty; the run that was to write it may have been stopped"
    } else {
        "not library logic, which starts with `- {MinimumRequiredVersion: …}` or has the key `ArchitectureName`"
    }
}

/// The files that are named, and the YAML files below each folder, in the order of their paths.
pub fn find(paths: &[PathBuf]) -> Result<Vec<File>, ReadError> {
    ensure_present(paths)?;
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(below(path, is_yaml)?);
        } else {
            files.push(File::named(path));
        }
    }
    Ok(files)
}

/// Fails for the first path at which there is nothing.
pub fn ensure_present(paths: &[PathBuf]) -> Result<(), ReadError> {
    for path in paths.iter().filter(|path| *path != Path::new("-")) {
        std::fs::metadata(path).map_err(|cause| ReadError::new(path, cause))?;
    }
    Ok(())
}

/// Whether a folder's file of this name is looked at.
pub fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "yaml" || extension == "yml")
}

/// No link to a folder is followed.
pub(crate) fn below(folder: &Path, is_wanted: fn(&Path) -> bool) -> Result<Vec<File>, ReadError> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.map_err(|error| {
            let path = error.path().unwrap_or(folder).to_owned();
            ReadError::new(path, error.into())
        })?;
        if is_wanted(entry.path()) && entry.path().is_file() {
            let relative = entry.path().strip_prefix(folder).ok().map(Path::to_owned);
            let path = entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned();
            files.push(File { path, relative });
        }
    }
    Ok(files)
}

/// For each path below any of the folders, the file that each folder has there.
pub fn pair(folders: &[PathBuf]) -> Result<BTreeMap<PathBuf, Vec<Option<File>>>, ReadError> {
    let mut pairs: BTreeMap<PathBuf, Vec<Option<File>>> = BTreeMap::new();
    for (number, folder) in folders.iter().enumerate() {
        for file in below(folder, is_yaml)? {
            let relative = file.relative.clone().unwrap_or_default();
            pairs.entry(relative).or_insert_with(|| vec![None; folders.len()])[number] = Some(file);
        }
    }
    Ok(pairs)
}

/// A path that the first folder lacks, and the path at which it has that file, if they differ only
/// by folders in front: `a.yaml` and `gfx942/Equality/a.yaml`. The folders then do not correspond.
pub fn at_another_depth(pairs: &BTreeMap<PathBuf, Vec<Option<File>>>) -> Option<(&Path, &Path)> {
    let mut by_name: HashMap<_, Vec<&Path>> = HashMap::new();
    let mut lacking = Vec::new();
    for (path, files) in pairs {
        if files.first().is_some_and(Option::is_some) {
            by_name.entry(path.file_name()).or_default().push(path);
        } else {
            lacking.push(path);
        }
    }
    for path in lacking {
        for &own in by_name.get(&path.file_name()).into_iter().flatten() {
            if own.ends_with(path) || path.ends_with(own) {
                return Some((path, own));
            }
        }
    }
    None
}

/// What `work` makes of each item, in their order, though it runs on all cores.
///
/// An answer that holds no [`Logic`] lets that file go at once, so that a tree of any size fits.
pub fn in_parallel<'a, I: Sync, T: Send + 'a>(
    items: &'a [I],
    work: impl Fn(&'a I) -> T + Sync + 'a,
) -> impl Iterator<Item = T> + 'a {
    gfxspec_threads::start();
    items.chunks(FILES_AT_ONCE).flat_map(move |some| {
        // Files differ widely in size, so each is a piece of work by itself.
        some.par_iter().with_max_len(1).map(&work).collect::<Vec<T>>()
    })
}
