//! Matching, hashing and palindromes. Suffix arrays and the Z algorithm are in ac-library-rs.

mod aho_corasick;
mod borders;
mod hashes;
mod palindromes;

pub use aho_corasick::AhoCorasick;
pub use borders::{occurrences, prefix_function};
pub use hashes::{PrefixHashes, TextHash};
pub use palindromes::palindromes;
