//! The flags of `cpw bundle`.

use std::path::PathBuf;

/// The default is a plain `cpw bundle NAME`.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    /// Write it here; `-` is stdout. Only an empty file or an unedited bundle is replaced [default: bundles/NAME.rs]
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
    /// Write it even if it fails a case or compiles to other code
    #[arg(long)]
    pub force: bool,
    /// The package's features to switch on, as for cargo
    #[arg(long, short = 'F', value_name = "LIST", requires = "manifest_path")]
    pub features: Vec<String>,
    /// Leave the package's default features off, as for cargo
    #[arg(long, requires = "manifest_path")]
    pub no_default_features: bool,
    /// Put it on the clipboard too
    #[arg(long)]
    pub copy: bool,
    /// Print the path and the sizes as JSON
    #[arg(long)]
    pub json: bool,
}
