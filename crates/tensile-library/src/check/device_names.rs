//! The one rule that spans logic files.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;

use gfxspec_diagnostics::{Diagnostics, Span};
use tensile_config::Edition;

use super::folders;
use crate::{Logic, rules};

/// The devices that a file names. It keeps only the start of the file's text, so that a whole
/// tree's fit in memory.
#[derive(Clone, Debug)]
pub struct DeviceNames {
    library: Library,
    names: BTreeSet<String>,
    place: Span,
}

/// The files that upstream builds into one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Library {
    file_name: OsString,
    schedule: String,
    architecture: String,
    cu_count: Option<i64>,
    /// Such as `gfx950_id75a3`.
    own_folder: Option<String>,
}

impl DeviceNames {
    /// `None` for a file before 2026, when nothing compared them.
    pub fn of(logic: &Logic) -> Option<Self> {
        let header = &logic.header;
        if header.tensile.edition() != Some(Edition::Y2026) {
            return None;
        }
        let start = format!("{}_", header.architecture);
        let library = Library {
            file_name: logic.source.path().file_name()?.to_owned(),
            schedule: header.schedule.clone(),
            architecture: header.architecture.clone(),
            cu_count: header.cu_count,
            own_folder: folders::of(&logic.source)
                .into_iter()
                .find(|name| name.starts_with(&start)),
        };
        let text = logic.source.text();
        let place = logic.places.devices.clone();
        let line_end = text[place.end..].find('\n').map_or(text.len(), |rest| place.end + rest + 1);
        let place = logic.source.with_text(&text[..line_end]).span(place);
        Some(Self { library, names: header.devices.iter().cloned().collect(), place })
    }
}

/// Reports each file that names other devices than the first of its library.
pub fn compare_device_names<'a>(
    all: impl IntoIterator<Item = &'a DeviceNames>,
    out: &mut Diagnostics,
) {
    let mut firsts: HashMap<&Library, &DeviceNames> = HashMap::new();
    for file in all {
        let first = *firsts.entry(&file.library).or_insert(file);
        if first.names != file.names {
            let other = first.place.source().path().display();
            let message = format!("these devices are not those of {other}, which is built with it");
            out.report(&rules::DEVICE_NAMES, &file.place, message)
                .add_related(&first.place, "it names these")
                .set_help("give both files the same `DeviceNames`");
        }
    }
}
