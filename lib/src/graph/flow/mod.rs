//! Flows in networks.

mod maximum;
mod min_cost;
mod residual;
mod simplex;

pub use maximum::MaxFlow;
pub use min_cost::{Flow, MinCostFlow};
