//! A cargo package and its path dependencies, written as one text.
//!
//! The text starts by saying what the trap is. Each `//- PATH OPTION…` line then starts a file.
//! A `src/main.rs` or `src/lib.rs` makes its folder a package, and takes these options:
//!
//! | Option | Meaning | Default |
//! |---|---|---|
//! | `edition=2018` | the package's edition | 2021 |
//! | `uses=a,b` | the folders that it depends on | all for the solution, none for a library |
//! | `judge=2024` | the bundle's edition | the solution's |
//! | `warns=a/src/lib.rs:3,…` | the places that the bundler must warn of | no warning at all |
//!
//! A `Cargo.toml` goes on from the `[dependencies]` of the manifest that is filled in, unless it
//! has a `[package]` of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// Code that holds this must not be in the bundle. Every library gains such a function.
pub const UNUSED: &str = "UNUSED";

pub const LINE_MARK: &str = "// line ";

const SOLUTION: &str = "src/main.rs";

struct File<'t> {
    options: BTreeMap<&'t str, &'t str>,
    text: &'t str,
}

pub struct Fixture<'t> {
    files: BTreeMap<&'t str, File<'t>>,
}

impl<'t> Fixture<'t> {
    pub fn parse(text: &'t str) -> Self {
        let files = text.split("//- ").skip(1).map(|section| {
            let (header, text) = section.split_once('\n').unwrap();
            let mut words = header.split(' ');
            let path = words.next().unwrap();
            let options = words.map(|word| word.split_once('=').unwrap()).collect();
            (path, File { options, text })
        });
        Self {
            files: files.collect(),
        }
    }

    pub fn bundle_edition(&self) -> &str {
        let solution = &self.files[SOLUTION];
        solution.options.get("judge").unwrap_or(&solution.edition())
    }

    pub fn places_to_warn_of(&self) -> Vec<&str> {
        self.files[SOLUTION].list("warns").unwrap_or_default()
    }

    /// The solution, with each line's number in a comment. An attribute may go with its item.
    pub fn numbered_solution(&self) -> String {
        let lines = self.files[SOLUTION].text.lines().zip(1..);
        let numbered = lines.map(|(line, number)| match line.starts_with("#[") {
            true => format!("{line}\n"),
            false => format!("{line} {LINE_MARK}{number}\n"),
        });
        numbered.collect()
    }

    pub fn write_to(&self, root: &Path) {
        let write = |path: &str, text: &str| {
            fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
            fs::write(root.join(path), text).unwrap();
        };
        for (path, file) in &self.files {
            write(path, file.text);
        }
        for (folder, file) in self.libraries() {
            let unused = format!("/// {UNUSED}\npub fn spare() -> &'static str {{ {UNUSED:?} }}\n");
            write(
                &format!("{folder}src/lib.rs"),
                &(file.text.to_owned() + &unused),
            );
            write(&format!("{folder}Cargo.toml"), &self.manifest(folder, file));
        }
        write(SOLUTION, &self.numbered_solution());
        let manifest = self.manifest("", &self.files[SOLUTION]);
        // Two versions of a package cannot both be members.
        let outside: Vec<_> = self.library_folders().collect();
        write(
            "Cargo.toml",
            &format!("{manifest}[workspace]\nexclude = {outside:?}\n"),
        );
    }

    fn library_folders(&self) -> impl Iterator<Item = &'t str> {
        self.libraries()
            .filter_map(|(folder, _)| folder.strip_suffix('/'))
    }

    /// Each with its folder, which is empty or ends in `/`.
    fn libraries(&self) -> impl Iterator<Item = (&'t str, &File<'t>)> {
        let files = self.files.iter();
        files.filter_map(|(path, file)| Some((path.strip_suffix("src/lib.rs")?, file)))
    }

    fn manifest(&self, folder: &str, root: &File) -> String {
        let written = self.files.get(&*format!("{folder}Cargo.toml"));
        let written = written.map_or("", |file| file.text);
        if written.contains("[package]") {
            return written.to_owned();
        }
        let (name, up, default) = match folder.strip_suffix('/') {
            Some(name) => (name, "../", Vec::new()),
            None => ("solution", "", self.library_folders().collect()),
        };
        let edition = root.edition();
        let dependencies: String = (root.list("uses").unwrap_or(default).iter())
            .map(|used| format!("{used} = {{ path = '{up}{used}' }}\n"))
            .collect();
        format!(
            "[package]\nname = '{name}'\nversion = '1.2.3'\nedition = '{edition}'\n\
             [dependencies]\n{dependencies}{written}"
        )
    }
}

impl<'t> File<'t> {
    fn edition(&self) -> &'t str {
        self.options.get("edition").unwrap_or(&"2021")
    }

    fn list(&self, option: &str) -> Option<Vec<&'t str>> {
        Some(self.options.get(option)?.split_terminator(',').collect())
    }
}
