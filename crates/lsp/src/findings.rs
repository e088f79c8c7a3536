//! Findings as the editor's diagnostics, and their fixes as its code actions.

use std::collections::HashMap;

use gen_lsp_types as lsp;
use gen_lsp_types::{CodeAction, CodeActionKind, CodeActionParams, DiagnosticSeverity, Uri};
use gfxspec_diagnostics::{Diagnostic, Edit, Safety, Source};

use crate::convert;
use crate::workspace::{File, Workspace};

pub(crate) fn diagnostics(workspace: &Workspace<'_>, file: &File) -> Vec<lsp::Diagnostic> {
    let mut shown = Vec::new();
    if let Some(error) = error_in_prelude(workspace, file) {
        let message = format!("{}: {}", error.span(), error.message());
        let mut here = Diagnostic::new(error.rule(), file.source.start(), message);
        here.add_related(error.span(), "the error");
        shown.push(diagnostic(workspace, &here));
    }
    for finding in &file.found {
        if is_in(finding, &file.source) {
            shown.push(diagnostic(workspace, finding));
        }
    }
    shown
}

/// An error in the file that this one is read with keeps this one from being checked.
fn error_in_prelude<'a>(workspace: &Workspace<'_>, file: &'a File) -> Option<&'a Diagnostic> {
    let mut elsewhere: Vec<&Diagnostic> = file.found.iter().collect();
    elsewhere.retain(|finding| finding.is_error() && !is_in(finding, &file.source));
    // Looking for the prelude reads files, so it waits until there is a reason.
    if elsewhere.is_empty() {
        return None;
    }
    let prelude = workspace.guide(file)?.prelude?;
    elsewhere.into_iter().find(|finding| is_in(finding, &prelude))
}

pub(crate) fn actions(workspace: &Workspace<'_>, params: &CodeActionParams) -> Vec<CodeAction> {
    let uri = &params.text_document.uri;
    let Some(file) = workspace.get(uri) else { return Vec::new() };
    // An editor that names no kind is filling its menu of quick fixes.
    let asked = params.context.only.as_deref().unwrap_or(&[CodeActionKind::QuickFix]);

    let mut actions = Vec::new();
    if asked.contains(&CodeActionKind::QuickFix) {
        actions.extend(quick_fixes(workspace, file, params));
    }
    let wants_all =
        asked.contains(&CodeActionKind::SourceFixAll) || asked.contains(&CodeActionKind::Source);
    if wants_all && let Some(text) = workspace.fixed_text(file) {
        let whole = Edit::replace(0..file.source.text().len(), text);
        actions.push(CodeAction {
            title: "Apply all safe fixes".to_owned(),
            kind: Some(CodeActionKind::SourceFixAll),
            edit: Some(workspace_edit(uri, &file.source, &[whole])),
            ..Default::default()
        });
    }
    actions
}

/// The fixes of the findings on the lines that are asked for.
fn quick_fixes(
    workspace: &Workspace<'_>,
    file: &File,
    params: &CodeActionParams,
) -> Vec<CodeAction> {
    let mut actions = Vec::new();
    for finding in &file.found {
        let Some(fix) = finding.fix() else { continue };
        let range = convert::range(finding.span());
        let is_in_range =
            range.start.line <= params.range.end.line && params.range.start.line <= range.end.line;
        if !is_in(finding, &file.source) || !is_in_range {
            continue;
        }
        actions.push(CodeAction {
            title: capitalised(fix.title()),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostic(workspace, finding)]),
            is_preferred: Some(fix.safety() == Safety::Safe),
            edit: Some(workspace_edit(&params.text_document.uri, &file.source, fix.edits())),
            ..Default::default()
        });
    }
    actions
}

fn workspace_edit(uri: &Uri, source: &Source, edits: &[Edit]) -> lsp::WorkspaceEdit {
    let mut text_edits = Vec::new();
    for edit in edits {
        let range = convert::range(&source.span(edit.range()));
        text_edits.push(lsp::TextEdit { range, new_text: edit.text().to_owned() });
    }
    let changes = HashMap::from([(uri.clone(), text_edits)]);
    lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() }
}

fn is_in(finding: &Diagnostic, source: &Source) -> bool {
    finding.span().source().path() == source.path()
}

fn diagnostic(workspace: &Workspace<'_>, finding: &Diagnostic) -> lsp::Diagnostic {
    let mut related = Vec::new();
    for other in finding.related() {
        if let Some(location) = workspace.location(other.span()) {
            let message = other.label().to_owned();
            related.push(lsp::DiagnosticRelatedInformation { location, message });
        }
    }
    let mut message = finding.message().to_owned();
    if let Some(help) = finding.help() {
        message += &format!("\nhelp: {help}");
    }
    let severity =
        if finding.is_error() { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning };
    lsp::Diagnostic {
        range: convert::range(finding.span()),
        severity: Some(severity),
        code: Some(lsp::Code::String(finding.rule().id().to_owned())),
        source: Some("gfxspec".to_owned()),
        message: lsp::Message::String(message),
        related_information: if related.is_empty() { None } else { Some(related) },
        ..Default::default()
    }
}

fn capitalised(title: &str) -> String {
    let mut characters = title.chars();
    let Some(first) = characters.next() else { return String::new() };
    format!("{}{}", first.to_uppercase(), characters.as_str())
}
