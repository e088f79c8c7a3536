//! Cutting a subspace where the stages see a difference without reading a value.
//!
//! They see whether a value is one that the rules do not cover, and whether `WorkGroupMappingXCC`
//! is -1. Within a part, neither changes.

use tensile_config::{Dial, Setting, Subspace};

use crate::screen::Screener;
use crate::screen::inputs::Assignment;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Plain,
    Automatic,
    Uncovered,
}

/// The parts are made as they are asked for, since each mixed dial doubles their number.
pub(super) fn of<'a>(
    screener: &'a Screener<'a>,
    subspace: Subspace<'a>,
) -> impl Iterator<Item = Subspace<'a>> {
    let mut pending = vec![subspace];
    std::iter::from_fn(move || {
        loop {
            let part = pending.pop()?;
            let Some(mixed) = part.dials().iter().position(|dial| is_mixed(screener, dial)) else {
                return Some(part);
            };
            for class in [Class::Plain, Class::Automatic, Class::Uncovered] {
                pending.extend(part.narrowed(mixed, |value| class_of(screener, value) == class));
            }
        }
    })
}

fn is_mixed(screener: &Screener<'_>, dial: &Dial<'_>) -> bool {
    let first = class_of(screener, dial.settings()[0]);
    dial.settings().iter().any(|setting| class_of(screener, setting) != first)
}

fn class_of(screener: &Screener<'_>, setting: &Setting) -> Class {
    match screener.assignments[setting.id()] {
        Assignment::Uncovered => Class::Uncovered,
        Assignment::IsAuto(_, true) => Class::Automatic,
        _ => Class::Plain,
    }
}
