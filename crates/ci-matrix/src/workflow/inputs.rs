//! The inputs that a workflow declares.

use gfxspec_diagnostics::{Span, Spanned};
use yamldoc::{Entry, Node, Value};

use super::{loose, syntax};
use crate::json;

/// The inputs of both events, in file order.
#[derive(Clone, Debug, Default)]
pub(super) struct Inputs(Vec<Input>);

/// The events that have inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Dispatch,
    Call,
}

#[derive(Clone, Debug)]
pub(super) struct Input {
    pub(super) name: String,
    pub(super) event: Event,
    /// `None` also if it is an expression.
    pub(super) default: Option<Spanned<String>>,
    pub(super) options: Vec<Spanned<String>>,
    /// Whether it is empty unless someone sets it.
    pub(super) starts_empty: bool,
    pub(super) span: Span,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Text,
    Boolean,
    Number,
}

/// `inputs.NAME` or `github.event.inputs.NAME`.
#[derive(Clone, Copy)]
pub(super) struct InputPath<'a> {
    pub(super) name: &'a str,
    /// The event's payload has even a boolean as text, so there `false` is true.
    is_payload: bool,
}

impl Event {
    pub(super) const ALL: [Self; 2] = [Self::Dispatch, Self::Call];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Dispatch => "workflow_dispatch",
            Self::Call => "workflow_call",
        }
    }
}

impl Inputs {
    pub(super) fn read(root: Node<'_>) -> Self {
        let mut inputs = Vec::new();
        let Some(triggers) = root.get("on") else { return Self(inputs) };
        for trigger in triggers.entries() {
            if let Some(event) = Event::ALL.into_iter().find(|one| one.name() == trigger.name())
                && let Some(declared) = trigger.value().get("inputs")
            {
                inputs.extend(declared.entries().map(|entry| Input::read(entry, event)));
            }
        }
        Self(inputs)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Input> {
        self.0.iter()
    }

    /// Each event's declaration of an input.
    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = &Input> {
        self.iter().filter(move |input| input.name.eq_ignore_ascii_case(name))
    }

    /// The declaration of the `preferred` event, or else the first with a default, or the first.
    pub(super) fn find(&self, name: &str, preferred: Option<Event>) -> Option<&Input> {
        let of_event = self.named(name).find(|input| Some(input.event) == preferred);
        let with_default = self.named(name).find(|input| input.default.is_some());
        of_event.or(with_default).or(self.named(name).next())
    }
}

impl Input {
    fn read(entry: Entry<'_>, event: Event) -> Self {
        let declaration = entry.value();
        let kind = match declaration.get("type").and_then(Node::as_str) {
            Some("boolean") => Kind::Boolean,
            Some("number") => Kind::Number,
            _ => Kind::Text,
        };
        let default = declaration.get("default");
        let is_required = declaration.get("required").is_some_and(Node::is_truthy);
        let mut options = Vec::new();
        if let Some(listed) = declaration.get("options") {
            options.extend(listed.items().filter_map(plain_text));
        }
        Self {
            name: entry.name().to_owned(),
            event,
            default: default.and_then(plain_text),
            starts_empty: default.is_none() && !is_required && options.is_empty(),
            options,
            span: entry.key().span(),
            kind,
        }
    }

    /// The default and the options.
    pub(super) fn written_values(&self) -> impl Iterator<Item = &Spanned<String>> {
        self.default.iter().chain(&self.options)
    }

    pub(super) fn is_text(&self) -> bool {
        self.kind == Kind::Text
    }

    /// What an expression sees at `path` when the input is `text`.
    pub(super) fn value(&self, text: &str, path: InputPath<'_>) -> Value {
        if path.is_payload {
            return text.into();
        }
        match self.kind {
            Kind::Text => text.into(),
            Kind::Boolean => Value::Bool(text.eq_ignore_ascii_case("true")),
            Kind::Number => match loose::parse_number(text) {
                Some(number) => json::normalized(Value::Float(number)),
                None => text.into(),
            },
        }
    }
}

fn plain_text(node: Node<'_>) -> Option<Spanned<String>> {
    let text = json::text(&json::of(node));
    if syntax::has_expression(&text) { None } else { Some(node.spanned(text)) }
}

impl<'a> InputPath<'a> {
    pub(super) fn of(path: &'a [String]) -> Option<Self> {
        let (name, context) = path.split_last()?;
        match context.join(".").to_lowercase().as_str() {
            "inputs" => Some(Self { name, is_payload: false }),
            "github.event.inputs" => Some(Self { name, is_payload: true }),
            _ => None,
        }
    }
}
