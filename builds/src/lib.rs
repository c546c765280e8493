//! Runs build tools, and tells whether what they read has changed.
//!
//! Freshness goes by content and never by time, since two saves can share a timestamp.

mod dep_info;
mod process;
mod stamps;

pub use dep_info::DepInfo;
pub use process::{POLL_INTERVAL, output_until};
pub use stamps::{Stamps, digest, is_touched_since};
