//! Disjoint sets.

mod parallel;
mod plain;
mod potentials;
mod rollback;
mod timeline;

pub use parallel::RangeUnionFind;
pub use plain::UnionFind;
pub use potentials::PotentialUnionFind;
pub use rollback::RollbackUnionFind;
pub use timeline::{Timeline, TimelineStep};
