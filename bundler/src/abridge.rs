//! Abridges a bundle's libraries with rustc's help.
//!
//! 1. rustc compiles the whole bundle, and its debug information says which functions it generated.
//! 2. The [`Abridger`] drops the others.
//! 3. rustc checks what is left. What its errors name is put back, until the text compiles.
//! 4. The result must be the same code as the whole bundle, on every system that was tried. If it
//!    is not, every impl of a kept trait is kept. If that fails too, the whole bundle stands.

use cargo_metadata::diagnostic::Diagnostic;
use cpw_bundler_data::Result;
use cpw_bundler_ir::{Editions, compare};
use cpw_bundler_transform::abridge::{Abridger, Complaint};
use cpw_bundler_transform::{Layout, SOLUTION};

use crate::build::{Product, code_of, primary_span};
use crate::check::{Compiler, System};
use crate::process;

/// Real crates take about ten.
const MAX_ROUNDS: usize = 30;

const NOTICE: &str = "// The libraries are abridged to what this program runs.\n";

pub enum Abridged {
    Yes,
    DoesNotCompile,
    NotTheSame,
}

/// Abridges a readable layout's libraries, if that leaves the same code.
pub fn abridge(
    compiler: Compiler,
    layout: &mut Layout,
    progress: &dyn Fn(String),
) -> Result<Abridged> {
    let (text, program) = (&layout.text(), &compiler.builds.plan[SOLUTION]);
    progress("finding the functions that rustc generates".to_owned());
    let systems = System::all(compiler, text)?;
    let compiled = process::each(&systems, &|system| system.compile(text, Product::Ir))?;
    if compiled[0].is_failed {
        return Ok(Abridged::DoesNotCompile);
    }
    // Code that needs another system's std does not compile here, and is kept by name.
    let built = systems
        .into_iter()
        .zip(compiled)
        .filter(|(_, whole)| !whole.is_failed);
    let built = built.map(|(system, whole)| Ok((system, whole.ir()?)));
    let (systems, irs): (Vec<_>, Vec<_>) = built.collect::<Result<_>>()?;
    let mut generated = Vec::from_iter(irs.iter().flat_map(|ir| ir.generated(&program.root, text)));
    generated.sort_unstable();

    let size: usize = layout.libraries.iter().map(|(_, text)| text.len()).sum();
    let mut start = text.len() - layout.credits.len() - size;
    let configs = Vec::from_iter(systems.iter().map(System::config));
    let mut abridger = Abridger::new(text, compiler.edition, start, &generated, &configs)?;
    // Until the text compiles, only this system's errors are asked for, which is far quicker.
    let (mut product, mut asked) = (Product::Messages, &systems[..1]);
    for _ in 0..MAX_ROUNDS {
        abridger.settle();
        let short = abridger.text(0..text.len());
        progress(format!("abridging {} bytes to {}", text.len(), short.len()));
        let compiled = process::each(asked, &|system| system.compile(&short, product))?;
        let mut is_same = compiled.iter().all(|result| !result.is_failed);
        if is_same && product == Product::Messages {
            (product, asked) = (Product::Ir, &systems);
            continue;
        }
        for (whole, result) in irs.iter().zip(&compiled) {
            is_same = is_same
                && compare(whole, &result.ir()?, &program.name, Editions::Alike)
                    .differences
                    .is_empty();
        }
        if is_same {
            for (_, library) in &mut layout.libraries {
                let bytes = start..start + library.len();
                (start, *library) = (bytes.end, abridger.text(bytes));
            }
            layout.libraries.retain(|(_, text)| !text.trim().is_empty());
            layout.credits.insert_str(0, NOTICE);
            return Ok(Abridged::Yes);
        }
        let errors = compiled
            .iter()
            .flat_map(|result| result.diagnostics.errors());
        if !abridger.repair(&Vec::from_iter(errors.filter_map(complaint)))
            && !abridger.take_more_care()
        {
            break;
        }
    }
    Ok(Abridged::NotTheSame)
}

fn complaint(error: &Diagnostic) -> Option<Complaint> {
    let line = primary_span(error)?.text.first()?;
    let marked = line.text.chars().take(line.highlight_end.saturating_sub(1));
    let labels = error.spans.iter().filter_map(|span| span.label.as_deref());
    // Indented lines list the impls that do exist.
    let notes = error.children.iter().flat_map(|note| note.message.lines());
    let notes = notes.filter(|line| !line.starts_with(' '));
    Some(Complaint {
        code: code_of(error).to_owned(),
        message: error.message.clone(),
        full_text: Vec::from_iter([&*error.message].into_iter().chain(labels).chain(notes))
            .join("\n"),
        line: line.text.clone(),
        marked: marked
            .skip(line.highlight_start.saturating_sub(1))
            .collect(),
    })
}
