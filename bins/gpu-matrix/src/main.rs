//! The `gpu-matrix` binary.

fn main() -> std::process::ExitCode {
    gpu_matrix::run(std::env::args_os())
}
