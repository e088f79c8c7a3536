//! From the YAML tree of a matrix file to the model, with every check along the way.

use std::collections::HashMap;

use diagnostics::words::{all_of, joined, one_of};
use diagnostics::{Checked, Diagnostics, Severity, Source, Spanned};
use hwtarget::Target;
use yamldoc::rules::{DUPLICATE_KEY, MISSING_KEY};
use yamldoc::{Dialect, Entry, Loader, Map, Node, Outline};

use crate::{
    Document, GpuName, MOST_JOBS, Matrix, MatrixFile, Options, Row, detect, json, rules, workflow,
};

pub(crate) fn document(source: &Source, options: &Options) -> Checked<Document> {
    if !detect::is_workflow(&Outline::of(source.text())) {
        let loader = Loader::new(source, Dialect::Yq).check_portability(options.check_portability);
        return loader.read(|root, out| matrix_file(root, options, out).map(Document::MatrixFile));
    }
    let loader = Loader::new(source, Dialect::GitHub).check_portability(options.check_portability);
    let (model, mut found) = loader
        .read(|root, out| Some(Document::Workflow(workflow::read(root, options, out))))
        .into_parts();
    // Only the matrices are this crate's business, and in them a repeated key is an error.
    found.retain(|finding| finding.rule() != &DUPLICATE_KEY);
    Checked::new(model, found)
}

fn matrix_file(root: Node<'_>, options: &Options, out: &mut Diagnostics) -> Option<MatrixFile> {
    let top = root.expect_map("a matrix file", out)?;
    let is_matrix =
        |entry: &Entry<'_>| entry.name().starts_with("matrix") || entry.value().as_list().is_some();
    if !top.iter().any(|entry| is_matrix(&entry)) {
        out.report(&MISSING_KEY, root, "the file has no matrix")
            .set_help("list rows under a key that starts with `matrix`");
    }
    Some(MatrixFile {
        matrices: top.iter().filter(is_matrix).map(|entry| matrix(entry, options, out)).collect(),
    })
}

fn matrix(entry: Entry<'_>, options: &Options, out: &mut Diagnostics) -> Matrix {
    let (name, value) = (entry.name(), entry.value());
    let count = value.items().count();
    if !value.is_truthy() && !value.is_invalid() {
        out.report(
            &rules::BAD_MATRIX,
            entry,
            format!("`{name}` has no rows, which GitHub refuses"),
        )
        .set_help("keep one row, or stop the workflow from picking this matrix");
    } else if value.expect_list(&format!("`{name}`"), out).is_some() && count > MOST_JOBS {
        out.report(
            &rules::BAD_MATRIX,
            entry,
            format!("`{name}` has {count} rows, and GitHub allows {MOST_JOBS}"),
        )
        .set_help("divide it");
    }
    let mut seen = HashMap::new();
    let mut rows = Vec::new();
    for node in value.items() {
        let Some(fields) = node.expect_map(&format!("a row of `{name}`"), out) else { continue };
        let row = row(fields, out);
        if let Some(earlier) = seen.insert(row.identity(), node.site()) {
            out.report(
                &rules::DUPLICATE_ROW,
                node.site(),
                format!("`{name}` has the row for {row} twice, so that job runs twice"),
            )
            .add_related(earlier, "the same row")
            .set_help("remove one, or change what was meant to differ");
        }
        options.known_runners.iter().for_each(|known| known.check(&row.labels, out));
        rows.push(row);
    }
    Matrix { name: name.to_owned(), rows }
}

fn row(fields: Map<'_>, out: &mut Diagnostics) -> Row {
    json::warn_of_changed_numbers(fields.node(), out);
    let mut by_lower_case = HashMap::new();
    for entry in fields.iter() {
        if let Some(earlier) = by_lower_case.insert(entry.name().to_lowercase(), entry) {
            out.report(
                &DUPLICATE_KEY,
                entry,
                format!(
                    "GitHub takes `{}` and `{}` for one key, and keeps this value",
                    earlier.name(),
                    entry.name()
                ),
            )
            .add_related(earlier, "this value is lost")
            .set_help("remove one of the two");
        }
    }
    let mut field = |key: &str, severity: Severity| {
        let value = by_lower_case
            .get(key)
            .map(|entry| entry.value())
            .filter(|value| value.is_truthy() || value.is_invalid());
        if value.is_none() && fields.is_complete() {
            let found = out
                .report(&MISSING_KEY, fields.node().site(), format!("this row has no `{key}`"))
                .set_severity(severity);
            match fields.similar_key(key).filter(|similar| !similar.eq_ignore_ascii_case(key)) {
                Some(similar) => found
                    .set_help(format!("rename `{similar}` to `{key}`"))
                    .set_fix(fields.renaming(similar, key)),
                None => found.set_help(format!("give it one, or the job sees an empty `{key}`")),
            };
        }
        value
    };
    let runner = field("runner", Severity::Error);
    let [os_release, gpu, arch] =
        ["os-release", "gpu", "arch"].map(|key| field(key, Severity::Warning));
    let text = |node: Node<'_>| json::text(&json::of(node));
    let labels = runner
        .map(|node| node.as_list().map_or(vec![node], |list| list.iter().collect()))
        .unwrap_or_default();
    let row = Row {
        labels: labels.into_iter().map(|label| label.spanned(text(label))).collect(),
        os_release: os_release.map(text),
        gpu: gpu.map(|node| gpu_name(node, text(node), "gpu", out)),
        arch: arch.map(|node| gpu_name(node, text(node), "arch", out)),
        value: json::of(fields.node()),
        span: fields.node().site(),
    };
    warn_of_disagreement(&row, out);
    row
}

fn gpu_name(node: Node<'_>, text: String, key: &str, out: &mut Diagnostics) -> Spanned<GpuName> {
    let target = text.parse::<Target>();
    match &target {
        Err(error) => {
            let help = match error.suggestions() {
                [] => "`gfxspec target` lists the known names".to_owned(),
                near => format!("did you mean {}?", one_of(near)),
            };
            out.report(
                &rules::UNKNOWN_GPU,
                node,
                format!("`{key}` is `{text}`, which is no known GPU"),
            )
            .set_help(help)
            .set_fix(if let [only] = error.suggestions() {
                node.rewriting(only.as_ref())
            } else {
                None
            });
        }
        Ok(target)
            if key == "arch"
                && target.to_string() != text
                && target.to_string().eq_ignore_ascii_case(&text) =>
        {
            out.report(&rules::UNKNOWN_GPU, node, format!("`arch` is part of an image's tag, where letter case counts, and `{text}` has the wrong one"))
                .set_help(format!("write `{target}`")).set_fix(node.rewriting(&target.to_string()));
        }
        Ok(_) => {}
    }
    node.spanned(GpuName { text, target: target.ok() })
}

fn warn_of_disagreement(row: &Row, out: &mut Diagnostics) {
    let claims = row.claims();
    let disagrees = |own: &[_]| {
        claims.iter().any(|(_, other)| !other.iter().any(|processor| own.contains(processor)))
    };
    let at_odds: Vec<_> = claims.iter().filter(|(_, own)| disagrees(own)).collect();
    if at_odds.is_empty() {
        return;
    }
    let message =
        format!("{} do not name the same GPU", all_of(at_odds.iter().map(|(word, _)| word)));
    let found = out
        .report(&rules::GPU_MISMATCH, &row.span, message)
        .set_help("a row that was copied may have kept a value of the old one");
    for (word, processors) in at_odds {
        found.add_related(word, joined(indexmap::IndexSet::<_>::from_iter(processors), ", "));
    }
}
