//! Finds where the modules of one program define each symbol.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use cpw_bundler_data::{Result, failed_to};

use crate::line::name_at;

/// The text of each module of a program.
pub struct Ir(Vec<String>);

impl Ir {
    pub fn read(files: impl IntoIterator<Item = PathBuf>) -> Result<Self> {
        let read = |file: PathBuf| {
            fs::read_to_string(&file).map_err(failed_to(format!("read {}", file.display())))
        };
        files.into_iter().map(read).collect::<Result<_>>().map(Self)
    }

    /// The bytes of `text`, the source of `file`, at which the first module's debug information
    /// starts a function or places an instruction.
    pub fn generated(&self, file: &Path, text: &str) -> Vec<usize> {
        let module = Module::new(&self.0[0]);
        let mut starts = vec![0];
        starts.extend(text.match_indices('\n').map(|(at, _)| at + 1));
        let positions = |node: &&str| {
            let scope = match node.split_once('(')?.0.trim_start_matches("distinct ") {
                "!DILocation" => module.metadata().get(field(node, "scope")?)?,
                "!DISubprogram" => node,
                _ => return None,
            };
            let (_, name) = module.file_of(scope)?;
            let line = field(node, "line").filter(|_| file.ends_with(name))?;
            let start = *starts.get(line.parse::<usize>().ok()?.checked_sub(1)?)?;
            if let Some(column) = field(node, "column") {
                return Some(vec![start + column.parse::<usize>().ok()? - 1]);
            }
            // A function has only a line. If a derive wrote it, its symbol holds the trait's name.
            let line = text[start..].lines().next()?;
            let symbol = field(node, "linkageName").unwrap_or_default();
            let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
            let held = words.filter(|word| {
                !word.is_empty() && symbol.contains(&format!("{}{word}", word.len()))
            });
            let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
            Some(held.chain([line.trim_start()]).map(offset).collect())
        };
        module
            .metadata()
            .values()
            .filter_map(positions)
            .flatten()
            .collect()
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
}

#[derive(Default)]
pub struct Module<'i> {
    definitions: FxHashMap<&'i str, &'i str>,
    pub types: FxHashMap<&'i str, &'i str>,
    /// By `#N`.
    pub attributes: FxHashMap<&'i str, &'i str>,
    assembly: Vec<&'i str>,
    metadata_text: &'i str,
    /// By `!N`. Most modules never need it.
    metadata: OnceCell<FxHashMap<&'i str, &'i str>>,
}

impl Symbol<'_> {
    pub fn path(self) -> String {
        path_of(self.name)
    }
}

/// A symbol's path as Rust writes it, without hashes.
pub fn path_of(name: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(name.trim_matches('"')))
}

impl<'i> Program<'i> {
    pub fn new(ir: &'i Ir) -> Self {
        let modules = Vec::from_iter(ir.0.iter().map(|text| Module::new(text)));
        let mut exported = FxHashMap::default();
        for (index, module) in modules.iter().enumerate() {
            let visible = (module.definitions.iter()).filter(|(_, text)| !is_local(text));
            exported.extend(visible.map(|(name, _)| (*name, index)));
        }
        Self { modules, exported }
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'i>> {
        self.modules.iter().enumerate().flat_map(|(index, inside)| {
            let module = Some(index);
            inside
                .definitions
                .keys()
                .map(move |&name| Symbol { name, module })
        })
    }

    /// What a name means in the definition of `user`.
    pub fn resolve_from(&self, user: Symbol, name: &'i str) -> Symbol<'i> {
        let module = user.module.unwrap_or_default();
        let is_here = self.modules[module].definitions.contains_key(name);
        let module = (is_here.then_some(module)).or_else(|| self.exported.get(name).copied());
        Symbol { name, module }
    }

    /// The type and value of a constant whose address means nothing.
    pub fn constant(&self, symbol: Symbol) -> Option<&'i str> {
        let (_, rest) = self
            .definition(symbol)
            .strip_prefix('@')?
            .split_once(" = ")?;
        let (qualifiers, value) = rest.split_once(" constant ")?;
        let is_unnamed = qualifiers.ends_with("unnamed_addr") && !qualifiers.contains('"');
        is_unnamed.then_some(value)
    }

    pub fn is_function(&self, symbol: Symbol) -> bool {
        self.definition(symbol).starts_with("define")
    }

    /// Empty for a symbol that is defined elsewhere.
    pub fn definition(&self, symbol: Symbol) -> &'i str {
        (symbol.module).map_or("", |module| self.modules[module].definitions[symbol.name])
    }

    /// What runs with no caller: `main`, the allocator, and all that the linker is told to keep.
    pub fn roots(&self) -> BTreeMap<String, Vec<Symbol<'i>>> {
        let mut roots = BTreeMap::<_, Vec<_>>::new();
        for symbol in self.symbols() {
            let (name, text) = (symbol.name, self.definition(symbol));
            let is_mangled = || rustc_demangle::try_demangle(name.trim_matches('"')).is_ok();
            if matches!(name, "llvm.used" | "llvm.compiler.used") {
                for used in text.split('@').skip(2).map(name_at) {
                    let last = path_of(used).rsplit("::").next().map(str::to_owned);
                    let namesakes = roots.entry(last.unwrap_or_default()).or_default();
                    namesakes.push(self.resolve_from(symbol, used));
                }
            } else if name.contains("__rustc") && symbol.path().starts_with("__rustc::")
                || !is_local(text) && !is_mangled()
            {
                roots.insert(symbol.path(), vec![symbol]);
            }
        }
        roots.retain(|name, _| !name.starts_with("__rustc_debug"));
        (roots.values_mut()).for_each(|alike| alike.sort_by_key(|symbol| symbol.path()));
        roots
    }

    /// The lines of every `global_asm!`.
    pub fn assembly(&self) -> Vec<&'i str> {
        let mut modules = Vec::from_iter(self.modules.iter().map(|module| &module.assembly[..]));
        modules.sort();
        modules.concat()
    }

    /// The file and the line of a function.
    pub fn place(&self, symbol: Symbol) -> Option<(PathBuf, usize)> {
        let module = &self.modules[symbol.module?];
        let header = self.definition(symbol).lines().next()?;
        let number = header.split_once(" !dbg ")?.1.split(' ').next()?;
        let function = module.metadata().get(number)?;
        let (folder, name) = module.file_of(function)?;
        Some((folder.join(name), field(function, "line")?.parse().ok()?))
    }

    /// Whether std wrote a function. One that has no place in the sources counts as std's.
    pub fn is_std(&self, symbol: Symbol) -> bool {
        self.place(symbol).is_none_or(|(file, _)| {
            file.starts_with("/rustc")
                || file.starts_with("/rust/deps")
                || file.iter().any(|part| part == "rustlib")
        })
    }
}

/// The value of `key: value` in a node of metadata.
fn field<'n>(node: &'n str, key: &str) -> Option<&'n str> {
    let mut keys = node
        .match_indices(key)
        .filter(|(at, _)| node[..*at].ends_with(['(', ' ']));
    let value = keys.find_map(|(at, _)| node[at + key.len()..].strip_prefix(": "))?;
    match value.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => value.split([',', ')']).next(),
    }
}

impl<'i> Module<'i> {
    fn metadata(&self) -> &FxHashMap<&'i str, &'i str> {
        let nodes = self
            .metadata_text
            .lines()
            .filter_map(|line| line.split_once(" = "));
        self.metadata.get_or_init(|| nodes.collect())
    }

    /// The folder and the name of the file of a scope in the metadata.
    fn file_of(&self, scope: &str) -> Option<(PathBuf, PathBuf)> {
        let file = self.metadata().get(field(scope, "file")?)?;
        let part = |key| Some(String::from_utf8_lossy(&bytes_of(field(file, key)?)).into_owned());
        Some((part("directory")?.into(), part("filename")?.into()))
    }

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
