//! What the names of a file's folders promise. The build goes by the file, and people by those.

use gfxspec_diagnostics::{Diagnostics, Source};
use tensile_config::{Edition, Version};

use super::report_first;
use crate::{Logic, rules};

const TYPE_FOLDERS: [&str; 4] = ["Equality", "GridBased", "FreeSize", "Range"];

/// The compute units of a whole MI200, whose logic serves any part that has none of its own.
const DEFAULT_PART: i64 = 110;

/// The names of the folder that holds the file, and of the one above that.
pub(super) fn of(source: &Source) -> Vec<String> {
    if source.is_stdin() {
        return Vec::new();
    }
    let path = std::path::absolute(source.path()).unwrap_or_else(|_| source.path().to_owned());
    let folders = path.ancestors().skip(1).take(2).map_while(|folder| folder.file_name());
    folders.map(|name| name.to_string_lossy().into_owned()).collect()
}

pub(super) fn check(logic: &Logic, out: &mut Diagnostics) {
    let folders = of(&logic.source);
    if let Some(own) = folders.first() {
        library_type(logic, own, out);
    }
    for folder in &folders {
        architecture(logic, folder, out);
        if let Some(units) = compute_units(folder) {
            cu_count(logic, folder, units, out);
            if folder.contains('_') && logic.header.tensile.edition() == Some(Edition::Y2026) {
                xcc_mappings(logic, units, out);
            }
        }
    }
}

/// The number in `104CU` or `gfx942_80cu`.
fn compute_units(folder: &str) -> Option<i64> {
    let last_word = folder.rsplit('_').next()?.to_lowercase();
    last_word.strip_suffix("cu")?.parse::<u32>().ok().map(i64::from)
}

fn library_type(logic: &Logic, folder: &str, out: &mut Diagnostics) {
    let library = &logic.header.library;
    let names_a_type = TYPE_FOLDERS.iter().any(|name| name.eq_ignore_ascii_case(folder));
    // All of hipSPARSELt's logic is filed so.
    let is_usual = library == "Euclidean" && logic.header.tensile != Version::CLASSIC;
    if names_a_type && !library.eq_ignore_ascii_case(folder) && !is_usual {
        let message = format!("the library type is `{library}`, in a folder named `{folder}`");
        out.report(&rules::MISFILED_LOGIC, logic.span(&logic.places.library), message)
            .set_help("move the file, or mend the type; see that it has not replaced another");
    }
}

fn architecture(logic: &Logic, folder: &str, out: &mut Diagnostics) {
    let own = &logic.header.architecture;
    if let Some(promised) = leading_gfx_name(folder)
        && leading_gfx_name(own).is_some_and(|name| name != promised)
    {
        let message = format!("the architecture is {own}, in a folder named `{folder}`");
        out.report(&rules::MISFILED_LOGIC, logic.span(&logic.places.architecture), message)
            .set_help("move the file, or mend the architecture");
    }
}

fn leading_gfx_name(text: &str) -> Option<&str> {
    let number = text.strip_prefix("gfx")?;
    let digits =
        number.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')).count();
    // The `x` of a family such as `gfx94x` ends no name.
    let is_whole = !number[digits..].starts_with(|next: char| next.is_ascii_alphanumeric());
    if digits >= 3 && is_whole { Some(&text[.."gfx".len() + digits]) } else { None }
}

fn cu_count(logic: &Logic, folder: &str, units: i64, out: &mut Diagnostics) {
    let has = match logic.header.cu_count {
        Some(count) if count == units => return,
        None if units == DEFAULT_PART => return,
        Some(count) => format!("`CUCount` is {count}"),
        None => "there is no `CUCount`".to_owned(),
    };
    let message = format!("{has}, in a folder named `{folder}`");
    out.report(&rules::MISFILED_LOGIC, logic.span(&logic.places.architecture), message)
        .set_help(format!("move the file, or give it `CUCount: {units}`"));
}

fn xcc_mappings(logic: &Logic, units: i64, out: &mut Diagnostics) {
    let mut wrong = Vec::new();
    for solution in &logic.solutions {
        let default_place = solution.defaults.as_ref().and_then(|all| all.xcc_place.as_ref());
        let Some(place) = solution.xcc_place.as_ref().or(default_place) else { continue };
        let Some(value) = solution.get("WorkGroupMappingXCC") else { continue };
        let fits = match value.python_int() {
            Some(-1) => true,
            Some(dies @ 1..) => dies.count_ones() == 1 && i128::from(units) % dies == 0,
            _ => false,
        };
        if !fits {
            wrong.push((value, place));
        }
    }
    let Some(&(value, place)) = wrong.first() else { return };
    let message = format!("`WorkGroupMappingXCC` is {value}, on a GPU of {units} compute units");
    report_first(out, &rules::XCC_MAPPING, logic, place, wrong.len(), message)
        .set_help(format!("write -1, or a power of two that divides {units}"));
}
