//! The one definition of ready. `bundle`, `watch`, `score` and `submit` all pass through here.
//!
//! Only an [`Admitted`] bundle can be written or handed over, and only [`Checked::admit`] makes one.

use std::fmt;

use anyhow::Result;
use cpw_bundler::{Bundle, Request, SameCode};
use cpw_judge::{Cancelled, Program};
use serde::{Deserialize, Serialize};

use super::build::{self, Build};
use super::cases::{self, CaseCheck};
use super::subject::Subject;
use crate::outcome::Outcome;

/// What the compiler has shown of a bundle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CodeCheck {
    /// It compiles as on the judge, to the same code as the program.
    Passed,
    /// The same, but a warning says why the judge may still refuse it.
    Doubted,
    NotCompared,
    NotAsked,
    OtherCode,
}

/// A bundle that is within the judge's limit, and what its checks found.
pub struct Checked {
    bundle: Bundle,
    code: CodeCheck,
    cases: CaseCheck,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To be written to a file, which needs that no check has failed.
    Keep,
    /// To be sent to the judge, which needs that every check that the problem allows has passed.
    Submit,
}

/// A bundle that may be put to its [`Purpose`].
pub struct Admitted<'c>(&'c Checked);

#[derive(Debug)]
pub struct Refusal {
    pub outcome: Outcome,
    reason: &'static str,
}

impl CodeCheck {
    pub fn of(bundle: &Bundle) -> Self {
        match bundle.same_code {
            SameCode::Yes if bundle.warnings.is_empty() => Self::Passed,
            SameCode::Yes => Self::Doubted,
            SameCode::No(_) => Self::OtherCode,
            SameCode::Unknown(_) => Self::NotCompared,
            SameCode::NotAsked => Self::NotAsked,
        }
    }
}

impl Checked {
    /// Makes every check, or reuses one whose inputs have not changed.
    pub(super) fn fully(
        subject: &Subject,
        request: &Request,
        cancelled: Cancelled,
    ) -> Result<Self> {
        let build = build::checked(request, cancelled)?;
        let cases = match subject {
            Subject::Problem(workspace, name) if name.solves() => {
                cases::check(workspace, name, &build, &request.judge, cancelled)?
            }
            _ => CaseCheck::NoCases,
        };
        Ok(Self::new(build.bundle, cases))
    }

    /// For `--no-check`.
    pub(super) fn not_at_all(request: &Request, cancelled: Cancelled) -> Result<Self> {
        let bundle = build::unchecked(request, cancelled)?;
        Ok(Self::new(bundle, CaseCheck::NoCases))
    }

    /// For a run that takes the place of the cases, such as `score`'s. Gives the judge's build too.
    pub fn without_cases(request: &Request, cancelled: Cancelled) -> Result<(Self, Program)> {
        let Build { bundle, program } = build::checked(request, cancelled)?;
        Ok((Self::new(bundle, CaseCheck::NoCases), program))
    }

    /// The bundle that a run of `score` has kept. Its seeds were its cases.
    pub fn of_run(
        text: String,
        edition: u16,
        code: CodeCheck,
        scored: usize,
        failed: usize,
    ) -> Self {
        let cases = match (scored, failed) {
            (0, 0) => CaseCheck::NoCases,
            (_, 0) => CaseCheck::Passed(scored),
            _ => CaseCheck::Failed(None),
        };
        let bundle = Bundle {
            text,
            edition,
            ..Bundle::default()
        };
        Self {
            bundle,
            code,
            cases,
        }
    }

    fn new(bundle: Bundle, cases: CaseCheck) -> Self {
        let code = CodeCheck::of(&bundle);
        Self {
            bundle,
            code,
            cases,
        }
    }

    pub(super) fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    pub fn code(&self) -> CodeCheck {
        self.code
    }

    pub(super) fn cases(&self) -> &CaseCheck {
        &self.cases
    }

    /// Whether every check was made and passed.
    pub fn is_ready(&self) -> bool {
        self.code == CodeCheck::Passed && matches!(self.cases, CaseCheck::Passed(_))
    }

    pub fn admit(&self, purpose: Purpose, force: bool) -> Result<Admitted<'_>, Refusal> {
        let gap = || self.gap().filter(|_| purpose == Purpose::Submit);
        match self.failure().or_else(gap) {
            Some(refusal) if !force => Err(refusal),
            _ => Ok(Admitted(self)),
        }
    }

    /// A check that failed.
    fn failure(&self) -> Option<Refusal> {
        let (outcome, reason) = match (self.code, &self.cases) {
            (CodeCheck::OtherCode, _) => (
                Outcome::ProgramAtFault,
                "the bundle compiles to other code than your program",
            ),
            (_, CaseCheck::Failed(_)) => (Outcome::ProgramAtFault, "the bundle fails a case"),
            (_, CaseCheck::Broken(_)) => (Outcome::SetupAtFault, "a case could not be judged"),
            _ => return None,
        };
        Some(Refusal { outcome, reason })
    }

    /// A check that was not made, though the problem allows it.
    fn gap(&self) -> Option<Refusal> {
        let reason = match (self.code, &self.cases) {
            (CodeCheck::Doubted, _) => "a warning says that the judge may not take the bundle",
            (CodeCheck::NotCompared | CodeCheck::NotAsked, _) => {
                "the bundle was not compared with your program"
            }
            (_, CaseCheck::NoCases | CaseCheck::NoAnswers) => {
                "the bundle has passed no case\n`just case` adds one; if several answers are right, \
                 set `compare = \"any\"` in problem.toml"
            }
            _ => return None,
        };
        let outcome = Outcome::SetupAtFault;
        Some(Refusal { outcome, reason })
    }
}

impl Admitted<'_> {
    pub fn text(&self) -> &str {
        &self.0.bundle.text
    }

    pub fn edition(&self) -> u16 {
        self.0.bundle.edition
    }

    pub fn is_ready(&self) -> bool {
        self.0.is_ready()
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judging::Undecidable;

    #[test]
    fn what_may_be_kept_and_submitted_without_force() {
        use {CaseCheck as Cases, CodeCheck as Code};
        let interactive = Cases::Undecidable(Undecidable::NoInteractor);
        let any = || Cases::Undecidable(Undecidable::AnyAnswer);
        // The columns say whether it is ready, may be kept, and may be submitted.
        for (code, cases, expected) in [
            (Code::Passed, Cases::Passed(1), [true, true, true]),
            (Code::Passed, interactive, [false, true, true]),
            (Code::Passed, any(), [false, true, true]),
            (Code::Passed, Cases::NoAnswers, [false, true, false]),
            (Code::Passed, Cases::NoCases, [false, true, false]),
            (Code::Doubted, Cases::Passed(1), [false, true, false]),
            (Code::NotCompared, any(), [false, true, false]),
            (Code::OtherCode, Cases::Passed(1), [false; 3]),
            (Code::OtherCode, any(), [false; 3]),
            (Code::Passed, Cases::Failed(None), [false; 3]),
        ] {
            let bundle = Bundle::default();
            let checked = Checked {
                bundle,
                code,
                cases,
            };
            let [kept, submitted] = [Purpose::Keep, Purpose::Submit]
                .map(|purpose| checked.admit(purpose, false).is_ok());
            assert_eq!([checked.is_ready(), kept, submitted], expected, "{code:?}");
            assert!(checked.admit(Purpose::Submit, true).is_ok());
        }
    }
}
