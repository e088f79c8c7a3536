//! The shape of a config, from the tables that the checks use.

use hwtarget::Processor;
use indexmap::{IndexMap, IndexSet};
use yamldoc::{Schema, Value};

use crate::Options;
use crate::table::{Key, Keys, TableData, ValueType};
use crate::upstream::{
    self, BACKENDS, FINAL_SECTION, MULTI_STEP_SECTIONS, PAD_KEYS, PARAMETER_SECTIONS, STRIDE_KEYS,
    Upstream,
};

/// The shape of a config of the options' table, edition or dialect, or without those, of any.
pub fn schema(options: &Options) -> Schema {
    if let Some(table) = &options.table {
        return Versions { upstreams: vec![table.upstream()], tables: vec![table.data()] }.config();
    }
    let mut versions = Versions { upstreams: Vec::new(), tables: Vec::new() };
    for upstream in upstream::ALL {
        let is_wanted = match options.edition {
            Some(edition) => upstream.edition == Some(edition),
            None => options.dialect.is_none_or(|dialect| upstream.dialect == dialect),
        };
        if is_wanted {
            versions.upstreams.push(upstream);
            versions.tables.push(upstream.table);
        }
    }
    versions.config()
}

/// The versions that a schema is of. It allows whatever any of them does.
struct Versions<'t> {
    upstreams: Vec<&'static Upstream>,
    tables: Vec<&'t TableData>,
}

/// The schema of each key's value.
type KeySchemas<'t> = IndexMap<&'t str, Schema>;

impl<'t> Versions<'t> {
    fn config(&self) -> Schema {
        let problem_type = self.problem_type();
        let parameters = self.keys(|table| &table.parameters);
        let plain = self.plain_section(&parameters);
        let forking = self.fork_section(&parameters);
        let problem = Schema::list_after([problem_type.clone()], self.group(&plain, &forking));
        let problems = Schema::list(problem)
            .or_null()
            .described("Each problem is a list: its problem type, then its groups.");
        let globals = Schema::map(self.keys(|table| &table.globals));
        let mut keys = vec![
            ("GlobalParameters", globals.described("Settings of the whole run.")),
            ("BenchmarkProblems", problems),
            ("LibraryLogic", self.library_logic()),
            ("LibraryClient", Schema::any().described("Builds a client for the library.")),
            ("TestParameters", Schema::any().described("For upstream's test runner only.")),
            ("ProblemType", problem_type),
            ("BenchmarkCommonParameters", plain),
            ("ForkParameters", forking),
        ];
        if self.any(|upstream| upstream.has_backends) {
            keys.push(("Backend", backend()));
        }
        Schema::map(keys).described("A Tensile or TensileLite tuning config.")
    }

    fn library_logic(&self) -> Schema {
        let mut logic = Schema::map(self.keys(|table| &table.library_logic));
        if self.any(|upstream| !upstream.has_fixed_logic_keys) {
            logic = logic.with_others(Schema::any());
        }
        logic.or_null().described("Makes library logic from the results.")
    }

    fn problem_type(&self) -> Schema {
        let mut keys = self.keys(|table| &table.problem_keys);
        for (name, value) in &mut keys {
            if name.ends_with("DataTypeList") {
                *value = Schema::list(self.data_type());
            } else if name.contains("DataType") || *name == "F32XdlMathOp" {
                *value = self.data_type();
            }
        }
        Schema::map(keys)
            .requiring(["DataType"])
            .described("The operation, its element types and its layout.")
            .named("problem-type")
    }

    fn data_type(&self) -> Schema {
        let mut spellings = IndexSet::new();
        let mut letters = IndexSet::new();
        for row in self.tables.iter().flat_map(|table| &table.data_types) {
            spellings.extend(&row.spellings);
            letters.insert(row.letters.as_str());
        }
        Schema::ignoring_case(spellings)
            .suggesting(letters)
            .tolerating(Schema::integer())
            .named("data-type")
    }

    fn group(&self, plain: &Schema, forking: &Schema) -> Schema {
        let mut sections = KeySchemas::new();
        // Every version takes these as long as they are null.
        for name in MULTI_STEP_SECTIONS {
            sections.insert(name, Schema::null());
        }
        if self.any(|upstream| upstream.has_multi_step_plans) {
            for name in PARAMETER_SECTIONS {
                sections.insert(name, plain.clone());
            }
            sections.insert("InitialSolutionParameters", plain.clone());
            sections.insert("JoinParameters", Schema::list(Schema::text()).or_null());
        }
        sections.insert("BenchmarkCommonParameters", plain.clone());
        sections.insert("ForkParameters", forking.clone());
        let finals = Schema::list(self.final_item());
        sections
            .insert(FINAL_SECTION, finals.described("The sizes on which the kernels are timed."));
        let kernels = Schema::list(Schema::text()).or_null();
        sections.insert("CustomKernels", kernels.described("Kernels written by hand, by name."));
        if self.any(|upstream| upstream.has_internal_support) {
            let support = Schema::map(self.keys(|table| &table.internal_support));
            sections.insert("InternalSupportParams", support.or_null());
        }
        Schema::map(sections)
    }

    fn plain_section(&self, parameters: &KeySchemas<'t>) -> Schema {
        Schema::list(Schema::map(self.section_keys(parameters)))
            .or_null()
            .described("Parameters, each with a list of values.")
            .named("parameters")
    }

    fn fork_section(&self, parameters: &KeySchemas<'t>) -> Schema {
        let mut keys = self.section_keys(parameters);
        keys.insert("Groups", self.groups(parameters));
        Schema::list(Schema::map(keys))
            .or_null()
            .described("Every combination of these values is a candidate.")
            .named("fork")
    }

    /// What an item of any section of parameters may hold.
    fn section_keys(&self, parameters: &KeySchemas<'t>) -> KeySchemas<'t> {
        let mut keys = KeySchemas::new();
        for (&name, value) in parameters {
            let values = Schema::list(value.clone().named(name))
                .described("A kernel parameter, with the values to try.");
            keys.insert(name, with_default(values, value.default_value()));
        }
        if self.any(|upstream| upstream.has_multi_step_plans) {
            keys.insert("ProblemSizes", sizes());
        }
        keys
    }

    fn groups(&self, parameters: &KeySchemas<'t>) -> Schema {
        let mut alternative = KeySchemas::new();
        for (&name, value) in parameters {
            let mut setting = value.clone().named(name);
            if self.any(|upstream| upstream.has_choices_in_groups) {
                let choices = Schema::list(setting.clone());
                setting = setting.tolerating(choices);
            }
            alternative.insert(name, with_default(setting, value.default_value()));
        }
        Schema::list(Schema::list(Schema::map(alternative)))
            .described("Lists of alternatives, each of which sets several parameters together.")
    }

    fn final_item(&self) -> Schema {
        let mut keys = KeySchemas::new();
        keys.insert("ProblemSizes", sizes());
        for &name in self.upstreams.iter().flat_map(|upstream| upstream.final_arguments) {
            keys.insert(name, Schema::list(self.final_argument(name)).or_null());
        }
        Schema::map(keys)
    }

    /// An item of the list under `name`.
    fn final_argument(&self, name: &str) -> Schema {
        match name {
            "ActivationArgs" => self.activation_argument(),
            "FactorDimArgs" => Schema::integers(0..=1),
            "ICacheFlush" => Schema::boolean().tolerating(Schema::integer()),
            "BiasTypeArgs" | "GateTypeArgs" => self.data_type(),
            _ => Schema::any(),
        }
    }

    fn activation_argument(&self) -> Schema {
        let mut names = IndexSet::new();
        for table in &self.tables {
            names.extend(table.activations.iter().map(String::as_str));
        }
        let activation = Schema::ignoring_case(&names).suggesting(names);
        Schema::list(Schema::map([("Enum", activation)]).with_others(Schema::any()))
    }

    /// Each key that any of the versions has in a section, with whatever any of them takes for it.
    fn keys(&self, section: fn(&TableData) -> &Keys) -> KeySchemas<'t> {
        let mut choices: IndexMap<&str, Vec<Schema>> = IndexMap::new();
        for &table in &self.tables {
            for key in section(table).iter() {
                let value = with_default(value_of(key), key.default.as_ref());
                choices.entry(&key.name).or_default().push(value);
            }
        }
        choices.into_iter().map(|(name, values)| (name, Schema::either(values))).collect()
    }

    fn any(&self, has: fn(&Upstream) -> bool) -> bool {
        self.upstreams.iter().any(|upstream| has(upstream))
    }
}

fn with_default(schema: Schema, default: Option<&Value>) -> Schema {
    match default {
        Some(default) => schema.with_default(default.clone()),
        None => schema,
    }
}

fn value_of(key: &Key) -> Schema {
    if let Some(listed) = key.valid.schema(&key.types) {
        return listed;
    }
    if key.name == "Architecture" || key.name == "ArchitectureName" {
        return Schema::text().suggesting(Processor::all().map(Processor::name));
    }
    if key.name == "ActivationType" {
        return Schema::text().suggesting(["none", "all", "hipblaslt_all"]);
    }
    if !key.types.is_empty() {
        return Schema::either(key.types.iter().map(|allowed| allowed.schema()));
    }
    if matches!(key.default, Some(Value::Bool(_))) {
        return Schema::boolean().tolerating(Schema::integer());
    }
    match usual_type(key) {
        Some(usual) => usual.schema().tolerating(Schema::any()),
        None => Schema::any(),
    }
}

/// Where upstream checks no type, that of the default is worth telling, or else the one that
/// another version checks for.
fn usual_type(key: &Key) -> Option<ValueType> {
    if let Some(default) = &key.default {
        return Some(ValueType::of(default));
    }
    let strict = upstream::ALL.into_iter().find(|upstream| upstream.checks_types)?;
    strict.table.globals.find(&key.name)?.types.last().copied()
}

fn backend() -> Schema {
    let name = Schema::ignoring_case(BACKENDS).suggesting(BACKENDS);
    Schema::map([("Name", name), ("Config", Schema::any())])
        .requiring(["Name"])
        .described("How the space is searched.")
}

fn sizes() -> Schema {
    let numbers = Schema::list(Schema::integer());
    let mut fields = Vec::new();
    for name in ["sizes"].into_iter().chain(STRIDE_KEYS).chain(PAD_KEYS) {
        fields.push((name, numbers.clone().or_null()));
    }
    fields.push(("count", Schema::any()));
    let exact = Schema::either([numbers.clone(), Schema::map(fields)])
        .described("One size: a number for each index, and perhaps the leading dimensions.");
    let range = Schema::list(Schema::either([numbers.clone(), Schema::integer()])).described(
        "For each index `[start, step, end]` or the like, or the number of an index to follow.",
    );
    let kinds = [("Exact", exact), ("Range", range), ("MinStride", numbers)];
    Schema::list(Schema::map(kinds)).or_null().named("sizes")
}
