//! The `tensile-expand` binary.

fn main() -> std::process::ExitCode {
    tensile_expand::run(std::env::args_os())
}
