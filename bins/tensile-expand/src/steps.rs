//! `steps`.

use cli_common::Result;
use tensile_config::{Config, PlanGraph};

use crate::args::GraphFormat;

pub(crate) fn print(config: &Config, format: GraphFormat) -> Result {
    let graph = PlanGraph::of(config);
    cli_common::print(match format {
        GraphFormat::Text => graph.to_text(),
        GraphFormat::Dot => graph.to_dot(),
        GraphFormat::Mermaid => graph.to_mermaid(),
    })
}
