//! Data structures. Segment trees, Fenwick trees and the plain union-find are in ac-library-rs.

mod bit_set;
mod li_chao;
mod mo;
mod multiset;
mod potentials;
mod rollback;
mod sparse_table;
mod wavelet;

pub use bit_set::BitSet;
pub use li_chao::LiChaoTree;
pub use mo::{mo, mo_order, MoStep};
pub use multiset::Multiset;
pub use potentials::PotentialUnionFind;
pub use rollback::RollbackUnionFind;
pub use sparse_table::SparseTable;
pub use wavelet::WaveletMatrix;
