//! Searches, orders, scans and subsequences of lists.

mod order;
mod scans;
mod search;
mod subsequences;

pub use order::{compress, inverse_permutation, inversions, next_permutation, sorted_indexes};
pub use scans::{nearest_after, nearest_before, prefix_sums, run_lengths};
pub use search::{
    first_true, first_true_float, indexes_within, last_true, lower_bound, upper_bound,
};
pub use search::{ternary_max, ternary_max_float, ternary_min, ternary_min_float};
pub use subsequences::{increasing_lengths, longest_increasing, longest_non_decreasing};
