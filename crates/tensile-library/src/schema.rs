//! The shape of a logic file, for editors.

use yamldoc::Schema;

use crate::model::{WITH_TABLE, WITHOUT_TABLE};

/// A file in either form. A solution's parameters are not judged.
pub fn schema() -> Schema {
    let parts = [
        ("ScheduleName", Schema::scalar().described("The name of the GPU's generation.")),
        ("ArchitectureName", Schema::text().described("A gfx name, or `fallback` for any GPU.")),
        ("CUCount", Schema::integer().or_null().described("Only for so many compute units.")),
        ("DeviceNames", Schema::list(Schema::scalar()).described("The devices that it is for.")),
        ("ProblemType", any_mapping().described("As in a config, with types as numbers.")),
        ("DefaultSolution", any_mapping().or_null().described("What a solution leaves out.")),
        ("Solutions", Schema::list(any_mapping()).described("The kernels.")),
        ("IndexOrder", Schema::list(Schema::integer()).or_null()),
        ("ExactLogic", Schema::any().described("Rows of `[size, [solution, efficiency]]`.")),
        ("LibraryType", library_type()),
    ];
    let required = [
        "MinimumRequiredVersion",
        "ScheduleName",
        "ArchitectureName",
        "DeviceNames",
        "ProblemType",
        "Solutions",
        "LibraryType",
    ];
    let version = ("MinimumRequiredVersion", Schema::scalar());
    let mapping = Schema::map(parts.into_iter().chain([version.clone()]));
    let items = [
        Schema::map([version]).with_others(Schema::any()),
        Schema::scalar(),
        Schema::either([Schema::text(), any_mapping()]),
        Schema::list(Schema::scalar()),
        any_mapping(),
        Schema::list(any_mapping()),
    ];
    let list = Schema::list_after(items, Schema::any());
    Schema::either([list, mapping.with_others(Schema::any()).requiring(required)])
}

fn any_mapping() -> Schema {
    Schema::map_of(Schema::any())
}

fn library_type() -> Schema {
    let known = WITH_TABLE.into_iter().chain(WITHOUT_TABLE).chain(["Matching"]);
    Schema::text().suggesting(known).described("How a size finds its solution.")
}
