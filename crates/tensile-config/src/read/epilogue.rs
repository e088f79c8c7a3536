//! What a TensileLite kernel does beside the product: bias, activation, gate and scales.
//!
//! Their keys depend on each other. Here they are settled as upstream settles them.

use yamldoc::{Entry, Map, Node};

use super::Reader;
use crate::problem_type::Types;
use crate::{DataType, Extras, rules};

#[derive(Default)]
pub(super) struct Epilogue {
    pub(super) bias: Option<TypeList>,
    /// Only a gradient has one.
    pub(super) bias_source: Option<String>,
    pub(super) activation: Option<Activation>,
    /// The type of E, where that tensor is used.
    pub(super) auxiliary: Option<DataType>,
    pub(super) gate: Option<TypeList>,
    /// The types of A's and B's scales, for block scaling.
    pub(super) scale_a: Option<DataType>,
    pub(super) scale_b: Option<DataType>,
}

pub(super) struct TypeList {
    /// By type number.
    pub(super) types: Vec<DataType>,
    pub(super) is_default: bool,
}

pub(super) struct Activation {
    /// `all`, as opposed to `hipblaslt_all`.
    pub(super) is_all: bool,
    pub(super) compute: DataType,
    pub(super) is_unguarded: bool,
}

impl Reader<'_> {
    pub(super) fn epilogue(&mut self, keys: Map<'_>, types: &Types) -> Epilogue {
        let mut epilogue = Epilogue::default();
        if !self.upstream.has_epilogue {
            return epilogue;
        }
        epilogue.activation = self.activation(keys, types);
        // E holds the activation's input, which a gradient always needs.
        let type_of_e = self.type_or(keys, "DataTypeE", &types.dest);
        if epilogue.activation.is_some() && (is_on(keys, "UseE") || is_on(keys, "Gradient")) {
            epilogue.auxiliary = Some(type_of_e);
        }
        if is_on(keys, "UseBias") {
            let default = self.default_bias_types(types);
            epilogue.bias = Some(self.type_list(keys.get("BiasDataTypeList"), default));
        }
        if is_on(keys, "Gradient") {
            epilogue.bias_source = Some(self.bias_source(keys));
        }
        if is_on(keys, "UseGateResidual") && self.table.problem_keys.has("UseGateResidual") {
            let default = vec![types.data.clone(), types.compute.clone()];
            epilogue.gate = Some(self.type_list(keys.get("GateResidualDataTypeList"), default));
        }
        epilogue.scale_a = self.scale_type(keys, "DataTypeMXSA");
        epilogue.scale_b = self.scale_type(keys, "DataTypeMXSB");
        epilogue
    }

    /// What other crates need to know of it.
    pub(super) fn extras(&self, keys: Map<'_>, epilogue: &Epilogue) -> Extras {
        let amax_word = keys.get("DataTypeAmaxD").and_then(Node::text);
        Extras {
            has_activation: epilogue.activation.is_some(),
            uses_e: epilogue.auxiliary.is_some(),
            bias_types: epilogue.bias.as_ref().map(|bias| bias.types.clone()).unwrap_or_default(),
            bias_source: epilogue.bias_source.clone(),
            amax_type: amax_word.and_then(|word| self.table.spelt(word)),
            names_multiplied_types: keys.get("MacDataTypeA").is_some()
                || keys.get("MacDataTypeB").is_some(),
        }
    }

    fn default_bias_types(&self, types: &Types) -> Vec<DataType> {
        let mut default = types.multiplied.to_vec();
        default.push(types.compute.clone());
        default.push(types.dest.clone());
        if self.upstream.has_float8_bias {
            default.retain(|element| !element.is("I8"));
        } else {
            default.retain(|element| element.bytes() != Some(1));
        }
        default
    }

    /// Upstream sorts a written list too, but leaves its repeats.
    fn type_list(&mut self, written: Option<Node<'_>>, mut default: Vec<DataType>) -> TypeList {
        default.sort();
        default.dedup();
        let list = written.and_then(|node| node.expect_list("a list of data types", self.out));
        let Some(list) = list else { return TypeList { types: default, is_default: true } };
        let mut types: Vec<DataType> =
            list.iter().filter_map(|item| self.data_type(item)).collect();
        types.sort();
        TypeList { is_default: types == default, types }
    }

    fn bias_source(&mut self, keys: Map<'_>) -> String {
        let Some(source) = keys.get("BiasSrc") else { return "D".to_owned() };
        if !matches!(source.as_str(), Some("A" | "B" | "D")) {
            self.out
                .report(&rules::BAD_PROBLEM_TYPE, source, format!("`BiasSrc` cannot be `{source}`"))
                .set_help("use `A`, `B` or `D`");
        }
        source.to_string()
    }

    fn scale_type(&self, keys: Map<'_>, key: &str) -> Option<DataType> {
        let word = match keys.get(key) {
            Some(node) => node.text()?,
            None => "E8",
        };
        Some(self.table.spelt(word).unwrap_or_else(|| DataType::unlisted(word)))
    }

    /// Upstream asks only whether the key `Activation` is there, not what it says.
    fn activation(&mut self, keys: Map<'_>, types: &Types) -> Option<Activation> {
        let compute = self.activation_compute_type(keys, types);
        let switch = keys.entry("Activation")?;
        let kind = keys.get("ActivationType").and_then(Node::as_str).unwrap_or_default();
        if kind != "all" && kind != "hipblaslt_all" {
            self.warn_if_switched_on(switch);
            return None;
        }
        if !switch.value().is_truthy() {
            let message = format!(
                "`Activation` is on although it is false, since `ActivationType` is `{kind}`"
            );
            self.out
                .report(&rules::SURPRISING_SETTING, switch, message)
                .set_help("remove both keys to switch it off");
        }
        let is_unguarded = is_on(keys, "ActivationNoGuard") && is_on(keys, "Gradient");
        Some(Activation { is_all: kind == "all", compute, is_unguarded })
    }

    fn warn_if_switched_on(&mut self, switch: Entry<'_>) {
        if switch.value().is_truthy() {
            let message = "`Activation` stays off without a usable `ActivationType`";
            self.out
                .report(&rules::SURPRISING_SETTING, switch, message)
                .set_help("set `ActivationType` to `all` or `hipblaslt_all`");
        }
    }

    /// It may be the destination type. Upstream silently takes the compute type for any other.
    fn activation_compute_type(&mut self, keys: Map<'_>, types: &Types) -> DataType {
        let asked = self.type_or(keys, "ActivationComputeDataType", &types.compute);
        let widens =
            asked.bytes() != types.compute.bytes() && types.data.bytes() < types.dest.bytes();
        let is_set_by_amax = self.upstream.amax_sets_activation_type && is_on(keys, "OutputAmaxD");
        if asked != types.dest || widens || is_set_by_amax {
            return types.compute.clone();
        }
        asked
    }
}

fn is_on(keys: Map<'_>, key: &str) -> bool {
    keys.get(key).is_some_and(Node::is_truthy)
}
