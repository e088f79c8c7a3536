//! Refusing a skip that would leave the test running.

use super::EditError;
use crate::{Catalog, Field, Os, Platform, SkipTarget, Span, Test};

/// A target that reads as if it were for AMD's builds, and that none of them matches.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Idle {
    /// `linux`, which CMake gives in the place of a GPU to NVIDIA's builds.
    #[error(
        "`linux` matches only NVIDIA's builds, so the test would still run on AMD; write `amd_linux`, or `nvidia_linux` if you mean those"
    )]
    Linux,
    /// A target such as `windows_gfx1100`. CMake names no GPU to a build for Windows.
    #[error(
        "`{0}` matches no build, since those for Windows are not told their GPU, so the test would still run; write `amd_windows`"
    )]
    WindowsGpu(SkipTarget),
}

/// What the generator of an older tree passes over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unread {
    /// A key of an entry.
    Field(Field),
    /// A GPU together with an operating system.
    #[non_exhaustive]
    Target {
        /// The target, such as `linux_gfx942`.
        target: SkipTarget,
        /// Its GPU, which the generator would read by itself.
        arch: String,
    },
    /// The skip that a test already has, which is written as `{targets, reason}`.
    #[non_exhaustive]
    Mapping {
        /// The test.
        test: String,
        /// Where it is written.
        place: Span,
    },
}

impl Unread {
    pub(super) fn name(&self) -> String {
        match self {
            Self::Field(field) => format!("`{field}`"),
            Self::Target { target, .. } => format!("`{target}`"),
            Self::Mapping { test, .. } => format!("the `{{targets, reason}}` of `{test}`"),
        }
    }

    pub(super) fn remedy(&self) -> String {
        match self {
            Self::Field(_) => "disable it without `--unsupported`".to_owned(),
            Self::Target { arch, .. } => format!("disable it on `{arch}`"),
            Self::Mapping { place, .. } => format!("make that a flat list first, at {place}"),
        }
    }
}

/// Fails unless `targets`, under the key `field`, would skip `tests` where they seem to.
pub(super) fn ensure_skip_counts(
    catalog: &Catalog,
    tests: &[&Test],
    field: Field,
    targets: &[SkipTarget],
) -> Result<(), EditError> {
    if let Some(idle) = first_idle(targets) {
        return Err(EditError::Idle(idle));
    }
    if let Some(unread) = first_unread(catalog, tests, field, targets) {
        return Err(EditError::Ignored(unread));
    }
    if field == Field::Unsupported && predates_unsupported(catalog) {
        return Err(EditError::PredatesUnsupported);
    }
    Ok(())
}

/// Beside the platform that it seems to stand for, such a word misleads nobody.
fn first_idle(targets: &[SkipTarget]) -> Option<Idle> {
    let has_amd_linux = targets.contains(&Platform::AmdLinux.into());
    let has_amd_windows = targets.contains(&Platform::AmdWindows.into())
        || targets.contains(&SkipTarget::Os(Os::Windows));
    for target in targets {
        match target {
            SkipTarget::Os(Os::Linux) if !has_amd_linux => return Some(Idle::Linux),
            SkipTarget::Arch(Some(Os::Windows), _) if !has_amd_windows => {
                return Some(Idle::WindowsGpu(target.clone()));
            }
            _ => {}
        }
    }
    None
}

fn first_unread(
    catalog: &Catalog,
    tests: &[&Test],
    field: Field,
    targets: &[SkipTarget],
) -> Option<Unread> {
    let generator = catalog.generator();
    if !generator.reads_field(field) {
        return Some(Unread::Field(field));
    }
    for target in targets {
        if !generator.reads_target(target)
            && let SkipTarget::Arch(_, arch) = target
        {
            return Some(Unread::Target { target: target.clone(), arch: arch.clone() });
        }
    }
    for test in tests {
        if !generator.reads_skip(Field::Disabled, test.disabled()) {
            let place = test.span().clone();
            return Some(Unread::Mapping { test: test.name().to_owned(), place });
        }
    }
    None
}

/// Where the tree does not show that `unsupported` is read, the entries must. It came together
/// with `{targets, reason}`, and before lists of levels.
fn predates_unsupported(catalog: &Catalog) -> bool {
    if catalog.tree.knows_unsupported {
        return false;
    }
    let mut has_number_level = false;
    for test in catalog.tests() {
        let has_level_list = test.origin(Field::Level).is_some() && !test.has_number_level;
        let has_unsupported = test.origin(Field::Unsupported).is_some();
        if has_level_list || has_unsupported || test.disabled().is_mapping {
            return false;
        }
        has_number_level |= test.has_number_level;
    }
    has_number_level
}
