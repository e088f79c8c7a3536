//! CI matrix files, and GitHub workflows.

use ci_matrix::Document;
use diagnostics::{ReadError, Rule, Source};
use yamldoc::Schema;

use super::{Candidate, Family, Findings};
use crate::{Checker, Options};

pub(super) struct GpuMatrix;

impl Family for GpuMatrix {
    fn detect(&self, file: &Candidate<'_>) -> bool {
        // Travis and others have `jobs` and `matrix` too, but no strategies or GPU rows.
        let is_telling = |key: &str| {
            matches!(
                key,
                "runs-on" | "uses" | "strategy" | "runner" | "arch" | "gpu" | "os-release"
            )
        };
        ci_matrix::detect(&file.outline)
            && (file.is_named
                || file.outline.sections().iter().any(|section| section.keys().any(is_telling)))
    }

    fn check(&self, source: &Source, checker: &Checker) -> Result<Findings, ReadError> {
        Ok(Findings::of(ci_matrix::parse(source, &checker.matrix_options), |document, findings| {
            match document {
                Document::MatrixFile(file) => {
                    findings.count("row", file.rows().count());
                    findings.matrix = Some(file);
                }
                _ => findings.count("workflow", 1),
            }
        }))
    }

    fn schema(&self, _: Option<&Source>, _: &Options) -> Schema {
        ci_matrix::schema(&ci_matrix::Options::default())
    }

    fn rules(&self) -> Vec<&'static Rule> {
        ci_matrix::rules::ALL.to_vec()
    }
}
