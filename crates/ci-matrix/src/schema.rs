//! The shape of a matrix file.

use hwtarget::{Family, Processor, Product};
use yamldoc::Schema;

use crate::Options;

/// The shape of a matrix file. Of a workflow it says only that `jobs` is a mapping.
pub fn schema(_options: &Options) -> Schema {
    let matrix = Schema::list(row()).described("A matrix: one row for each CI job.");
    let holder_of_anchors = Schema::either([Schema::map_of(Schema::any()), Schema::scalar()]);
    let file = Schema::map_of(matrix.tolerating(holder_of_anchors));
    let workflow = Schema::map([("jobs", Schema::map_of(Schema::any()))])
        .requiring(["jobs"])
        .with_others(Schema::any());
    file.tolerating(workflow).described("A file of CI GPU matrices, or a GitHub workflow.")
}

fn row() -> Schema {
    let labels = Schema::either([Schema::text(), Schema::list(Schema::text())]);
    let gpus = Schema::text().suggesting(Product::all().map(Product::name));
    let arch_names = Family::all().map(Family::name).chain(Processor::all().map(Processor::name));
    let archs = Schema::text().suggesting(arch_names);
    let keys = [
        ("runner", labels.described("The labels of the machine.")),
        ("os-release", Schema::scalar().described("Quote it: 22.10 is the number 22.1.")),
        ("gpu", gpus.described("The product.")),
        ("arch", archs.described("The family or processor, as in the image's tag.")),
    ];
    // A row may have any further key, so a misspelt one shows as a missing one.
    Schema::map(keys).requiring(["runner", "os-release", "gpu", "arch"]).with_others(Schema::any())
}
