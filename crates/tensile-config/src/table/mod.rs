//! The names and values that one version of upstream knows: the files of `data/`, or a user's.

mod keys;
mod valid;
mod value_type;

use std::collections::HashMap;
use std::num::NonZeroU8;
use std::sync::Arc;

use serde::Deserialize;
use yamldoc::Value;

use crate::{DataType, ProblemType};
pub(crate) use keys::{Key, Keys};
pub(crate) use valid::Valid;
pub(crate) use value_type::{ValueType, converted};

/// The `format` of the tables that this crate reads.
pub(crate) const FORMAT: u32 = 1;

/// The first four numbers of a matrix instruction: M, N, K and the count of blocks.
pub type InstructionShape = [i64; 4];

/// What one version of upstream knows.
#[derive(Default)]
pub(crate) struct TableData {
    pub(crate) version: [u32; 3],
    /// In the order in which they fork. Those without a default fork last, wherever they stand.
    pub(crate) parameters: Keys,
    pub(crate) globals: Keys,
    pub(crate) problem_keys: Keys,
    pub(crate) library_logic: Keys,
    pub(crate) internal_support: Keys,
    /// By type number.
    pub(crate) data_types: Vec<DataTypeRow>,
    /// The letters of input, output and compute type, with blanks between. Where the operands
    /// have types of their own, there are two inputs.
    pub(crate) combinations: Vec<String>,
    /// The combinations that a problem type's name spells out.
    pub(crate) long_names: Vec<String>,
    pub(crate) activations: Vec<String>,
    pub(crate) wmma_shapes: Vec<InstructionShape>,
    /// By input type.
    pub(crate) dense_shapes: HashMap<String, Vec<InstructionShape>>,
    pub(crate) sparse_shapes: HashMap<String, Vec<InstructionShape>>,
}

/// A table as it is written. docs/tables.md describes each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TableFile {
    #[expect(dead_code, reason = "it is checked before the rest of the file is read")]
    format: u32,
    pub(crate) like: String,
    #[expect(dead_code, reason = "it tells people where the table came from")]
    source: Option<String>,
    version: [u32; 3],
    parameters: Option<Keys>,
    globals: Option<Keys>,
    problem_keys: Option<Keys>,
    library_logic: Option<Keys>,
    internal_support: Option<Keys>,
    data_types: Option<Vec<DataTypeRow>>,
    combinations: Option<Vec<String>>,
    long_names: Option<Vec<String>>,
    activations: Option<Vec<String>>,
    wmma_shapes: Option<Vec<InstructionShape>>,
    dense_shapes: Option<HashMap<String, Vec<InstructionShape>>>,
    sparse_shapes: Option<HashMap<String, Vec<InstructionShape>>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a data type, with `letters`, `bytes` and `spellings`")]
pub(crate) struct DataTypeRow {
    pub(crate) letters: String,
    pub(crate) bytes: NonZeroU8,
    pub(crate) spellings: Vec<String>,
}

impl TableFile {
    /// The table, with each section that the file leaves out taken from `base`.
    pub(crate) fn laid_over(self, base: &TableData) -> TableData {
        TableData {
            version: self.version,
            parameters: own_or(self.parameters, &base.parameters),
            globals: own_or(self.globals, &base.globals),
            problem_keys: own_or(self.problem_keys, &base.problem_keys),
            library_logic: own_or(self.library_logic, &base.library_logic),
            internal_support: own_or(self.internal_support, &base.internal_support),
            data_types: own_or(self.data_types, &base.data_types),
            combinations: own_or(self.combinations, &base.combinations),
            long_names: own_or(self.long_names, &base.long_names),
            activations: own_or(self.activations, &base.activations),
            wmma_shapes: own_or(self.wmma_shapes, &base.wmma_shapes),
            dense_shapes: own_or(self.dense_shapes, &base.dense_shapes),
            sparse_shapes: own_or(self.sparse_shapes, &base.sparse_shapes),
        }
    }
}

fn own_or<T: Clone>(own: Option<T>, inherited: &T) -> T {
    own.unwrap_or_else(|| inherited.clone())
}

impl TableData {
    /// `None` for a type that has no entry.
    pub(crate) fn mfma_shapes(&self, problem: &ProblemType) -> Option<&[InstructionShape]> {
        let is_sparse = problem.flag("Sparse") && !self.sparse_shapes.is_empty();
        let by_input = if is_sparse { &self.sparse_shapes } else { &self.dense_shapes };
        by_input.get(&problem.input_letters()).map(Vec::as_slice)
    }

    /// A file of `data/`. A test holds each to the checks of a user's table.
    pub(crate) fn built_in(json: &str) -> Arc<Self> {
        let file: TableFile = serde_json::from_str(json).expect("the built-in table is valid");
        Arc::new(file.laid_over(&Self::default()))
    }

    /// The sections that list keys, by their names in the file.
    pub(crate) fn key_sections(&self) -> [(&'static str, &Keys); 5] {
        [
            ("parameters", &self.parameters),
            ("globals", &self.globals),
            ("problem_keys", &self.problem_keys),
            ("library_logic", &self.library_logic),
            ("internal_support", &self.internal_support),
        ]
    }

    /// Whether there is a parameter of that name, and `value` is valid for it.
    pub(crate) fn parameter_accepts(&self, name: &str, value: &Value) -> bool {
        self.parameters.find(name).is_some_and(|key| key.valid.accepts(value))
    }

    /// The data type of a spelling, in any letter case.
    pub(crate) fn spelt(&self, word: &str) -> Option<DataType> {
        let number = self.data_types.iter().position(|row| row.is_spelt(word))?;
        self.numbered(number)
    }

    pub(crate) fn numbered(&self, number: usize) -> Option<DataType> {
        let row = self.data_types.get(number)?;
        Some(DataType::new(number, &row.letters, row.bytes.get()))
    }

    pub(crate) fn has_activation(&self, word: &str) -> bool {
        self.activations.iter().any(|known| known.eq_ignore_ascii_case(word))
    }
}

impl DataTypeRow {
    fn is_spelt(&self, word: &str) -> bool {
        self.spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(word))
    }
}

/// The version alone: the rest would drown the config that holds the table.
impl std::fmt::Debug for TableData {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TableData").field("version", &self.version).finish_non_exhaustive()
    }
}
