//! Filling a template with a log's problem types and sizes.

use diagnostics::Source;
use indexmap::{IndexMap, IndexSet};
use tensile_config::{Config, Dialect, Edition, Options, Value};

use super::Log;
use super::call::Kind;
use crate::{Error, tree};

/// The calls of one problem type. Upstream files results by type, so no two problems may share one.
#[derive(Default)]
struct Problem<'a> {
    sizes: IndexSet<&'a [i64]>,
    bias_types: IndexSet<&'static str>,
    activations: IndexSet<&'a str>,
}

impl Log {
    /// The template, with a problem for each problem type of the log in place of its own.
    ///
    /// Each takes the groups of the template's first problem of the same `DataType`, or else of its
    /// very first. Nothing checks that their parameters suit: parse and screen the result.
    pub fn to_config(&self, template: &Source, options: &Options) -> Result<String, Error> {
        let (config, document) = (tree::config(template, options)?, tree::document(template)?);
        let first =
            config.groups().first().filter(|_| !config.is_two_file()).ok_or(Error::NoProblems)?;
        let has_epilogue = config.dialect() == Dialect::Lite;

        let mut problems: IndexMap<Kind, Problem<'_>> = IndexMap::new();
        for (call, _) in &self.calls {
            let letters = |letters| letters_in(&config, letters);
            let kind = &call.kind;
            let merged = Kind {
                inputs: kind.inputs.map(letters),
                dest: letters(kind.dest),
                bias: kind.bias.clone().map(|(source, _)| (source, "")),
                activation: kind.activation.as_ref().map(|_| String::new()),
                ..kind.clone()
            };
            let problem =
                problems.entry(if has_epilogue { merged } else { merged.plain() }).or_default();
            problem.sizes.insert(&call.size);
            problem.bias_types.extend(kind.bias.iter().flat_map(|(_, letters)| ["S", letters]));
            problem.activations.extend(kind.activation.as_deref());
        }

        let entry = |(kind, problem): (&Kind, &Problem<'_>)| {
            let is_alike = |group: &&tensile_config::Group| {
                group.problem_type().data_type().letters() == data_type(kind)
            };
            let model = config.groups().iter().find(is_alike).unwrap_or(first);
            let mut groups: Vec<Value> = tree::problem(document.root(), model)
                .skip(1)
                .map(yamldoc::Node::to_value)
                .collect();
            groups.resize(groups.len().max(1), Value::Null);
            groups.iter_mut().for_each(|group| {
                tree::set(group, "BenchmarkFinalParameters", final_parameters(kind, problem))
            });
            Value::list([problem_type(kind, problem)].into_iter().chain(groups))
        };
        let mut root = document.root().to_value();
        tree::set(&mut root, "BenchmarkProblems", Value::list(problems.iter().map(entry)));
        Ok(yamldoc::write::document(&root))
    }
}

/// The 8-bit floats of gfx942 gained an `N` in 2026.
fn letters_in(config: &Config, letters: &'static str) -> &'static str {
    let is_2026 = config.edition() == Some(Edition::Y2026);
    let has_fnuz = config
        .architectures()
        .iter()
        .flat_map(|target| target.value().processors())
        .any(|processor| processor.has_fnuz_floats());
    match letters {
        "F8" if is_2026 && has_fnuz => "F8N",
        "B8" if is_2026 && has_fnuz => "B8N",
        "F8N" | "B8N" if !is_2026 => &letters[..2],
        _ => letters,
    }
}

fn is_float8(letters: &str) -> bool {
    letters.starts_with("F8") || letters.starts_with("B8")
}

/// Two 8-bit floats join; one beside a wider type is converted to that.
fn data_type(kind: &Kind) -> String {
    match kind.inputs {
        [a, b] if a != b && is_float8(a) && is_float8(b) => format!("{}{b}", &a[..2]),
        [a, b] if is_float8(a) => b.to_owned(),
        [a, _] => a.to_owned(),
    }
}

fn problem_type(kind: &Kind, problem: &Problem<'_>) -> Value {
    let [a, b] = kind.inputs;
    let is_narrow = matches!(a, "H" | "B" | "I8") || is_float8(a);
    let mut entries: Vec<(&str, Value)> = vec![
        ("OperationType", "GEMM".into()),
        ("DataType", data_type(kind).into()),
        ("DestDataType", kind.dest.into()),
        ("ComputeDataType", if kind.compute == "X" { "S" } else { kind.compute }.into()),
        ("HighPrecisionAccumulate", (is_narrow && kind.compute != a).into()),
        ("TransposeA", kind.transposes[0].into()),
        ("TransposeB", kind.transposes[1].into()),
        ("UseBeta", true.into()),
        ("Batched", true.into()),
    ];
    if a != b && !(is_float8(a) && is_float8(b)) {
        entries.extend([("DataTypeA", a.into()), ("DataTypeB", b.into())]);
    }
    if kind.compute == "X" {
        entries.push(("F32XdlMathOp", "X".into()));
    }
    if let Some((source, _)) = &kind.bias {
        let types = Value::list(problem.bias_types.iter().copied());
        entries.extend([
            ("UseBias", 1_i64.into()),
            ("BiasSrc", source.as_str().into()),
            ("BiasDataTypeList", types),
        ]);
    }
    if kind.activation.is_some() {
        entries.extend([("Activation", true.into()), ("ActivationType", "hipblaslt_all".into())]);
    }
    entries.extend(kind.scale.map(|scale| ("UseScaleAB", scale.into())));
    entries.extend(kind.scales_alpha.then(|| ("UseScaleAlphaVec", 1_i64.into())));
    entries.extend(kind.scales_c_and_d.then(|| ("UseScaleCD", true.into())));
    Value::map(entries)
}

fn final_parameters(kind: &Kind, problem: &Problem<'_>) -> Value {
    let exact = |size: &&[i64]| Value::map([("Exact", Value::list(size.iter().copied()))]);
    let activation = |name: &&str| Value::list([Value::map([("Enum", *name)])]);
    let items = [
        Some(("ProblemSizes", Value::list(problem.sizes.iter().map(exact)))),
        kind.bias
            .as_ref()
            .map(|_| ("BiasTypeArgs", Value::list(problem.bias_types.iter().copied()))),
        kind.activation
            .as_ref()
            .map(|_| ("ActivationArgs", Value::list(problem.activations.iter().map(activation)))),
    ];
    Value::list(items.into_iter().flatten().map(|item| Value::map([item])))
}
