//! Shell scripts that stand in for programs in other languages.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::{Ran, Sandbox};

impl Sandbox {
    /// Copied into place by another process: a file that this one has had open for writing may
    /// still be held by a child of another test, and then cannot be run.
    pub fn script(&self, name: &str, body: &str) {
        let draft = self.write("draft", format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(draft, fs::Permissions::from_mode(0o755)).unwrap();
        Ran::of(self.program("cp").args(["draft", name])).exits(0);
    }
}
