//! Matching, hashing, suffixes, palindromes and repetitions. Most items take a slice of any letters.

mod aho_corasick;
mod borders;
mod hashes;
mod induced_sort;
mod lyndon;
mod palindromes;
mod palindromic_tree;
mod substring_lcs;
mod suffix_array;
mod suffix_automaton;
mod transitions;
mod wildcards;

pub use aho_corasick::AhoCorasick;
pub use borders::{occurrences, prefix_function, z_function};
pub use hashes::{PrefixHashes, TextHash};
pub use lyndon::{least_rotation, lyndon_factors, runs, Run};
pub use palindromes::palindromes;
pub use palindromic_tree::PalindromicTree;
pub use substring_lcs::SubstringLcs;
pub use suffix_array::SuffixArray;
pub use suffix_automaton::SuffixAutomaton;
pub use wildcards::wildcard_matches;
