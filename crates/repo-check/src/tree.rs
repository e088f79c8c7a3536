//! Checking many files in parallel, each by the settings that hold for it.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use gfxspec_diagnostics::Diagnostic;
use ignore::gitignore::Gitignore;
use indexmap::IndexMap;
use indexmap::map::Entry;
use rayon::prelude::*;

use crate::checker::Outcome;
use crate::document::Document;
use crate::family::Findings;
use crate::walk::{InnerSettings, Unit, Walk};
use crate::{Checker, Error, Kind, Options, Report};

impl Checker {
    /// Checks files and folders as `gfxspec check` does: each file by the nearest `gfxspec.yaml`,
    /// which `adjust` may override. A file that cannot be read does not stop the rest.
    ///
    /// `progress` is told how many documents are done, and how many there are.
    pub fn check_tree(
        paths: &[PathBuf],
        adjust: impl Fn(&mut Options),
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Report, Error> {
        // By the real path of the settings file.
        let mut scopes: IndexMap<Option<PathBuf>, (Checker, Walk)> = IndexMap::new();
        // Each path comes with what the settings of the folders above it exclude.
        let mut pending: VecDeque<(PathBuf, Vec<Gitignore>)> =
            paths.iter().map(|path| (path.clone(), Vec::new())).collect();
        while let Some((path, mut excluded)) = pending.pop_front() {
            let settings_file =
                gfxspec_settings::locate(&path).and_then(|file| file.canonicalize().ok());
            let (checker, walk) = match scopes.entry(settings_file) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert((Checker::for_path(&path, &adjust)?, Walk::default()))
                }
            };
            excluded.push(checker.excluded.clone());
            for folder in checker.add_path(walk, &path, &excluded, InnerSettings::Honoured) {
                pending.push_back((folder, excluded.clone()));
            }
        }
        let mut walks = Vec::new();
        for (checker, walk) in scopes.values_mut() {
            walks.push((&*checker, std::mem::take(walk)));
        }
        Ok(check_walks(walks, &progress))
    }

    /// The same with this checker's options for every file, whatever settings lie near it.
    pub fn check_paths(&self, paths: &[PathBuf], progress: impl Fn(usize, usize) + Sync) -> Report {
        let mut walk = Walk::default();
        let excluded = std::slice::from_ref(&self.excluded);
        for path in paths {
            self.add_path(&mut walk, path, excluded, InnerSettings::Ignored);
        }
        check_walks(vec![(self, walk)], &progress)
    }

    /// Returns the folders that were left out for having settings of their own.
    fn add_path(
        &self,
        walk: &mut Walk,
        path: &Path,
        excluded: &[Gitignore],
        inner: InnerSettings,
    ) -> Vec<PathBuf> {
        if !path.is_dir() {
            walk.units.push(Unit::Named(path.to_owned()));
        } else if self.options.kind == Some(Kind::Catalog)
            && hip_catalog::Files::locate(path).is_some()
        {
            walk.units.push(Unit::Catalog(path.to_owned()));
        } else {
            return walk.add_folder(path, excluded, inner);
        }
        Vec::new()
    }

    fn check_unit(&self, unit: &Unit) -> Outcome {
        match Document::open(unit, self.options.kind)? {
            Some(document) => self.check(&document).map(Some),
            None => Ok(None),
        }
    }
}

fn check_walks(
    mut walks: Vec<(&Checker, Walk)>,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Report {
    let mut total = 0;
    for (_, walk) in &mut walks {
        walk.drop_repeats();
        total += walk.units.len();
    }
    gfxspec_threads::start();
    let done = AtomicUsize::new(0);
    let mut report = Report::default();
    let mut scopes = Vec::new();
    for (checker, walk) in walks {
        // Files differ in size a thousandfold, so each is a task of its own.
        let units = walk.units.par_iter().with_max_len(1);
        let outcomes = units
            .map(|unit| {
                let outcome = checker.check_unit(unit);
                progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
                outcome
            })
            .collect();
        report.skipped += walk.skipped;
        report.unreadable.extend(walk.unreadable);
        scopes.push((checker, outcomes));
    }
    add_ci_errors(&mut scopes);
    for (checker, outcomes) in scopes {
        checker.add_to_report(outcomes, &mut report);
    }
    report.diagnostics.sort();
    report
}

/// The files that give CI's machines may lie outside the walk. Their errors are told once.
fn add_ci_errors(scopes: &mut [(&Checker, Vec<Outcome>)]) {
    if scopes.iter().all(|(checker, _)| checker.ci_errors.is_empty()) {
        return;
    }
    let mut told = HashSet::new();
    for (_, outcomes) in scopes.iter() {
        for findings in outcomes.iter().flatten().flatten() {
            told.extend(findings.diagnostics.iter().map(real_file_of));
        }
    }
    for (checker, outcomes) in scopes {
        let mut errors = checker.ci_errors.clone();
        errors.retain(|error| !told.contains(&real_file_of(error)));
        told.extend(errors.iter().map(real_file_of));
        outcomes.push(Ok(Some(Findings::new(errors))));
    }
}

fn real_file_of(finding: &Diagnostic) -> PathBuf {
    let path = finding.span().source().path();
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
