//! What `test` and `watch` are asked to judge.

use std::path::PathBuf;

use anyhow::{Result, bail};
use cpw_judge::Cancelled;

use super::problems;
use crate::judging::{Options, Report};
use crate::selection;
use crate::workspace::{Name, Workspace};

#[derive(Clone)]
pub enum Subject {
    /// No names stand for every solution.
    Programs(Workspace, Vec<Name>),
    /// Any program, on any folder of cases.
    Outside { exe: PathBuf, cases: PathBuf },
}

impl Subject {
    pub fn find(names: &[String], options: &Options) -> Result<Self> {
        if let (Some(exe), []) = (options.exe.clone(), names) {
            let Some(cases) = options.cases.clone() else {
                bail!("`--exe` needs cases to judge on\nadd a problem's name, or `--cases DIR`");
            };
            return Ok(Self::Outside { exe, cases });
        }
        let workspace = Workspace::find()?;
        let programs = selection::many(&workspace, names)?;
        Ok(Self::Programs(workspace, programs))
    }

    /// Builds and judges, and prints each report as it comes.
    pub fn judge(&self, options: &Options, cancelled: Cancelled) -> Result<Vec<Report>> {
        match self {
            Self::Programs(workspace, names) => {
                problems::test(workspace, names, options, cancelled)
            }
            Self::Outside { exe, cases } => {
                Ok(vec![problems::test_folder(exe, cases, options, cancelled)?])
            }
        }
    }
}
