//! A program in a form that another process can be told of.

use std::ffi::OsString;

use cpw_judge::{Platform, Program};
use serde::{Deserialize, Serialize};

#[derive(Clone, Deserialize, Serialize)]
pub struct Call {
    /// The executable, and then its arguments.
    pub words: Vec<OsString>,
    variables: Vec<(OsString, OsString)>,
    inherits_env: bool,
    platform: Platform,
}

impl Call {
    /// `program` must outlive it, since it may own its executable.
    pub fn of(program: &Program) -> Self {
        let command = program.command_with_stack(u64::MAX);
        let words = [command.get_program()]
            .into_iter()
            .chain(command.get_args());
        let variables =
            (command.get_envs()).filter_map(|(name, value)| Some((name.into(), value?.into())));
        Self {
            words: words.map(Into::into).collect(),
            variables: variables.collect(),
            inherits_env: program.inherits_env(),
            platform: program.platform(),
        }
    }

    pub fn program(&self) -> Program {
        let program = Program::new(&self.words[0]).on(self.platform);
        let program = self.words[1..].iter().fold(program, Program::arg);
        let program = (self.variables.iter())
            .fold(program, |program, (name, value)| program.env(name, value));
        match self.inherits_env {
            true => program,
            false => program.without_inherited_env(),
        }
    }
}
