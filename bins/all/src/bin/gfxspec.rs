//! The `gfxspec` binary.

fn main() -> std::process::ExitCode {
    gfxspec::run(std::env::args_os())
}
