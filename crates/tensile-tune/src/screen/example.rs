//! The examples of the rules: written as sketches, and shown as configs with what screening says.

use gfxspec_diagnostics::Source;
use tensile_config::Options;

use super::version::{self, Version};
use super::{Rejection, Screener, Verdict};

/// A config of one candidate that a rule rejects, and its neighbour that passes every rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// The versions of Tensile in which it holds, such as "TensileLite 2024".
    pub versions: Vec<&'static str>,
    /// The config that is rejected. A comment at its top has the flags with which to screen it.
    pub rejected: String,
    /// Why, with its own numbers.
    pub reason: String,
    /// The config that passes. It differs in one line.
    pub accepted: String,
}

/// An example as `rejection.rs` writes it. In one place it has `<rejected|accepted>`.
pub(super) struct Sketch {
    pub(super) gpu: &'static str,
    /// The entries of the problem type.
    pub(super) problem: &'static str,
    /// `Name: value`, with `;` between parameters.
    pub(super) parameters: &'static str,
}

#[derive(Clone, Copy)]
enum Side {
    Rejected,
    Accepted,
}

impl Example {
    /// The line of [`accepted`](Self::accepted) that differs, without its indentation.
    pub fn changed_line(&self) -> &str {
        let mut pairs = self.rejected.lines().zip(self.accepted.lines());
        match pairs.find(|(rejected, accepted)| rejected != accepted) {
            Some((_, accepted)) => accepted.trim_start(),
            None => "",
        }
    }
}

impl Rejection {
    /// Examples that together cover each version of Tensile that has the rule.
    ///
    /// They are screened as they are asked for, so what they say is so.
    pub fn examples(self) -> Vec<Example> {
        let mut examples = Vec::new();
        for sketch in self.sketches() {
            examples.extend(sketch.example_of(self));
        }
        examples
    }
}

impl Sketch {
    fn example_of(&self, rule: Rejection) -> Option<Example> {
        let mut versions = Vec::new();
        let mut reasons = Vec::new();
        for version in version::ALL {
            if let Ok(reason) = self.reason_in(version, rule) {
                versions.push(version);
                reasons.push(reason);
            }
        }
        let first = versions.first()?;
        Some(Example {
            versions: versions.iter().map(|version| version.name).collect(),
            rejected: self.config(first, Side::Rejected),
            reason: reasons.into_iter().next()?,
            accepted: self.config(first, Side::Accepted),
        })
    }

    /// Why `rule` rejects the one side, or else why the sketch does not hold in that version.
    fn reason_in(&self, version: &Version, rule: Rejection) -> Result<String, String> {
        let (verdict, reason) = self.screen(version, Side::Rejected)?;
        if verdict != Verdict::Rejected(rule) {
            return Err(format!("the first value gives {verdict:?} {reason}"));
        }
        let (verdict, obstacle) = self.screen(version, Side::Accepted)?;
        if verdict != Verdict::Accepted {
            return Err(format!("the second value gives {verdict:?} {obstacle}"));
        }
        Ok(reason)
    }

    fn screen(&self, version: &Version, side: Side) -> Result<(Verdict, String), String> {
        let mut options = Options::default();
        options.dialect = Some(version.reads.dialect);
        options.edition = version.reads.edition;
        let source = Source::new("example", self.config(version, side));
        let checked = tensile_config::parse(&source, &options);
        let config = checked.into_result().map_err(|found| found[0].message().to_owned())?;
        let group = config.groups().first().ok_or("it has no group")?;
        let candidate = group.candidates().get(0).ok_or("it has no candidate")?;
        let processor = side.pick(self.gpu).parse().map_err(|_| "its GPU is unknown")?;
        let screener = Screener::new(&config, group, processor).map_err(|why| why.to_string())?;
        Ok((screener.judge(&candidate).verdict, screener.explain(&candidate).unwrap_or_default()))
    }

    fn config(&self, version: &Version, side: Side) -> String {
        let flag = match version.reads.edition {
            Some(edition) => format!("--edition {edition}"),
            None => format!("--dialect {}", version.reads.dialect),
        };
        let mut text = format!("# --arch {} {flag}\nBenchmarkProblems:\n", side.pick(self.gpu));
        text += &format!("  - - {{{}}}\n    - ForkParameters:\n", side.pick(self.problem));
        // Classic Tensile's default is `Source`, for which few rules matter.
        if !self.parameters.contains("KernelLanguage") {
            text += "        - KernelLanguage: [Assembly]\n";
        }
        for parameter in side.pick(self.parameters).split(';') {
            if let Some((name, value)) = parameter.split_once(':') {
                text += &format!("        - {}: [{}]\n", name.trim(), value.trim());
            }
        }
        text
    }
}

impl Side {
    /// The text with this side's half of its `<rejected|accepted>`, if it has one.
    fn pick(self, text: &str) -> String {
        let parts: Vec<&str> = text.split(['<', '|', '>']).collect();
        let [before, rejected, accepted, after] = parts[..] else { return text.to_owned() };
        match self {
            Self::Rejected => [before, rejected, after].concat(),
            Self::Accepted => [before, accepted, after].concat(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_has_an_example_in_each_version_that_has_the_rule() {
        let mut faults = Vec::new();
        for version in version::ALL {
            for &rule in version.rules {
                let mut failures = Vec::new();
                for sketch in rule.sketches() {
                    failures.extend(sketch.reason_in(version, rule).err());
                }
                if failures.len() == rule.sketches().len() {
                    faults.push(format!("{rule} in {}: {}", version.name, failures.join("; ")));
                }
            }
        }
        assert!(faults.is_empty(), "no example holds for\n{}", faults.join("\n"));
    }

    #[test]
    fn each_example_holds_somewhere_and_changes_one_line() {
        for &rule in Rejection::ALL {
            let examples = rule.examples();
            assert!(!examples.is_empty(), "no example of {rule} holds");
            assert_eq!(examples.len(), rule.sketches().len(), "an example of {rule} never holds");
            for example in examples {
                let pairs = example.rejected.lines().zip(example.accepted.lines());
                assert_eq!(pairs.filter(|(old, new)| old != new).count(), 1, "{rule}");
            }
        }
    }
}
