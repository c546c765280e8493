//! Walks two programs in step from their roots, pairing the symbols that paired bodies refer to.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::path::PathBuf;

use cpw_bundler_data::Difference;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::body::Body;
use crate::line::{Line, Token, lines};
use crate::program::{Ir, Program, Symbol};
use crate::{drops, messages};

/// Whether the two programs drop temporaries by the same rules.
#[derive(Clone, Copy, PartialEq)]
pub enum Editions {
    Alike,
    Mixed,
}

pub struct Comparison {
    pub differences: Vec<Difference>,
    /// True if every difference is a drop that an edition moves.
    pub are_moved_drops: bool,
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

/// Finds where `other` is not the code of `reference`. Both programs' crates are named `program`.
pub fn compare(reference: &Ir, other: &Ir, program: &str, editions: Editions) -> Comparison {
    let theirs = Program::new(other);
    let mut walk = Walk {
        reads_locations: messages::reads_locations(&theirs),
        ours: Program::new(reference),
        theirs,
        editions,
        prefix: format!("{program}::"),
        pairs: Vec::new(),
        seen: FxHashSet::default(),
        faulty: Vec::new(),
        moved_drops: 0,
        harmless: Default::default(),
        statics: Matching(Default::default()),
        type_ids: Matching(Default::default()),
    };
    let strays = walk.pair_roots();
    let mut at = 0;
    while at < walk.pairs.len() {
        walk.compare(at);
        at += 1;
    }
    let are_moved_drops = strays.is_empty() && walk.moved_drops == walk.faulty.len();
    let blamed = walk.faulty.iter().map(|&at| walk.blame(at));
    let all = BTreeSet::from_iter(blamed.chain(strays.into_iter().map(unplaced)));
    let mut differences = Vec::from_iter(all);
    differences.dedup_by(|a, b| (&a.file, a.line) == (&b.file, b.line) && a.file.is_absolute());
    Comparison {
        differences,
        are_moved_drops,
    }
}

struct Walk<'i> {
    ours: Program<'i>,
    theirs: Program<'i>,
    editions: Editions,
    reads_locations: bool,
    /// What a library's paths gain in a bundle, where it is a module of the program.
    prefix: String,
    pairs: Vec<Pair<'i>>,
    seen: FxHashSet<(Symbol<'i>, Symbol<'i>)>,
    /// Indexes into `pairs`.
    faulty: Vec<usize>,
    /// How many of those differ only in their drops.
    moved_drops: usize,
    /// Whether each drop that was asked about only frees memory, in either program.
    harmless: [FxHashMap<Symbol<'i>, bool>; 2],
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
            return self.faulty.extend((!is_same).then(|| user.unwrap_or(at)));
        }
        let is_function = self.ours.is_function(reference);
        let (ours, our_ids) = self.read(at, &self.ours, reference);
        let (theirs, their_ids) = self.read(at, &self.theirs, other);
        let mut left = Body::of(&self.ours, reference, &ours);
        let mut right = Body::of(&self.theirs, other, &theirs);
        let sides = [
            (&self.ours, reference, &ours),
            (&self.theirs, other, &theirs),
        ];
        let mut without_drops = |side: usize, every_drop: bool| {
            let ((program, function, lines), known) = (sides[side], &mut self.harmless[side]);
            let mut deletes = |name| {
                let entry = known.entry(program.resolve_from(function, name));
                every_drop
                    || *entry.or_insert_with_key(|&drop| drops::only_frees_memory(program, drop))
            };
            Body::of(program, function, &drops::without(lines, &mut deletes))
        };
        let both_are_functions = is_function && self.theirs.is_function(other);
        let prefix = &self.prefix;
        let drops_of = |body: &Body| {
            let drops = body
                .symbols
                .iter()
                .filter(|symbol| drops::is_drop(symbol.name));
            Vec::from_iter(drops.map(|drop| drop.path().replace(prefix, "")))
        };
        // Two drops that change places leave the text as it is.
        if self.editions == Editions::Mixed
            && both_are_functions
            && (left.text != right.text || drops_of(&left) != drops_of(&right))
        {
            (left, right) = (without_drops(0, false), without_drops(1, false));
            let is_moved = left.text != right.text
                && without_drops(0, true).text == without_drops(1, true).text;
            self.moved_drops += usize::from(is_moved);
        }
        let is_static = !is_function && self.ours.constant(reference).is_none();
        if left.text == right.text
            && (our_ids.into_iter().zip(their_ids))
                .all(|(left, right)| self.type_ids.allows(left, right))
            && (!is_static || self.statics.allows(reference, other))
            && left.symbols.len() == right.symbols.len()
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
        let named = right
            .symbols
            .iter()
            .map(|&symbol| (self.path(symbol), symbol));
        let named = BTreeMap::from_iter(named);
        for ours in left.symbols {
            let path = self.path(ours);
            if let Some(&theirs) = named.get(&path).filter(|_| ours.path().contains("::")) {
                self.queue(ours, theirs, Some(at));
            }
        }
    }

    /// One side of the pair `at`, without what may differ, and the hashes of `TypeId`s in it.
    fn read(
        &self,
        at: usize,
        program: &Program<'i>,
        symbol: Symbol<'i>,
    ) -> (Vec<Line<'i>>, Vec<&'i str>) {
        let (mut lines, mut hashes) = (lines(program.definition(symbol)), Vec::new());
        if program.constant(symbol).is_none() {
            messages::erase(program, symbol, &mut lines, self.reads_locations);
            return (lines, hashes);
        }
        // Equal constants are merged within a module, and get the strictest of their alignments.
        let tokens = &mut lines[0].0;
        if let [.., Token::Word("align"), _] = tokens[..] {
            tokens.pop();
        }
        // A `TypeId` is a hash that is stored as pointers, in a constant of one of std's functions.
        let user = || self.way_to(at).find(|&user| self.ours.is_function(user));
        for end in 3..tokens.len() {
            if let [Token::Word("inttoptr"), _, _, Token::Word(number)] = tokens[end - 3..=end]
                && number
                    .parse::<i64>()
                    .is_ok_and(|value| value.unsigned_abs() >> 32 > 0)
                && user().is_some_and(|user| self.ours.is_std(user))
            {
                hashes.push(number);
                tokens[end] = Token::Word("hash");
            }
        }
        (lines, hashes)
    }

    /// The reference's symbol of a pair, then those of the pairs that led to it.
    fn way_to(&self, at: usize) -> impl Iterator<Item = Symbol<'i>> {
        let pairs = std::iter::successors(Some(at), |&at| self.pairs[at].user);
        pairs.map(|at| self.pairs[at].reference)
    }

    /// The function of a pair, or the nearest that led to it and is not std's.
    fn blame(&self, at: usize) -> Difference {
        let culprit = self.way_to(at).find(|&symbol| !self.ours.is_std(symbol));
        match culprit.and_then(|culprit| Some((culprit, self.ours.place(culprit)?))) {
            Some((culprit, (file, line))) => Difference {
                file,
                line,
                function: without_arguments(&self.path(culprit)),
            },
            None => unplaced(self.path(self.pairs[at].reference)),
        }
    }
}

fn unplaced(function: String) -> Difference {
    Difference {
        file: PathBuf::new(),
        line: 1,
        function,
    }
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
