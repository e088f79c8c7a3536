//! `steps`.

use gfxspec_cli::Result;
use tensile_config::{Config, PlanGraph};

use crate::args::GraphFormat;

pub(crate) fn print(config: &Config, format: GraphFormat) -> Result {
    let graph = PlanGraph::of(config);
    gfxspec_cli::print(match format {
        GraphFormat::Text => graph.to_text(),
        GraphFormat::Dot => graph.to_dot(),
        GraphFormat::Mermaid => graph.to_mermaid(),
    })
}
