//! Which files make up a catalog, and in what order. This is the one place that finds them.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use diagnostics::{ReadError, Source};

use crate::Generator;

pub(crate) const DEFINITIONS: &str = "definitions.yaml";
const CATEGORIES: &str = "test_categories.yaml";
pub(crate) const UNIT: &str = "unit";

/// The groups outside `unit/`, in upstream's order. Its list has changed, so none is required.
pub(crate) const TOP_LEVEL_GROUPS: [&str; 7] =
    ["ABM", "multiproc", "performance", "perftests", "stress", "TypeQualifiers", "contract"];

/// Where a catalog lies below the folders that a user is likely to name.
const USUAL_PLACES: [&str; 4] = [
    "configs",
    "config/configs",
    "catch/config/configs",
    "projects/hip-tests/catch/config/configs",
];

/// The texts of a catalog.
#[derive(Clone, Debug)]
pub struct Files {
    root: PathBuf,
    /// The one group file that was asked for, if it was not the whole catalog.
    only: Option<PathBuf>,
    pub(crate) definitions: Option<Source>,
    pub(crate) categories: Option<Source>,
    pub(crate) groups: Vec<Source>,
    /// YAML files that upstream passes over.
    pub(crate) unread: Vec<Source>,
    /// That of the tree, if the catalog lies in one.
    pub(crate) generator: Option<Generator>,
}

/// Somewhere other than the disk to read a catalog from, such as a commit.
pub trait Storage {
    /// The file at `path`, or `None` if there is none.
    fn read(&self, path: &Path) -> Result<Option<Source>, ReadError>;

    /// The names of the files in `folder`. A folder that is not there has none.
    fn list(&self, folder: &Path) -> Result<Vec<String>, ReadError>;
}

impl Files {
    /// Reads the catalog at or below a folder, or one group file with its definitions.
    pub fn find(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        let is_folder = fs::metadata(path).map_err(|cause| ReadError::new(path, cause))?.is_dir();
        let place = if is_folder {
            Self::at(root_below(path), None)
        } else if path.ends_with(DEFINITIONS) || path.ends_with(CATEGORIES) {
            Self::at(parent(path), None)
        } else {
            Self::at(root_of_group(path), Some(path.to_owned()))
        };
        let files = place.read_from(&Disk)?;
        if files.groups.is_empty() {
            let cause = io::Error::new(
                ErrorKind::NotFound,
                "no hip-tests catalog is there: no `unit/*.yaml` or other group file",
            );
            return Err(ReadError::new(path, cause));
        }
        Ok(files)
    }

    /// The folder of the catalog at or below a folder, if there is one. No file is read.
    pub fn locate(folder: &Path) -> Option<PathBuf> {
        let place = Self::at(root_below(folder), None);
        let (groups, _) = place.list(&Disk).ok()?;
        if groups.is_empty() { None } else { Some(place.root) }
    }

    /// The files that `source` is read with. It need not be saved yet.
    pub fn around(source: &Source) -> Result<Self, ReadError> {
        let path = source.path();
        let is_group = !path.ends_with(DEFINITIONS) && !path.ends_with(CATEGORIES);
        let mut files = match is_group {
            true => Self {
                groups: vec![source.clone()],
                ..Self::at(root_of_group(path), Some(path.to_owned())).read_from(&Disk)?
            },
            false => Self::at(parent(path), None).read_from(&Disk)?,
        };
        if path.ends_with(DEFINITIONS) {
            files.definitions = Some(source.clone());
        }
        files.replace(source);
        Ok(files)
    }

    /// `definitions.yaml`, whose anchors the group files see.
    pub fn definitions(&self) -> Option<&Source> {
        self.definitions.as_ref()
    }

    /// One group file alone, for which the built-in definitions apply.
    pub fn of_group(source: Source) -> Self {
        let empty = Self::at(parent(source.path()), Some(source.path().to_owned()));
        Self { groups: vec![source], ..empty }
    }

    /// The same catalog as `storage` holds it.
    pub fn read_from(&self, storage: &impl Storage) -> Result<Self, ReadError> {
        let mut files = Self::at(self.root.clone(), self.only.clone());
        files.definitions = storage.read(&self.root.join(DEFINITIONS))?;
        if files.definitions.is_some() {
            files.categories = storage.read(&self.root.join(CATEGORIES))?;
        }
        files.generator = Generator::beside(&self.root, storage)?;
        let (groups, unread) = match &self.only {
            Some(only) => (vec![only.clone()], Vec::new()),
            None => self.list(storage)?,
        };
        let read_all = |paths: Vec<PathBuf>| {
            paths.iter().filter_map(|path| storage.read(path).transpose()).collect::<Result<_, _>>()
        };
        (files.groups, files.unread) = (read_all(groups)?, read_all(unread)?);
        Ok(files)
    }

    /// The folder that holds `definitions.yaml`, or would.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Every file that is read or reported on.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.definitions.iter().chain(&self.categories).chain(&self.groups).chain(&self.unread)
    }

    /// Puts `source` in the place of the file with its path, as for text that is not saved yet.
    pub fn replace(&mut self, source: &Source) {
        let all = self.definitions.iter_mut().chain(&mut self.categories).chain(&mut self.groups);
        all.filter(|old| old.path() == source.path()).for_each(|old| *old = source.clone());
    }

    /// The generator of the tree that the catalog lies in, or else today's.
    pub fn generator(&self) -> Generator {
        self.generator.unwrap_or(Generator::Tagged)
    }

    /// Reads the catalog for this generator, whatever its tree says.
    pub fn set_generator(&mut self, generator: Generator) {
        self.generator = Some(generator);
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.only.is_none()
    }

    /// A file's path from the root, with `/`.
    pub(crate) fn name_of(&self, source: &Source) -> String {
        let path = source.path();
        match path.strip_prefix(&self.root) {
            Ok(relative) => {
                diagnostics::words::joined(relative.iter().map(|part| part.display()), "/")
            }
            // The root is `..` from a file that was named from inside `unit/`.
            Err(_) => format!("{UNIT}/{}", path.file_name().unwrap_or_default().display()),
        }
    }

    fn at(root: PathBuf, only: Option<PathBuf>) -> Self {
        Self {
            root,
            only,
            definitions: None,
            categories: None,
            groups: Vec::new(),
            unread: Vec::new(),
            generator: None,
        }
    }

    /// The group files in order, and the YAML files that are not read.
    fn list(&self, storage: &impl Storage) -> Result<(Vec<PathBuf>, Vec<PathBuf>), ReadError> {
        let yaml_in = |folder: &Path| -> Result<Vec<String>, ReadError> {
            let mut names = storage.list(folder)?;
            names.retain(|name| {
                !name.starts_with('.')
                    && [".yaml", ".yml"].iter().any(|end| name.to_lowercase().ends_with(end))
            });
            names.sort();
            Ok(names)
        };
        let unit = self.root.join(UNIT);
        let (mut groups, mut unread): (Vec<_>, Vec<_>) = yaml_in(&unit)?
            .iter()
            .map(|name| unit.join(name))
            .partition(|path| path.extension().is_some_and(|end| end == "yaml"));
        let mut others = yaml_in(&self.root)?;
        others.retain(|name| ![DEFINITIONS, CATEGORIES, "gfxspec.yaml"].contains(&name.as_str()));
        for name in TOP_LEVEL_GROUPS.map(|group| format!("{group}.yaml")) {
            groups.extend(
                others.extract_if(.., |other| *other == name).map(|name| self.root.join(name)),
            );
        }
        unread.extend(others.iter().map(|name| self.root.join(name)));
        Ok((groups, unread))
    }
}

fn parent(path: &Path) -> PathBuf {
    path.parent().map(Path::to_owned).unwrap_or_default()
}

/// The first of the folder and its usual places that has definitions, or else the folder.
fn root_below(folder: &Path) -> PathBuf {
    let mut places = vec![folder.to_owned()];
    places.extend(USUAL_PLACES.map(|place| folder.join(place)));
    let found = places.into_iter().find(|place| place.join(DEFINITIONS).is_file());
    found.unwrap_or_else(|| folder.to_owned())
}

/// Beside the file, or one folder up if the file is in `unit/`.
fn root_of_group(path: &Path) -> PathBuf {
    let folder = parent(path);
    let is_in_unit = std::path::absolute(path).is_ok_and(|full| parent(&full).ends_with(UNIT));
    match folder.ends_with(UNIT) {
        _ if !is_in_unit || folder.join(DEFINITIONS).is_file() => folder,
        true => parent(&folder),
        false => folder.join(".."),
    }
}

struct Disk;

impl Storage for Disk {
    fn read(&self, path: &Path) -> Result<Option<Source>, ReadError> {
        match Source::read(path) {
            Err(error) if error.cause().kind() == ErrorKind::NotFound => Ok(None),
            other => other.map(Some),
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>, ReadError> {
        let folder = Path::new(".").join(folder);
        if !folder.is_dir() {
            return Ok(Vec::new());
        }
        let entries = fs::read_dir(&folder)
            .and_then(Iterator::collect::<io::Result<Vec<_>>>)
            .map_err(|cause| ReadError::new(&folder, cause))?;
        let files = entries.into_iter().filter(|entry| entry.path().is_file());
        Ok(files.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect())
    }
}
