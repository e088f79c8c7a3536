//! Which files make up a catalog, and in what order. This is the one place that finds them.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use gfxspec_diagnostics::{ReadError, Source};
use gfxspec_words::joined;

use crate::Generator;
use crate::generator::Tree;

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
    pub(crate) tree: Tree,
}

/// The YAML files of a catalog, besides its definitions and categories.
#[derive(Default)]
struct Listing {
    /// In upstream's order.
    groups: Vec<PathBuf>,
    unread: Vec<PathBuf>,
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
        let place = if is_folder { Self::at(root_below(path), None) } else { Self::at_file(path) };
        let files = place.read_from(&Disk)?;
        if files.groups.is_empty() {
            let cause = io::Error::new(
                ErrorKind::NotFound,
                "no hip-tests catalog is there: no `unit/*.yaml` or other group file. Name its folder, or set `catalog` in gfxspec.yaml",
            );
            return Err(ReadError::new(path, cause));
        }
        Ok(files)
    }

    /// The folder of the catalog at or below a folder, if there is one. No file is read.
    pub fn locate(folder: &Path) -> Option<PathBuf> {
        let place = Self::at(root_below(folder), None);
        let listing = place.list(&Disk).ok()?;
        if listing.groups.is_empty() { None } else { Some(place.root) }
    }

    /// The files that `source` is read with. It need not be saved yet.
    pub fn around(source: &Source) -> Result<Self, ReadError> {
        let path = source.path();
        let mut files = Self::at_file(path).read_from(&Disk)?;
        if !files.is_whole() {
            files.groups = vec![source.clone()];
        }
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
        files.tree = Tree::around(&self.root, storage)?;
        let listing = match &self.only {
            Some(only) => Listing { groups: vec![only.clone()], unread: Vec::new() },
            None => self.list(storage)?,
        };
        for path in &listing.groups {
            files.groups.extend(storage.read(path)?);
        }
        for path in &listing.unread {
            files.unread.extend(storage.read(path)?);
        }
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
        for old in all {
            if old.path() == source.path() {
                *old = source.clone();
            }
        }
    }

    /// The generator of the tree that the catalog lies in, or else today's.
    pub fn generator(&self) -> Generator {
        self.tree.generator
    }

    /// Reads the catalog for this generator, whatever its tree says.
    pub fn set_generator(&mut self, generator: Generator) {
        self.tree = Tree { generator, knows_unsupported: generator == Generator::Tagged };
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.only.is_none()
    }

    /// A file's path from the root, with `/`.
    pub(crate) fn name_of(&self, source: &Source) -> String {
        let path = source.path();
        match path.strip_prefix(&self.root) {
            Ok(relative) => joined(relative.iter().map(|part| part.display()), "/"),
            // The root is `..` from a file that was named from inside `unit/`.
            Err(_) => format!("{UNIT}/{}", path.file_name().unwrap_or_default().display()),
        }
    }

    /// As yet without texts: the whole catalog for a file that all groups share, or else one group.
    fn at_file(path: &Path) -> Self {
        if path.ends_with(DEFINITIONS) || path.ends_with(CATEGORIES) {
            return Self::at(parent(path), None);
        }
        Self::at(root_of_group(path), Some(path.to_owned()))
    }

    fn at(root: PathBuf, only: Option<PathBuf>) -> Self {
        Self {
            root,
            only,
            definitions: None,
            categories: None,
            groups: Vec::new(),
            unread: Vec::new(),
            tree: Tree::default(),
        }
    }

    fn list(&self, storage: &impl Storage) -> Result<Listing, ReadError> {
        let mut listing = Listing::default();
        let unit = self.root.join(UNIT);
        for name in yaml_names(&unit, storage)? {
            // Upstream takes only this extension, in this case.
            if name.ends_with(".yaml") {
                listing.groups.push(unit.join(name));
            } else {
                listing.unread.push(unit.join(name));
            }
        }

        let mut others = yaml_names(&self.root, storage)?;
        others.retain(|name| ![DEFINITIONS, CATEGORIES, "gfxspec.yaml"].contains(&name.as_str()));
        for group in TOP_LEVEL_GROUPS {
            let name = format!("{group}.yaml");
            if let Some(position) = others.iter().position(|other| *other == name) {
                others.remove(position);
                listing.groups.push(self.root.join(name));
            }
        }
        for name in others {
            listing.unread.push(self.root.join(name));
        }
        Ok(listing)
    }
}

/// The files of a folder that look like YAML. They are sorted as upstream sorts them: by bytes, and
/// with their extensions.
fn yaml_names(folder: &Path, storage: &impl Storage) -> Result<Vec<String>, ReadError> {
    let mut names = Vec::new();
    for name in storage.list(folder)? {
        let lower_case = name.to_lowercase();
        let is_yaml = lower_case.ends_with(".yaml") || lower_case.ends_with(".yml");
        if is_yaml && !name.starts_with('.') {
            names.push(name);
        }
    }
    names.sort();
    Ok(names)
}

fn parent(path: &Path) -> PathBuf {
    path.parent().map(Path::to_owned).unwrap_or_default()
}

/// The first of the folder and its usual places that has definitions, or else the folder.
fn root_below(folder: &Path) -> PathBuf {
    if folder.join(DEFINITIONS).is_file() {
        return folder.to_owned();
    }
    for place in USUAL_PLACES {
        let root = folder.join(place);
        if root.join(DEFINITIONS).is_file() {
            return root;
        }
    }
    folder.to_owned()
}

/// Beside the file, or one folder up if the file is in `unit/`.
fn root_of_group(path: &Path) -> PathBuf {
    let folder = parent(path);
    let is_in_unit = std::path::absolute(path).is_ok_and(|full| parent(&full).ends_with(UNIT));
    if !is_in_unit || folder.join(DEFINITIONS).is_file() {
        return folder;
    }
    // From inside `unit/`, the path does not have that name to take off.
    if folder.ends_with(UNIT) { parent(&folder) } else { folder.join("..") }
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
        // The parent of a bare file name is empty, which the system does not take for `.`.
        let folder = Path::new(".").join(folder);
        if !folder.is_dir() {
            return Ok(Vec::new());
        }
        file_names(&folder).map_err(|cause| ReadError::new(&folder, cause))
    }
}

fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.path().is_file() {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    Ok(names)
}
