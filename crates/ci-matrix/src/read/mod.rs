//! From the YAML tree of a matrix file to the model, with every check along the way.

mod row;

use std::collections::HashMap;

use gfxspec_diagnostics::{Checked, Diagnostics, Source};
use yamldoc::rules::{DUPLICATE_KEY, MISSING_KEY};
use yamldoc::{Dialect, Entry, Loader, Node, Outline};

use crate::{Document, MOST_JOBS, Matrix, MatrixFile, Options, detect, rules, workflow};

/// A matrix file is read by yq, and a workflow by GitHub itself. They type scalars differently.
pub(crate) fn document(source: &Source, options: &Options) -> Checked<Document> {
    if !detect::is_workflow(&Outline::of(source.text())) {
        let loader = Loader::new(source, Dialect::Yq).check_portability(options.check_portability);
        return loader.read(|root, out| matrix_file(root, options, out).map(Document::MatrixFile));
    }
    let loader = Loader::new(source, Dialect::GitHub).check_portability(options.check_portability);
    let checked = loader.read(|root, out| Some(workflow::read(root, options, out)));
    let (workflow, mut found) = checked.into_parts();
    // Only the matrices are this crate's business, and in them a repeated key is an error.
    found.retain(|finding| finding.rule() != &DUPLICATE_KEY);
    Checked::new(workflow.map(Document::Workflow), found)
}

fn matrix_file(root: Node<'_>, options: &Options, out: &mut Diagnostics) -> Option<MatrixFile> {
    let top = root.expect_map("a matrix file", out)?;
    let mut matrices = Vec::new();
    for entry in top.iter() {
        // Other keys hold anchors.
        if entry.name().starts_with("matrix") || entry.value().as_list().is_some() {
            check_size(entry, out);
            matrices.push(matrix(entry, options, out));
        }
    }
    if matrices.is_empty() {
        out.report(&MISSING_KEY, root, "the file has no matrix")
            .set_help("list rows under a key that starts with `matrix`");
    }
    Some(MatrixFile { matrices })
}

fn check_size(entry: Entry<'_>, out: &mut Diagnostics) {
    let name = entry.name();
    let value = entry.value();
    // With every row commented out, yq prints `null` and succeeds.
    if !value.is_truthy() && !value.is_invalid() {
        out.report(
            &rules::BAD_MATRIX,
            entry,
            format!("`{name}` has no rows, which GitHub refuses"),
        )
        .set_help("keep one row, or stop the workflow from picking this matrix");
        return;
    }
    let Some(rows) = value.expect_list(&format!("`{name}`"), out) else { return };
    if rows.len() > MOST_JOBS {
        let message = format!("`{name}` has {} rows, and GitHub allows {MOST_JOBS}", rows.len());
        out.report(&rules::BAD_MATRIX, entry, message).set_help("divide it");
    }
}

fn matrix(entry: Entry<'_>, options: &Options, out: &mut Diagnostics) -> Matrix {
    let name = entry.name();
    let mut seen = HashMap::new();
    let mut rows = Vec::new();
    for node in entry.value().items() {
        let Some(fields) = node.expect_map(&format!("a row of `{name}`"), out) else { continue };
        let row = row::read(fields, rows.len(), out);
        if let Some(earlier) = seen.insert(row.identity(), node.site()) {
            let message = format!("`{name}` has the row for {row} twice, so that job runs twice");
            out.report(&rules::DUPLICATE_ROW, node.site(), message)
                .add_related(earlier, "the same row")
                .set_help("remove one, or change what was meant to differ");
        }
        if let Some(known) = &options.known_runners {
            known.check(&row.labels, out);
        }
        rows.push(row);
    }
    Matrix { name: name.to_owned(), rows }
}
