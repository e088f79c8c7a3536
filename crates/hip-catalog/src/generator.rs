//! What the build of the tree around a catalog makes of its skips.

use std::path::Path;

use gfxspec_diagnostics::ReadError;

use crate::{Field, Skip, SkipTarget, Storage};

gfxspec_diagnostics::keywords! {
    /// Upstream's header generator, by how it writes a skipped test. Each tree's CMake understands
    /// only its own generator's form, and runs the test if it is given the other.
    pub enum Generator: "form of skip" {
        /// Through ROCm 7.14: the test's only tag is `[.]`, which hides it from Catch2.
        Hidden = "hidden",
        /// Since then: it keeps its tags and gains `[disabled]`.
        Tagged = "tagged",
    }
}

/// What the files in the folder above a catalog tell of its build.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tree {
    pub(crate) generator: Generator,
    /// Whether they show that `unsupported` is read. That key came two months after `[disabled]`.
    pub(crate) knows_unsupported: bool,
}

/// Outside a hip-tests tree, the generator is taken to be today's.
impl Default for Tree {
    fn default() -> Self {
        Self { generator: Generator::Tagged, knows_unsupported: false }
    }
}

impl Tree {
    /// The one around the catalog at `root`.
    pub(crate) fn around(root: &Path, storage: &impl Storage) -> Result<Self, ReadError> {
        let older = Self { generator: Generator::Hidden, knows_unsupported: false };
        let above = root.join("..");
        if let Some(script) = storage.read(&above.join("parse_config.py"))? {
            if script.text().contains("[disabled]") {
                let knows_unsupported = script.text().contains(Field::Unsupported.name());
                return Ok(Self { generator: Generator::Tagged, knows_unsupported });
            }
            if script.text().contains("\"[.]\"") {
                return Ok(older);
            }
        }
        // A tree that uses `perfcat header` may have deleted the script. Any project can have a
        // CMakeLists.txt, so it counts only where the folders are named as upstream's.
        let real_root = Path::new(".").join(root).canonicalize();
        let is_upstreams_layout = real_root.is_ok_and(|real| real.ends_with("config/configs"));
        if is_upstreams_layout && let Some(cmake) = storage.read(&above.join("CMakeLists.txt"))? {
            if cmake.text().contains("HIP_TESTS_RUN_DISABLED") {
                return Ok(Self { generator: Generator::Tagged, knows_unsupported: true });
            }
            return Ok(older);
        }
        Ok(Self::default())
    }
}

impl Generator {
    /// Whether it reads this key of an entry.
    pub(crate) fn reads_field(self, field: Field) -> bool {
        self == Self::Tagged || field != Field::Unsupported
    }

    /// Whether it reads `{targets, reason}`, and not only a flat list.
    pub(crate) fn reads_mappings(self) -> bool {
        self == Self::Tagged
    }

    /// Whether any build can match this target. Words such as `linux_gfx942` came later.
    pub(crate) fn reads_target(self, target: &SkipTarget) -> bool {
        self == Self::Tagged || !matches!(target, SkipTarget::Arch(Some(_), _))
    }

    /// Whether a skip is written under a key, and in a form, that it reads.
    pub(crate) fn reads_skip(self, field: Field, skip: &Skip) -> bool {
        self.reads_field(field) && (self.reads_mappings() || !skip.is_mapping)
    }
}
