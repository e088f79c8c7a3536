//! The `perfcat` binary.

fn main() -> std::process::ExitCode {
    perfcat::run(std::env::args_os())
}
