//! What most solutions need.
//!
//! ```no_run
//! #[macro_use]
//! extern crate cplib;
//! use cplib::prelude::*;
//!
//! fn main() {
//!     buffer_output!();
//!     input! { n: usize, a: [i64; n] }
//!     outln!(longest_increasing(&a).len());
//! }
//! ```
//!
//! A solution's own names and imports take precedence over these. None of them is also a name of
//! ac-library-rs, itertools or proconio, apart from `input!` and its markers, so their globs can
//! stand beside this one. `print!` and `println!` are not here, because a glob cannot replace std's.

pub use std::cmp::Reverse;
pub use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};

pub use crate::annealing::FastRng;
pub use crate::bits::{masks_of_size, set_bits, submasks};
pub use crate::geometry::{convex_hull, Circle, Point, RealLine, RealPoint};
pub use crate::graph::{bfs, dijkstra, hashed, zero_one_bfs, Graph, MaxFlow, MinCostFlow};
pub use crate::grid::{direction, neighbors4, neighbors8, step, Array2, Array3, RectangleSums};
pub use crate::io::{
    bool_words, exit, fixed, flush, joined, lines, one_based, or, text, use_files,
};
pub use crate::io::{Byte, Bytes, Chars, Isize1, Line, Usize1};
pub use crate::linear::Matrix;
pub use crate::maps::{Counter, DefaultMap, FastConstructors, FastMap, FastSet};
pub use crate::modular::{Factorials, ModInt1000000007 as Mint107, ModInt998244353 as Mint998};
pub use crate::numbers::BigInt;
pub use crate::numbers::{
    ceil_div, digits, divisors, floor_div, floor_sqrt, from_digits, gcd, lcm, Fraction, Real,
};
pub use crate::numbers::{chinese_remainder, quotient_blocks};
pub use crate::polynomial::Poly;
pub use crate::primes::{factorize, is_prime, Sieve};
pub use crate::sequences::*;
pub use crate::strings::{prefix_function, z_function, PrefixHashes, SuffixArray};
pub use crate::structures::{monoid, Fenwick, LazySegmentTree, SegmentTree, SparseTable, Treap};
pub use crate::structures::{BitSet, IntervalMap, IntervalSet, Multiset, SlidingFold, UnionFind};
pub use crate::structures::{NoFold, RangeComposite, RangeGcd, RangeMax, RangeMin, RangeSum};
pub use crate::structures::{RangeAdd, RangeAffine, RangeAssign, RangeXor};
pub use crate::tree::Tree;
pub use crate::{buffer_output, debug, input, memoized, out, outln, param, read, recursive, vecs};
pub use crate::{with_stack, Improve};
