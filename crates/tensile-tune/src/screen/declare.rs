//! The macro that turns the list in `rejection.rs` into an enum. Adding a rule needs nothing here.

macro_rules! rejections {
    ($(
        #[doc = $summary:literal] $(#[doc = $more:literal])*
        $name:ident = $id:literal, $(example($gpu:literal, $problem:expr, $parameters:literal)),+;
    )+) => {
        gfxspec_diagnostics::keywords! {
            /// A rule by which upstream drops a candidate.
            pub enum Rejection: "screening rule" {
                $(#[doc = $summary] $(#[doc = $more])* $name = $id,)+
            }
        }

        impl Rejection {
            /// What is wrong with a candidate that it rejects, in one sentence.
            pub fn summary(self) -> &'static str {
                match self {
                    $(Self::$name => $summary.trim(),)+
                }
            }

            /// What the rule asks for. It is empty where the summary says all.
            pub fn explanation(self) -> String {
                let lines: &[&str] = match self {
                    $(Self::$name => &[$($more.trim()),*],)+
                };
                lines.join("\n").trim().to_owned()
            }

            pub(super) fn sketches(self) -> &'static [Sketch] {
                match self {
                    $(Self::$name => {
                        &[$(Sketch { gpu: $gpu, problem: $problem, parameters: $parameters }),+]
                    })+
                }
            }
        }
    };
}
