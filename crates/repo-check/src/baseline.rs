//! Findings that are known, and not to be shown again.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use gfxspec_diagnostics::{Diagnostic, Severity, Source};
use gfxspec_words::{joined, shortened};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::{Error, Report};

const FORMAT_VERSION: u32 = 1;
/// A file of JSON may be one line.
const MOST_CHARACTERS: usize = 200;

/// Known findings, each told by its file, its rule, its severity and the text of its line. Moving
/// lines or changing their indentation brings none back.
#[derive(Clone, Debug)]
pub struct Baseline {
    /// The folder of its file, to which the paths are relative.
    folder: PathBuf,
    counts: BTreeMap<Key, usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Key {
    path: String,
    rule: String,
    text: String,
    /// The finding's own, whatever the settings make of it. An entry without one stands for either.
    #[serde(skip_serializing_if = "Option::is_none")]
    severity: Option<Severity>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    key: Key,
    count: usize,
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    version: u32,
    findings: T,
}

impl Baseline {
    /// An empty baseline, for a file at `path`.
    pub fn new(path: &Path) -> Self {
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        Self { folder: resolved(&folder), counts: BTreeMap::new() }
    }

    /// Whether a text is a baseline, of whatever format.
    pub fn detect(text: &str) -> bool {
        serde_json::from_str::<File<IgnoredAny>>(text).is_ok()
    }

    /// Reads a baseline file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::parse(&Source::read(path)?)
    }

    /// Reads a baseline from its text.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        let path = source.path();
        let malformed = |cause| Error::MalformedBaseline { path: path.to_owned(), cause };
        // The version is asked first, since a newer file may have another shape.
        let file: File<serde_json::Value> =
            serde_json::from_str(source.text()).map_err(malformed)?;
        if file.version > FORMAT_VERSION {
            return Err(Error::NewerBaseline { path: path.to_owned(), version: file.version });
        }
        let entries: Vec<Entry> = serde_json::from_value(file.findings).map_err(malformed)?;
        let counts = entries.into_iter().map(|entry| (entry.key, entry.count)).collect();
        Ok(Self { counts, ..Self::new(path) })
    }

    /// Records a check of `paths`, made with [`Options::for_recording`](crate::Options::for_recording).
    ///
    /// It replaces the entries of the files that were checked, and drops those of files that are
    /// gone from below `paths`. All others stay, and their number is returned.
    pub fn record(&mut self, report: &Report, paths: &[PathBuf]) -> usize {
        let checked: HashSet<String> = report.checked.iter().map(|file| self.name(file)).collect();
        let named: Vec<PathBuf> = paths.iter().map(|path| resolved(path)).collect();
        let folder = &self.folder;
        self.counts.retain(|key, _| {
            let file = joined_lexically(folder, &key.path);
            // Elsewhere a missing file proves nothing: the checkout may be sparse.
            let is_gone = named.iter().any(|path| file.starts_with(path)) && !file.exists();
            !is_gone && !checked.contains(&key.path)
        });

        let mut found: BTreeMap<Key, usize> = BTreeMap::new();
        for finding in &report.diagnostics {
            *found.entry(self.key(finding)).or_default() += 1;
        }
        // A finding can lie in a file that was only read beside those checked.
        self.counts.retain(|key, _| !found.contains_key(key));
        let mut kept: usize = 0;
        for &count in self.counts.values() {
            kept = kept.saturating_add(count);
        }
        self.counts.extend(found);
        kept
    }

    /// The text of its file. It is sorted, so that it changes only where the findings do.
    pub fn to_json(&self) -> String {
        let mut findings = Vec::new();
        for (key, &count) in &self.counts {
            findings.push(Entry { key: key.clone(), count });
        }
        let file = File { version: FORMAT_VERSION, findings };
        serde_json::to_string_pretty(&file).expect("texts and numbers serialize") + "\n"
    }

    /// Whether the finding is known. An entry is used up once it has excused as many as it counted.
    pub(crate) fn excuse(&mut self, finding: &Diagnostic) -> bool {
        let exact = self.key(finding);
        let of_either_severity = Key { severity: None, ..exact.clone() };
        for key in [exact, of_either_severity] {
            if let Some(left) = self.counts.get_mut(&key)
                && *left > 0
            {
                *left -= 1;
                return true;
            }
        }
        false
    }

    fn key(&self, finding: &Diagnostic) -> Key {
        let source = finding.span().source();
        let line = source.text().get(source.line_range(finding.span().line())).unwrap_or_default();
        Key {
            path: self.name(source.path()),
            rule: finding.rule().id().to_owned(),
            text: shortened(line.trim(), MOST_CHARACTERS).into_owned(),
            severity: Some(finding.severity()),
        }
    }

    /// A file's path from the baseline's folder, with `/`.
    fn name(&self, file: &Path) -> String {
        let file = resolved(file);
        // A text without a real path, such as standard input, counts as lying in the root folder.
        let file = Path::new("/").join(file);
        let relative = pathdiff::diff_paths(&file, &self.folder).unwrap_or(file);
        joined(relative.iter().map(|part| part.display()), "/")
    }
}

fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The file may be gone, so `..` is worked out without asking the disk.
fn joined_lexically(folder: &Path, name: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for part in name.split('/') {
        if part == ".." {
            path.pop();
        } else {
            path.push(part);
        }
    }
    path
}
