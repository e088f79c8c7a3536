//! The `tensile-logic` binary.

fn main() -> std::process::ExitCode {
    tensile_logic::run(std::env::args_os())
}
