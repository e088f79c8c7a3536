//! Findings that are known, and not to be shown again.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use diagnostics::words::{joined, shortened};
use diagnostics::{Diagnostic, Diagnostics, Source};
use serde::{Deserialize, Serialize};

use crate::Error;

const FORMAT_VERSION: u32 = 1;
/// A file of JSON may be one line.
const MOST_CHARACTERS: usize = 200;

/// Known findings, each told by its file, its rule and the text of its line. Moving lines or
/// changing their indentation brings none back.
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
    /// A baseline of these findings, for a file at `path`.
    pub fn of(found: &Diagnostics, path: &Path) -> Self {
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        let mut baseline = Self { folder: resolved(&folder), counts: BTreeMap::new() };
        found
            .iter()
            .for_each(|finding| *baseline.counts.entry(baseline.key(finding)).or_default() += 1);
        baseline
    }

    /// Whether a text is a baseline, of whatever format.
    pub fn detect(text: &str) -> bool {
        serde_json::from_str::<File<serde::de::IgnoredAny>>(text).is_ok()
    }

    /// Reads a baseline file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let source = Source::read(path)?;
        let invalid = |why: String| {
            Error::Invalid(format!("cannot use the baseline {}: {why}", path.display()))
        };
        let malformed = |error| invalid(format!("{error}; `--write-baseline` makes a new one"));
        // The version is asked first, since a newer file may have another shape.
        let file: File<serde_json::Value> =
            serde_json::from_str(source.text()).map_err(malformed)?;
        if file.version > FORMAT_VERSION {
            return Err(invalid(format!("its format {} needs a newer gfxspec", file.version)));
        }
        let entries: Vec<Entry> = serde_json::from_value(file.findings).map_err(malformed)?;
        let counts = entries.into_iter().map(|entry| (entry.key, entry.count)).collect();
        Ok(Self { counts, ..Self::of(&Diagnostics::new(), path) })
    }

    /// The text of its file. It is sorted, so that it changes only where the findings do.
    pub fn to_json(&self) -> String {
        let entry = |(key, &count): (&Key, &usize)| Entry { key: key.clone(), count };
        let file = File {
            version: FORMAT_VERSION,
            findings: self.counts.iter().map(entry).collect::<Vec<_>>(),
        };
        serde_json::to_string_pretty(&file).expect("texts and numbers serialize") + "\n"
    }

    pub(crate) fn excuser(&self) -> Excuser<'_> {
        Excuser { baseline: self, used: BTreeMap::new() }
    }

    fn key(&self, finding: &Diagnostic) -> Key {
        let source = finding.span().source();
        let line = source.text().get(source.line_range(finding.span().line())).unwrap_or_default();
        let path = resolved(source.path());
        let shared =
            path.components().zip(self.folder.components()).take_while(|(a, b)| a == b).count();
        let up = self.folder.components().skip(shared).map(|_| Component::ParentDir);
        let parts =
            up.chain(path.components().skip(shared)).map(|part| part.as_os_str().to_string_lossy());
        let text = shortened(line.trim(), MOST_CHARACTERS).into_owned();
        Key { path: joined(parts, "/"), rule: finding.rule().id().to_owned(), text }
    }
}

/// A baseline in use. Each entry excuses as many findings as it counted, and no more.
pub(crate) struct Excuser<'a> {
    baseline: &'a Baseline,
    used: BTreeMap<&'a Key, usize>,
}

impl Excuser<'_> {
    pub(crate) fn excuse(&mut self, finding: &Diagnostic) -> bool {
        self.baseline.counts.get_key_value(&self.baseline.key(finding)).is_some_and(
            |(key, &count)| {
                let used = self.used.entry(key).or_default();
                *used += 1;
                *used <= count
            },
        )
    }
}

fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
