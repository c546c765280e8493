//! Lays a program out as files: the solution at the top, and each library in a folder of its name.

use std::fs;
use std::path::Path;

use fastrand::Rng;

use crate::model::*;

pub fn write(program: &Program, folder: &Path, rng: &mut Rng) {
    for krate in &program.crates {
        let root = program[krate.root].home;
        let is_library = program.is_library(root);
        let (folder, file) = match is_library {
            true => (folder.join(krate.name), "lib.rs"),
            false => (folder.to_owned(), "main.rs"),
        };
        save(
            &folder.join("Cargo.toml"),
            &manifest(program, krate, is_library),
        );
        let mut text = "#![allow(warnings)]\n".to_owned();
        if let Some(dependency) = &krate.macro_use {
            text += &format!("#[macro_use]\nextern crate {};\n", dependency.name);
        }
        text += &format!("{}\n", program.macro_texts[&krate.root]);
        text += &module(program, root, &folder.join("src"), rng);
        save(&folder.join("src").join(file), &text);
    }
}

fn manifest(program: &Program, krate: &Crate, is_library: bool) -> String {
    let Crate {
        name,
        edition,
        default_features,
        ..
    } = krate;
    let mut text =
        format!("[package]\nname = {name:?}\nversion = \"0.1.0\"\nedition = \"{edition}\"\n");
    if !is_library {
        text += "\n[workspace]\n\n[profile.dev]\ndebug = false\nincremental = false\n";
    }
    text += &format!("\n[features]\ndefault = {default_features:?}\n");
    text.extend(FEATURES.iter().map(|feature| format!("{feature} = []\n")));
    text += "\n[dependencies]\n";
    let up = if is_library { "../" } else { "" };
    for Dependency {
        name,
        krate,
        features,
    } in &krate.dependencies
    {
        let package = program[*krate].name;
        let renaming = if *name == package {
            String::new()
        } else {
            format!(", package = {package:?}")
        };
        text += &format!(
            "{name} = {{ path = \"{up}{package}\", features = {features:?}{renaming} }}\n"
        );
    }
    text
}

/// Returns a module's text, and saves under `folder` those of its modules that get a file.
fn module(program: &Program, scope: ScopeId, folder: &Path, rng: &mut Rng) -> String {
    let mut parts = Vec::new();
    for &def in &program[scope].ordered {
        let Def {
            name,
            visibility,
            kind:
                Kind::Module {
                    scope: inner,
                    is_macro_use,
                },
            ..
        } = program[def]
        else {
            parts.push(program.macro_texts[&def].clone());
            continue;
        };
        let attribute = if is_macro_use { "#[macro_use]\n" } else { "" };
        let head = format!("{attribute}{}mod {name}", program.spell(visibility, scope));
        let text = module(program, inner, &folder.join(name), rng);
        if rng.bool() {
            let indented: String = text.lines().map(|line| format!("    {line}\n")).collect();
            parts.push(format!("{head} {{\n{indented}}}"));
        } else {
            let ending = if rng.bool() { ".rs" } else { "/mod.rs" };
            save(&folder.join(format!("{name}{ending}")), &text);
            parts.push(format!("{head};"));
        }
    }
    let mut items = program[scope].items.clone();
    rng.shuffle(&mut items);
    parts
        .into_iter()
        .chain(items)
        .map(|part| part + "\n")
        .collect()
}

fn save(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}
