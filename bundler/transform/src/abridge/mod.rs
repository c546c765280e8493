//! Shakes a finished bundle once more, down to the functions that rustc generates for it and what
//! they need in order to compile. Names alone keep most of a generic crate such as num-bigint.
//!
//! A function that a trait requires and nothing calls gets the body `unreachable!()`. The impls
//! that rustc's errors then ask for are put back. The judge may have another system and another
//! std, so more is kept than runs here:
//!
//! | Code | Is kept |
//! |---|---|
//! | for Windows, for 32 bits, or for debug assertions | as rustc generates it with those cfgs set |
//! | under any other cfg, or in a branch that is constant here | with all that it may name |
//! | an impl of one of std's traits | whole. Only an operator that merely meets a bound loses its body |
//! | `Drop`, `Deref`, `DerefMut` and `Copy` for a kept type | always |

mod evidence;
mod keep;
mod repair;

pub use keep::Abridger;
pub use repair::Complaint;
