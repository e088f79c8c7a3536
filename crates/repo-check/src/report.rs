//! What a check found.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use gfxspec_diagnostics::{Diagnostics, ReadError, Safety};
use gfxspec_words::{counted, grouped, joined, tally};
use indexmap::IndexMap;

use crate::family::Findings;
use crate::{FixedFile, Kind};

/// The result of a check. It displays as a short summary, a line for each family.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// Every finding, by file and place, whatever the number of threads.
    pub diagnostics: Diagnostics,
    /// The families of which files were found.
    pub families: BTreeMap<Kind, FamilySummary>,
    /// How many files were checked.
    pub files: usize,
    /// How many files of a walk belong to no family.
    pub skipped: usize,
    /// How many findings were left out because the baseline has them.
    pub known: usize,
    /// The files and folders that could not be read.
    pub unreadable: Vec<ReadError>,
    /// With [`Options::fix`](crate::Options::fix), the files that the fixes change.
    pub changes: Vec<FixedFile>,
    /// The paths of the files that were checked.
    pub(crate) checked: Vec<PathBuf>,
}

/// What was found of one family.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FamilySummary {
    /// How many files it has.
    pub files: usize,
    /// How many errors they have.
    pub errors: usize,
    /// How many warnings.
    pub warnings: usize,
    contents: IndexMap<&'static str, u128>,
}

impl FamilySummary {
    /// How many of a thing its files hold, by the noun that the summary shows, such as `test`.
    pub fn count(&self, noun: &str) -> u128 {
        self.contents.get(noun).copied().unwrap_or(0)
    }
}

impl Report {
    pub(crate) fn add(&mut self, findings: Findings) {
        if let Some(kind) = findings.kind {
            let family = self.families.entry(kind).or_default();
            family.files += findings.files.len();
            family.errors += findings.diagnostics.error_count();
            family.warnings += findings.diagnostics.warning_count();
            for (noun, count) in findings.contents {
                let sum = family.contents.entry(noun).or_default();
                *sum = sum.saturating_add(count);
            }
        }
        self.files += findings.files.len();
        self.checked.extend(findings.files);
        self.diagnostics.extend(findings.diagnostics);
        self.changes.extend(findings.changes);
    }

    fn fixable(&self, safety: Safety) -> usize {
        let mut count = 0;
        for finding in &self.diagnostics {
            let is_writable = finding.span().source().is_lossless();
            if is_writable && finding.fix().is_some_and(|fix| fix.safety() == safety) {
                count += 1;
            }
        }
        count
    }

    fn write_families(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = Vec::new();
        for (kind, family) in &self.families {
            let contents = family.contents.iter().map(|(noun, count)| counted(count, noun));
            rows.push([
                kind.to_string(),
                counted(family.files, "file"),
                joined(contents, ", "),
                tally(family.errors, family.warnings),
            ]);
        }
        let kind_width = width_of(&rows, 0);
        let files_width = width_of(&rows, 1);
        let contents_width = width_of(&rows, 2);
        for [kind, files, contents, found] in &rows {
            writeln!(
                f,
                "{kind:kind_width$}  {files:files_width$}  {contents:contents_width$}  {found}"
            )?;
        }
        Ok(())
    }

    fn write_total(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match self.families.keys().next() {
            Some(kind) if self.files == 1 => format!("{kind} file"),
            _ => "file".to_owned(),
        };
        write!(f, "Checked {}", counted(self.files, &noun))?;
        if self.skipped > 0 {
            write!(f, " and skipped {}", counted(self.skipped, "other"))?;
        }
        write!(f, ": {}", tally(self.diagnostics.error_count(), self.diagnostics.warning_count()))?;
        if self.known > 0 {
            write!(f, ", besides {} in the baseline", self.known)?;
        }
        writeln!(f)
    }

    fn write_fixes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fixed: usize = self.changes.iter().map(|change| change.fixes).sum();
        if fixed > 0 {
            writeln!(
                f,
                "Fixed {} in {}",
                counted(fixed, "finding"),
                counted(self.changes.len(), "file")
            )?;
        }
        match (self.fixable(Safety::Safe), self.fixable(Safety::Unsafe)) {
            (0, 0) => Ok(()),
            (safe, 0) => writeln!(f, "`--fix` mends {}", grouped(safe)),
            (0, other) => writeln!(f, "`--fix --unsafe-fixes` mends {}", grouped(other)),
            (safe, other) => writeln!(
                f,
                "`--fix` mends {}, and with `--unsafe-fixes` {} more",
                grouped(safe),
                grouped(other)
            ),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The total says all that there is to say of a single file.
        if self.files > 1 {
            self.write_families(f)?;
        }
        self.write_total(f)?;
        self.write_fixes(f)
    }
}

fn width_of(rows: &[[String; 4]], column: usize) -> usize {
    rows.iter().map(|row| row[column].len()).max().unwrap_or(0)
}
