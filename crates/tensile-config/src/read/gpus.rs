//! Which GPUs a config is meant for.

use gfxspec_diagnostics::Spanned;
use hwtarget::{Isa, Processor, Target};
use yamldoc::Node;

/// The wave size where a config names no GPU: that of the GPUs that Tensile began with.
const USUAL_WAVEFRONT: u64 = 64;

pub(super) struct Gpus {
    /// By the caller, as with `--arch`.
    pub(super) asked: Vec<Processor>,
    /// By the config itself.
    pub(super) named: Vec<Processor>,
    /// By the config's marks.
    pub(super) skipped: Vec<Processor>,
}

impl Gpus {
    pub(super) fn new(root: Node<'_>, asked: &[Target], named: &[Spanned<Target>]) -> Self {
        Self {
            asked: asked.iter().flat_map(|target| target.processors()).collect(),
            named: named.iter().flat_map(|target| target.processors()).collect(),
            skipped: skipped_in(root),
        }
    }

    /// One `--arch` serves a whole tree, in which some configs are for other GPUs.
    pub(super) fn to_run_on(&self) -> Vec<Processor> {
        let mut processors = self.asked.clone();
        processors.retain(|processor| !self.skipped.contains(processor));
        if !self.named.is_empty() {
            processors.retain(|processor| self.named.contains(processor));
        }
        processors.sort();
        processors.dedup();
        processors
    }
}

/// The GPUs that a config names.
pub(super) fn named_in(root: Node<'_>) -> Vec<Spanned<Target>> {
    let mut found = targets(setting(root, "GlobalParameters", "Architecture"));
    found.extend(targets(setting(root, "LibraryLogic", "ArchitectureName")));
    if let Some(versions) = setting(root, "GlobalParameters", "ISA") {
        for node in versions.items() {
            if let Some(processor) = processor_of_isa(node) {
                found.push(node.spanned(processor.into()));
            }
        }
    }
    found
}

/// The GPU that the library logic will be for.
pub(super) fn of_logic(root: Node<'_>) -> Option<Target> {
    match &targets(setting(root, "LibraryLogic", "ArchitectureName"))[..] {
        [only] if only.processor().is_ok() => Some(*only.value()),
        _ => None,
    }
}

/// The default wave size of the first GPU in `Architecture`.
pub(super) fn automatic_wavefront(root: Node<'_>) -> u64 {
    let named = targets(setting(root, "GlobalParameters", "Architecture"));
    if let Some(target) = named.first()
        && let Some(processor) = target.processors().first()
        && let Some(&default) = processor.wavefront_sizes().first()
    {
        return default.into();
    }
    USUAL_WAVEFRONT
}

/// The GPUs on which upstream's test suite does not run the config, by marks such as `skip-gfx942`.
fn skipped_in(root: Node<'_>) -> Vec<Processor> {
    let mut skipped = Vec::new();
    let Some(marks) = setting(root, "TestParameters", "marks") else { return skipped };
    for mark in marks.items().filter_map(Node::as_str) {
        if let Some(name) = mark.strip_prefix("skip-")
            && let Some(target) = Target::find(name)
        {
            skipped.extend(target.processors());
        }
    }
    skipped
}

fn setting<'a>(root: Node<'a>, section: &str, key: &str) -> Option<Node<'a>> {
    root.get(section)?.get(key)
}

/// The GPUs in a text such as `gfx90a;gfx942`. Upstream's `all` and `gfx000` name none.
fn targets(node: Option<Node<'_>>) -> Vec<Spanned<Target>> {
    let mut targets = Vec::new();
    let Some(node) = node else { return targets };
    for name in node.as_str().unwrap_or_default().split([';', '_']) {
        if let Ok(target) = name.parse() {
            targets.push(node.spanned(target));
        }
    }
    targets
}

/// The processor of a list such as `[9, 0, 10]`.
fn processor_of_isa(node: Node<'_>) -> Option<Processor> {
    let mut numbers = Vec::new();
    for item in node.items() {
        numbers.push(u8::try_from(item.as_int()?).ok()?);
    }
    let &[major, minor, stepping] = numbers.as_slice() else { return None };
    Processor::from_isa(Isa { major, minor, stepping })
}
