//! Finds where the modules of one program define each symbol.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use crate::error::{Result, failed_to};

/// The text of each module of a program.
#[derive(Clone)]
pub struct Ir(pub Vec<String>);

impl Ir {
    pub fn read(files: impl IntoIterator<Item = PathBuf>) -> Result<Self> {
        let read = |file: PathBuf| {
            fs::read_to_string(&file).map_err(failed_to(format!("read {}", file.display())))
        };
        files.into_iter().map(read).collect::<Result<_>>().map(Self)
    }
}

/// A function, a static or a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symbol<'i> {
    pub name: &'i str,
    /// Where it is defined. `None` for one of std's or the system's.
    pub module: Option<usize>,
}

pub struct Program<'i> {
    pub modules: Vec<Module<'i>>,
    /// The module of each definition that other modules can name.
    exported: FxHashMap<&'i str, usize>,
    twin: Option<usize>,
}

#[derive(Default)]
pub struct Module<'i> {
    definitions: FxHashMap<&'i str, &'i str>,
    pub types: FxHashMap<&'i str, &'i str>,
    /// By `#N`.
    pub attributes: FxHashMap<&'i str, &'i str>,
    assembly: Vec<&'i str>,
    metadata_text: &'i str,
    /// By `!N`. Read only to report a difference.
    metadata: OnceCell<FxHashMap<&'i str, &'i str>>,
}

impl Symbol<'_> {
    /// Its path as Rust writes it, without hashes.
    pub fn path(self) -> String {
        let name = self.name.trim_matches('"');
        format!("{:#}", rustc_demangle::demangle(name))
    }
}

impl<'i> Program<'i> {
    pub fn new(ir: &'i Ir) -> Self {
        let modules = Vec::from_iter(ir.0.iter().map(|text| Module::new(text)));
        let mut exported = FxHashMap::default();
        for (index, module) in modules.iter().enumerate() {
            let visible = (module.definitions.iter()).filter(|(_, text)| !is_local(text));
            exported.extend(visible.map(|(name, _)| (*name, index)));
        }
        Self {
            modules,
            exported,
            twin: None,
        }
    }

    /// Adds the first module as another edition compiles it.
    pub fn add_twin(&mut self, text: &'i str) {
        self.twin = Some(self.modules.len());
        self.modules.push(Module::new(text));
    }

    /// The same definition as the other edition compiles it.
    pub fn twin_of(&self, symbol: Symbol<'i>) -> Option<Symbol<'i>> {
        let module = match (symbol.module?, self.twin?) {
            (0, twin) => twin,
            (own, twin) if own == twin => 0,
            _ => return None,
        };
        Some(self.resolve(symbol.name, module)).filter(|twin| twin.module == Some(module))
    }

    /// What a name means in a module.
    pub fn resolve(&self, name: &'i str, module: usize) -> Symbol<'i> {
        let is_own = self.modules[module].definitions.contains_key(name);
        let module = (is_own.then_some(module)).or_else(|| self.exported.get(name).copied());
        Symbol { name, module }
    }

    /// Empty for a symbol that is defined elsewhere.
    pub fn definition(&self, symbol: Symbol) -> &'i str {
        (symbol.module).map_or("", |module| self.modules[module].definitions[symbol.name])
    }

    /// What runs with no caller: `main`, the allocator, and all that the linker is told to keep.
    pub fn roots(&self) -> BTreeMap<String, Vec<Symbol<'i>>> {
        let mut roots = BTreeMap::<_, Vec<_>>::new();
        for (index, module) in self.modules.iter().enumerate() {
            for (&name, text) in &module.definitions {
                let symbol = self.resolve(name, index);
                if matches!(name, "llvm.used" | "llvm.compiler.used") {
                    for used in text.split('@').skip(2).map(name_at) {
                        let used = self.resolve(used, index);
                        let last = used.path().rsplit("::").next().map(str::to_owned);
                        roots
                            .entry(last.unwrap_or_default())
                            .or_default()
                            .push(used);
                    }
                } else if name.contains("__rustc") && symbol.path().starts_with("__rustc::")
                    || !is_local(text)
                        && rustc_demangle::try_demangle(name.trim_matches('"')).is_err()
                {
                    roots.insert(symbol.path(), vec![symbol]);
                }
            }
        }
        roots.retain(|name, _| !name.starts_with("__rustc_debug"));
        (roots.values_mut()).for_each(|alike| alike.sort_by_key(|symbol| symbol.path()));
        roots
    }

    /// The lines of every `global_asm!`.
    pub fn assembly(&self) -> Vec<&'i str> {
        let mut modules = Vec::from_iter(self.modules.iter().map(|own| &own.assembly[..]));
        modules.sort();
        modules.concat()
    }

    /// The file and the line of a function.
    pub fn place(&self, symbol: Symbol) -> Option<(PathBuf, usize)> {
        let module = &self.modules[symbol.module?];
        let metadata = module.metadata.get_or_init(|| {
            let lines = module.metadata_text.lines();
            lines.filter_map(|line| line.split_once(" = ")).collect()
        });
        let field = |text: &'i str, key: &str, end: char| text.split_once(key)?.1.split(end).next();
        let header = self.definition(symbol).lines().next()?;
        let function = metadata.get(field(header, " !dbg ", ' ')?)?;
        let file = metadata.get(field(function, ", file: ", ',')?)?;
        let part = |key| field(file, key, '"').map(unescape);
        let path = PathBuf::from(part("directory: \"")?).join(part("filename: \"")?);
        Some((path, field(function, ", line: ", ',')?.parse().ok()?))
    }
}

impl<'i> Module<'i> {
    fn new(text: &'i str) -> Self {
        let (mut module, mut rest) = (Self::default(), text);
        while !rest.is_empty() && !rest.starts_with('!') {
            let is_function = rest.starts_with("define ");
            let end = if is_function { "\n}\n" } else { "\n" };
            let item;
            (item, rest) = rest.split_once(end).unwrap_or((rest, ""));
            let (left, right) = item.split_once(" = ").unwrap_or_default();
            if is_function || item.starts_with('@') && !right.starts_with("external ") {
                let name = name_at(item.split_once('@').unwrap_or_default().1);
                module.definitions.insert(name, item);
            } else if let Some(name) = left.strip_prefix('%') {
                module.types.insert(name, right);
            } else if let Some(number) = left.strip_prefix("attributes ") {
                module.attributes.insert(number, right);
            } else if item.starts_with("module asm") {
                module.assembly.push(item);
            }
        }
        module.metadata_text = rest;
        module
    }
}

/// The name or the word that `text` starts with, in its quotes if it has them.
pub fn name_at(text: &str) -> &str {
    let end = match text.strip_prefix('"') {
        Some(inner) => inner.find('"').map(|end| end + 2),
        None => text.find(|c: char| !(c.is_ascii_alphanumeric() || "_.$-+".contains(c))),
    };
    &text[..end.unwrap_or(text.len())]
}

fn is_local(definition: &str) -> bool {
    let mut words = definition.split(' ').take(3);
    words.any(|word| word == "private" || word == "internal")
}

/// The bytes of a string in which `\0A` is one byte.
pub fn bytes_of(escaped: &str) -> Vec<u8> {
    let (mut bytes, mut rest) = (Vec::new(), escaped);
    while let Some((plain, after)) = rest.split_once('\\') {
        let byte = after
            .get(..2)
            .and_then(|hex| u8::from_str_radix(hex, 16).ok());
        bytes.extend(plain.bytes().chain([byte.unwrap_or(b'\\')]));
        rest = after.get(1 + usize::from(byte.is_some())..).unwrap_or("");
    }
    bytes.extend(rest.bytes());
    bytes
}

pub fn unescape(escaped: &str) -> String {
    String::from_utf8_lossy(&bytes_of(escaped)).into_owned()
}
