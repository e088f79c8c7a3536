//! Reading the editor's messages, so that one bad message does not end the server.

use std::io::{self, BufRead, Read};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use lsp_server::Message;
use regex::{Captures, Regex};

/// A message, or why a whole one was no message of the protocol.
pub(crate) type Parsed = Result<Message, serde_json::Error>;

/// The editor's messages, read ahead so that it can be told whether more are waiting.
pub(crate) fn read_in_background(
    mut input: impl BufRead + Send + 'static,
) -> io::Result<Receiver<io::Result<Parsed>>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        while let Some(message) = read_message(&mut input).transpose() {
            let is_last = message.is_err();
            if sender.send(message).is_err() || is_last {
                break;
            }
        }
    })?;
    Ok(receiver)
}

/// `lsp_server` has a reader too, but it gives up on the connection at the first flaw in a body.
fn read_message(input: &mut impl BufRead) -> io::Result<Option<Parsed>> {
    let mut length = None;
    loop {
        let mut header = String::new();
        if input.read_line(&mut header)? == 0 {
            return Ok(None);
        }
        if header.trim().is_empty() {
            break;
        }
        if let Some((name, value)) = header.split_once(':')
            && name.eq_ignore_ascii_case("Content-Length")
        {
            length = value.trim().parse::<u64>().ok();
        }
    }
    let length = length.ok_or_else(|| io::Error::other("a message has no `Content-Length`"))?;
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    let text = String::from_utf8_lossy(&body);
    Ok(Some(serde_json::from_str(&without_lone_surrogates(&text))))
}

/// An editor's buffer is UTF-16, and may hold half of a pair, which no Rust text can. The
/// replacement character is one unit long too, so columns stay right.
fn without_lone_surrogates(json: &str) -> std::borrow::Cow<'_, str> {
    // An escaped backslash and a whole pair are matched only so that they are passed over.
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"\\\\|\\u(?i:d[89ab]..)\\u(?i:d[c-f]..)|(?<lone>\\u(?i:d[89a-f]..))";
        Regex::new(pattern).expect("the pattern is valid")
    });
    ESCAPE.replace_all(json, |found: &Captures<'_>| match found.name("lone") {
        Some(_) => r"\ufffd".to_owned(),
        None => found[0].to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(json: &str) -> String {
        serde_json::from_str(&without_lone_surrogates(json)).unwrap()
    }

    #[test]
    fn only_a_lone_surrogate_is_replaced() {
        assert_eq!(text(r#""a\ud800b\uDC00""#), "a\u{fffd}b\u{fffd}");
        assert_eq!(text(r#""\ud83d\ud83d\ude00""#), "\u{fffd}😀");
        assert_eq!(text(r#""\\ud800""#), r"\ud800");
    }

    #[test]
    fn the_server_goes_on_after_a_lone_surrogate_and_after_a_body_that_is_no_json() {
        let bodies = [
            r#"{"id": 1, "method": "initialize", "params": {"capabilities": {}}}"#,
            "{oops",
            r#"{"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "untitled:1",
                "languageId": "yaml", "version": 1, "text": "jobs: [{kernel_trac: true}] # \ud800"}}}"#,
            r#"{"id": 2, "method": "shutdown"}"#,
            r#"{"method": "exit"}"#,
        ];
        let input = bodies.map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len()));
        let mut output = Vec::new();
        crate::serve(io::Cursor::new(input.concat()), &mut output, |_| {}).unwrap();
        let output = String::from_utf8(output).unwrap();
        assert!(
            output.contains("could not be read") && output.contains("kernel_trace"),
            "{output}"
        );
    }
}
