//! Rust's editions.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Edition {
    #[serde(rename = "2015")]
    E2015 = 2015,
    #[serde(rename = "2018")]
    E2018 = 2018,
    #[serde(rename = "2021")]
    E2021 = 2021,
    #[serde(rename = "2024")]
    E2024 = 2024,
}

impl Edition {
    /// The nearest edition that drops temporaries by the other rules.
    pub fn across(self) -> Self {
        match self {
            Self::E2024 => Self::E2021,
            _ => Self::E2024,
        }
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (*self as u16).fmt(f)
    }
}
