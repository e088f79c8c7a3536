//! Finding and reading `gfxspec.yaml`, the settings that all gfxspec commands share, and
//! the comments that silence a rule in one place.
//!
//! ```
//! use gfxspec_diagnostics::Source;
//! use std::path::Path;
//!
//! let source = Source::new("repo/gfxspec.yaml", "catalog: tests/config\ndefines: {OUT: /tmp}\n");
//! let settings = gfxspec_settings::parse(&source)?;
//! assert_eq!(settings.catalog.as_deref(), Some(Path::new("repo/tests/config")));
//! assert_eq!(settings.defines["OUT"], "/tmp");
//! # Ok::<(), gfxspec_settings::Error>(())
//! ```

mod error;
mod ignores;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gfxspec_diagnostics::{Keyword, Source};
use serde::Deserialize;

pub use error::Error;
pub use ignores::Ignores;

/// The name of the settings file.
pub const FILE_NAME: &str = "gfxspec.yaml";

/// The newest format of the file that this version reads.
const FORMAT_VERSION: u32 = 1;

gfxspec_diagnostics::keywords! {
    /// What a rule's findings are to count as.
    pub enum Level: "level" {
        /// They are dropped.
        Off = "off",
        /// They are shown.
        Warning = "warning",
        /// They fail the check.
        Error = "error",
    }
}

/// The contents of `gfxspec.yaml`. Paths are already joined to the file's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    rename_all = "kebab-case",
    expecting = "a mapping of settings"
)]
#[non_exhaustive]
pub struct Settings {
    /// The format of the file. Absent means 1.
    version: Option<u32>,
    /// The catalog that `perfcat` reads when it is given no path.
    pub catalog: Option<PathBuf>,
    /// The matrix file, workflow or folder of workflows that says which GPUs CI has.
    pub ci_matrix: Option<PathBuf>,
    /// The file that lists the runner labels that there are.
    pub known_runners: Option<PathBuf>,
    /// Values for `@NAME@` placeholders in rocprofv3 inputs.
    pub defines: BTreeMap<String, String>,
    /// Patterns, as in `.gitignore`, of paths that a walk leaves out.
    pub exclude: Vec<String>,
    /// The file of findings that are known, and not to be shown.
    pub baseline: Option<PathBuf>,
    /// By rule id: `off`, `warning` or `error`.
    rules: BTreeMap<String, String>,
    /// The Tensile dialect to assume.
    tensile_dialect: Option<String>,
    /// The edition to hold TensileLite configs to.
    tensilelite_edition: Option<String>,
    /// The rocprofv3 launcher to follow.
    rocprofv3_version: Option<String>,
    /// The folder of the file, to which `exclude` is relative.
    #[serde(skip)]
    pub root: PathBuf,
}

/// The settings of the working folder, or else the defaults.
pub fn discover() -> Result<Settings, Error> {
    for_path(Path::new("."))
}

/// The settings that hold for a file or folder that the user named: see [`locate`].
pub fn for_path(path: &Path) -> Result<Settings, Error> {
    match locate(path) {
        Some(file) => load(file),
        None => Ok(Settings::default()),
    }
}

/// The settings of the file nearest to a path, whatever the working folder has, or else the defaults.
pub fn nearest_to(path: &Path) -> Result<Settings, Error> {
    match nearest(path) {
        Some(file) => load(file),
        None => Ok(Settings::default()),
    }
}

/// The settings file beside a path or the first above it, or else the one of the working folder.
pub fn locate(path: &Path) -> Option<PathBuf> {
    nearest(path).or_else(|| nearest(Path::new(".")))
}

/// The settings file in a folder, or beside a file, or else the first above. The path need not exist.
///
/// It is relative to the working folder if `path` is, since it shows in messages.
fn nearest(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(path).ok()?;
    let folder = absolute.ancestors().find(|above| above.is_dir())?.canonicalize().ok()?;
    let mut places = folder.ancestors().map(|above| above.join(FILE_NAME));
    let file = places.find(|place| place.is_file())?;
    if path.is_absolute() {
        return Some(file);
    }
    pathdiff::diff_paths(file, Path::new(".").canonicalize().ok()?)
}

/// Reads a settings file.
pub fn load(path: impl AsRef<Path>) -> Result<Settings, Error> {
    parse(&Source::read(path)?)
}

/// Reads settings from text.
pub fn parse(source: &Source) -> Result<Settings, Error> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    // Asked first, since a newer file would otherwise be blamed for its new keys.
    if let Ok(Versioned { version }) = serde_yaml::from_str(source.text())
        && version > FORMAT_VERSION
    {
        return Err(Error::NewerFormat { path: source.path().to_owned(), version });
    }
    let parsed: Option<Settings> =
        serde_yaml::from_str(source.text()).map_err(|error| Error::of_reader(source, error))?;
    let mut settings = parsed.unwrap_or_default();
    settings.root = source.path().parent().map(Path::to_owned).unwrap_or_default();
    let paths = [
        &mut settings.catalog,
        &mut settings.ci_matrix,
        &mut settings.known_runners,
        &mut settings.baseline,
    ];
    for path in paths.into_iter().flatten() {
        *path = settings.root.join(&path);
    }
    Ok(settings)
}

/// The families own the types of these choices, so they are parsed only when they are asked for.
impl Settings {
    /// The Tensile dialect and edition: those of the flags if either is given, else the settings'.
    pub fn tensile<D: Keyword, E: Keyword>(
        &self,
        dialect: Option<D>,
        edition: Option<E>,
    ) -> Result<(Option<D>, Option<E>), Error> {
        // An edition implies a dialect, so one from a flag and one from the file could contradict.
        if dialect.is_some() || edition.is_some() {
            return Ok((dialect, edition));
        }
        let dialect = self.optional_keyword("tensile-dialect", self.tensile_dialect.as_deref())?;
        let edition =
            self.optional_keyword("tensilelite-edition", self.tensilelite_edition.as_deref())?;
        Ok((dialect, edition))
    }

    /// The rocprofv3 version: that of the flag if it is given, else the settings'.
    pub fn rocprofv3_version<V: Keyword>(&self, flag: Option<V>) -> Result<Option<V>, Error> {
        if flag.is_some() {
            return Ok(flag);
        }
        self.optional_keyword("rocprofv3-version", self.rocprofv3_version.as_deref())
    }

    /// The level that each rule is given, by its id.
    pub fn rule_levels(&self) -> Result<BTreeMap<String, Level>, Error> {
        let mut levels = BTreeMap::new();
        for (id, word) in &self.rules {
            levels.insert(id.clone(), self.keyword(id, word)?);
        }
        Ok(levels)
    }

    /// The values for placeholders: the settings', overridden by those of `-D` flags.
    pub fn defines_with(&self, flags: &[(String, String)]) -> BTreeMap<String, String> {
        let mut defines = self.defines.clone();
        defines.extend(flags.iter().cloned());
        defines
    }

    fn optional_keyword<K: Keyword>(
        &self,
        key: &str,
        word: Option<&str>,
    ) -> Result<Option<K>, Error> {
        match word {
            Some(word) => Ok(Some(self.keyword(key, word)?)),
            None => Ok(None),
        }
    }

    fn keyword<K: Keyword>(&self, key: &str, word: &str) -> Result<K, Error> {
        let path = self.root.join(FILE_NAME);
        word.parse().map_err(|cause| Error::UnknownValue { path, key: key.to_owned(), cause })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    gfxspec_diagnostics::keywords! {
        enum Year: "year" {
            Old = "2024",
            New = "2026",
        }
    }

    fn refusal(text: &str) -> String {
        parse(&Source::new(FILE_NAME, text)).unwrap_err().to_string()
    }

    #[test]
    fn mistakes_are_named_with_their_line() {
        let texts = ["\ncatalgo: x\n", "exclude: build\n", "version: 2\nnew-key: 1\n"];
        insta::assert_snapshot!(texts.map(refusal).join("\n"), @r#"
        gfxspec.yaml:2:1: unknown setting `catalgo`; did you mean `catalog`?
        gfxspec.yaml:1:10: exclude: invalid type: string "build", expected a sequence
        gfxspec.yaml: format version 2 needs a newer gfxspec
        "#);
    }

    #[test]
    fn an_empty_file_gives_the_defaults_and_numbers_read_as_text() {
        assert_eq!(parse(&Source::new(FILE_NAME, "# nothing\n")).unwrap(), Settings::default());
        let settings =
            parse(&Source::new(FILE_NAME, "tensilelite-edition: 2026\ndefines: {V: 6.10}"))
                .unwrap();
        assert_eq!(settings.defines["V"], "6.10");
        assert_eq!(settings.tensile::<Year, _>(None, None).unwrap(), (None, Some(Year::New)));
        assert_eq!(
            settings.tensile::<_, Year>(Some(Year::Old), None).unwrap(),
            (Some(Year::Old), None)
        );
    }

    #[test]
    fn the_nearest_file_above_is_found() {
        let root = tempfile::tempdir().unwrap();
        let deep = root.path().join("a/b");
        std::fs::create_dir_all(&deep).unwrap();
        std::fs::write(root.path().join(FILE_NAME), "").unwrap();
        let outer = root.path().canonicalize().unwrap().join(FILE_NAME);
        assert_eq!(nearest(&deep).as_ref(), Some(&outer));
        assert_eq!(nearest(&deep.join("unsaved/config.yaml")).as_ref(), Some(&outer));

        std::fs::write(deep.join(FILE_NAME), "").unwrap();
        assert!(nearest(&deep.join("config.yaml")).unwrap().ends_with("a/b/gfxspec.yaml"));
        assert_eq!(nearest(&deep.join("..")), Some(outer));
    }

    #[test]
    fn a_file_of_format_1_keeps_opening_whole() {
        let text = include_str!("../tests/stored/settings-1.yaml");
        let settings = parse(&Source::new("repo/gfxspec.yaml", text)).unwrap();
        insta::assert_debug_snapshot!(settings);
    }

    fn read(text: &str) -> Settings {
        parse(&Source::new("repo/gfxspec.yaml", text)).unwrap()
    }

    #[test]
    fn off_is_a_level_though_yaml_1_1_reads_it_as_false() {
        let levels = read("rules: {a: off, b: error}").rule_levels().unwrap();
        assert_eq!(levels["a"], Level::Off);
        assert_eq!(levels["b"], Level::Error);
    }

    #[test]
    fn a_misspelt_level_is_named_with_its_rule() {
        let error = read("rules: {a: eror}").rule_levels().unwrap_err();
        assert!(error.to_string().ends_with("`a`: unknown level `eror`; did you mean `error`?"));
    }

    #[test]
    fn flags_win_over_the_settings() {
        let settings = read("rocprofv3-version: 2024\ndefines: {A: file, B: file}");
        assert_eq!(settings.rocprofv3_version(None).unwrap(), Some(Year::Old));
        assert_eq!(settings.rocprofv3_version(Some(Year::New)).unwrap(), Some(Year::New));
        let defines = settings.defines_with(&[("B".to_owned(), "flag".to_owned())]);
        assert_eq!(defines["A"], "file");
        assert_eq!(defines["B"], "flag");
    }
}
