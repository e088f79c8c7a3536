//! What a file says of itself, and whether it has all its parts.

use gfxspec_diagnostics::{Diagnostics, Source};
use gfxspec_words::{all_of, counted};
use tensile_config::{Edition, Version};
use yamldoc::Value;

use super::parts::Parts;
use crate::model::{Form, Header};
use crate::rules::BAD_LOGIC;

/// Upstream reads these without asking whether they are there.
const LEAST_ITEMS: usize = 9;
const REQUIRED_KEYS: [&str; 5] =
    ["MinimumRequiredVersion", "ScheduleName", "ArchitectureName", "DeviceNames", "ProblemType"];

const CUT_OFF: &str = "the file may be cut off: copy it again, or restore it from git";

/// Only TensileLite's problem types have these keys, and all of them have one.
pub(crate) fn is_lite(problem_keys: &Value) -> bool {
    problem_keys.get("Activation").is_some() || problem_keys.get("UseBias").is_some()
}

/// Whether a file of TensileLite's would be of 2026 whatever its solutions.
pub(super) fn is_2026_anyway(parts: &Parts) -> bool {
    parts.form == Some(Form::Mapping) || version(parts).is_some_and(|text| text.starts_with("5."))
}

pub(super) fn architecture_in(value: &Value) -> Option<&str> {
    value.get("Architecture").unwrap_or(value).as_str()
}

fn version(parts: &Parts) -> Option<String> {
    let mut value = parts.value_of("MinimumRequiredVersion")?;
    if parts.form == Some(Form::List) {
        value = value.get("MinimumRequiredVersion")?;
    }
    Some(value.python_str())
}

struct Reader<'a> {
    source: &'a Source,
    parts: &'a Parts,
    out: &'a mut Diagnostics,
}

pub(super) fn read(source: &Source, parts: &Parts, out: &mut Diagnostics) -> Option<Header> {
    let mut reader = Reader { source, parts, out };
    let form = reader.form_if_whole()?;
    let problem_keys = reader.problem_keys()?;
    let tensile = reader.tensile(problem_keys);
    // Each of these reports its own fault, so none may end the reading before the others.
    let version = reader.version();
    let architecture = reader.architecture(tensile);
    let library = reader.library(tensile);

    let gpu = parts.value_of("ArchitectureName");
    let of_gpu = |key| gpu.and_then(|gpu| gpu.get(key)).or(parts.value_of(key));
    let devices = parts.value_of("DeviceNames").and_then(Value::as_list).unwrap_or_default();
    let metric = parts.value_of("PerfMetric").map(Value::python_str);
    Some(Header {
        form,
        tensile,
        version: version?,
        schedule: parts.value_of("ScheduleName").map(Value::python_str).unwrap_or_default(),
        architecture: architecture?,
        cu_count: of_gpu("CUCount")
            .and_then(Value::python_int)
            .and_then(|count| count.try_into().ok()),
        apu: of_gpu("IsAPU").filter(|value| **value != Value::Null).map(Value::is_truthy),
        devices: devices.iter().map(Value::python_str).collect(),
        problem_keys: problem_keys.clone(),
        problem_type: tensile.problem_type(problem_keys),
        library: library?,
        metric: metric.unwrap_or_else(|| "DeviceEfficiency".to_owned()),
        is_fp16_alt: parts.value_of("Fp16AltImpl").is_some_and(Value::is_truthy),
    })
}

impl<'a> Reader<'a> {
    /// At that part, or else at the end of the file. It gives `None`, for the caller to return.
    fn refuse<T>(&mut self, part: &str, message: impl Into<String>, help: &str) -> Option<T> {
        let place = self.source.span(self.parts.place_of(part));
        self.out.report(&BAD_LOGIC, place, message).set_help(help);
        None
    }

    fn form_if_whole(&mut self) -> Option<Form> {
        match self.parts.form {
            None => self.refuse("", "logic must be a list or a mapping", CUT_OFF),
            Some(Form::List) if self.parts.count < LEAST_ITEMS => {
                let items = counted(self.parts.count, "item");
                let message =
                    format!("the file ends after {items}, and logic has at least {LEAST_ITEMS}");
                self.refuse("", message, CUT_OFF)
            }
            Some(Form::List) => Some(Form::List),
            Some(Form::Mapping) => {
                let mut missing = REQUIRED_KEYS.to_vec();
                missing.retain(|key| self.parts.get(key).is_none());
                if self.parts.solutions_place.is_none() {
                    missing.push("Solutions");
                }
                if missing.is_empty() {
                    return Some(Form::Mapping);
                }
                self.refuse("", format!("the file ends without {}", all_of(missing)), CUT_OFF)
            }
        }
    }

    fn problem_keys(&mut self) -> Option<&'a Value> {
        match self.parts.value_of("ProblemType") {
            Some(keys @ Value::Map(_)) => Some(keys),
            _ => self.refuse(
                "ProblemType",
                "the problem type is not a mapping",
                "in a list it is the fifth item; look for an item that was added or lost above",
            ),
        }
    }

    fn tensile(&self, problem_keys: &Value) -> Version {
        if !is_lite(problem_keys) {
            return Version::CLASSIC;
        }
        // Before 2025, every solution repeated the problem type.
        let has_bare_solutions =
            self.parts.solution_count > 0 && !self.parts.has_solution_with_problem_type;
        let is_2026 = is_2026_anyway(self.parts) || has_bare_solutions;
        Version::lite(if is_2026 { Edition::Y2026 } else { Edition::Y2024 })
    }

    fn version(&mut self) -> Option<String> {
        version(self.parts).or_else(|| {
            let help = "a list starts with `- {MinimumRequiredVersion: 4.33.0}`";
            self.refuse("MinimumRequiredVersion", "the file names no version", help)
        })
    }

    fn architecture(&mut self, tensile: Version) -> Option<String> {
        let written = self.parts.value_of("ArchitectureName").unwrap_or(&Value::Null);
        let name = architecture_in(written).unwrap_or_default();
        let number = name.strip_prefix("gfx").unwrap_or_default();
        if name != "fallback" && !number.starts_with(|first: char| first.is_ascii_digit()) {
            let message = format!("the architecture is `{written}`, not a gfx name or `fallback`");
            let help = "`gfxspec target NAME` gives the gfx name of a product";
            return self.refuse("ArchitectureName", message, help);
        }
        let is_mapping = matches!(written, Value::Map(_));
        if is_mapping && tensile != Version::CLASSIC && written.get("CUCount").is_none() {
            let message = "TensileLite needs `CUCount` beside `Architecture`";
            return self.refuse(
                "ArchitectureName",
                message,
                &format!("add it, or write just `{name}`"),
            );
        }
        Some(name.to_owned())
    }

    fn library(&mut self, tensile: Version) -> Option<String> {
        if let Some(written) = self.parts.value_of("LibraryType") {
            return Some(written.python_str());
        }
        let is_list = self.parts.form == Some(Form::List);
        if is_list && tensile == Version::CLASSIC {
            return Some("Euclidean".to_owned());
        }
        let place = if is_list { "as its twelfth item" } else { "under `LibraryType`" };
        let help = format!("write one, such as `Equality` or `GridBased`, {place}; or {CUT_OFF}");
        self.refuse("LibraryType", "the file has no library type", &help)
    }
}
