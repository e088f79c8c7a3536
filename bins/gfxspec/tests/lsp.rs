//! `lsp`, over the real protocol.

use std::io::BufReader;
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use test_support::Folder;

const GFXSPEC: &str = env!("CARGO_BIN_EXE_gfxspec");

struct Editor {
    folder: Folder,
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    notices: Vec<Notification>,
}

impl Editor {
    fn start(folder: Folder) -> Self {
        let mut server =
            folder.command(GFXSPEC, "lsp").stdin(Stdio::piped()).spawn().expect("a server");
        let input = server.stdin.take().expect("a pipe");
        let output = BufReader::new(server.stdout.take().expect("a pipe"));
        let mut editor = Self { folder, server, input, output, notices: Vec::new() };
        editor.ask("initialize", json!({"capabilities": {}}));
        editor.tell("initialized", json!({}));
        editor
    }

    fn uri(&self, name: &str) -> String {
        let path = self.folder.path().join(name).display().to_string().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/').replace(' ', "%20"))
    }

    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params))
            .write(&mut self.input)
            .expect("a pipe");
    }

    /// The result, or else the error's code.
    fn ask(&mut self, method: &str, params: Value) -> Value {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(&mut self.input)
            .expect("a pipe");
        loop {
            match Message::read(&mut self.output).expect("a message").expect("an answer") {
                Message::Response(answer) => {
                    return answer.response_result.unwrap_or_else(|error| error.code.into());
                }
                Message::Notification(notice) => self.notices.push(notice),
                Message::Request(_) => {}
            }
        }
    }

    fn open(&mut self, name: &str, text: &str) {
        let item = json!({"uri": self.uri(name), "languageId": "yaml", "version": 1, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": item}));
    }

    fn retype(&mut self, name: &str, text: &str) {
        let file = json!({"uri": self.uri(name), "version": 2});
        self.tell(
            "textDocument/didChange",
            json!({"textDocument": file, "contentChanges": [{"text": text}]}),
        );
    }

    /// The latest diagnostics of a file. Any request makes the server catch up first.
    fn diagnostics(&mut self, name: &str) -> Value {
        assert_eq!(self.ask("no/such/method", json!({})), -32601);
        let uri = self.uri(name);
        self.notices.iter().rfind(|notice| notice.params["uri"] == uri).expect("a notice").params["diagnostics"].clone()
    }

    /// Opens `marked` without its `$`, and asks about that place.
    fn at(&mut self, method: &str, name: &str, marked: &str) -> Value {
        self.open(name, &marked.replace('$', ""));
        let before = marked.split('$').next().unwrap_or_default();
        let character = before.rsplit('\n').next().unwrap_or_default().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": character});
        self.ask(
            &format!("textDocument/{method}"),
            json!({"textDocument": {"uri": self.uri(name)}, "position": position}),
        )
    }

    fn completions(&mut self, name: &str, marked: &str) -> Vec<String> {
        let items = self.at("completion", name, marked);
        each(&items)
            .map(|item| item["textEdit"]["newText"].as_str().unwrap_or_default().to_owned())
            .collect()
    }
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

#[test]
fn unsaved_text_gets_the_findings_of_the_command_and_their_fixes() {
    let text = "jobs:\n  - {output_file: 😀é, hip_trace: true, kernel_trac: true}\n";
    let mut editor = Editor::start(Folder::with_files("# file: a b.yaml\njobs: []\n"));
    editor.open("a b.yaml", text);
    let found = editor.diagnostics("a b.yaml");
    let range = json!({"start": {"line": 1, "character": 40}, "end": {"line": 1, "character": 51}});
    assert_eq!((&found[0]["code"], &found[0]["range"]), (&json!("unknown-key"), &range));

    let printed = editor.folder.run_with_input(GFXSPEC, "check --format json -", text).stdout;
    let printed: Value = serde_json::from_str(&printed).unwrap();
    let codes =
        |list: &Value| each(list).map(|finding| finding["code"].clone()).collect::<Vec<_>>();
    assert_eq!(codes(&found), codes(&printed["diagnostics"]));

    let uri = editor.uri("a b.yaml");
    let actions = editor.ask(
        "textDocument/codeAction",
        json!({"textDocument": {"uri": uri}, "range": range, "context": {"diagnostics": []}}),
    );
    assert_eq!(
        actions[0]["edit"]["changes"][&uri],
        json!([{"range": range, "newText": "kernel_trace"}])
    );

    editor.retype("a b.yaml", "jobs:\n  - {hip_trace: 0, hip_trace: 1}\n");
    let all = json!({"textDocument": {"uri": uri}, "range": range, "context": {"diagnostics": [], "only": ["source.fixAll"]}});
    assert_eq!(
        editor.ask("textDocument/codeAction", all)[0]["edit"]["changes"][&uri][0]["newText"],
        "jobs:\n  - { # hip_trace: 0\n     hip_trace: 1}\n"
    );

    editor.tell("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
    assert_eq!(editor.diagnostics("a b.yaml"), json!([]));
    assert_eq!(editor.ask("shutdown", Value::Null), Value::Null);
    editor.tell("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn files_of_other_tools_are_left_in_peace_and_settings_count() {
    let mut editor =
        Editor::start(Folder::with_files("# file: gfxspec.yaml\nrules: {unknown-key: error}\n"));
    editor.open("azure.yml", "jobs:\n  - job: build\n    steps: []\n");
    editor.open("input.yaml", "jobs: [{hip_trace: true, colour: red}]\n");
    assert_eq!(editor.diagnostics("azure.yml"), json!([]));
    assert_eq!(editor.diagnostics("input.yaml")[0]["severity"], 1);
    assert_eq!(editor.ask("textDocument/hover", json!({"position": 3})), -32602);
}

#[test]
fn anchors_are_followed_across_files_saved_or_not() {
    let mut editor = Editor::start(Folder::with_fixtures());
    let group = "fixtures/catalog/unit/new.yaml";
    let definitions = "fixtures/catalog/definitions.yaml";
    let place = editor.at("definition", group, "new:\n  Unit_A: *lev$el_1\n");
    assert_eq!(
        (&place["uri"], &place["range"]["start"]),
        (&json!(editor.uri(definitions)), &json!({"line": 3, "character": 11}))
    );
    assert!(editor.completions(group, "new:\n  Unit_A: *$\n").contains(&"*two_gpus".to_owned()));

    editor.open(definitions, &editor.folder.read(definitions));
    editor.retype(group, "new:\n  Unit_A: *slow\n");
    assert_eq!(editor.diagnostics(group)[0]["code"], "unknown-alias");
    editor.retype(definitions, "definitions:\n  slow: &slow {level: [4]}\n");
    assert_eq!(editor.diagnostics(group), json!([]));
    editor.retype(definitions, "definitions: [\n");
    assert_eq!(editor.diagnostics(group)[0]["code"], "syntax-error");
}

const FORK: &str =
    "BenchmarkProblems:\n  - - DataType: s\n      UseBias: 0\n    - ForkParameters:\n        - ";

#[test]
fn keys_and_values_are_completed_in_every_family() {
    let mut editor = Editor::start(Folder::with_fixtures());
    let cases = [
        ("t.yaml", format!("{FORK}Dep$"), "DepthU: "),
        ("t.yaml", format!("{FORK}GlobalSplitUAlgorithm: [$"), "MultipleBuffer"),
        ("t.yaml", format!("{FORK}ScheduleIterAlg: $"), "[3]"),
        ("r.yaml", "jobs:\n  - $".into(), "kernel_trace: "),
        ("r.json", "{\"jobs\": [{\"pmc\": [\"SQ_$\"]}]}".into(), "SQ_WAVES"),
        ("r.json", "{\"jobs\": [{\"stats\": true, ker$}]}".into(), "\"kernel_trace\": "),
        ("new.yaml", "GlobalParameters:\n  Num$".into(), "NumWarmups: "),
        ("j.yaml", "defaults:\n  benchmark: [$]\njobs: []".into(), "baseline"),
        ("m.yml", "matrix-ci:\n  - gpu: mi$".into(), "mi325"),
        ("fixtures/catalog/unit/u.yaml", "u:\n  A:\n    disabled: [amd$]".into(), "amd_windows"),
        ("gfxspec.yaml", "rules:\n  $".into(), "listed-sets: "),
    ];
    for (name, text, expected) in cases {
        let offered = editor.completions(name, &text);
        assert!(
            offered.iter().any(|offer| offer.eq_ignore_ascii_case(expected)),
            "{text}: {offered:?}"
        );
    }
    let before_key = editor.at("completion", "r.yaml", "jobs: [{hip_trace: true, ker$ pmc: []}]");
    assert_eq!(before_key[0]["textEdit"]["range"]["end"]["character"], 28);
    assert!(
        !editor
            .completions("r.yaml", "jobs:\n  - stats: true\n    $")
            .contains(&"stats: ".to_owned())
    );
}

#[test]
fn hover_gives_type_default_and_values() {
    let mut editor = Editor::start(Folder::with_fixtures());
    let places = [
        ("t.yaml", format!("{FORK}Dep$thU: [16]")),
        ("t.yaml", format!("{FORK}ScheduleIterAlg: [$3]")),
        ("r.yaml", "jobs:\n  - agent_$index: absolute".into()),
        ("fixtures/catalog/unit/u.yaml", "u:\n  A: *two_$gpus".into()),
    ];
    let shown = places.map(|(name, text)| {
        editor.at("hover", name, &text)["contents"]["value"].as_str().unwrap().to_owned()
    });
    insta::assert_snapshot!(shown.join("\n-----\n"));
    assert_eq!(editor.at("hover", "r.yaml", "jobs:\n  - unkno$wn: 1"), Value::Null);
}
