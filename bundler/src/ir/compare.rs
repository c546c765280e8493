//! Walks two programs in step from their roots, pairing the symbols that paired bodies refer to.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::body::Body;
use super::drops;
use super::program::{Ir, Program, Symbol};

/// A function that is other code in the bundle, at its place in the sources.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[non_exhaustive]
pub struct Difference {
    pub file: PathBuf,
    pub line: usize,
    pub function: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// Every instruction.
    Exact,
    /// Only the order of calls, for two builds of the same sources in two editions.
    OrderOfEffects,
}

struct Pair<'i> {
    reference: Symbol<'i>,
    other: Symbol<'i>,
    /// The pair that led here.
    user: Option<usize>,
}

/// Things that must pair one to one, or two of them could be swapped or merged unseen.
struct Matching<T>([FxHashMap<T, T>; 2]);

impl<T: Copy + Eq + Hash> Matching<T> {
    fn allows(&mut self, left: T, right: T) -> bool {
        let [forth, back] = &mut self.0;
        *forth.entry(left).or_insert(right) == right && *back.entry(right).or_insert(left) == left
    }
}

/// Where `other` is not the code of `reference`. Both programs' crates are named `program`.
pub fn differences(
    reference: &Ir,
    other: &Ir,
    program: &str,
    strictness: Strictness,
) -> Vec<Difference> {
    let (ours, theirs) = (&Program::new(reference), &Program::new(other));
    // A bundle's libraries are modules of the program.
    let prefix = format!("{program}::");
    let path = |symbol: Symbol| symbol.path().replace(&prefix, "");
    let (mut pairs, mut faulty, mut strays) = (Vec::new(), Vec::new(), Vec::new());
    let mut their_roots = theirs.roots();
    for (name, symbols) in ours.roots() {
        let mut partners = their_roots.remove(&name).unwrap_or_default().into_iter();
        for reference in symbols {
            let other = partners.next();
            faulty.extend(other.is_none().then_some(pairs.len()));
            let (other, user) = (
                other.unwrap_or(Symbol {
                    name: "",
                    module: None,
                }),
                None,
            );
            pairs.push(Pair {
                reference,
                other,
                user,
            });
        }
        strays.extend(partners.next().map(|_| name));
    }
    strays.extend(their_roots.into_keys());
    strays.extend((ours.assembly() != theirs.assembly()).then(|| "global_asm!".to_owned()));

    let mut seen = FxHashSet::default();
    let (mut statics, mut type_ids) = (Matching(Default::default()), Matching(Default::default()));
    for at in 0.. {
        let Some(&Pair {
            reference,
            other,
            user,
        }) = pairs.get(at)
        else {
            break;
        };
        // One build may take an instance of a generic function from std, where the other makes it.
        if reference.module.is_none() || other.module.is_none() {
            faulty.extend((reference.path() != other.path()).then(|| user.unwrap_or(at)));
            continue;
        }
        let definition = ours.definition(reference);
        let is_function = definition.starts_with("define");
        let read = |program, symbol| match strictness {
            Strictness::OrderOfEffects if is_function => drops::effects(program, symbol),
            _ => Body::of(program, symbol),
        };
        let (left, right) = (read(ours, reference), read(theirs, other));
        let is_static =
            !is_function && !left.text.contains("unnamed_addr constant") && left.text != "location";
        let mut hashes = left.type_ids.iter().zip(&right.type_ids);
        let is_same = left.text == right.text
            && left.symbols.len() == right.symbols.len()
            && hashes.all(|(left, right)| type_ids.allows(*left, *right))
            && (!is_static || statics.allows(reference, other));
        let next = match is_same {
            true => Vec::from_iter(left.symbols.into_iter().zip(right.symbols)),
            false => {
                // Where another function is called, it is the caller that differs.
                let is_namesake = !is_function || path(reference) == path(other);
                faulty.push(user.filter(|_| !is_namesake).unwrap_or(at));
                let named = BTreeMap::from_iter(right.symbols.iter().map(|&own| (path(own), own)));
                let callees = left
                    .symbols
                    .into_iter()
                    .filter(|own| own.path().contains("::"));
                Vec::from_iter(callees.filter_map(|own| Some((own, *named.get(&path(own))?))))
            }
        };
        let new = next.into_iter().filter(|&pair| seen.insert(pair));
        let user = Some(at);
        pairs.extend(new.map(|(reference, other)| Pair {
            reference,
            other,
            user,
        }));
    }

    let unplaced = |function| Difference {
        file: PathBuf::new(),
        line: 1,
        function,
    };
    let blamed = faulty.into_iter().map(|at| {
        let users = std::iter::successors(Some(&pairs[at]), |pair| Some(&pairs[pair.user?]));
        let mut own = users.filter_map(|pair| {
            let (file, line) = ours
                .place(pair.reference)
                .filter(|(file, _)| !is_std(file))?;
            let function = without_arguments(&path(pair.reference));
            Some(Difference {
                file,
                line,
                function,
            })
        });
        (own.next()).unwrap_or_else(|| unplaced(path(pairs[at].reference)))
    });
    let all = BTreeSet::from_iter(blamed.chain(strays.into_iter().map(unplaced)));
    let mut all = Vec::from_iter(all);
    all.dedup_by(|a, b| (&a.file, a.line) == (&b.file, b.line) && a.file.is_absolute());
    all
}

fn is_std(file: &std::path::Path) -> bool {
    file.starts_with("/rustc")
        || file.starts_with("/rust/deps")
        || file.iter().any(|own| own == "rustlib")
}

/// `sort::<u8>::{closure#0}` becomes `sort::{closure#0}`.
fn without_arguments(path: &str) -> String {
    let (mut plain, mut depth, mut previous) = (String::new(), 0, ' ');
    for symbol in path.chars() {
        match symbol {
            '<' if depth == 0 && plain.ends_with("::") => {
                plain.truncate(plain.len() - "::".len());
                depth = 1;
            }
            '<' if depth > 0 => depth += 1,
            '>' if depth > 0 && previous != '-' => depth -= 1,
            _ if depth == 0 => plain.push(symbol),
            _ => {}
        }
        previous = symbol;
    }
    plain
}
