//! The keys of a level under `cmd_options`, which become the fields of `LevelParameters`.

/// One such key.
pub(crate) struct OptionKey {
    pub(crate) name: &'static str,
    /// What older catalogs call it.
    pub(crate) former_name: Option<&'static str>,
    pub(crate) kind: OptionType,
    pub(crate) is_list: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OptionType {
    /// Bytes, perhaps written with K, M or G.
    Size,
    Int,
    Count,
    Real,
}

/// In the order of the fields.
pub(crate) static OPTION_KEYS: [OptionKey; 9] = [
    OptionKey::list("memory_sizes", OptionType::Size),
    OptionKey::list("block_sizes", OptionType::Int),
    OptionKey::single("iterations", OptionType::Int),
    OptionKey::single("warmups", OptionType::Int),
    OptionKey::single("cg_iterations", OptionType::Int),
    OptionKey::single("math_accuracy_iterations", OptionType::Count),
    OptionKey::single("math_accuracy_max_memory_percentage", OptionType::Int),
    OptionKey::single("math_max_memory", OptionType::Size).formerly("max_memory"),
    OptionKey::single("math_reduction_factor", OptionType::Real).formerly("reduction_factor"),
];

impl OptionKey {
    const fn single(name: &'static str, kind: OptionType) -> Self {
        Self { name, former_name: None, kind, is_list: false }
    }

    const fn list(name: &'static str, kind: OptionType) -> Self {
        Self { name, former_name: None, kind, is_list: true }
    }

    const fn formerly(self, name: &'static str) -> Self {
        Self { former_name: Some(name), ..self }
    }

    /// The present name, and then any former one.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.former_name)
    }
}

impl OptionType {
    pub(crate) fn in_cpp(self) -> &'static str {
        match self {
            Self::Size => "size_t",
            Self::Int => "int",
            Self::Count => "uint64_t",
            Self::Real => "double",
        }
    }
}
