//! The compiler's cut: of a finished bundle's libraries, keeps the functions that rustc generates,
//! and what they need in order to compile.

mod keep;
mod names;
mod outline;
mod repair;
mod systems;
mod words;

use std::sync::Mutex;

use keep::Keeper;
use outline::Outline;
use systems::System;

use crate::check::Compiler;
use crate::emit::Layout;
use crate::error::Result;
use crate::ir::{self, Strictness};
use crate::plan::{Product, SOLUTION};
use crate::process;

/// Real crates take about ten.
const MAX_ROUNDS: usize = 30;

const NOTICE: &str = "// The libraries are abridged to what this program runs.\n";

pub enum Abridged {
    Yes,
    DoesNotCompile,
    NotTheSame,
}

/// Cuts a readable layout's libraries, if that leaves the same code.
pub fn abridge(compiler: Compiler, layout: &mut Layout, stage: &Mutex<String>) -> Result<Abridged> {
    let show = |text| *stage.lock().expect("no holder panics") = text;
    let abridged = search(compiler, layout, &show);
    show(String::new());
    abridged
}

fn search(compiler: Compiler, layout: &mut Layout, progress: &dyn Fn(String)) -> Result<Abridged> {
    let (text, program) = (&layout.text(), &compiler.builds.plan[SOLUTION]);
    let tokens = words::lex(text);
    let words = words::words(tokens.clone());
    progress("finding the functions that rustc generates".to_owned());
    let mut systems = System::all(compiler, &words)?;
    let compiled = process::each(&systems, &|system| system.compile(text, Product::Ir))?;
    let (Ok(file), false) = (syn::parse2(tokens), compiled[0].is_failed) else {
        return Ok(Abridged::DoesNotCompile);
    };
    // Code that needs another system's std does not compile here, and is kept by name.
    let mut failures = compiled.iter().map(|own| own.is_failed);
    systems.retain(|_| failures.next() == Some(false));
    let irs = compiled
        .iter()
        .filter(|own| !own.is_failed)
        .map(|own| own.ir());
    let irs = irs.collect::<Result<Vec<_>>>()?;
    let mut generated = Vec::from_iter(
        irs.iter()
            .flat_map(|ir| systems::generated(ir, &program.root, text)),
    );
    generated.sort_unstable();

    let outline = Outline::new(text, &file, &words, &generated, &systems);
    let size: usize = layout.libraries.iter().map(|(_, text)| text.len()).sum();
    let mut start = text.len() - layout.credits.len() - size;
    let mut keeper = Keeper::new(&outline, start);
    // The last compilations show that the code is the same, on every system.
    let mut product = Product::Messages;
    for _ in 0..MAX_ROUNDS {
        keeper.settle();
        let cut = keeper.text(0..text.len());
        progress(format!("cutting {} bytes to {}", text.len(), cut.len()));
        let asked = if product == Product::Ir {
            &systems
        } else {
            &systems[..1]
        };
        let compiled = process::each(asked, &|system| system.compile(&cut, product))?;
        let errors = Vec::from_iter(compiled.iter().flat_map(|own| own.diagnostics.errors()));
        if errors.is_empty() && product == Product::Messages {
            product = Product::Ir;
            continue;
        }
        let mut is_same = errors.is_empty();
        for (whole, own) in irs.iter().zip(&compiled) {
            is_same = is_same
                && ir::differences(whole, &own.ir()?, &program.name, Strictness::Exact).is_empty();
        }
        if is_same {
            for (_, library) in &mut layout.libraries {
                let bytes = start..start + library.len();
                (start, *library) = (bytes.end, keeper.text(bytes));
            }
            layout.libraries.retain(|(_, text)| !text.trim().is_empty());
            layout.credits.insert_str(0, NOTICE);
            return Ok(Abridged::Yes);
        }
        if !repair::repair(&mut keeper, &errors) && !keeper.take_more_care() {
            break;
        }
    }
    Ok(Abridged::NotTheSame)
}
