//! What the bundler is asked, and what it answers. This crate builds in moments, so a program can
//! speak of bundles without linking the bundler.

mod bundle;
mod edition;
mod error;
mod profile;
mod request;
mod seal;

pub use bundle::{Bundle, BundledCrate, Difference, SameCode, Warning, WarningKind};
pub use edition::Edition;
pub use error::{Error, Place, Result, failed_to};
pub use profile::{Guess, JudgeProfile, Offer};
pub use request::{Request, Target};
pub use seal::{SIGNATURE, is_unedited_bundle, sealed};
