//! CI matrix files, and GitHub workflows.

use ci_matrix::{Document, KnownRunners};
use gfxspec_diagnostics::{ReadError, Rule, Source};
use yamldoc::Schema;

use super::{Candidate, Family, Findings, Origin};
use crate::{Error, Options};

/// Travis and others have `jobs` and `matrix` too, but no strategies or GPU rows.
const OWN_KEYS: [&str; 7] = ["runs-on", "uses", "strategy", "runner", "arch", "gpu", "os-release"];

pub(super) struct GpuMatrix;

impl Family for GpuMatrix {
    fn prepare(&self, options: &mut Options) -> Result<(), Error> {
        options.matrix.check_portability = true;
        if let Some(path) = &options.known_runners {
            let runners = KnownRunners::parse(&Source::read(path)?).into_result()?;
            options.matrix.known_runners = Some(runners);
        }
        Ok(())
    }

    fn detect(&self, file: &Candidate<'_>) -> bool {
        if !ci_matrix::detect(&file.outline) {
            return false;
        }
        let mut keys = file.outline.sections().iter().flat_map(|section| section.keys());
        file.origin == Origin::Named || keys.any(|key| OWN_KEYS.contains(&key))
    }

    fn telling_words(&self) -> &'static [&'static str] {
        &["os-release:"]
    }

    fn check(&self, source: &Source, options: &Options) -> Result<Findings, ReadError> {
        let (document, diagnostics) = ci_matrix::parse(source, &options.matrix).into_parts();
        let mut findings = Findings::new(diagnostics);
        match document {
            Some(Document::MatrixFile(file)) => {
                findings.count("row", file.rows().count());
                findings.facts.matrix = Some(file);
            }
            Some(_) => findings.count("workflow", 1),
            None => {}
        }
        Ok(findings)
    }

    fn schema(&self, _: Option<&Source>, _: &Options) -> Schema {
        ci_matrix::schema(&ci_matrix::Options::default())
    }

    fn rules(&self) -> Vec<&'static Rule> {
        ci_matrix::rules::ALL.to_vec()
    }

    fn idle_rules(&self, options: &Options) -> Vec<&'static Rule> {
        if options.known_runners.is_some() {
            return Vec::new();
        }
        vec![&ci_matrix::rules::UNKNOWN_RUNNER]
    }
}
