//! A problem type's name, such as `Cijk_Ailk_Bljk_HHS_BH`, under which upstream files results.

use gfxspec_words::joined;
use yamldoc::Value;

use super::data_types::combination;
use super::epilogue::{Epilogue, TypeList};
use crate::problem_type::{Types, index_letter};
use crate::table::TableData;
use crate::upstream::Upstream;
use crate::{DataType, ProblemType};

pub(super) fn of(
    problem: &ProblemType,
    epilogue: &Epilogue,
    upstream: &Upstream,
    table: &TableData,
) -> String {
    let mut name = Name { text: "C".to_owned(), problem, upstream };
    name.text.extend((0..problem.indices.in_c).map(index_letter));
    name.add_tensor("A", problem.a_indices());
    name.add_tensor("B", problem.b_indices());
    name.add_types(table);
    if upstream.has_epilogue {
        name.add_operand_formats(epilogue);
        name.add_flags();
        name.add_bias_and_outputs(epilogue);
        name.add_layout();
        name.add_activation_and_scales(epilogue);
    } else {
        name.add_flags();
        name.add_classic_ending();
    }
    name.text
}

/// A name as it grows.
struct Name<'a> {
    text: String,
    problem: &'a ProblemType,
    upstream: &'a Upstream,
}

impl Name<'_> {
    fn add_tensor(&mut self, tensor: &str, indices: &[usize]) {
        let mirrored = self.problem.get(&format!("MirrorDims{tensor}"));
        let mirrored = mirrored.and_then(Value::as_list).unwrap_or_default();
        self.part(tensor);
        for &index in indices {
            let letter = index_letter(index);
            let is_mirrored = mirrored.contains(&Value::Int(index as i128));
            self.text.push(if is_mirrored { letter.to_ascii_uppercase() } else { letter });
        }
        if self.problem.flag(&format!("ComplexConjugate{tensor}")) {
            self.glue("C");
        }
    }

    fn add_types(&mut self, table: &TableData) {
        let types = &self.problem.types;
        let Types { stored, multiplied, dest, compute, .. } = types;
        if stored != multiplied {
            self.part(&joined(stored, ""));
        }
        let [a, b] = multiplied;
        let input = if a == b { a.to_string() } else { format!("{a}{b}") };
        if table.long_names.contains(&combination(types, self.upstream)) {
            self.part(&format!("{input}{dest}{compute}"));
            self.close();
        } else {
            self.part(&input);
        }
    }

    fn add_operand_formats(&mut self, epilogue: &Epilogue) {
        if let Some(reduced) = self.problem.reduced_type() {
            self.part(&format!("M{reduced}"));
            self.close();
        }
        self.add_block_scaling("A", epilogue.scale_a.as_ref());
        self.add_block_scaling("B", epilogue.scale_b.as_ref());
        for (key, part) in [("SwizzleTensorA", "STA"), ("SwizzleTensorB", "STB")] {
            if self.problem.flag(key) {
                self.glue(part);
                self.close();
            }
        }
    }

    fn add_block_scaling(&mut self, tensor: &str, scale: Option<&DataType>) {
        if let Some(scale) = scale
            && let Some(block) = self.problem.get(&format!("MXBlock{tensor}"))
            && block.is_truthy()
        {
            self.part(&format!("MX{tensor}{scale}B{block}"));
        }
    }

    fn add_flags(&mut self) {
        let problem = self.problem;
        let mut letters = String::new();
        if problem.flag("UseBeta") {
            letters += "B";
        }
        if problem.flag("HighPrecisionAccumulate") && !problem.flag("SilentHighPrecisionAccumulate")
        {
            letters += "H";
        }
        if problem.flag("Fp16AltImpl") {
            letters += if problem.flag("Fp16AltImplRound") { "RZ" } else { "R" };
        }
        if problem.flag("UseInitialStridesAB") {
            letters += "I";
        }
        if problem.flag("UseInitialStridesCD") {
            letters += "Ic";
        }
        if !letters.is_empty() {
            self.glue(&letters);
        }
    }

    fn add_classic_ending(&mut self) {
        if !self.problem.flag("StridedBatched") {
            self.part("GB");
        }
        if let Some(reduced) = self.problem.reduced_type() {
            self.part(&format!("M{reduced}"));
        }
        self.part_if_on("StochasticRounding", "SR");
    }

    fn add_bias_and_outputs(&mut self, epilogue: &Epilogue) {
        if let Some(bias) = &epilogue.bias {
            self.part("Bias");
            self.add_unusual_types(bias);
            if let Some(source) = &epilogue.bias_source {
                let label = if self.upstream.separates_name_parts { "" } else { "BiasSrc" };
                self.part(&format!("{label}{source}"));
            }
        }
        // Both keys are 1 for a vector along M, 2 for one along N, and 3 for either.
        match self.number("UseBias").max(self.number("UseScaleAlphaVec")) {
            ..=1 => {}
            2 => self.part("FDN"),
            _ => self.part("FDMN"),
        }
        if let Some(auxiliary) = &epilogue.auxiliary {
            let role = if self.problem.flag("Gradient") { "Grad" } else { "Aux" };
            self.part(&format!("{role}{auxiliary}"));
        }
        self.part_if_on("OutputAmaxD", "AmaxD");
        self.part_if_on("FusedGemmA2A", "FusedA2A");
    }

    fn add_layout(&mut self) {
        if self.problem.flag("Sparse") {
            self.part(if self.number("Sparse") == 2 { "SPB" } else { "SPA" });
            if let Some(layout) = self.problem.get("MetadataLayout") {
                self.text += &format!("ML{layout}");
            }
        }
        if self.problem.flag("GroupedGemm") {
            self.part("GG");
        } else if !self.problem.flag("StridedBatched") {
            self.part("GB");
        }
    }

    fn add_activation_and_scales(&mut self, epilogue: &Epilogue) {
        if let Some(activation) = &epilogue.activation {
            self.part(if activation.is_all { "A" } else { "HA" });
            self.glue(activation.compute.letters());
            if activation.is_unguarded {
                self.text += "NG";
            }
        }
        match self.problem.get("UseScaleAB").and_then(Value::as_str) {
            Some("Scalar") => self.part("SAB"),
            Some("Vector") => self.part("SABV"),
            _ => {}
        }
        self.part_if_on("UseScaleCD", "SCD");
        self.part_if_on("UseScaleAlphaVec", "SAV");
        if let Some(gate) = &epilogue.gate {
            self.part("GateRes");
            self.add_unusual_types(gate);
        }
        self.part_if_on("SupportUserArgs", "UserArgs");
    }

    fn add_unusual_types(&mut self, list: &TypeList) {
        if !list.is_default && !list.types.is_empty() {
            self.glue(&joined(&list.types, ""));
        }
    }

    fn number(&self, key: &str) -> i128 {
        self.problem.get(key).and_then(Value::python_int).unwrap_or(0)
    }

    /// Adds a part after a `_`.
    fn part(&mut self, part: &str) {
        self.text.push('_');
        self.text += part;
    }

    fn part_if_on(&mut self, key: &str, part: &str) {
        if self.problem.flag(key) {
            self.part(part);
        }
    }

    /// Adds a part that the older names glue to the one before it.
    fn glue(&mut self, part: &str) {
        if self.upstream.separates_name_parts {
            self.text.push('_');
        }
        self.text += part;
    }

    /// The `_` that the older names put after some parts, whatever follows.
    fn close(&mut self) {
        if !self.upstream.separates_name_parts {
            self.text.push('_');
        }
    }
}
