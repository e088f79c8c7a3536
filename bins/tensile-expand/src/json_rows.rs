//! Candidates as JSON, put together from pieces that are serialized once, since there may be billions.

use std::io::{self, Write};

use tensile_config::{Candidate, Group, Parameter, Value};

use crate::args::Columns;

pub(crate) struct JsonRows {
    row: Vec<u8>,
    /// The length of the part that every row of the group starts with.
    opening: usize,
    /// `"Name":value,` by the setting's id.
    settings: Vec<Vec<u8>>,
    /// With `--all-parameters`: each parameter, and its piece where a candidate does not set it.
    defaults: Vec<(Parameter, Vec<u8>)>,
    columns: Columns,
}

impl JsonRows {
    pub(crate) fn new(group: &Group, columns: Columns) -> io::Result<Self> {
        let space = group.candidates();
        let mut settings = Vec::new();
        for setting in space.settings() {
            settings.push(piece(setting.parameter(), setting.value())?);
        }
        let mut defaults = Vec::new();
        if columns.all_parameters {
            for parameter in space.all_parameters() {
                let default = match space.base_value(parameter.name()) {
                    Some(value) => piece(&parameter, value)?,
                    None => Vec::new(),
                };
                defaults.push((parameter, default));
            }
        }
        let row = format!(r#"{{"problem":{},"group":{},"index":"#, group.problem(), group.index());
        Ok(Self { opening: row.len(), row: row.into_bytes(), settings, defaults, columns })
    }

    pub(crate) fn of(&mut self, candidate: &Candidate<'_>) -> io::Result<&[u8]> {
        let row = &mut self.row;
        row.truncate(self.opening);
        row.extend_from_slice(itoa::Buffer::new().format(candidate.index()).as_bytes());
        row.extend_from_slice(br#","parameters":{"#);
        if self.columns.all_parameters {
            for (parameter, default) in &self.defaults {
                match candidate.settings().iter().find(|own| own.parameter() == parameter) {
                    Some(own) => row.extend_from_slice(&self.settings[own.id()]),
                    None => row.extend_from_slice(default),
                }
            }
        } else {
            for setting in candidate.settings() {
                row.extend_from_slice(&self.settings[setting.id()]);
            }
        }
        if row.ends_with(b",") {
            row.pop();
        }
        row.push(b'}');
        if self.columns.tiles {
            write!(row, r#","tile":{}"#, serde_json::to_string(&candidate.tile())?)?;
        }
        row.push(b'}');
        Ok(row)
    }
}

fn piece(parameter: &Parameter, value: &Value) -> io::Result<Vec<u8>> {
    let name = serde_json::to_string(parameter)?;
    let value = serde_json::to_string(value)?;
    Ok(format!("{name}:{value},").into_bytes())
}
