//! Checked bundles of a program with one library: what the comparison must find, what it must let
//! pass, and what is tried when it fails.

mod changes;
mod editions;
mod excuses;
mod package;
mod requests;
mod retries;
mod temporaries;
