//! What a group's kernels compute.

use std::fmt;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use yamldoc::Value;

gfxspec_diagnostics::keywords! {
    /// The kind of computation.
    pub enum Operation: "operation" {
        /// A matrix product, perhaps batched.
        Gemm = "GEMM",
        /// A product of tensors with freely assigned indices.
        TensorContraction = "TensorContraction",
    }
}

/// An element type, such as `H` or `F8`. Types order by upstream's type number.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DataType {
    number: usize,
    letters: String,
    bytes: Option<u8>,
}

/// The operation, its element types and the layout of its tensors, with defaults settled.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ProblemType {
    pub(crate) name: String,
    pub(crate) operation: Operation,
    pub(crate) types: Types,
    pub(crate) indices: Indices,
    pub(crate) settings: Settings,
    #[serde(skip)]
    pub(crate) extras: Extras,
}

/// What a TensileLite kernel does beside the product, with the keys settled against each other.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Extras {
    /// Whether an activation is applied.
    pub has_activation: bool,
    /// Whether the tensor E is used.
    pub uses_e: bool,
    /// The types that a bias may have. Empty without one.
    pub bias_types: Vec<DataType>,
    /// For a gradient, the tensor that the bias is summed from: `A`, `B` or `D`.
    pub bias_source: Option<String>,
    /// `DataTypeAmaxD`, where it is written.
    pub amax_type: Option<DataType>,
    /// Whether `MacDataTypeA` or `MacDataTypeB` is written.
    pub names_multiplied_types: bool,
}

/// The keys that have a default, with their values.
pub(crate) type Settings = IndexMap<String, Value>;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Types {
    pub(crate) data: DataType,
    /// A and B in memory.
    pub(crate) stored: [DataType; 2],
    /// A and B as they are multiplied. Unless the operands have types of their own, both are the
    /// data type.
    pub(crate) multiplied: [DataType; 2],
    pub(crate) dest: DataType,
    pub(crate) compute: DataType,
    /// What single precision is cut down to for the matrix cores, if anything.
    pub(crate) reduced: Option<DataType>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Indices {
    pub(crate) a: Vec<usize>,
    pub(crate) b: Vec<usize>,
    /// C has the indices from 0 up to this one, which it lacks.
    pub(crate) in_c: usize,
}

impl DataType {
    pub(crate) fn new(number: usize, letters: &str, bytes: u8) -> Self {
        Self { number, letters: letters.to_owned(), bytes: Some(bytes) }
    }

    pub(crate) fn unlisted(word: &str) -> Self {
        Self { number: usize::MAX, letters: word.to_uppercase(), bytes: None }
    }

    /// The letters that stand for the type in names.
    pub fn letters(&self) -> &str {
        &self.letters
    }

    /// The size of an element, rounded up to whole bytes. Unknown for a type newer than the tables.
    pub fn bytes(&self) -> Option<u8> {
        self.bytes
    }

    /// Whether the table has it.
    pub(crate) fn is_listed(&self) -> bool {
        self.bytes.is_some()
    }

    pub(crate) fn is(&self, letters: &str) -> bool {
        self.letters == letters
    }
}

impl Indices {
    pub(crate) fn count(&self) -> usize {
        self.a.iter().chain(&self.b).max().map_or(0, |last| last + 1)
    }
}

impl ProblemType {
    /// Upstream's name for it, under which results are filed: `Cijk_Ailk_Bljk_HHS_BH`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The kind of computation.
    pub fn operation(&self) -> Operation {
        self.operation
    }

    /// `DataType`.
    pub fn data_type(&self) -> &DataType {
        &self.types.data
    }

    /// The type of A in memory.
    pub fn a_type(&self) -> &DataType {
        &self.types.stored[0]
    }

    /// The type of B in memory.
    pub fn b_type(&self) -> &DataType {
        &self.types.stored[1]
    }

    /// The types in which A and B are multiplied. Before 2026, both are the data type.
    pub fn multiplied_types(&self) -> [&DataType; 2] {
        self.types.multiplied.each_ref()
    }

    /// What `F32XdlMathOp` cuts single precision down to for the matrix cores, if anything.
    pub fn reduced_type(&self) -> Option<&DataType> {
        self.types.reduced.as_ref()
    }

    /// The type of C and D.
    pub fn dest_type(&self) -> &DataType {
        &self.types.dest
    }

    /// The type in which sums are kept.
    pub fn compute_type(&self) -> &DataType {
        &self.types.compute
    }

    /// A's indices, the one that is contiguous in memory first.
    pub fn a_indices(&self) -> &[usize] {
        &self.indices.a
    }

    /// B's indices, likewise.
    pub fn b_indices(&self) -> &[usize] {
        &self.indices.b
    }

    /// How many indices there are. A [`Size`](crate::Size) starts with one number for each.
    pub fn index_count(&self) -> usize {
        self.indices.count()
    }

    /// What the numbers of a size are called: `M`, `N`, `batch`, `K`, `ldd`, `ldc`, `lda` and `ldb`
    /// for a GEMM, and `i`, `j` and so on for a contraction.
    pub fn size_names(&self) -> Vec<String> {
        if self.operation == Operation::TensorContraction {
            return (0..self.index_count()).map(|index| index_letter(index).to_string()).collect();
        }
        let mut names = vec!["M", "N"];
        if self.flag("Batched") {
            names.push("batch");
        }
        names.extend(["K", "ldd", "ldc", "lda", "ldb"]);
        names.into_iter().map(str::to_owned).collect()
    }

    /// The index that is contiguous in D, C, A and B. Only a GEMM has leading dimensions.
    pub(crate) fn contiguous_indices(&self) -> Vec<usize> {
        match self.operation {
            Operation::Gemm => vec![0, 0, self.indices.a[0], self.indices.b[0]],
            Operation::TensorContraction => Vec::new(),
        }
    }

    /// Any other key, as written or else its default.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.settings.get(key)
    }

    /// Its bias, activation and further outputs.
    pub fn extras(&self) -> &Extras {
        &self.extras
    }

    /// Whether a key such as `TransposeA` is on, as upstream judges it.
    pub fn flag(&self, key: &str) -> bool {
        self.get(key).is_some_and(Value::is_truthy)
    }

    /// The letters under which a table lists the matrix instructions for these types.
    pub(crate) fn input_letters(&self) -> String {
        if let Some(reduced) = self.reduced_type() {
            return reduced.to_string();
        }
        let [a, b] = self.multiplied_types();
        if a == b {
            return a.to_string();
        }
        // The table writes F8N with B8N as F8B8N.
        format!("{}{b}", a.letters().trim_end_matches('N'))
    }
}

/// Upstream names indices `i` to `z`.
pub(crate) const MOST_INDICES: usize = 18;

pub(crate) fn index_letter(index: usize) -> char {
    ('i'..='z').nth(index).unwrap_or('?')
}

impl fmt::Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letters())
    }
}

impl Serialize for DataType {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.letters())
    }
}
