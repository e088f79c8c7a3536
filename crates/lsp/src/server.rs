//! The protocol's course: start, requests, notifications, end.

use std::io::{self, BufRead, Write};

use gen_lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    LogMessageParams, MessageType, PublishDiagnosticsParams, ShowMessageParams,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use repo_check::Options;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::workspace::Workspace;
use crate::{Error, anchors, completion, findings, hover, incoming};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

struct Server<'a, W> {
    output: W,
    phase: Phase,
    workspace: Workspace<'a>,
}

type Answer = Result<Value, (ErrorCode, String)>;

pub(crate) fn serve(
    input: impl BufRead + Send + 'static,
    output: impl Write,
    adjust: &dyn Fn(&mut Options),
) -> Result<(), Error> {
    let messages = incoming::read_in_background(input)?;
    let mut server = Server { output, phase: Phase::Starting, workspace: Workspace::new(adjust) };
    loop {
        let mut next = messages.try_recv().ok();
        // Files are checked only when no keystroke is waiting.
        if next.is_none() {
            server.publish()?;
            next = messages.recv().ok();
        }
        let Some(read) = next else { break };
        let parsed = read?;
        match parsed {
            Ok(Message::Request(request)) => server.answer(request)?,
            Ok(Message::Notification(notice)) if notice.method == "exit" => break,
            Ok(Message::Notification(notice)) => server.take_note(notice)?,
            Ok(Message::Response(_)) => {}
            Err(error) => {
                let message = format!("a message could not be read, and is passed over: {error}");
                let params = LogMessageParams { kind: MessageType::Error, message };
                server.notify("window/logMessage", params)?;
            }
        }
    }
    if server.phase == Phase::ShutDown { Ok(()) } else { Err(Error::NoShutdown) }
}

impl<W: Write> Server<'_, W> {
    fn answer(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        self.publish()?;
        let workspace = &self.workspace;
        let answer = match (self.phase, method.as_str()) {
            (Phase::Starting, "initialize") => {
                self.phase = Phase::Serving;
                Ok(capabilities())
            }
            (Phase::Starting, _) => {
                Err((ErrorCode::ServerNotInitialized, "`initialize` must come first".to_owned()))
            }
            (Phase::ShutDown, _) => {
                Err((ErrorCode::InvalidRequest, "the server is shut down".to_owned()))
            }
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (_, "textDocument/codeAction") => {
                call(params, |params| findings::actions(workspace, &params))
            }
            (_, "textDocument/completion") => {
                call(params, |at| completion::completions(workspace, &at))
            }
            (_, "textDocument/hover") => call(params, |at| hover::hover(workspace, &at)),
            (_, "textDocument/definition") => {
                call(params, |at| anchors::definition(workspace, &at))
            }
            _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        };
        let response = match answer {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        };
        Message::from(response).write(&mut self.output)
    }

    /// A notification has no answer, so one that is malformed or unknown is passed over.
    fn take_note(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        if self.phase != Phase::Serving {
            return Ok(());
        }
        match method.as_str() {
            "textDocument/didOpen" => {
                if let Ok(DidOpenTextDocumentParams { text_document }) =
                    serde_json::from_value(params)
                {
                    self.workspace.open(text_document);
                }
            }
            "textDocument/didChange" => {
                if let Ok(DidChangeTextDocumentParams { text_document, content_changes }) =
                    serde_json::from_value(params)
                {
                    self.workspace.change(&text_document, content_changes);
                }
            }
            "textDocument/didClose" => {
                if let Ok(DidCloseTextDocumentParams { text_document }) =
                    serde_json::from_value(params)
                {
                    self.workspace.close(&text_document.uri);
                    self.send_findings(PublishDiagnosticsParams {
                        uri: text_document.uri,
                        version: None,
                        diagnostics: Vec::new(),
                    })?;
                }
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.workspace.distrust_all()
            }
            _ => {}
        }
        Ok(())
    }

    fn publish(&mut self) -> io::Result<()> {
        for uri in self.workspace.check_stale() {
            if let Some(file) = self.workspace.get(&uri) {
                let version = Some(file.version);
                let diagnostics = findings::diagnostics(&self.workspace, file);
                self.send_findings(PublishDiagnosticsParams { uri, version, diagnostics })?;
            }
        }
        for message in self.workspace.take_complaints() {
            self.notify(
                "window/showMessage",
                ShowMessageParams { kind: MessageType::Error, message },
            )?;
        }
        Ok(())
    }

    fn send_findings(&mut self, findings: PublishDiagnosticsParams) -> io::Result<()> {
        self.notify("textDocument/publishDiagnostics", findings)
    }

    fn notify(&mut self, method: &str, params: impl Serialize) -> io::Result<()> {
        Message::from(Notification::new(method.to_owned(), params)).write(&mut self.output)
    }
}

fn call<P: DeserializeOwned, R: Serialize>(params: Value, handle: impl FnOnce(P) -> R) -> Answer {
    let params = serde_json::from_value(params)
        .map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
    serde_json::to_value(handle(params))
        .map_err(|error| (ErrorCode::InternalError, error.to_string()))
}

fn capabilities() -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "serverInfo": {"name": "gfxspec", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {"openClose": true, "change": WHOLE_TEXT, "save": true},
            "codeActionProvider": {"codeActionKinds": ["quickfix", "source.fixAll"]},
            "completionProvider": {"triggerCharacters": ["*", "[", "{"]},
            "hoverProvider": true,
            "definitionProvider": true,
        },
    })
}
