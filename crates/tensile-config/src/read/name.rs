//! A problem type's name, and the TensileLite features that go into it.

use diagnostics::words::joined;
use yamldoc::{Map, Node, Value};

use super::Reader;
use crate::problem_type::{Types, index_letter};
use crate::{DataType, Dialect, Edition, ProblemType, rules};

/// TensileLite's epilogue, once the keys that depend on each other are settled.
#[derive(Default)]
pub(super) struct Features {
    pub(super) bias: Option<TypeList>,
    /// Shown only for a gradient.
    bias_source: Option<String>,
    pub(super) activation: Option<Activation>,
    /// The type of E, where that tensor is used.
    auxiliary: Option<DataType>,
    gate: Option<TypeList>,
    /// The scale types of A and B, for block scaling.
    scales: Vec<DataType>,
}

pub(super) struct TypeList {
    /// By type number.
    pub(super) types: Vec<DataType>,
    is_default: bool,
}

pub(super) struct Activation {
    /// `all`, as opposed to `hipblaslt_all`.
    pub(super) is_all: bool,
    compute: DataType,
    is_unguarded: bool,
}

impl Reader<'_> {
    pub(super) fn features(&mut self, keys: Map<'_>, types: &Types) -> Features {
        let flag = |key| keys.get(key).is_some_and(Node::is_truthy);
        let activation = self.activation(keys, types);
        let uses_e = activation.is_some() && (flag("UseE") || flag("Gradient"));
        let auxiliary = Some(self.type_or(keys, "DataTypeE", &types.dest)).filter(|_| uses_e);

        let is_2026 = self.is_2026();
        let can_be_bias = |element: &&DataType| {
            if is_2026 { element.bytes() != Some(1) } else { !element.is("I8") }
        };
        let usual_bias =
            types.multiplied.iter().chain([&types.compute, &types.dest]).filter(can_be_bias);
        let bias =
            flag("UseBias").then(|| self.type_list(keys.get("BiasDataTypeList"), usual_bias));
        let gate = (is_2026 && flag("UseGateResidual")).then(|| {
            self.type_list(
                keys.get("GateResidualDataTypeList"),
                [&types.data, &types.compute].into_iter(),
            )
        });

        let source = keys.get("BiasSrc").filter(|_| flag("Gradient"));
        if let Some(source) =
            source.filter(|source| !matches!(source.as_str(), Some("A" | "B" | "D")))
        {
            self.out
                .report(&rules::BAD_PROBLEM_TYPE, source, format!("`BiasSrc` cannot be `{source}`"))
                .set_help("use `A`, `B` or `D`");
        }
        let bias_source =
            flag("Gradient").then(|| source.map_or("D".to_owned(), |source| source.to_string()));

        let scale = |key| {
            keys.get(key)
                .map_or(Some("E8"), Node::text)
                .map(|word| self.table.spelt(word).unwrap_or_else(|| DataType::unlisted(word)))
        };
        let scales = ["DataTypeMXSA", "DataTypeMXSB"].into_iter().filter_map(scale).collect();
        Features { bias, bias_source, activation, auxiliary, gate, scales }
    }

    fn type_list<'t>(
        &mut self,
        written: Option<Node<'_>>,
        usual: impl Iterator<Item = &'t DataType>,
    ) -> TypeList {
        let mut default: Vec<DataType> = usual.cloned().collect();
        default.sort();
        default.dedup();
        let list = written.and_then(|node| node.expect_list("a list of data types", self.out));
        let mut types = list.map_or(default.clone(), |list| {
            list.iter().filter_map(|item| self.data_type(item)).collect()
        });
        types.sort();
        TypeList { is_default: types == default, types }
    }

    /// Upstream asks only whether the key `Activation` is there, not what it says.
    fn activation(&mut self, keys: Map<'_>, types: &Types) -> Option<Activation> {
        let flag = |key| keys.get(key).is_some_and(Node::is_truthy);
        let mut compute = self.type_or(keys, "ActivationComputeDataType", &types.compute);
        let switch = keys.entry("Activation")?;
        let kind = keys
            .get("ActivationType")
            .and_then(Node::as_str)
            .filter(|kind| matches!(*kind, "all" | "hipblaslt_all"));
        match (flag("Activation"), kind) {
            (true, None) => _ = self.out
                .report(&rules::SURPRISING_SETTING, switch, "`Activation` stays off without a usable `ActivationType`")
                .set_help("set `ActivationType` to `all` or `hipblaslt_all`"),
            (false, Some(kind)) => _ = self.out
                .report(&rules::SURPRISING_SETTING, switch, format!("`Activation` is on although it is false, since `ActivationType` is `{kind}`"))
                .set_help("remove both keys to switch it off"),
            _ => {}
        }
        let widens =
            compute.bytes() != types.compute.bytes() && types.data.bytes() < types.dest.bytes();
        if compute != types.dest || widens || (self.is_2026() && flag("OutputAmaxD")) {
            compute = types.compute.clone();
        }
        Some(Activation {
            is_all: kind? == "all",
            compute,
            is_unguarded: flag("ActivationNoGuard") && flag("Gradient"),
        })
    }
}

/// A name as it grows. Since 2026 every part has its own `_`; before, many were glued on.
struct Name {
    text: String,
    separates_all: bool,
}

impl Name {
    fn part(&mut self, part: impl AsRef<str>) {
        self.text = format!("{}_{}", self.text, part.as_ref());
    }

    fn part_if(&mut self, is_wanted: bool, part: &str) {
        if is_wanted {
            self.part(part);
        }
    }

    fn glue(&mut self, part: impl AsRef<str>) {
        match part.as_ref() {
            "" => {}
            part if self.separates_all => self.part(part),
            part => self.text += part,
        }
    }

    /// The `_` that the older names put after some parts, whatever follows.
    fn close(&mut self) {
        if !self.separates_all {
            self.text.push('_');
        }
    }
}

pub(super) fn of(
    problem: &ProblemType,
    features: &Features,
    has_long_name: bool,
    dialect: Dialect,
    edition: Option<Edition>,
) -> String {
    let letters = |flags: &[(bool, &'static str)]| {
        flags.iter().filter(|(is_on, _)| *is_on).map(|(_, letter)| *letter).collect::<String>()
    };
    let flag = |key| problem.flag(key);
    let text = format!("C{}", (0..problem.indices.in_c).map(index_letter).collect::<String>());
    let mut name = Name { text, separates_all: edition == Some(Edition::Y2026) };
    tensors(&mut name, problem);
    types(&mut name, problem, has_long_name);
    if dialect == Dialect::Lite {
        operand_formats(&mut name, problem, features);
    }
    name.glue(letters(&[
        (flag("UseBeta"), "B"),
        (flag("HighPrecisionAccumulate") && !flag("SilentHighPrecisionAccumulate"), "H"),
        (flag("Fp16AltImpl"), "R"),
        (flag("Fp16AltImpl") && flag("Fp16AltImplRound"), "Z"),
        (flag("UseInitialStridesAB"), "I"),
        (flag("UseInitialStridesCD"), "Ic"),
    ]));
    if dialect == Dialect::Lite {
        epilogue(&mut name, problem, features);
        return name.text;
    }
    name.part_if(!flag("StridedBatched"), "GB");
    problem.types.reduced.iter().for_each(|reduced| name.part(format!("M{reduced}")));
    name.part_if(flag("StochasticRounding"), "SR");
    name.text
}

fn tensors(name: &mut Name, problem: &ProblemType) {
    for (tensor, indices) in [("A", problem.a_indices()), ("B", problem.b_indices())] {
        let mirrored = problem
            .get(&format!("MirrorDims{tensor}"))
            .and_then(Value::as_list)
            .unwrap_or_default();
        let letter = |&index: &usize| match mirrored.contains(&Value::Int(index as i128)) {
            true => index_letter(index).to_ascii_uppercase(),
            false => index_letter(index),
        };
        name.part(format!("{tensor}{}", indices.iter().map(letter).collect::<String>()));
        name.glue(if problem.flag(&format!("ComplexConjugate{tensor}")) { "C" } else { "" });
    }
}

fn types(name: &mut Name, problem: &ProblemType, has_long_name: bool) {
    let Types { stored, multiplied, dest, compute, .. } = &problem.types;
    name.part_if(stored != multiplied, &joined(stored, ""));
    let input = if multiplied[0] == multiplied[1] {
        multiplied[0].to_string()
    } else {
        joined(multiplied, "")
    };
    if has_long_name {
        name.part(format!("{input}{dest}{compute}"));
        name.close();
    } else {
        name.part(input);
    }
}

fn operand_formats(name: &mut Name, problem: &ProblemType, features: &Features) {
    if let Some(reduced) = &problem.types.reduced {
        name.part(format!("M{reduced}"));
        name.close();
    }
    for (tensor, scale) in ["A", "B"].into_iter().zip(&features.scales) {
        if let Some(block) =
            problem.get(&format!("MXBlock{tensor}")).filter(|block| block.is_truthy())
        {
            name.part(format!("MX{tensor}{scale}B{block}"));
        }
    }
    name.part_if(problem.flag("SwizzleTensorA"), "STA");
    name.part_if(problem.flag("SwizzleTensorB"), "STB");
}

fn epilogue(name: &mut Name, problem: &ProblemType, features: &Features) {
    let flag = |key| problem.flag(key);
    let number = |key| problem.get(key).and_then(Value::python_int).unwrap_or(0);
    let unusual =
        |list: &TypeList| if list.is_default { String::new() } else { joined(&list.types, "") };
    if let Some(bias) = &features.bias {
        name.part("Bias");
        name.glue(unusual(bias));
        let label = if name.separates_all { "" } else { "BiasSrc" };
        features.bias_source.iter().for_each(|source| name.part(format!("{label}{source}")));
    }
    let factor_dimensions = number("UseBias").max(number("UseScaleAlphaVec"));
    name.part_if(factor_dimensions > 1, if factor_dimensions == 2 { "FDN" } else { "FDMN" });
    if let Some(auxiliary) = &features.auxiliary {
        name.part(format!("{}{auxiliary}", if flag("Gradient") { "Grad" } else { "Aux" }));
    }
    name.part_if(flag("OutputAmaxD"), "AmaxD");
    name.part_if(flag("FusedGemmA2A"), "FusedA2A");
    let layout =
        problem.get("MetadataLayout").map(|layout| format!("ML{layout}")).unwrap_or_default();
    name.part_if(
        flag("Sparse"),
        &format!("SP{}{layout}", if number("Sparse") == 2 { "B" } else { "A" }),
    );
    name.part_if(
        flag("GroupedGemm") || !flag("StridedBatched"),
        if flag("GroupedGemm") { "GG" } else { "GB" },
    );
    if let Some(Activation { is_all, compute, is_unguarded }) = &features.activation {
        name.part(if *is_all { "A" } else { "HA" });
        name.glue(format!("{compute}{}", if *is_unguarded { "NG" } else { "" }));
    }
    let scale = problem.get("UseScaleAB").and_then(Value::as_str);
    name.part_if(scale == Some("Scalar"), "SAB");
    name.part_if(scale == Some("Vector"), "SABV");
    name.part_if(flag("UseScaleCD"), "SCD");
    name.part_if(flag("UseScaleAlphaVec"), "SAV");
    if let Some(gate) = &features.gate {
        name.part("GateRes");
        name.glue(unusual(gate));
    }
    name.part_if(flag("SupportUserArgs"), "UserArgs");
}
