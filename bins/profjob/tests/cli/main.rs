//! What users of `profjob` see.

mod plan;
#[cfg(unix)]
mod run;

const PROFJOB: &str = env!("CARGO_BIN_EXE_profjob");
