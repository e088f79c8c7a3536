//! The `rocprof-input` binary.

fn main() -> std::process::ExitCode {
    rocprof_input::run(std::env::args_os())
}
