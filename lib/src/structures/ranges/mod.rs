//! Folds, updates and order statistics of ranges of a list.

mod beats;
mod fenwick;
mod lazy;
mod mo;
mod mode;
mod runs;
mod search;
mod segment_tree;
mod sliding;
mod sparse;
mod sparse_table;
mod treap;
mod treap_node;
mod wavelet;

pub use beats::SegmentTreeBeats;
pub use fenwick::{Fenwick, GridFenwick, RangeFenwick, Summable};
pub use lazy::LazySegmentTree;
pub use mo::{mo, mo_order, MoStep};
pub use mode::RangeMode;
pub use runs::RunSegmentTree;
pub use segment_tree::SegmentTree;
pub use sliding::SlidingFold;
pub use sparse::{SparseSegmentTree, Version};
pub use sparse_table::SparseTable;
pub use treap::Treap;
pub use wavelet::WaveletMatrix;

pub(crate) use {sparse_table::BlockTable, wavelet::BitLevel};
