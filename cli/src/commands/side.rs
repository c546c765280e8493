//! `cpw side`: a problem's generator, brute force, checker, interactor or scorer. The first two are
//! drafted from the solution's reading and the samples.

use anyhow::Result;
use cpw_shape::{Origin, Sample, Scale, Shape};

use crate::drafting::{self, Draft};
use crate::outcome::Outcome;
use crate::preferences::Preferences;
use crate::terminal::{self, GOOD};
use crate::workspace::{Name, Settings, Side, Workspace};
use crate::{files, selection, templates};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or its file
    name: String,
    /// Default: gen and brute, or gen and interactor for an interactive problem
    #[arg(value_name = "KIND", ignore_case = true)]
    kinds: Vec<Side>,
}

pub fn run(args: Args) -> Result<Outcome> {
    let workspace = Workspace::find()?;
    let problem = selection::one(&workspace, Some(&args.name))?.problem();
    let settings = workspace.settings(&problem)?;
    let has_interactor = settings.interactor.is_some()
        || workspace.side_program(&problem, Side::Interactor).is_some();
    let is_interactive =
        settings.interactive || has_interactor || args.kinds.contains(&Side::Interactor);
    let kinds = match args.kinds {
        kinds if !kinds.is_empty() => kinds,
        _ if has_interactor => vec![Side::Gen],
        _ if is_interactive => vec![Side::Gen, Side::Interactor],
        _ => vec![Side::Gen, Side::Brute],
    };

    let scaffold = Scaffold::of(&workspace, &problem, &settings, is_interactive, &kinds)?;
    for &kind in &kinds {
        let text = scaffold.text(kind)?;
        let source = workspace.source(&Name::parse(&problem.side(kind))?);
        let (kind, shown) = (kind.as_str(), workspace.show(&source));
        if files::create(&source, text)? {
            say!("{GOOD}{kind:<10}{GOOD:#}  {shown}");
        } else {
            say!("{kind:<10}  {shown} exists already, and was left as it is");
        }
    }
    let has = |kind| kinds.contains(&kind);
    let call = if has(Side::Scorer) {
        format!("score {problem}")
    } else if has(Side::Gen) || has(Side::Brute) {
        format!("stress {problem}")
    } else if has(Side::GenLarge) {
        format!("stress {problem} --gen gen-large --no-brute --runs 5")
    } else {
        format!("test {problem}")
    };
    say!("  fit the code to the problem, then `just {call}`");
    Ok(Outcome::Success)
}

/// What a problem's side programs start from.
struct Scaffold<'a> {
    workspace: &'a Workspace,
    settings: &'a Settings,
    is_interactive: bool,
    /// Whether the solution reads sub-cases.
    has_cases: bool,
    draft: Option<Draft>,
    samples: Vec<Sample>,
}

impl<'a> Scaffold<'a> {
    fn of(
        workspace: &'a Workspace,
        problem: &Name,
        settings: &'a Settings,
        is_interactive: bool,
        kinds: &[Side],
    ) -> Result<Self> {
        let source = files::read_text(&workspace.source(problem))?;
        let has_cases = cpw_shape::reads_cases(&source);
        let mut scaffold = Self {
            workspace,
            settings,
            is_interactive,
            has_cases,
            draft: None,
            samples: Vec::new(),
        };
        let takes_draft = |&kind: &Side| {
            matches!(kind, Side::Gen | Side::GenLarge | Side::Brute)
                && workspace.side_program(problem, kind).is_none()
        };
        if is_interactive
            || !kinds.iter().any(takes_draft)
            || !Preferences::load(workspace).unwrap_or_default().drafts()
        {
            return Ok(scaffold);
        }
        scaffold.samples =
            drafting::samples(&workspace.cases_dir(problem)).unwrap_or_else(|error| {
                terminal::warning(format!(
                    "{error:#}\nso the draft follows the solution alone"
                ));
                Vec::new()
            });
        let shape = Shape::of_solution(&source, &scaffold.samples);
        if shape
            .as_ref()
            .is_some_and(|shape| shape.origin() == Origin::SamplesAgainstSolution)
        {
            terminal::warning(format!(
                "the samples do not fit what {problem} reads, so the draft follows the samples"
            ));
        }
        scaffold.draft = shape.map(Draft::of_reading);
        Ok(scaffold)
    }

    fn text(&self, kind: Side) -> Result<String> {
        let has_files = self.settings.file_names() != [None; 2];
        let name = match kind {
            Side::Gen if self.is_interactive && self.has_cases => "gen-interactive-multi",
            Side::Gen if self.is_interactive => "gen-interactive",
            Side::Interactor if self.has_cases => "interactor-multi",
            Side::Brute if has_files => "brute-files",
            _ => kind.as_str(),
        };
        let name = format!("side/{name}");
        let mut template = templates::load(self.workspace, &name)?;
        if kind == Side::Brute && has_files {
            template = templates::with_file_names(&template, self.settings.file_names());
        }
        // A generator's draft is a whole program, so it stands in only for the shipped template.
        let generator = |draft: &Draft, scale| {
            templates::is_as_shipped(&name, &template)
                .then(|| draft.shape.generator(&self.samples, scale))
        };
        let drafted = self.draft.as_ref().and_then(|draft| match kind {
            Side::Gen => generator(draft, Scale::Small),
            Side::GenLarge => generator(draft, Scale::Large),
            Side::Brute => draft.fill(&template),
            Side::Checker | Side::Interactor | Side::Scorer => None,
        });
        Ok(drafted.unwrap_or(template))
    }
}
