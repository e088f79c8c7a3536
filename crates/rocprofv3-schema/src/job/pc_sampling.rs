//! Sampling of the program counter.

use serde::Serialize;

use crate::Job;

/// The keys that must be set together.
pub(crate) const PC_SAMPLING_KEYS: [&str; 3] =
    ["pc_sampling_unit", "pc_sampling_method", "pc_sampling_interval"];

/// Sampling of the program counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PcSampling {
    /// How samples are taken.
    pub method: SamplingMethod,
    /// What the interval counts.
    pub unit: SamplingUnit,
    /// The distance between samples.
    pub interval: u64,
}

gfxspec_diagnostics::keywords! {
    /// How PC samples are taken.
    pub enum SamplingMethod: "sampling method" {
        /// By the hardware.
        Stochastic = "stochastic",
        /// By a trap that the host raises.
        HostTrap = "host_trap",
    }
}

gfxspec_diagnostics::keywords! {
    /// What a sampling interval counts.
    pub enum SamplingUnit: "sampling unit" {
        /// Instructions.
        Instructions = "instructions",
        /// Clock cycles.
        Cycles = "cycles",
        /// Microseconds.
        Time = "time",
    }
}

impl PcSampling {
    /// Sampling at every `interval` of `unit`.
    pub fn new(method: SamplingMethod, unit: SamplingUnit, interval: u64) -> Self {
        Self { method, unit, interval }
    }
}

impl Job {
    /// PC sampling, if it is set up in full.
    pub fn pc_sampling(&self) -> Option<PcSampling> {
        let method = self.text("pc_sampling_method")?;
        let unit = self.text("pc_sampling_unit")?;
        let interval = self.get("pc_sampling_interval")?.python_int()?;
        Some(PcSampling {
            method: method.parse().ok()?,
            unit: unit.parse().ok()?,
            interval: u64::try_from(interval).ok()?,
        })
    }

    /// Sets up PC sampling, with the beta switch that it needs.
    pub fn with_pc_sampling(self, sampling: PcSampling) -> Self {
        self.with("pc_sampling_beta_enabled", true)
            .with("pc_sampling_method", sampling.method.name())
            .with("pc_sampling_unit", sampling.unit.name())
            .with("pc_sampling_interval", sampling.interval)
    }

    /// Whether the job asks for it, if only in part.
    pub(crate) fn has_pc_sampling(&self) -> bool {
        self.first_true(&PC_SAMPLING_KEYS).is_some()
    }
}
