//! What each hardware block is, in the words that people would search for.

/// The blocks are named in AMD's ISA guides, and in the documentation of rocprofiler-compute.
const BLOCKS: [(&[&str], &str); 19] = [
    (&["TCC", "GL2C"], "L2 cache, and its traffic to memory"),
    (&["TCA", "GL2A"], "arbiter in front of L2"),
    (&["TCP"], "vector cache of a compute unit: L1 on CDNA, L0 on RDNA"),
    (&["GL1C"], "L1 cache of a shader array"),
    (&["GL1A", "GLARBA", "GLARBC"], "arbiter for a shader array's memory requests"),
    (&["CHA", "CHC"], "memory channels of clients other than shaders"),
    (&["TA"], "address unit for vector memory loads and stores"),
    (&["TD"], "data return unit for vector memory loads"),
    (&["SQ", "SQ_CS"], "shader sequencer: waves, instructions, LDS"),
    (&["SQG"], "waves of a whole shader engine"),
    (&["SPI"], "workgroup dispatcher, and the resources that limit occupancy"),
    (&["SX"], "shader export"),
    (&["CPC"], "command processor: starts kernels"),
    (&["CPF", "CPG"], "command processor: fetches packets from queues"),
    (&["GRBM", "GRBMA", "GRBMH", "GRBM_SE"], "clock cycles, and how busy each part of the GPU is"),
    (&["GCEA", "GCEA_SE"], "interface to the data fabric and DRAM"),
    (&["GDS"], "global data share"),
    (&["SDMA"], "copy engines"),
    (&["ATC", "ATCL2", "MCVML2", "GC_UTCL1", "GC_UTCL2", "GC_VML2"], "address translation"),
];

/// A few words on a block, such as "L2 cache" for `TCC`.
pub fn about_block(block: &str) -> Option<&'static str> {
    let (_, about) = BLOCKS.iter().find(|(names, _)| names.contains(&block))?;
    Some(about)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Definitions;

    #[test]
    fn every_block_that_has_a_counter_is_described() {
        for table in Definitions::built_in().tables() {
            for usage in table.usage(table.names()) {
                assert!(about_block(usage.block).is_some(), "{}", usage.block);
            }
        }
    }
}
