//! The shape of a config, from the tables that the checks use.

use hwtarget::Processor;
use indexmap::IndexMap;
use yamldoc::{Schema, Value};

use crate::read::{MULTI_STEP_SECTIONS, PADS, PARAMETER_SECTIONS, STRIDES};
use crate::table::{Key, Table, ValueType};
use crate::{Dialect, Edition, Options};

/// The shape of a config of the options' dialect and edition, or without those, of any.
pub fn schema(options: &Options) -> Schema {
    let lite = Edition::ALL.iter().map(|&edition| (Dialect::Lite, Some(edition)));
    let all = [(Dialect::Classic, None), (Dialect::Legacy, None)].into_iter().chain(lite);
    let versions = all.filter(|&(dialect, edition)| match options.edition {
        Some(_) => edition == options.edition,
        None => options.dialect.is_none_or(|wanted| wanted == dialect),
    });
    Versions(versions.collect()).config()
}

struct Versions(Vec<(Dialect, Option<Edition>)>);

impl Versions {
    fn config(&self) -> Schema {
        let (problem_type, parameters) =
            (self.problem_type(), self.keys(|table| &table.parameters));
        let section = |with_groups| self.parameter_section(&parameters, with_groups);
        let (plain, forking) = (section(false).named("parameters"), section(true).named("fork"));
        let problem = Schema::list_after([problem_type.clone()], self.group(&plain, &forking));
        let logic = Schema::map(self.keys(|table| &table.library_logic));
        let logic = if self.0.iter().all(|&(dialect, _)| dialect == Dialect::Lite) {
            logic
        } else {
            logic.with_others(Schema::any())
        };
        let backend = Schema::map([
            (
                "Name",
                Schema::ignoring_case(["Tensile", "Ductile"]).suggesting(["Tensile", "Ductile"]),
            ),
            ("Config", Schema::any()),
        ]);
        let keys = [
            (
                "GlobalParameters",
                Schema::map(self.keys(|table| &table.globals))
                    .described("Settings of the whole run."),
            ),
            (
                "BenchmarkProblems",
                Schema::list(problem)
                    .or_null()
                    .described("Each problem is a list: its problem type, then its groups."),
            ),
            ("LibraryLogic", logic.or_null().described("Makes library logic from the results.")),
            ("LibraryClient", Schema::any().described("Builds a client for the library.")),
            ("TestParameters", Schema::any().described("For upstream's test runner only.")),
            ("ProblemType", problem_type),
            ("BenchmarkCommonParameters", plain),
            ("ForkParameters", forking),
        ];
        let backend = self.has_2026().then(|| {
            ("Backend", backend.requiring(["Name"]).described("How the space is searched."))
        });
        Schema::map(keys.into_iter().chain(backend))
            .described("A Tensile or TensileLite tuning config.")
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
        let rows = || self.tables().flat_map(|table| &table.data_types);
        let spellings = indexmap::IndexSet::<_>::from_iter(rows().flat_map(|row| &row.spellings));
        let letters = indexmap::IndexSet::<_>::from_iter(rows().map(|row| row.letters));
        Schema::ignoring_case(spellings)
            .suggesting(letters)
            .tolerating(Schema::integer())
            .named("data-type")
    }

    fn group(&self, plain: &Schema, forking: &Schema) -> Schema {
        let mut sections: IndexMap<&str, Schema> =
            MULTI_STEP_SECTIONS.into_iter().map(|name| (name, Schema::null())).collect();
        let is_legacy = self.has(Dialect::Legacy);
        let listing = PARAMETER_SECTIONS.into_iter().chain(["InitialSolutionParameters"]);
        sections.extend(
            listing
                .filter(|name| is_legacy || !MULTI_STEP_SECTIONS.contains(name))
                .map(|name| (name, plain.clone())),
        );
        sections
            .extend(is_legacy.then(|| ("JoinParameters", Schema::list(Schema::text()).or_null())));
        sections.insert("ForkParameters", forking.clone());
        sections.insert(
            "BenchmarkFinalParameters",
            Schema::list(self.final_item()).described("The sizes on which the kernels are timed."),
        );
        sections.insert(
            "CustomKernels",
            Schema::list(Schema::text()).or_null().described("Kernels written by hand, by name."),
        );
        sections.extend(self.has(Dialect::Lite).then(|| {
            (
                "InternalSupportParams",
                Schema::map(self.keys(|table| &table.internal_support)).or_null(),
            )
        }));
        Schema::map(sections)
    }

    fn parameter_section(
        &self,
        parameters: &IndexMap<&'static str, Schema>,
        with_groups: bool,
    ) -> Schema {
        let each = |shape: &dyn Fn(Schema) -> Schema| -> Vec<(&str, Schema)> {
            let described = |(&name, value): (&&'static str, &Schema)| {
                let shaped = shape(value.clone().named(name));
                (
                    name,
                    value.default_value().cloned().into_iter().fold(shaped, Schema::with_default),
                )
            };
            parameters.iter().map(described).collect()
        };
        let mut keys = each(&|value| {
            Schema::list(value).described("A kernel parameter, with the values to try.")
        });
        keys.extend(self.has(Dialect::Legacy).then(|| ("ProblemSizes", sizes())));
        if with_groups {
            let setting = |value: Schema| {
                if self.has_2026() { value.clone().tolerating(Schema::list(value)) } else { value }
            };
            let groups = Schema::list(Schema::list(Schema::map(each(&setting))));
            keys.push((
                "Groups",
                groups.described(
                    "Lists of alternatives, each of which sets several parameters together.",
                ),
            ));
        }
        let purpose = if with_groups {
            "Every combination of these values is a candidate."
        } else {
            "Parameters, each with a list of values."
        };
        Schema::list(Schema::map(keys)).or_null().described(purpose)
    }

    fn final_item(&self) -> Schema {
        let mut keys = vec![("ProblemSizes", sizes())];
        if self.has(Dialect::Lite) {
            let activations = indexmap::IndexSet::<_>::from_iter(
                self.tables().flat_map(|table| table.activations.iter().copied()),
            );
            let activation = Schema::map([(
                "Enum",
                Schema::ignoring_case(&activations).suggesting(activations),
            )]);
            let lists = [
                ("BiasTypeArgs", self.data_type()),
                ("ActivationArgs", Schema::list(activation.with_others(Schema::any()))),
                ("FactorDimArgs", Schema::integers(0..=1)),
                ("ICacheFlush", Schema::boolean().tolerating(Schema::integer())),
            ];
            let gate = self.has_2026().then(|| ("GateTypeArgs", self.data_type()));
            keys.extend(
                lists
                    .into_iter()
                    .chain(gate)
                    .map(|(name, item)| (name, Schema::list(item).or_null())),
            );
        }
        Schema::map(keys)
    }

    /// Each key that any of the versions has, with whatever any of them takes for it.
    fn keys(&self, of: fn(&Table) -> &[Key]) -> IndexMap<&'static str, Schema> {
        let mut keys: IndexMap<&str, Vec<Schema>> = IndexMap::new();
        for key in self.tables().flat_map(of) {
            keys.entry(key.name).or_default().push(value_of(key));
        }
        keys.into_iter().map(|(name, values)| (name, Schema::either(values))).collect()
    }

    fn tables(&self) -> impl Iterator<Item = &'static Table> {
        self.0.iter().map(|&(dialect, edition)| Table::of(dialect, edition))
    }

    fn has(&self, wanted: Dialect) -> bool {
        self.0.iter().any(|&(dialect, _)| dialect == wanted)
    }

    fn has_2026(&self) -> bool {
        self.0.iter().any(|&(_, edition)| edition == Some(Edition::Y2026))
    }
}

fn value_of(key: &Key) -> Schema {
    let schema = match (&key.default, key.valid.schema(&key.types)) {
        (_, Some(listed)) => listed,
        _ if matches!(key.name, "Architecture" | "ArchitectureName") => {
            Schema::text().suggesting(Processor::all().map(Processor::name))
        }
        _ if key.name == "ActivationType" => {
            Schema::text().suggesting(["none", "all", "hipblaslt_all"])
        }
        _ if !key.types.is_empty() => {
            Schema::either(key.types.iter().map(|allowed| allowed.schema()))
        }
        (Some(Value::Bool(_)), None) => Schema::boolean().tolerating(Schema::integer()),
        _ => {
            usual_type(key).map_or(Schema::any(), |usual| usual.schema().tolerating(Schema::any()))
        }
    };
    key.default.clone().into_iter().fold(schema, Schema::with_default)
}

/// Where upstream checks no type, that of the default is worth telling, or else that of 2026.
fn usual_type(key: &Key) -> Option<ValueType> {
    let of_2026 =
        || Key::find(&Table::lite(Edition::Y2026).globals, key.name)?.types.last().copied();
    key.default.as_ref().map(ValueType::of).or_else(of_2026)
}

fn sizes() -> Schema {
    let numbers = Schema::list(Schema::integer());
    let fields = ["sizes"]
        .iter()
        .chain(&STRIDES)
        .chain(PADS.as_flattened())
        .map(|&name| (name, numbers.clone().or_null()));
    let exact =
        Schema::either([numbers.clone(), Schema::map(fields.chain([("count", Schema::any())]))]);
    let kinds = [
        ("Exact", exact.described("One size: a number for each index, and perhaps the leading dimensions.")),
        ("Range", Schema::list(Schema::either([numbers.clone(), Schema::integer()])).described("For each index `[start, step, end]` or the like, or the number of an index to follow.")),
        ("MinStride", numbers),
    ];
    Schema::list(Schema::map(kinds)).or_null().named("sizes")
}
