//! Every entry of a config, sorted by where it stands, however malformed the rest is.

use yamldoc::{Entry, Node};

use crate::upstream::{FINAL_SECTION, PARAMETER_SECTIONS};

pub(super) struct Places<'a> {
    pub(super) root: Node<'a>,
    pub(super) top_level: Vec<Entry<'a>>,
    pub(super) globals: Vec<Entry<'a>>,
    pub(super) problem_keys: Vec<Entry<'a>>,
    /// The entries of the groups, such as `ForkParameters`.
    pub(super) sections: Vec<Entry<'a>>,
    /// Each with a list of values.
    pub(super) parameters: Vec<Entry<'a>>,
    /// Those inside `Groups`.
    pub(super) joint_parameters: Vec<Entry<'a>>,
    pub(super) finals: Vec<Entry<'a>>,
}

impl<'a> Places<'a> {
    pub(super) fn of(root: Node<'a>) -> Self {
        let mut places = Self {
            root,
            top_level: root.entries().collect(),
            globals: Vec::new(),
            problem_keys: Vec::new(),
            sections: Vec::new(),
            parameters: Vec::new(),
            joint_parameters: Vec::new(),
            finals: Vec::new(),
        };
        if let Some(globals) = root.get("GlobalParameters") {
            places.globals.extend(globals.entries());
        }
        if let Some(problems) = root.get("BenchmarkProblems") {
            for problem in problems.items() {
                places.add_problem(problem);
            }
        }
        // In the two-file format the top level is the group.
        if let Some(problem_type) = root.get("ProblemType") {
            places.problem_keys.extend(problem_type.entries());
            places.add_group(root);
        }
        places
    }

    fn add_problem(&mut self, problem: Node<'a>) {
        let mut items = problem.items();
        if let Some(problem_type) = items.next() {
            self.problem_keys.extend(problem_type.entries());
        }
        for group in items {
            self.add_group(group);
        }
    }

    fn add_group(&mut self, group: Node<'a>) {
        for section in group.entries() {
            self.sections.push(section);
            let entries = section.value().items().flat_map(Node::entries);
            if section.name() == FINAL_SECTION {
                self.finals.extend(entries);
            } else if PARAMETER_SECTIONS.contains(&section.name()) {
                for entry in entries {
                    self.add_parameter(entry);
                }
            }
        }
    }

    fn add_parameter(&mut self, entry: Entry<'a>) {
        self.parameters.push(entry);
        if entry.name() == "Groups" {
            for alternative in entry.value().items().flat_map(Node::items) {
                self.joint_parameters.extend(alternative.entries());
            }
        }
    }

    /// Whatever stands where a data type, or a list of them, belongs.
    pub(super) fn data_types(&self) -> Vec<Node<'a>> {
        let in_problem_types = self
            .problem_keys
            .iter()
            .filter(|entry| entry.name().contains("DataType") || entry.name() == "F32XdlMathOp");
        let in_finals = self.finals.iter().filter(|entry| entry.name().ends_with("TypeArgs"));
        let mut types = Vec::new();
        for entry in in_problem_types.chain(in_finals) {
            types.extend(entry.value().items());
            types.push(entry.value());
        }
        types
    }

    /// Whatever stands where an activation belongs.
    pub(super) fn activations(&self) -> Vec<Node<'a>> {
        let mut activations = Vec::new();
        for entry in &self.finals {
            if entry.name() == "ActivationArgs" {
                let settings = entry.value().items().flat_map(Node::items);
                activations.extend(settings.filter_map(|setting| setting.get("Enum")));
            }
        }
        for entry in &self.problem_keys {
            if entry.name() == "ActivationType" {
                activations.push(entry.value());
            }
        }
        activations
    }
}
