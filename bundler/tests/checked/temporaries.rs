//! Random functions full of temporaries with destructors, bundled for the edition that drops them by
//! the other rules. A function that then prints something else must be named as a difference. One
//! whose destructors only free memory must not.
//!
//! `CPW_SEED` picks another seed.

use cpw_bundler::SameCode;
use fastrand::Rng;

use crate::package::Package;

const FUNCTIONS: usize = 80;

const TOOLS: &str = r#"
use std::cell::RefCell;
pub struct Loud(u64);
impl Loud { fn get(&self) -> u64 { self.0 } }
impl Drop for Loud { fn drop(&mut self) { print!("d{} ", self.0) } }
fn show(n: u64, cell: &RefCell<u64>) -> u64 { print!("s{n}{} ", cell.try_borrow_mut().is_ok()); n }
fn boxed(text: &str) -> Box<u64> { Box::new(text.len() as u64) }
"#;

struct Generator {
    rng: Rng,
    /// Whether it may make temporaries whose destructors can be observed.
    is_loud: bool,
}

impl Generator {
    fn temporary(&mut self) -> String {
        let n = self.rng.u64(1..9);
        match self.rng.usize(..if self.is_loud { 9 } else { 5 }) {
            0 => format!("(vec![{n}].len() as u64)"),
            1 => format!("(n.to_string().len() as u64 + {n})"),
            2 => format!("vec![n, {n}].into_iter().nth(1).unwrap()"),
            3 => "(*{ boxed(&n.to_string()) })".to_owned(),
            4 => "(Some(n.to_string()).filter(|_| n > 1).is_some() as u64)".to_owned(),
            5 => "(*cell.borrow())".to_owned(),
            6 => format!("vec![Loud({n})][0].0"),
            _ => format!("Loud({n}).get()"),
        }
    }

    fn block(&mut self, depth: u32) -> String {
        let statement = match self.rng.usize(..if self.is_loud { 7 } else { 6 }) {
            0 => "let _local = String::from(\"text\");".to_owned(),
            1 => "let local = vec![n]; if n > 1 { drop(local) }".to_owned(),
            2 => format!("total += {};", self.value(depth)),
            3 => format!("for _ in 0..n {{ total = {}; }}", self.value(depth)),
            4 | 5 => String::new(),
            _ => "let _local = Loud(0);".to_owned(),
        };
        format!("{{ {statement} {} }}", self.value(depth))
    }

    fn value(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return self.temporary();
        };
        let (block, other) = (self.block(depth), self.value(depth));
        match self.rng.usize(..9) {
            0 => format!("({block} + {other})"),
            1 => format!("show({block}, cell)"),
            2 => format!("(match {block} {{ 1 => 0, _ => show({other}, cell) }})"),
            3 => format!("(if {other} > n {block} else {{ 2 }})"),
            4 => format!("(if let 1..=4 = {other} {{ 3 }} else {{ show({block}, cell) }})"),
            5 => format!("(|| {block})()"),
            6 => format!("[{block}, {other}][n as usize % 2]"),
            7 => format!("({block})"),
            _ => other,
        }
    }
}

#[test]
fn a_moved_drop_is_a_difference_if_it_can_be_seen_and_none_if_it_only_frees_memory() {
    let seed = std::env::var("CPW_SEED").map_or(0, |seed| seed.parse().unwrap());
    let (rng, mut library, mut main) = (Rng::with_seed(seed), TOOLS.to_owned(), String::new());
    let mut generator = Generator {
        rng,
        is_loud: false,
    };
    for index in 0..FUNCTIONS {
        generator.is_loud = index % 2 == 1;
        let value = generator.value(2);
        // The `let` ends each temporary before the variable that it may borrow.
        library += &format!(
            "pub fn f{index}(n: u64, cell: &RefCell<u64>) -> u64 {{ let mut total = 0; let value = {value}; value + total }}\n"
        );
        main += &format!(
            "for n in 1..4 {{ print!(\"{{}} \", aid::f{index}(n, &n.into())); }} println!();\n"
        );
    }
    for (written, bundled) in [(2021, 2024), (2024, 2021)] {
        let package = Package::new(
            &format!("fn main() {{ {main} }}"),
            &library,
            [bundled, written, bundled],
        );
        let bundle = package.bundle();
        let SameCode::No(differences) = &bundle.same_code else {
            panic!("{:?}", bundle.same_code);
        };
        let (expected, got) = (
            package.output_under_cargo(),
            package.output_of(&bundle.text),
        );
        let mut changed = 0;
        for (index, (expected, got)) in expected.lines().zip(got.lines()).enumerate() {
            let name = format!("f{index}");
            let is_named =
                (differences.iter()).any(|found| found.function.split("::").nth(1) == Some(&name));
            let source = library
                .lines()
                .find(|line| line.contains(&format!(" {name}(")))
                .unwrap();
            assert!(
                is_named || expected == got,
                "missed, from {written}: {source}"
            );
            assert!(
                !is_named || index % 2 == 1,
                "a false alarm, from {written}: {source}"
            );
            changed += usize::from(expected != got);
        }
        assert!(
            changed >= 3,
            "only {changed} functions depend on the edition"
        );
    }
}
