//! The flags of `cpw bundle`.

use std::path::PathBuf;

/// The default is a plain `cpw bundle NAME`.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    /// Write it here; `-` is stdout [default: bundles/NAME.rs]
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Whose size limit, edition, flags and crates apply [default: the problem's judge]
    #[arg(long, value_name = "NAME")]
    pub judge: Option<String>,
    /// Squeeze the libraries; the solution stays as written
    #[arg(long)]
    pub minify: bool,
    /// Abridge the libraries to the functions that rustc generates; takes a few seconds
    #[arg(long)]
    pub smallest: bool,
    /// Do not compile the bundle, compare it with the program, or run it on the cases
    #[arg(long)]
    pub no_check: bool,
    /// Put it on the clipboard too
    #[arg(long)]
    pub copy: bool,
    /// Print the path and the sizes as JSON
    #[arg(long)]
    pub json: bool,
}
