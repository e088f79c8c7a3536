//! The calls of one problem type, and how they are written in a config.

use gemm_log::{Gemm, Kind, Operation, bytes_of};
use indexmap::{IndexMap, IndexSet};
use tensile_config::{Edition, Value, Version};

use crate::tree;

/// The entries of `BenchmarkFinalParameters` that depend on the calls. A template's others stay.
const FROM_THE_LOG: [&str; 4] = ["ProblemSizes", "BiasTypeArgs", "ActivationArgs", "FactorDimArgs"];

#[derive(Clone)]
pub(super) struct Problem<'a> {
    pub(super) kind: Kind,
    /// Each with its calls.
    pub(super) sizes: IndexMap<&'a [i64], u64>,
    bias_types: IndexSet<&'static str>,
    activations: IndexSet<&'a str>,
}

/// The names that a config for this kind can have, without the `_UserArgs` that ends each.
///
/// There are several for the 8-bit floats of gfx942, which have an `N` only in some versions.
pub(crate) fn problem_type_names(kind: &Kind) -> Vec<String> {
    let mut names = Vec::new();
    for &edition in Edition::ALL {
        let version = Version::lite(edition);
        let of_gfx942 = kind.respelt(|letters| match (letters, version.has_ocp_floats()) {
            ("F8", true) => "F8N",
            ("B8", true) => "B8N",
            ("F8N", false) => "F8",
            ("B8N", false) => "B8",
            _ => letters,
        });
        let mut kinds = vec![of_gfx942];
        if version.has_ocp_floats() {
            kinds.push(kind.clone());
        }
        for kind in kinds {
            if let Some(problem) = version.problem_type(&Problem::new(kind).problem_type()) {
                names.push(problem.name().trim_end_matches("_UserArgs").to_owned());
            }
        }
    }
    names
}

impl<'a> Problem<'a> {
    pub(super) fn new(kind: Kind) -> Self {
        Self {
            kind,
            sizes: IndexMap::new(),
            bias_types: IndexSet::new(),
            activations: IndexSet::new(),
        }
    }

    pub(super) fn add(&mut self, gemm: &'a Gemm, calls: u64) {
        let total = self.sizes.entry(gemm.size()).or_default();
        *total = total.saturating_add(calls);
        if let Some((_, letters)) = &gemm.kind().epilogue.bias {
            self.bias_types.extend(["S", letters]);
        }
        self.activations.extend(gemm.kind().epilogue.activation.as_deref());
    }

    /// The same with one size, which is enough to tell whether it has a kernel.
    pub(super) fn sample(&self) -> Self {
        let mut sample = self.clone();
        sample.sizes.truncate(1);
        sample
    }

    /// An item of `BenchmarkProblems`: the problem type, and then `groups` with the log's sizes.
    pub(super) fn to_value(&self, groups: &[Value]) -> Value {
        let mut items = vec![self.problem_type()];
        for group in groups {
            let mut group = group.clone();
            let finals = self.final_parameters(group.get("BenchmarkFinalParameters"));
            tree::set(&mut group, "BenchmarkFinalParameters", finals);
            items.push(group);
        }
        Value::List(items)
    }

    fn problem_type(&self) -> Value {
        let kind = &self.kind;
        let is_narrow = bytes_of(kind.multiplied[0]) < 4;
        let mut entries: Vec<(&str, Value)> = vec![
            ("OperationType", "GEMM".into()),
            ("DataType", kind.data_type().into()),
            ("DestDataType", kind.dest.into()),
            ("ComputeDataType", if kind.compute == "X" { "S" } else { kind.compute }.into()),
            ("HighPrecisionAccumulate", (is_narrow && kind.compute != kind.multiplied[0]).into()),
            ("TransposeA", kind.operations[0].transposes().into()),
            ("TransposeB", kind.operations[1].transposes().into()),
            ("UseBeta", true.into()),
            ("Batched", true.into()),
        ];
        if kind.stored != kind.multiplied {
            entries.push(("DataTypeA", kind.stored[0].into()));
            entries.push(("DataTypeB", kind.stored[1].into()));
        }
        for (key, operation) in
            ["ComplexConjugateA", "ComplexConjugateB"].into_iter().zip(kind.operations)
        {
            if operation == Operation::ConjugateTranspose {
                entries.push((key, true.into()));
            }
        }
        if kind.compute == "X" {
            entries.push(("F32XdlMathOp", "X".into()));
        }
        if kind.has_pointer_batch {
            entries.push(("StridedBatched", false.into()));
        }
        if kind.is_fp16_alt {
            entries.push(("Fp16AltImpl", true.into()));
        }
        entries.extend(self.epilogue_keys());
        Value::map(entries)
    }

    fn epilogue_keys(&self) -> Vec<(&'static str, Value)> {
        let epilogue = &self.kind.epilogue;
        let mut entries: Vec<(&str, Value)> = Vec::new();
        if let Some((source, _)) = &epilogue.bias {
            entries.push(("UseBias", 1_i64.into()));
            entries.push(("BiasSrc", source.as_str().into()));
            entries.push(("BiasDataTypeList", Value::list(self.bias_types.iter().copied())));
        }
        if epilogue.activation.is_some() {
            entries.push(("Activation", true.into()));
            entries.push(("ActivationType", "hipblaslt_all".into()));
        }
        if let Some(scale) = epilogue.scale {
            entries.push(("UseScaleAB", scale.into()));
        }
        if epilogue.scales_alpha {
            entries.push(("UseScaleAlphaVec", 1_i64.into()));
        }
        if epilogue.scales_c_and_d {
            entries.push(("UseScaleCD", true.into()));
        }
        entries
    }

    fn final_parameters(&self, of_template: Option<&Value>) -> Value {
        let mut sizes = Vec::new();
        for size in self.sizes.keys() {
            sizes.push(Value::map([("Exact", Value::list(size.iter().copied()))]));
        }
        let mut items = vec![Value::map([("ProblemSizes", Value::List(sizes))])];
        if self.kind.epilogue.bias.is_some() {
            let types = Value::list(self.bias_types.iter().copied());
            items.push(Value::map([("BiasTypeArgs", types)]));
        }
        if self.kind.epilogue.activation.is_some() {
            let mut activations = Vec::new();
            for &name in &self.activations {
                activations.push(Value::list([Value::map([("Enum", name)])]));
            }
            items.push(Value::map([("ActivationArgs", Value::List(activations))]));
        }
        // Such as `ICacheFlush`, of which a log says nothing. The first item has the sizes.
        for item in of_template.and_then(Value::as_list).unwrap_or_default().iter().skip(1) {
            let mut item = item.clone();
            for key in FROM_THE_LOG {
                tree::remove(&mut item, key);
            }
            if item.is_truthy() {
                items.push(item);
            }
        }
        Value::List(items)
    }
}
