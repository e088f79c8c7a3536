//! Findings as the editor's diagnostics, and their fixes as its code actions.

use std::collections::HashMap;

use diagnostics::{Diagnostic, Edit, Safety};
use gen_lsp_types as lsp;
use gen_lsp_types::{CodeAction, CodeActionKind, CodeActionParams, DiagnosticSeverity};

use crate::convert;
use crate::workspace::{File, Workspace};

pub(crate) fn diagnostics(workspace: &Workspace<'_>, file: &File) -> Vec<lsp::Diagnostic> {
    let own = own(file).map(|finding| diagnostic(workspace, finding));
    // An error in a file that this one is read with keeps this one from being checked.
    let mut elsewhere =
        file.found.iter().filter(|finding| finding.is_error() && !is_own(file, finding)).peekable();
    let prelude = elsewhere.peek().and_then(|_| workspace.guide(file)?.1);
    let blocker = prelude.and_then(|prelude| {
        elsewhere.find(|finding| finding.span().source().path() == prelude.path())
    });
    let blocked = blocker.map(|finding| {
        let mut here = Diagnostic::new(
            finding.rule(),
            file.source.start(),
            format!("{}: {}", finding.span(), finding.message()),
        );
        diagnostic(workspace, here.add_related(finding.span(), "the error"))
    });
    blocked.into_iter().chain(own).collect()
}

pub(crate) fn actions(workspace: &Workspace<'_>, params: &CodeActionParams) -> Vec<CodeAction> {
    let uri = &params.text_document.uri;
    let Some(file) = workspace.get(uri) else { return Vec::new() };
    let edit_of = |edits: &[Edit]| {
        let edit = |edit: &Edit| lsp::TextEdit {
            range: convert::range(&file.source.span(edit.range())),
            new_text: edit.text().to_owned(),
        };
        let changes = HashMap::from([(uri.clone(), edits.iter().map(edit).collect())]);
        Some(lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() })
    };
    let is_asked = |kind: &CodeActionKind| {
        params.context.only.as_ref().is_some_and(|only| only.contains(kind))
    };

    let mut actions = Vec::new();
    if params.context.only.is_none() || is_asked(&CodeActionKind::QuickFix) {
        let is_in_range = |finding: &&Diagnostic| {
            let range = convert::range(finding.span());
            range.start.line <= params.range.end.line && params.range.start.line <= range.end.line
        };
        actions.extend(own(file).filter(is_in_range).filter_map(|finding| {
            let fix = finding.fix()?;
            Some(CodeAction {
                title: capitalised(fix.title()),
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![diagnostic(workspace, finding)]),
                is_preferred: Some(fix.safety() == Safety::Safe),
                edit: edit_of(fix.edits()),
                ..Default::default()
            })
        }));
    }
    if is_asked(&CodeActionKind::SourceFixAll) || is_asked(&CodeActionKind::Source) {
        actions.extend(workspace.fixed_text(file).map(|text| CodeAction {
            title: "Apply all safe fixes".to_owned(),
            kind: Some(CodeActionKind::SourceFixAll),
            edit: edit_of(&[Edit::replace(0..file.source.text().len(), text)]),
            ..Default::default()
        }));
    }
    actions
}

fn own(file: &File) -> impl Iterator<Item = &Diagnostic> {
    file.found.iter().filter(|finding| is_own(file, finding))
}

fn is_own(file: &File, finding: &Diagnostic) -> bool {
    finding.span().source().path() == file.source.path()
}

fn diagnostic(workspace: &Workspace<'_>, finding: &Diagnostic) -> lsp::Diagnostic {
    let related = finding.related().iter().filter_map(|other| {
        Some(lsp::DiagnosticRelatedInformation {
            location: workspace.location(other.span())?,
            message: other.label().to_owned(),
        })
    });
    let help = finding.help().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    lsp::Diagnostic {
        range: convert::range(finding.span()),
        severity: Some(if finding.is_error() {
            DiagnosticSeverity::Error
        } else {
            DiagnosticSeverity::Warning
        }),
        code: Some(lsp::Code::String(finding.rule().id().to_owned())),
        source: Some("gfxspec".to_owned()),
        message: lsp::Message::String(format!("{}{help}", finding.message())),
        related_information: Some(related.collect::<Vec<_>>())
            .filter(|related| !related.is_empty()),
        ..Default::default()
    }
}

fn capitalised(title: &str) -> String {
    let mut rest = title.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}
