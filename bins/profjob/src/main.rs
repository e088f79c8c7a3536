//! The `profjob` binary.

fn main() -> std::process::ExitCode {
    profjob::run(std::env::args_os())
}
