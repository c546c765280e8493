#![allow(dead_code, unused_imports)]
mod configure; mod edit; mod edition; mod error; mod expand; mod load; mod plan; mod tokens; mod shake; mod procedural; mod resolve;
pub use edition::Edition;
#[derive(PartialEq)] pub enum Target {Default, Bin(String), Example(String)}
