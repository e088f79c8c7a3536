//! JUnit XML. CTest writes a case for each test, and Catch2 one for each section of a test.

use indexmap::IndexMap;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Run, RunError};

use super::run::HIP_SKIP;

#[derive(Default)]
struct Case {
    name: String,
    has_failure: bool,
    is_skipped: bool,
    is_unstarted: bool,
    /// Catch2 writes both a skip and a failure for a test that is tagged `!mayfail`.
    may_fail: bool,
}

pub(super) fn read(text: &str) -> Result<Run, RunError> {
    // What a test printed before the report, or after it, is no XML.
    let start = text.find("<testsuite").unwrap_or(0);
    let mut reader = Reader::from_str(&text[start..]);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let cases = cases(&mut reader).map_err(|problem| {
        let end = text.len().min(start + reader.buffer_position() as usize);
        let line = 1 + text.as_bytes()[..end].iter().filter(|byte| **byte == b'\n').count();
        RunError::BadXml(line, problem)
    })?;

    let mut tests: IndexMap<&str, Vec<&Case>> = IndexMap::new();
    for case in &cases {
        tests.entry(&case.name).or_default().push(case);
    }
    let mut run =
        Run { unstarted: cases.iter().filter(|case| case.is_unstarted).count(), ..Run::default() };
    for (name, sections) in tests {
        let attempts = run.attempts(name);
        attempts.failed = sections.iter().any(|case| case.has_failure && !case.may_fail);
        attempts.passed = !attempts.failed && !sections.iter().any(|case| case.is_skipped);
    }
    Ok(run)
}

fn cases(reader: &mut Reader<&[u8]>) -> Result<Vec<Case>, String> {
    let mut cases = Vec::new();
    let mut open: Option<Case> = None;
    let mut depth = 0;
    loop {
        match reader.read_event() {
            Ok(Event::Start(element)) => {
                depth += 1;
                if element.name().as_ref() == "testcase" {
                    open = Some(Case::of(&element)?);
                } else if let Some(case) = &mut open {
                    case.add(&element)?;
                }
            }
            Ok(Event::End(element)) => {
                depth -= 1;
                if element.name().as_ref() == "testcase" {
                    cases.extend(open.take());
                }
            }
            Ok(Event::Text(text)) => {
                if let Some(case) = &mut open {
                    case.is_skipped |= text.contains(HIP_SKIP);
                }
            }
            Ok(Event::CData(text)) => {
                if let Some(case) = &mut open {
                    case.is_skipped |= text.contains(HIP_SKIP);
                }
            }
            Ok(Event::Eof) if depth > 0 => {
                return Err(
                    "the XML is cut off, as after a crash or a job that was stopped".to_owned()
                );
            }
            Ok(Event::Eof) => return Ok(cases),
            Ok(_) => {}
            Err(_) if depth == 0 && !cases.is_empty() => return Ok(cases),
            Err(error) => return Err(format!("the XML is damaged or cut off ({error})")),
        }
    }
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Result<String, String> {
    let found = element.try_get_attribute(name).map_err(|error| error.to_string())?;
    let Some(found) = found else { return Ok(String::new()) };
    let value =
        found.normalized_value(XmlVersion::Implicit1_0).map_err(|error| error.to_string())?;
    Ok(value.into_owned())
}

impl Case {
    fn of(element: &BytesStart<'_>) -> Result<Self, String> {
        let mut name = attribute(element, "name")?;
        // CTest repeats the name as the class. Catch2 does not, and puts a section after a slash.
        if name != attribute(element, "classname")?
            && let Some(slash) = name.find('/')
        {
            name.truncate(slash);
        }
        let status = attribute(element, "status")?;
        let is_skipped = matches!(status.as_str(), "notrun" | "disabled");
        Ok(Self { name, has_failure: status == "fail", is_skipped, ..Self::default() })
    }

    fn add(&mut self, element: &BytesStart<'_>) -> Result<(), String> {
        match element.name().as_ref() {
            "failure" | "error" => self.has_failure = true,
            "skipped" => {
                let message = attribute(element, "message")?;
                self.is_skipped = true;
                self.may_fail |= message.contains("!mayfail");
                self.is_unstarted |= message.starts_with("Unable to find");
            }
            _ => {}
        }
        Ok(())
    }
}
