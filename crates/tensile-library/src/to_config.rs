//! A tuning config that times one solution again.

use gfxspec_diagnostics::{Diagnostics, Source};
use gfxspec_words::counted;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use tensile_config::{Edition, Operation, ProblemType, Version};
use yamldoc::Value;

use crate::{Header, Logic, ParameterTable, Solution};

/// A GEMM's transposes say all of this.
const INDEX_KEYS: [&str; 3] = ["IndexAssignmentsA", "IndexAssignmentsB", "NumIndicesC"];
/// Upstream works these out again, whatever a config says.
const DERIVED_KEYS: [&str; 2] = ["NumIndicesLD", "IndexAssignmentsLD"];

/// The config of one solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolutionConfig {
    /// Its YAML.
    #[serde(skip)]
    pub text: String,
    /// The name of its problem type.
    pub problem_type: String,
    /// The hand-written kernel that it times, in the place of parameters.
    pub custom_kernel: Option<String>,
    /// Those that are not at their default.
    pub parameters: IndexMap<String, Value>,
    /// Those whose value no config may have. Upstream derived it, and will again.
    pub left_out: IndexMap<String, Value>,
    /// The distinct sizes that name the solution.
    pub sizes: Vec<Vec<i64>>,
    /// Whether none does, so that a size of ones stands in.
    #[serde(skip)]
    pub has_stand_in_size: bool,
    /// What reading the config back found. With an error, it needs mending by hand.
    #[serde(skip)]
    pub findings: Diagnostics,
}

/// Why there is no such config.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConfigError {
    /// The position that was asked for, and how many there are.
    #[error("there is no solution {}: the file has {}, which count from 0", .0, counted(.1, "solution"))]
    NoSuchSolution(usize, usize),
    /// The header is none that its version of Tensile takes.
    #[error("the file's problem type is none that a config can have")]
    NoProblemType,
}

/// The config for the solution at `position`.
pub fn to_config(logic: &Logic, position: usize) -> Result<SolutionConfig, ConfigError> {
    let missing = ConfigError::NoSuchSolution(position, logic.solutions.len());
    let solution = logic.solutions.get(position).ok_or(missing)?;
    let header = &logic.header;
    let problem = header.problem_type.as_ref().ok_or(ConfigError::NoProblemType)?;

    let mut sizes = IndexSet::new();
    if !header.has_ranges() {
        let own_rows = logic.rows.iter().filter(|row| row.solution == position);
        sizes.extend(own_rows.map(|row| row.size().to_vec()));
    }
    let has_stand_in_size = sizes.is_empty();
    if has_stand_in_size {
        sizes.insert(vec![1; problem.index_count()]);
    }
    let mut config = SolutionConfig {
        text: String::new(),
        problem_type: problem.name().to_owned(),
        custom_kernel: solution.custom_kernel().map(str::to_owned),
        parameters: IndexMap::new(),
        left_out: IndexMap::new(),
        sizes: sizes.into_iter().collect(),
        has_stand_in_size,
        findings: Diagnostics::new(),
    };
    if config.custom_kernel.is_none() {
        config.take_parameters(solution, header.tensile);
    }
    config.text = config.comments() + &yamldoc::write::document(&config.document(header, problem));

    let source = Source::new("<output>", config.text.as_str());
    (_, config.findings) = tensile_config::parse(&source, &Default::default()).into_parts();
    Ok(config)
}

impl SolutionConfig {
    fn take_parameters(&mut self, solution: &Solution, version: Version) {
        let table = ParameterTable::new(version);
        for (name, value) in table.of(solution) {
            let Some(parameter) = table.get(name) else { continue };
            if parameter.default_value().is_some_and(|default| default.python_eq(&value)) {
                continue;
            }
            let list =
                if parameter.accepts(&value) { &mut self.parameters } else { &mut self.left_out };
            list.insert(name.to_owned(), value.into_owned());
        }
    }

    fn comments(&self) -> String {
        let mut text = String::new();
        for (name, value) in &self.left_out {
            text += &format!("# Left out, as no config may have it: {name}: {value}\n");
        }
        text
    }

    fn document(&self, header: &Header, problem: &ProblemType) -> Value {
        let is_2026 = header.tensile.edition() == Some(Edition::Y2026);
        let version = if is_2026 { "5.0.0" } else { &header.version };
        let mut logic: Vec<(&str, Value)> = vec![
            ("ScheduleName", header.schedule.as_str().into()),
            ("ArchitectureName", header.architecture.as_str().into()),
            ("DeviceNames", Value::list(header.devices.iter().map(String::as_str))),
        ];
        if header.tensile != Version::CLASSIC {
            logic.push(("LibraryType", header.library.as_str().into()));
        }
        let problem = Value::list([problem_keys(header, problem), self.group(problem, is_2026)]);
        Value::map([
            ("GlobalParameters", Value::map([("MinimumRequiredVersion", version)])),
            ("BenchmarkProblems", Value::list([problem])),
            ("LibraryLogic", Value::map(logic)),
        ])
    }

    fn group(&self, problem: &ProblemType, is_2026: bool) -> Value {
        let mut forks = Vec::new();
        for (name, value) in &self.parameters {
            forks.push(Value::map([(name.as_str(), Value::list([value.clone()]))]));
        }
        // Without any fork parameter that edition has no candidate.
        if forks.is_empty() && is_2026 {
            forks.push(Value::map([("KernelLanguage", Value::list(["Assembly"]))]));
        }
        let mut sections = vec![("ForkParameters", Value::List(forks))];
        if let Some(name) = &self.custom_kernel {
            sections.push(("CustomKernels", Value::list([name.as_str()])));
        }

        let sizes =
            self.sizes.iter().map(|size| Value::map([("Exact", Value::list(size.clone()))]));
        let mut finals = vec![Value::map([("ProblemSizes", Value::list(sizes))])];
        let extras = problem.extras();
        if !extras.bias_types.is_empty() {
            let types = extras.bias_types.iter().map(|one| one.letters());
            finals.push(Value::map([("BiasTypeArgs", Value::list(types))]));
        }
        if extras.has_activation {
            let none = Value::list([Value::map([("Enum", "none")])]);
            finals.push(Value::map([("ActivationArgs", Value::list([none]))]));
        }
        sections.push(("BenchmarkFinalParameters", Value::List(finals)));
        Value::map(sections)
    }
}

/// The header's keys that a config can set.
fn problem_keys(header: &Header, problem: &ProblemType) -> Value {
    let Value::Map(written) = &header.problem_keys else { return Value::Null };
    let is_gemm = problem.operation() == Operation::Gemm;
    let mut entries = Vec::new();
    for (key, value) in written {
        let key = key.as_str().unwrap_or_default();
        if DERIVED_KEYS.contains(&key) || (is_gemm && INDEX_KEYS.contains(&key)) {
            continue;
        }
        let is_type = key.contains("DataType") || key == "F32XdlMathOp";
        let value = if is_type { in_letters(value, header.tensile) } else { value.clone() };
        if let Some(value) = header.tensile.problem_setting(key, &value) {
            entries.push((key, value));
        }
    }
    Value::map(entries)
}

/// A number means another type in another version, and letters do not.
fn in_letters(value: &Value, version: Version) -> Value {
    if let Some(items) = value.as_list() {
        return Value::list(items.iter().map(|item| in_letters(item, version)));
    }
    let number = value.python_int().and_then(|number| number.try_into().ok());
    match number.and_then(|number| version.data_type(number)) {
        Some(data_type) => data_type.letters().into(),
        None => value.clone(),
    }
}
