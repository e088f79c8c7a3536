//! A language server for the config files of AMD's ROCm stack: findings and quick fixes from
//! `repo-check`, completion and hover from the families' schemas, and the way to an anchor.
//!
//! ```
//! use std::io::Cursor;
//!
//! let frame = |body: &str| format!("Content-Length: {}\r\n\r\n{body}", body.len());
//! let input = [
//!     r#"{"id": 1, "method": "initialize", "params": {"capabilities": {}}}"#,
//!     r#"{"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "untitled:1.yaml",
//!         "languageId": "yaml", "version": 1, "text": "jobs: [{kernel_trac: true}]"}}}"#,
//!     r#"{"id": 2, "method": "shutdown"}"#,
//!     r#"{"method": "exit"}"#,
//! ];
//! let mut output = Vec::new();
//! gfxspec_lsp::serve(Cursor::new(input.map(frame).concat()), &mut output, |_options| {})?;
//!
//! assert!(String::from_utf8(output)?.contains("did you mean `kernel_trace`?"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod anchors;
mod completion;
mod convert;
mod cursor;
mod findings;
mod hover;
mod incoming;
mod schemas;
mod server;
mod tokens;
mod workspace;

use std::io::{self, BufRead, Write};

use repo_check::Options;

/// Why the server stopped other than as the protocol asks.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The connection failed, or carried something other than the protocol.
    #[error("the connection to the editor failed: {0}")]
    Connection(#[from] io::Error),
    /// The editor said `exit`, or closed the connection, without `shutdown`.
    #[error("the editor left without a `shutdown` request")]
    NoShutdown,
}

/// Answers the messages of `input` on `output`, until the editor exits.
///
/// Each file is checked by the `gfxspec.yaml` nearest to it. `adjust` may then override that.
pub fn serve(
    input: impl BufRead + Send + 'static,
    output: impl Write,
    adjust: impl Fn(&mut Options),
) -> Result<(), Error> {
    server::serve(input, output, &adjust)
}
