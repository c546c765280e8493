//! Sets, multisets, tries and heaps.

mod bit_set;
mod heaps;
mod integers;
mod intervals;
mod multiset;
mod trie;
mod xor_trie;

pub use bit_set::BitSet;
pub use heaps::{MergeableHeap, RemovableHeap};
pub use integers::IntegerSet;
pub use intervals::{IntervalMap, IntervalSet};
pub use multiset::Multiset;
pub use trie::Trie;
pub use xor_trie::XorTrie;
