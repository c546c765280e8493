//! Small changes to a bundle. Each is in code that the program can reach, so each must be found.

use std::ops::Range;

use proc_macro2::{Spacing, TokenStream, TokenTree};

use crate::package::Package;

const MUTANTS: usize = 40;

const MAIN: &str = "fn main() { println!(\"{}\", aid::run(std::env::args().count() as u64)); }";

/// Every literal and every `+` here takes part in the result.
const ARITHMETIC: &str = r#"
const PRIMES: [u64; 4] = [2, 3, 5, 7];
static WEIGHTS: [(u8, f64); 2] = [(1, 0.5), (4, 2.25)];
static mut CALLS: u64 = 10;
static NAMES: &[&str] = &["first", "second"];
thread_local!(static DEPTH: std::cell::Cell<u64> = std::cell::Cell::new(6));

#[derive(Clone, Copy)]
enum Side { Left = 11, Right = 13 }

trait Shape { fn area(&self) -> u64; fn corners(&self) -> u64 { 8 } }
struct Square(u64);
impl Shape for Square { fn area(&self) -> u64 { self.0 + 9 } }

fn scaled<const BY: u64, T: Into<u64>>(value: T) -> u64 { value.into() * BY + 12 }

pub fn run(n: u64) -> String {
    let shape: Box<dyn Shape> = Box::new(Square(n + 14));
    let shift = |x: u64| x + 15 + n;
    let side = if n > 16 { Side::Left } else { Side::Right };
    let (count, weight) = WEIGHTS[n as usize];
    let class = match n { 17 => 'a', 20..=30 => 'c', _ => 'e' };
    assert!(n < 1000, "too many");
    let calls = unsafe { CALLS };
    let sum = PRIMES[n as usize] + shape.area() + shape.corners() + shift(19) + side as u64;
    let more = scaled::<21, _>(count) + calls + DEPTH.get() + (weight + 1.5) as u64;
    format!("{sum} and {more}, {class} {}", NAMES[n as usize])
}
"#;

/// Each place in the code, with another token for it. Arrays' types keep their lengths.
fn mutations(tokens: TokenStream, found: &mut Vec<(Range<usize>, String)>) {
    let mut is_length = false;
    for token in tokens {
        let text = token.to_string();
        let changed = match &token {
            TokenTree::Group(group) => {
                mutations(group.stream(), found);
                None
            }
            TokenTree::Punct(sign) if text == "+" && sign.spacing() == Spacing::Alone => {
                Some("*".into())
            }
            TokenTree::Literal(_) if is_length || text == "0" => None,
            TokenTree::Literal(_) if text.starts_with('"') => Some(text.replacen('"', "\"x", 1)),
            TokenTree::Literal(_) if text.starts_with('\'') => Some(text.to_uppercase()),
            TokenTree::Literal(_) if text.contains('.') => Some(text.clone() + "1"),
            TokenTree::Literal(_) => Some((text.parse::<u64>().unwrap() + 1).to_string()),
            _ => None,
        };
        found.extend(changed.map(|changed| (token.span().byte_range(), changed)));
        is_length = text == ";";
    }
}

#[test]
fn every_changed_literal_and_operator_is_found() {
    let package = Package::new(MAIN, ARITHMETIC, [2021; 3]);
    let text = package.bundle().text;
    assert!(package.differences(&text).is_empty());
    let mut all = Vec::new();
    mutations(text.parse().unwrap(), &mut all);
    assert!(all.len() >= MUTANTS, "{}", all.len());
    for (place, changed) in fastrand::Rng::with_seed(9).choose_multiple(all, MUTANTS) {
        let mut mutant = text.clone();
        mutant.replace_range(place.clone(), &changed);
        let line = text[..place.end].lines().last().unwrap();
        assert!(
            !package.differences(&mutant).is_empty(),
            "{changed} at the end of {line}"
        );
    }
}

const STRUCTURE: &str = r#"
use std::alloc::{GlobalAlloc, Layout, System};
use std::any::TypeId;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

struct Counting;
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 { System.alloc(layout) }
    unsafe fn dealloc(&self, at: *mut u8, layout: Layout) { System.dealloc(at, layout) }
}
#[global_allocator]
static ALLOCATOR: Counting = Counting;
#[used]
static KEPT: u32 = 77;
#[no_mangle]
pub extern "C" fn called_from_outside() -> u32 { 88 }

static READS: AtomicU64 = AtomicU64::new(0);
static WRITES: AtomicU64 = AtomicU64::new(0);

struct Loud;
impl Drop for Loud { fn drop(&mut self) { println!("dropped"); } }

trait Named { fn name(&self) -> u8 { 1 } }
impl Named for Loud { fn name(&self) -> u8 { 2 } }

fn count() -> u64 { READS.fetch_add(1, Relaxed) + WRITES.load(Relaxed) + READS.swap(2, Relaxed) }
fn is_loud() -> bool { TypeId::of::<Loud>() == TypeId::of::<Counting>() }
fn halve(n: u64) -> u64 { n.saturating_sub(1) }

pub fn run(n: u64) -> String {
    let named: &dyn Named = &Loud;
    format!("{} {} {} {}", named.name(), count(), is_loud(), halve(n))
}
"#;

#[test]
fn a_change_of_structure_is_found_and_named() {
    let package = Package::new(MAIN, STRUCTURE, [2021; 3]);
    let text = package.bundle().text;
    assert!(package.differences(&text).is_empty());
    for (from, to, named) in [
        ("#[global_allocator]", "", "alloc"),
        ("#[used]", "", "KEPT"),
        ("88", "89", "called_from_outside"),
        (
            "impl Drop for Loud",
            "#[cfg(any())] impl Drop for Loud",
            "aid::run",
        ),
        (
            "fn name(&self) -> u8 {\n\t\t\t2",
            "#[cfg(any())] fn name(&self) -> u8 { 2",
            "Named>::name",
        ),
        ("WRITES.load", "READS.load", "aid::count"),
        ("READS.swap", "WRITES.swap", "aid::count"),
        ("of::<Counting>", "of::<Loud>", "aid::is_loud"),
        ("saturating_sub", "wrapping_sub", "aid::halve"),
    ] {
        assert!(text.contains(from), "{from}\n{text}");
        let found = package.differences(&text.replace(from, to));
        assert!(
            found.iter().any(|function| function.contains(named)),
            "{from}: {found:?}"
        );
    }
}
