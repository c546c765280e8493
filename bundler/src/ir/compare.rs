//! Walks two programs in step from their roots, pairing the symbols that paired bodies refer to.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::body::Body;
use super::drops;
use super::program::{Ir, Program, Symbol};
use crate::Difference;

#[derive(Clone, Copy)]
pub enum Strictness<'i> {
    /// Every instruction.
    Exact,
    /// Every instruction, of the function or of its twin in this build of the same bundle.
    ExactInEither(&'i Ir),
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
    let mut walk = Walk {
        ours: Program::new(reference),
        theirs: Program::new(other),
        strictness,
        prefix: format!("{program}::"),
        pairs: Vec::new(),
        seen: FxHashSet::default(),
        faulty: Vec::new(),
        statics: Matching(Default::default()),
        type_ids: Matching(Default::default()),
    };
    let strays = walk.pair_roots();
    if let Strictness::ExactInEither(twin) = strictness {
        walk.theirs.add_twin(&twin.0[0]);
    }
    let mut at = 0;
    while at < walk.pairs.len() {
        walk.compare(at);
        at += 1;
    }
    let blamed = walk.faulty.iter().map(|&at| walk.blame(at));
    let all = BTreeSet::from_iter(blamed.chain(strays.into_iter().map(unplaced)));
    let mut all = Vec::from_iter(all);
    all.dedup_by(|a, b| (&a.file, a.line) == (&b.file, b.line) && a.file.is_absolute());
    all
}

struct Walk<'i> {
    ours: Program<'i>,
    theirs: Program<'i>,
    strictness: Strictness<'i>,
    /// What a library's paths gain in a bundle, where it is a module of the program.
    prefix: String,
    pairs: Vec<Pair<'i>>,
    seen: FxHashSet<(Symbol<'i>, Symbol<'i>)>,
    /// Indexes into `pairs`.
    faulty: Vec<usize>,
    statics: Matching<Symbol<'i>>,
    type_ids: Matching<&'i str>,
}

impl<'i> Walk<'i> {
    fn path(&self, symbol: Symbol) -> String {
        symbol.path().replace(&self.prefix, "")
    }

    fn queue(&mut self, reference: Symbol<'i>, other: Symbol<'i>, user: Option<usize>) {
        if self.seen.insert((reference, other)) {
            self.pairs.push(Pair {
                reference,
                other,
                user,
            });
        }
    }

    /// Gives the names of the roots that only the other program has.
    fn pair_roots(&mut self) -> Vec<String> {
        let (mut their_roots, mut strays) = (self.theirs.roots(), Vec::new());
        for (name, symbols) in self.ours.roots() {
            let mut partners = their_roots.remove(&name).unwrap_or_default().into_iter();
            for reference in symbols {
                self.queue(reference, partners.next().unwrap_or_default(), None);
            }
            strays.extend(partners.next().map(|_| name));
        }
        strays.extend(their_roots.into_keys());
        let is_assembly_same = self.ours.assembly() == self.theirs.assembly();
        strays.extend((!is_assembly_same).then(|| "global_asm!".to_owned()));
        strays
    }

    fn compare(&mut self, at: usize) {
        let Pair {
            reference,
            other,
            user,
        } = self.pairs[at];
        // One build may take an instance of a generic function from std, where the other makes it.
        if reference.module.is_none() || other.module.is_none() {
            let is_same = reference.path() == other.path();
            self.faulty.extend((!is_same).then(|| user.unwrap_or(at)));
            return;
        }
        let is_function = self.ours.definition(reference).starts_with("define");
        let read = |program, symbol| match self.strictness {
            Strictness::OrderOfEffects if is_function => drops::effects(program, symbol),
            _ => Body::of(program, symbol),
        };
        let (left, mut right) = (read(&self.ours, reference), read(&self.theirs, other));
        let twin = self.theirs.twin_of(other);
        if let Some(twin) = twin.filter(|_| is_function && left.text != right.text) {
            right = read(&self.theirs, twin);
        }
        let is_static =
            !is_function && !left.text.contains("unnamed_addr constant") && left.text != "location";
        // A static and its twin are one.
        let identity = twin.filter(|twin| twin.module == Some(0)).unwrap_or(other);
        let mut hashes = left.type_ids.iter().zip(&right.type_ids);
        if left.text == right.text
            && left.symbols.len() == right.symbols.len()
            && hashes.all(|(left, right)| self.type_ids.allows(left, right))
            && (!is_static || self.statics.allows(reference, identity))
        {
            for (ours, theirs) in left.symbols.into_iter().zip(right.symbols) {
                self.queue(ours, theirs, Some(at));
            }
            return;
        }
        // Where another function is called, it is the caller that differs.
        let is_namesake = !is_function || self.path(reference) == self.path(other);
        (self.faulty).push(user.filter(|_| !is_namesake).unwrap_or(at));
        // The callees can still be paired by name, to find what else differs.
        let named = BTreeMap::from_iter(right.symbols.iter().map(|&own| (self.path(own), own)));
        for ours in left.symbols {
            let path = self.path(ours);
            if let Some(&theirs) = named.get(&path).filter(|_| ours.path().contains("::")) {
                self.queue(ours, theirs, Some(at));
            }
        }
    }

    /// The function of a pair, or the nearest that led to it and is not std's.
    fn blame(&self, at: usize) -> Difference {
        let first = &self.pairs[at];
        let users = std::iter::successors(Some(first), |pair| Some(&self.pairs[pair.user?]));
        let mut own = users.filter_map(|pair| {
            let place = self.ours.place(pair.reference);
            let (file, line) = place.filter(|(file, _)| !is_std(file))?;
            Some(Difference {
                file,
                line,
                function: without_arguments(&self.path(pair.reference)),
            })
        });
        (own.next()).unwrap_or_else(|| unplaced(self.path(first.reference)))
    }
}

fn unplaced(function: String) -> Difference {
    Difference {
        file: PathBuf::new(),
        line: 1,
        function,
    }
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
