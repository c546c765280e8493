//! One run of rustc on one crate, remembered until the contents that it read change.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use cpw_builds::{DepInfo, Stamps, digest};
use cpw_bundler_data::{Edition, Result, failed_to};
use cpw_bundler_transform::{CrateId, SOLUTION};
use serde::Deserialize;

use super::diagnostics::json_lines;
use super::{Builds, Compiled, Diagnostics, Product, Recipe, ScriptOutput};
use crate::cache;
use crate::process::output_within;
use crate::toolchain::is_set_by_cargo;

/// How long one of the user's crates may take, where a procedural macro could hang it.
const MACRO_PATIENCE: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
struct UnusedExterns {
    unused_extern_names: Vec<String>,
}

impl Builds<'_> {
    pub(super) fn rustc_for(
        &self,
        krate: CrateId,
        edition: Edition,
        features: &[String],
        script: &ScriptOutput,
    ) -> Command {
        let mut rustc = self.toolchain.rustc();
        rustc
            .args(["--cap-lints=allow", "--crate-name", &self.plan[krate].name])
            .arg(format!("--edition={edition}"))
            .args(
                features
                    .iter()
                    .map(|name| format!("--cfg=feature={name:?}")),
            )
            .args(script.cfgs.iter().map(|cfg| format!("--cfg={cfg}")))
            .envs(self.plan.environment(krate, &script.variables));
        rustc
    }

    /// Runs rustc, unless it has run on the same contents before.
    pub(super) fn run(
        &self,
        krate: CrateId,
        recipe: &Recipe,
        script: &ScriptOutput,
        dependencies: Vec<(&str, Arc<Compiled>)>,
    ) -> Result<Arc<Compiled>> {
        let (unit, folder) = (&self.plan[krate], self.plan.cache.join("crates"));
        let mut rustc = self.rustc_for(krate, recipe.edition, &unit.features, script);
        rustc
            .args([
                "--crate-type",
                if krate == SOLUTION { "bin" } else { "lib" },
            ])
            .args(self.flags(recipe.product))
            .args(&recipe.flags)
            .args(Compiled::arguments(&dependencies))
            .args(["--error-format=json", "--json=unused-externs-silent"])
            .args(["--force-warn=unused-crate-dependencies", "--emit=dep-info"])
            .envs(&self.conditions.environment);
        // An edit reuses the files' names, so the folder does not grow.
        let set = Vec::from_iter(rustc.get_envs().filter(|(_, value)| value.is_some()));
        let command = (Vec::from_iter(rustc.get_args()), set, self.toolchain);
        let slot = cache::key(&(command, &unit.root, recipe.files.is_empty()));
        let stem = folder.join(format!("lib{}-{slot}", unit.name));
        let identities = Vec::from_iter(dependencies.iter().map(|(_, built)| built.identity));
        let inputs = digest(&(identities, recipe));

        self.runs.get((&slot, inputs), || {
            let unwritable = || failed_to(format!("write in {}", folder.display()));
            fs::create_dir_all(&folder).map_err(unwritable())?;
            let lock = File::create(stem.with_extension("lock"));
            let _lock = (lock.and_then(|file| file.lock().map(|()| file))).map_err(unwritable())?;
            let record = stem.with_extension("json");
            let remembered = cache::read_stamped::<Compiled>(&record, inputs)
                .filter(|known| known.stamps.are_current() && known.library.exists());
            let mut compiled = match remembered {
                Some(compiled) => compiled,
                None => {
                    _ = fs::remove_file(&record);
                    let started = SystemTime::now();
                    rustc.args([
                        format!("-Cmetadata={slot}"),
                        format!("-Cextra-filename=-{slot}"),
                    ]);
                    let root =
                        lay_out(&mut rustc, &unit.root, recipe, &stem).map_err(unwritable())?;
                    let shown = self.plan.shown_root(krate);
                    rustc.arg(remap(&root, &shown)).arg(root);
                    let output = self.on_a_core(krate, rustc.arg("--out-dir").arg(&folder))?;
                    Diagnostics::of(&output)?;
                    let mut compiled = collect(&output, recipe, &stem).map_err(unwritable())?;
                    let may_change = unit.is_local() && recipe.files.is_empty();
                    let files = compiled.files.iter().filter(|_| may_change).cloned();
                    compiled.stamps = Stamps::of(files).with_variables(compiled.variables.clone());
                    compiled.identity = digest(&(&slot, inputs, &compiled.stamps));
                    // A file that was saved meanwhile may not be the one that rustc read.
                    if !compiled.is_failed && !compiled.stamps.any_touched_since(started) {
                        cache::write(&record, &(inputs, &compiled));
                    }
                    compiled
                }
            };
            self.plan.note_files(compiled.stamps.paths());
            (self.plan.inputs().variables).extend(compiled.variables.clone());
            compiled.folders.insert(folder.clone());
            for (name, dependency) in dependencies {
                compiled.folders.extend(dependency.folders.clone());
                let is_used = !compiled.unused_dependencies.contains(name);
                compiled.dependencies.extend(is_used.then_some(dependency));
            }
            Ok(Arc::new(compiled))
        })
    }

    fn on_a_core(&self, krate: CrateId, rustc: &mut Command) -> Result<Output> {
        let (free, freed) = &self.cores;
        let count = free.lock().expect("no holder panics");
        *(freed.wait_while(count, |count| *count == 0)).expect("no holder panics") -= 1;
        let is_limited = self.plan[krate].is_local() && self.macros_built() > 0;
        let output = output_within(rustc, is_limited.then_some(MACRO_PATIENCE));
        *free.lock().expect("no holder panics") += 1;
        freed.notify_one();
        output
    }
}

/// Writes a recipe's files, if it has any, below `stem`. Gives the root to compile.
fn lay_out(
    rustc: &mut Command,
    root: &Path,
    recipe: &Recipe,
    stem: &Path,
) -> std::io::Result<PathBuf> {
    if recipe.files.is_empty() {
        return Ok(root.to_owned());
    }
    let is_top = |part: &Component| matches!(part, Component::Prefix(_) | Component::RootDir);
    let moved = |path: &Path| stem.join(PathBuf::from_iter(path.components().skip_while(is_top)));
    for (path, contents) in &recipe.files {
        fs::create_dir_all(moved(path).parent().unwrap_or(stem))?;
        fs::write(moved(path), contents)?;
    }
    rustc.arg(remap(
        stem,
        &PathBuf::from_iter(root.components().take_while(is_top)),
    ));
    Ok(moved(root))
}

/// Gives rustc's outputs one stem, and reads what it says of its inputs.
fn collect(output: &Output, recipe: &Recipe, stem: &Path) -> std::io::Result<Compiled> {
    let name = stem.file_name().unwrap_or_default().to_string_lossy();
    let unprefixed = stem.with_file_name(&name["lib".len()..]);
    fs::write(stem.with_extension("log"), &output.stderr)?;
    if recipe.product == Product::Ir && output.status.success() {
        fs::rename(unprefixed.with_extension("ll"), stem.with_extension("ll"))?;
    }
    let listed = fs::read_to_string(unprefixed.with_extension("d")).unwrap_or_default();
    let DepInfo {
        files,
        mut variables,
    } = DepInfo::parse(&listed);
    variables.retain(|name| !is_set_by_cargo(name));
    let unused =
        json_lines(&output.stderr).flat_map(|said: UnusedExterns| said.unused_extern_names);
    Ok(Compiled {
        library: stem.with_extension(match recipe.product {
            Product::Linked => "rlib",
            Product::Messages | Product::Ir => "rmeta",
        }),
        is_failed: !output.status.success(),
        files,
        variables,
        unused_dependencies: unused.collect(),
        ..Compiled::default()
    })
}

/// Makes rustc call one file or folder by another's name.
pub fn remap(from: &Path, to: &Path) -> OsString {
    let parts = ["--remap-path-prefix=".as_ref(), from, "=".as_ref(), to];
    parts.into_iter().map(Path::as_os_str).collect()
}
