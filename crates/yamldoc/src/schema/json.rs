//! A schema as JSON Schema. Draft 7 is the newest that YAML editors all read.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Form, Keys, Schema};
use crate::Value;

/// A schema cannot see anchors, so keys that only hold some are told by their names.
const ANCHOR_HOLDERS: &str = "^(x-|[._])";

type Object = Vec<(&'static str, Value)>;

#[derive(Default)]
struct Writer<'a> {
    definitions: BTreeMap<&'a str, Value>,
}

impl Schema {
    /// The whole JSON Schema document.
    pub fn to_json_schema(&self) -> Value {
        let mut writer = Writer::default();
        let mut root: Object = vec![("$schema", "http://json-schema.org/draft-07/schema#".into())];
        root.extend(writer.object(self));
        if matches!(&*self.form, Form::Map(_)) {
            root.push(("patternProperties", Value::map([(ANCHOR_HOLDERS, true)])));
        }
        if !writer.definitions.is_empty() {
            root.push(("definitions", Value::map(writer.definitions)));
        }
        Value::map(root)
    }
}

impl Serialize for Schema {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json_schema().serialize(serializer)
    }
}

impl<'a> Writer<'a> {
    fn value(&mut self, schema: &'a Schema) -> Value {
        let Some(name) = &schema.name else { return Value::map(self.object(schema)) };
        if !self.definitions.contains_key(name.as_str()) {
            let definition = Value::map(self.object(schema));
            self.definitions.insert(name, definition);
        }
        Value::map([("$ref", format!("#/definitions/{name}"))])
    }

    fn values(&mut self, schemas: &'a [Schema]) -> Value {
        Value::list(schemas.iter().map(|schema| self.value(schema)))
    }

    fn object(&mut self, schema: &'a Schema) -> Object {
        let mut object = Object::new();
        if let Some(description) = &schema.description {
            object.push(("description", description.as_str().into()));
        }
        object.extend(self.constraints(&schema.form));
        if let Some(default) = &schema.default {
            object.push(("default", default.clone()));
        }
        if !schema.examples.is_empty() {
            object.push(("examples", Value::List(schema.examples.clone())));
        }
        object
    }

    fn constraints(&mut self, form: &'a Form) -> Object {
        match form {
            Form::Any => Vec::new(),
            Form::Null => of_type("null", Vec::new()),
            Form::Boolean => of_type("boolean", Vec::new()),
            Form::Integer => of_type("integer", Vec::new()),
            Form::Number => of_type("number", Vec::new()),
            Form::Text => of_type("string", Vec::new()),
            &Form::Integers { from, to, step } => {
                let mut range = between(Value::Int(from), Value::Int(to));
                // JSON Schema counts steps from 0, so other steps cannot be said.
                if step > 1 && from % step == 0 {
                    range.push(("multipleOf", Value::Int(step)));
                }
                of_type("integer", range)
            }
            &Form::Numbers { from, to } => {
                of_type("number", between(Value::Float(from), Value::Float(to)))
            }
            Form::Matching(pattern) => {
                of_type("string", vec![("pattern", pattern.as_str().into())])
            }
            Form::OneOf(values) if !values.is_empty() => {
                vec![("enum", Value::List(values.clone()))]
            }
            Form::Either(choices) if !choices.is_empty() => vec![("anyOf", self.values(choices))],
            Form::OneOf(_) | Form::Either(_) => vec![("not", true.into())],
            Form::Tolerated(inner) => self.constraints(&inner.form),
            Form::List { first, rest } => of_type("array", self.items(first, rest.as_ref())),
            Form::Map(keys) => of_type("object", self.keys(keys)),
        }
    }

    fn items(&mut self, first: &'a [Schema], rest: Option<&'a Schema>) -> Object {
        let count = Value::Int(first.len() as i128);
        match rest {
            Some(rest) if first.is_empty() => vec![("items", self.value(rest))],
            Some(rest) => {
                vec![("items", self.values(first)), ("additionalItems", self.value(rest))]
            }
            None if first.is_empty() => vec![("maxItems", count)],
            None => vec![
                ("items", self.values(first)),
                ("minItems", count.clone()),
                ("maxItems", count),
            ],
        }
    }

    fn keys(&mut self, keys: &'a Keys) -> Object {
        let mut object = Object::new();
        if !keys.known.is_empty() {
            let properties =
                keys.known.iter().map(|(key, value)| (key.as_str(), self.value(value)));
            object.push(("properties", Value::map(properties)));
        }
        if !keys.required.is_empty() {
            object.push(("required", Value::list(keys.required.iter().map(String::as_str))));
        }
        let others = match &keys.others {
            Some(others) => self.value(others),
            None => Value::Bool(false),
        };
        object.push(("additionalProperties", others));
        object
    }
}

fn of_type(name: &str, constraints: Object) -> Object {
    let mut object = vec![("type", name.into())];
    object.extend(constraints);
    object
}

fn between(from: Value, to: Value) -> Object {
    vec![("minimum", from), ("maximum", to)]
}
