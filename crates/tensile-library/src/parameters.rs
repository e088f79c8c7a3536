//! Those keys of a solution that a config can set, as it would write them.

use std::borrow::Cow;
use std::collections::HashMap;

use indexmap::IndexMap;
use tensile_config::{Parameter, Version};
use yamldoc::Value;

use crate::Solution;

/// The table lists these, but they are the GPU's, derived, the problem's or a hand-written kernel's.
const NOT_TUNED: [&str; 5] = ["ISA", "MacroTile", "Sparse", "CustomKernel", "CustomKernelName"];

/// The parameters of one version of Tensile.
#[derive(Clone, Debug)]
pub struct ParameterTable {
    by_name: HashMap<String, Parameter>,
}

impl ParameterTable {
    /// Make it once, and use it for many solutions.
    pub fn new(version: Version) -> Self {
        let mut by_name = HashMap::new();
        for parameter in version.parameters() {
            if !NOT_TUNED.contains(&parameter.name()) {
                by_name.insert(parameter.name().to_owned(), parameter);
            }
        }
        Self { by_name }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Parameter> {
        self.by_name.get(name)
    }

    /// A solution's parameters, in its own order.
    pub fn of<'s>(&self, solution: &'s Solution) -> IndexMap<&'s str, Cow<'s, Value>> {
        let mut parameters = IndexMap::new();
        for (key, value) in solution.iter() {
            let Some(parameter) = self.get(key) else { continue };
            let value = if key == "MACInstruction" && value.as_str() == Some("MAC") {
                // Upstream renames it as it loads a file.
                Cow::Owned("MAD".into())
            } else {
                parameter.in_own_type(value).map_or(Cow::Borrowed(value), Cow::Owned)
            };
            parameters.insert(key, value);
        }
        if let Some(nine_numbers) = solution.matrix_instruction() {
            parameters.insert("MatrixInstruction", Cow::Owned(nine_numbers));
            parameters.shift_remove("ThreadTile");
        }
        parameters
    }
}
