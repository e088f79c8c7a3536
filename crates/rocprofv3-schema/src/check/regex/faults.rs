//! Expressions that work in no version.

#[derive(Clone, Copy)]
pub(super) enum Fault {
    LeadingRepetition,
    Unbalanced,
    /// As `(?i)` or `(?<name>`.
    UnknownGroup,
}

impl Fault {
    pub(super) fn of(pattern: &str) -> Option<Self> {
        if pattern.starts_with(['*', '+', '?']) {
            return Some(Self::LeadingRepetition);
        }
        let mut depth = 0_usize;
        let mut is_in_class = false;
        let mut rest = pattern.chars();
        while let Some(c) = rest.next() {
            match c {
                '\\' => {
                    rest.next();
                }
                ']' => is_in_class = false,
                _ if is_in_class => {}
                '[' => is_in_class = true,
                '(' if opens_an_unknown_group(rest.as_str()) => return Some(Self::UnknownGroup),
                '(' => depth += 1,
                ')' if depth == 0 => return Some(Self::Unbalanced),
                ')' => depth -= 1,
                _ => {}
            }
        }
        if depth > 0 || is_in_class { Some(Self::Unbalanced) } else { None }
    }

    /// Why `std::regex` refuses it.
    pub(super) fn in_ecmascript(self) -> &'static str {
        match self {
            Self::LeadingRepetition => "it starts with a repetition",
            Self::Unbalanced => "its brackets are not balanced",
            Self::UnknownGroup => "it has no such `(?` group",
        }
    }

    /// What the library's own engine makes of it. That refuses only what is not balanced.
    pub(super) fn in_own_engine(self) -> &'static str {
        match self {
            Self::LeadingRepetition => {
                "starts with a repetition, which rocprofv3 takes for a character of the kernel's name"
            }
            Self::Unbalanced => "has brackets that are not balanced, which rocprofv3 refuses",
            Self::UnknownGroup => {
                "has a `(?` group, whose `?` rocprofv3 takes for a character of the kernel's name"
            }
        }
    }

    pub(super) fn help(self, has_own_engine: bool) -> &'static str {
        match self {
            Self::LeadingRepetition => {
                "it is no glob: the expression is searched for, so leave a leading `*` out"
            }
            Self::Unbalanced => "escape a literal bracket with a backslash",
            Self::UnknownGroup if has_own_engine => {
                "only plain `( )` groups exist; for either case write `[Gg]`"
            }
            Self::UnknownGroup => "only `(?:`, `(?=` and `(?!` exist; for either case write `[Gg]`",
        }
    }
}

fn opens_an_unknown_group(after_bracket: &str) -> bool {
    let Some(kind) = after_bracket.strip_prefix('?') else { return false };
    !kind.starts_with([':', '=', '!'])
}
