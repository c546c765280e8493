//! How the crates of one program are numbered.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CrateId(pub usize);

/// The target being bundled.
pub const SOLUTION: CrateId = CrateId(0);
