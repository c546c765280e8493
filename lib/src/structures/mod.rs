//! Data structures.
//!
//! | For | See |
//! |---|---|
//! | folds of ranges | [`Fenwick`], [`SegmentTree`], [`SparseTable`], [`SlidingFold`] |
//! | with updates of ranges | [`LazySegmentTree`], [`RangeFenwick`], [`RunSegmentTree`], [`SegmentTreeBeats`] |
//! | with a huge length, versions or insertions | [`SparseSegmentTree`], [`Treap`] |
//! | ranks and modes in ranges | [`WaveletMatrix`], [`RangeMode`], [`mo`] |
//! | sets and heaps | [`Multiset`], [`IntegerSet`], [`BitSet`], [`IntervalSet`], [`Trie`], [`XorTrie`], [`RemovableHeap`], [`MergeableHeap`] |
//! | disjoint sets | [`UnionFind`], [`PotentialUnionFind`], [`RangeUnionFind`], [`RollbackUnionFind`], [`Timeline`] |
//! | rectangles | [`GridFenwick`], [`PointSums`], [`KdTree`], [`rectangle_sums`], [`union_area`] |
//! | faster dynamic programming | [`MonotoneHull`], [`LiChaoTree`], [`SlopeTrick`], [`monotone_minima`], [`aliens_trick`] |
//!
//! A structure that folds takes a [`Monoid`]: a name such as [`RangeMin`], or a [`monoid`] from a
//! closure. One that also updates ranges takes an [`Action`], such as `(RangeAdd, RangeMin)`.

mod algebra;
mod convex;
pub(crate) mod lists;
mod plane;
mod ranges;
mod sets;
mod union_find;

pub use algebra::{
    monoid, Action, Bounded, ClosureAction, ClosureMonoid, Monoid, NoUpdates, Scalar,
};
pub use algebra::{NoFold, RangeComposite, RangeGcd, RangeMax, RangeMin, RangeSum, RangeXor};
pub use algebra::{RangeAdd, RangeAffine, RangeAssign};
pub use convex::{
    aliens_trick, monge_partition, monotone_minima, LiChaoTree, MonotoneHull, SlopeTrick,
};
pub use plane::{rectangle_add_sums, rectangle_sums, union_area, KdTree, PointSums, Rectangle};
pub use ranges::{mo, mo_order, MoStep, RangeMode, SparseTable, WaveletMatrix};
pub use ranges::{Fenwick, GridFenwick, RangeFenwick, SlidingFold, Summable, Treap, Version};
pub use ranges::{
    LazySegmentTree, RunSegmentTree, SegmentTree, SegmentTreeBeats, SparseSegmentTree,
};
pub use sets::{
    BitSet, IntegerSet, IntervalMap, IntervalSet, MergeableHeap, Multiset, RemovableHeap, Trie,
    XorTrie,
};
pub use union_find::{
    PotentialUnionFind, RangeUnionFind, RollbackUnionFind, Timeline, TimelineStep, UnionFind,
};

pub(crate) use ranges::BlockTable;
