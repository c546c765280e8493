//! A program with one library, `aid`, built by cargo and as a bundle.

use std::fs;
use std::process::Command;

use cpw_bundler::{Bundle, Request, SameCode};
use tempfile::TempDir;

pub struct Package {
    folder: TempDir,
    pub request: Request,
    bundle_edition: u16,
}

impl Package {
    /// `editions` are those of the program, the library and the bundle.
    pub fn new(main: &str, library: &str, editions: [u16; 3]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let manifest = |name, edition| {
            format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '{edition}'\n")
        };
        let uses_aid = "[workspace]\n[dependencies]\naid = { path = 'aid' }\n";
        for (path, text) in [
            ("Cargo.toml", manifest("app", editions[0]) + uses_aid),
            ("src/main.rs", main.to_owned()),
            ("aid/Cargo.toml", manifest("aid", editions[1])),
            ("aid/src/lib.rs", library.to_owned()),
        ] {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let mut request = Request::new(folder.path());
        let judge = serde_json::json!({"edition": editions[2].to_string(), "flags": []});
        request.judge = serde_json::from_value(judge).unwrap();
        Self {
            folder,
            request,
            bundle_edition: editions[2],
        }
    }

    pub fn write(&self, path: &str, text: &str) {
        fs::write(self.folder.path().join(path), text).unwrap();
    }

    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = fs::read_to_string(self.folder.path().join(path)).unwrap();
        self.write(path, &text.replace(from, to));
    }

    pub fn unchecked(&self) -> cpw_bundler::Result<Bundle> {
        cpw_bundler::bundle(&self.request)
    }

    pub fn bundle(&self) -> Bundle {
        let mut request = self.request.clone();
        request.executable = Some(self.folder.path().join("checked.exe"));
        cpw_bundler::bundle(&request).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The functions in which `text` differs from the program.
    pub fn differences(&self, text: &str) -> Vec<String> {
        match cpw_bundler::verify(&self.request, text, &|| false) {
            Ok(SameCode::Yes) => Vec::new(),
            Ok(SameCode::No(all)) => all.into_iter().map(|found| found.function).collect(),
            other => panic!("{other:?}\n{text}"),
        }
    }

    pub fn output_under_cargo(&self) -> String {
        let arguments = ["run", "--quiet", "--offline", "--target-dir=oracle"];
        self.run(Command::new(env!("CARGO")).args(arguments))
    }

    pub fn output_of(&self, bundle: &str) -> String {
        fs::write(self.folder.path().join("judged.rs"), bundle).unwrap();
        let edition = format!("--edition={}", self.bundle_edition);
        self.run(Command::new("rustc").args([&edition, "judged.rs", "-o", "judged.exe"]));
        self.run(&mut Command::new(self.folder.path().join("judged.exe")))
    }

    fn run(&self, command: &mut Command) -> String {
        let output = command.current_dir(&self.folder).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{command:?}\n{errors}");
        String::from_utf8(output.stdout).unwrap()
    }
}
