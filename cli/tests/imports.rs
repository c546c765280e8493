//! The files of `cli/src` import each other one way only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};

/// Such as `["judging", "task"]`. The crate's root is empty.
type Route = Vec<String>;

#[derive(Default)]
struct Module {
    /// Every path that it names, outside its inline modules, which hold its tests.
    paths: Vec<Route>,
    /// What each name that it imports stands for.
    imports: BTreeMap<String, Route>,
    children: Vec<String>,
    prefix: Route,
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.content.is_none() {
            self.children.push(item.ident.to_string());
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names = path.segments.iter().map(|part| part.ident.to_string());
        self.paths
            .extend((names.len() > 1).then(|| names.collect()));
        visit::visit_path(self, path);
    }

    fn visit_use_path(&mut self, path: &syn::UsePath) {
        self.prefix.push(path.ident.to_string());
        self.visit_use_tree(&path.tree);
        self.prefix.pop();
    }

    fn visit_use_name(&mut self, name: &syn::UseName) {
        let path = [self.prefix.clone(), vec![name.ident.to_string()]].concat();
        self.imports.insert(name.ident.to_string(), path.clone());
        self.paths.push(path);
    }

    fn visit_use_rename(&mut self, rename: &syn::UseRename) {
        let ident = rename.ident.clone();
        self.visit_use_name(&syn::UseName { ident });
    }

    fn visit_use_glob(&mut self, _: &syn::UseGlob) {
        self.paths.push(self.prefix.clone());
    }
}

type Modules = BTreeMap<Route, Module>;

fn load(route: Route, read: &dyn Fn(&Route) -> String, modules: &mut Modules) {
    let mut module = Module::default();
    module.visit_file(&syn::parse_file(&read(&route)).unwrap());
    for child in &module.children {
        load(
            [&route[..], std::slice::from_ref(child)].concat(),
            read,
            modules,
        );
    }
    modules.insert(route, module);
}

/// The module that defines what `path` names in `from`; `from` itself for another crate's item.
fn home(modules: &Modules, from: &Route, path: &[String]) -> Route {
    let mut here = from.clone();
    for name in path {
        let module = &modules[&here];
        match name.as_str() {
            "crate" => here.clear(),
            "super" => drop(here.pop()),
            "self" => {}
            _ if module.children.contains(name) => here.push(name.clone()),
            _ => match module.imports.get(name).filter(|_| here != *from) {
                Some(import) => return home(modules, &here, import),
                None => break,
            },
        }
    }
    here
}

/// The modules that lie on a circle of imports, or between two.
fn entangled(read: &dyn Fn(&Route) -> String) -> Vec<String> {
    let mut modules = Modules::new();
    load(Route::new(), read, &mut modules);
    let mut edges = BTreeSet::new();
    for (from, module) in &modules {
        let homes = module.paths.iter().map(|path| home(&modules, from, path));
        edges.extend(homes.filter(|to| to != from).map(|to| (from.clone(), to)));
    }
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| used.contains(from) && users.contains(to));
        if edges.len() == before {
            return users.iter().map(|route| route.join("::")).collect();
        }
    }
}

#[test]
fn imports_run_one_way() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |route: &Route| {
        let route = route.join("/");
        let files = [format!("{route}.rs"), format!("{route}/mod.rs")];
        let file = files.into_iter().find(|file| src.join(file).is_file());
        fs::read_to_string(src.join(file.as_deref().unwrap_or("main.rs"))).unwrap()
    };
    assert_eq!(entangled(&read), [""; 0]);
}

#[test]
fn a_circle_through_a_re_export_is_found() {
    let read = |route: &Route| {
        String::from(match route.join("::").as_str() {
            "" => "mod a; mod c; mod d;",
            "a" => "mod b; pub use b::B;",
            "a::b" => "pub fn B() { crate::c::f() }",
            "c" => "use crate::{a::B, d};",
            _ => "",
        })
    };
    assert_eq!(entangled(&read), ["a::b", "c"]);
}
