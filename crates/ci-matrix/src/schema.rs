//! The shape of a matrix file.

use hwtarget::{Family, Processor, Product};
use yamldoc::Schema;

use crate::Options;

/// The shape of a matrix file. Of a workflow it says only that `jobs` is a mapping.
pub fn schema(_options: &Options) -> Schema {
    let gpus = Schema::text().suggesting(Product::all().map(Product::name));
    let archs = Schema::text()
        .suggesting(Family::all().map(Family::name).chain(Processor::all().map(Processor::name)));
    let keys = [
        (
            "runner",
            Schema::either([Schema::text(), Schema::list(Schema::text())])
                .described("The labels of the machine."),
        ),
        ("os-release", Schema::scalar().described("Quote it: 22.10 is the number 22.1.")),
        ("gpu", gpus.described("The product.")),
        ("arch", archs.described("The family or processor, as in the image's tag.")),
    ];
    // A row may have any further key, so a misspelt one shows as a missing one.
    let names = keys.each_ref().map(|(name, _)| *name);
    let row = Schema::map(keys).requiring(names).with_others(Schema::any());
    let matrix = Schema::list(row).described("A matrix: one row for each CI job.");
    let file = Schema::map_of(
        matrix.tolerating(Schema::either([Schema::map_of(Schema::any()), Schema::scalar()])),
    );
    let workflow = Schema::map([("jobs", Schema::map_of(Schema::any()))])
        .requiring(["jobs"])
        .with_others(Schema::any());
    file.tolerating(workflow).described("A file of CI GPU matrices, or a GitHub workflow.")
}
