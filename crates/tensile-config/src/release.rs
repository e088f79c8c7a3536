//! The table of a user's own release: reading it, and saying what is wrong with it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gfxspec_diagnostics::{ReadError, Source};
use gfxspec_words::{joined, one_of, printable};
use serde::Deserialize;

use crate::table::{FORMAT, TableData, TableFile};
use crate::upstream::{self, Upstream};

/// The names and values of one release of Tensile or TensileLite, for
/// [`Options::table`](crate::Options::table). Cloning shares them.
///
/// `tools/extract_table.py` writes one from a checkout. Its `like` names the built-in version
/// whose behaviour the release has, and a section that it leaves out is that version's.
///
/// ```
/// use tensile_config::{Options, ReleaseTable, Source};
///
/// let table = r#"{
///   "format": 1,
///   "like": "classic",
///   "version": [4, 45, 0],
///   "parameters": [{"name": "DepthU", "default": 16, "valid": [16, 32]}]
/// }"#;
/// let mut options = Options::default();
/// options.table = Some(ReleaseTable::parse(&Source::new("mine.json", table))?);
///
/// let config = "BenchmarkProblems: [[{DataType: s}, {ForkParameters: [DepthU: [8]]}]]";
/// let checked = tensile_config::parse(&Source::new("sgemm.yaml", config), &options);
/// assert_eq!(
///     checked.diagnostics()[0].message(),
///     "`8` is not a valid `DepthU` in Tensile 4.45.0 (mine.json)"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct ReleaseTable {
    path: PathBuf,
    upstream: &'static Upstream,
    data: Arc<TableData>,
}

/// A table that cannot be read, or cannot be used. The message names the file and the fault.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct TableError(Cause);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Unreadable(ReadError),
    #[error("{}", printable(&format!("{} is not a usable table: {fault}", path.display())))]
    Unusable { path: PathBuf, fault: Fault },
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("it is not text, or is over the limit of 64 MiB")]
    NotText,
    #[error("it is not a JSON object; tools/extract_table.py writes a table from a checkout")]
    NotAnObject,
    #[error("{0}")]
    Malformed(serde_json::Error),
    #[error(
        "it has no `\"format\": {FORMAT}`; tools/extract_table.py writes a table from a checkout"
    )]
    NoFormat,
    #[error("it has format {0}, and this gfxspec reads format {FORMAT}")]
    OtherFormat(serde_json::Value),
    #[error("`like` is `{0}`; use {known}", known = one_of(upstream::ALL.map(|known| known.name)))]
    UnknownLike(String),
    #[error("`{section}` lists `{name}` twice")]
    RepeatedName { section: &'static str, name: String },
    #[error("`{name}` has `types`, but `{like}` checks no types")]
    UncheckedTypes { name: String, like: &'static str },
    #[error(
        "`{combination}` in `{section}` needs {wanted} data types, with one blank between them"
    )]
    CombinationLength { section: &'static str, combination: String, wanted: usize },
    #[error("`{section}` names the data type `{letters}`, which `data_types` lacks")]
    UnknownDataType { section: &'static str, letters: String },
}

/// The one field that every format will have.
#[derive(Deserialize)]
struct Header {
    format: Option<serde_json::Value>,
}

impl ReleaseTable {
    /// Reads a table from a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, TableError> {
        match Source::read(path) {
            Ok(source) => Self::parse(&source),
            Err(error) => Err(TableError(Cause::Unreadable(error))),
        }
    }

    /// Reads a table from text.
    pub fn parse(source: &Source) -> Result<Self, TableError> {
        let path = source.path().to_owned();
        Self::checked(source).map_err(|fault| TableError(Cause::Unusable { path, fault }))
    }

    /// The built-in version whose behaviour it has: `legacy`, `classic`, `lite-2024` or
    /// `lite-2026`.
    pub fn like(&self) -> &'static str {
        self.upstream.name
    }

    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn upstream(&self) -> &'static Upstream {
        self.upstream
    }

    pub(crate) fn data(&self) -> &Arc<TableData> {
        &self.data
    }

    /// The release, for messages. The folder is left out, so that they read the same from anywhere.
    pub(crate) fn title(&self) -> String {
        let file = self.path.file_name().unwrap_or(self.path.as_os_str());
        let version = joined(self.data.version, ".");
        format!("{} {version} ({})", self.upstream.program, file.display())
    }

    fn checked(source: &Source) -> Result<Self, Fault> {
        check_format(source)?;
        let file: TableFile = serde_json::from_str(source.text()).map_err(Fault::Malformed)?;
        let Some(upstream) = Upstream::named(&file.like) else {
            return Err(Fault::UnknownLike(file.like));
        };
        let data = file.laid_over(upstream.table);
        check_keys(&data, upstream)?;
        check_combinations("combinations", &data.combinations, &data, upstream)?;
        check_combinations("long_names", &data.long_names, &data, upstream)?;
        Ok(Self { path: source.path().to_owned(), upstream, data: Arc::new(data) })
    }
}

/// This comes first, so that a later format is named as such, and not by its first new field.
fn check_format(source: &Source) -> Result<(), Fault> {
    if !source.is_text() {
        return Err(Fault::NotText);
    }
    if !source.text().trim_start().starts_with('{') {
        return Err(Fault::NotAnObject);
    }
    let header: Header = serde_json::from_str(source.text()).map_err(Fault::Malformed)?;
    match header.format {
        None => Err(Fault::NoFormat),
        Some(format) if format == FORMAT => Ok(()),
        Some(format) => Err(Fault::OtherFormat(format)),
    }
}

fn check_keys(data: &TableData, upstream: &'static Upstream) -> Result<(), Fault> {
    for (section, keys) in data.key_sections() {
        if let Some(name) = keys.repeated_name() {
            return Err(Fault::RepeatedName { section, name: name.to_owned() });
        }
        for key in keys.iter() {
            if !key.types.is_empty() && !upstream.checks_types {
                return Err(Fault::UncheckedTypes { name: key.name.clone(), like: upstream.name });
            }
        }
    }
    Ok(())
}

/// A combination that could never match would make every such problem type an error.
fn check_combinations(
    section: &'static str,
    combinations: &[String],
    data: &TableData,
    upstream: &Upstream,
) -> Result<(), Fault> {
    let wanted = if upstream.has_operand_types { 4 } else { 3 };
    for combination in combinations {
        if combination.split(' ').count() != wanted {
            let combination = combination.clone();
            return Err(Fault::CombinationLength { section, combination, wanted });
        }
        for letters in combination.split(' ') {
            if !data.data_types.iter().any(|row| row.letters == letters) {
                return Err(Fault::UnknownDataType { section, letters: letters.to_owned() });
            }
        }
    }
    Ok(())
}

impl std::fmt::Debug for ReleaseTable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ReleaseTable")
            .field("path", &self.path)
            .field("like", &self.like())
            .finish_non_exhaustive()
    }
}
