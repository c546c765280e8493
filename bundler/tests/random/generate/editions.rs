//! Code whose value, or whether it compiles, depends on the edition of the crate that it is in.

use super::Generator;
use super::paths::Site;

/// `pat` takes `1 | 2` from 2021 on, and `expr` takes `_` from 2024 on.
pub const FRAGMENT_RULES: &str = "\
    (pattern $it:pat) => { 11 };
    (pattern $($rest:tt)*) => { 12 };
    (expression $it:expr) => { 13 };
    (expression $($rest:tt)*) => { 14 };
";

/// Each with the first and the last edition that it compiles in.
const PROBES: [(u32, u32, &str); 6] = [
    // An array is iterated by reference before 2021.
    (2018, 2024, "std::mem::size_of_val(&[0u8].into_iter().next().unwrap()) as u64"),
    // A closure captures whole variables before 2021.
    (2018, 2024, "struct Loud(u8); impl Drop for Loud { fn drop(&mut self) { println!(\"dropped {}\", self.0) } }
        let pair = (Loud(1), Loud(2)); { let consume = || drop(pair.0); consume(); } println!(\"called\"); 0"),
    // The guard lives through `else` before 2024.
    (2018, 2024, "let cell = std::cell::RefCell::new(None::<u64>);
        let free = if let Some(inner) = *cell.borrow() { inner } else { cell.try_borrow_mut().is_ok() as u64 }; free"),
    (2018, 2021, "let gen = 5; gen"),
    (2018, 2018, "let known: &dyn Fn(u64) -> u64 = &|n| match n { 0...9 => 6, _ => 7 }; known(3)"),
    (2021, 2024, "u64::try_from(8u8).unwrap()"),
];

impl Generator<'_> {
    /// Not in a macro's body, of which rustc's edition lints say nothing until it is called.
    pub(super) fn edition_probe(&mut self, site: Site) -> Option<String> {
        if site.callers.is_some() {
            return None;
        }
        if self.chance(30) {
            let input = self.pick(&["pattern 1 | 2", "expression _"]);
            return Some(format!(
                "({}!({input}) as u64)",
                self.item_macro(site.scope)
            ));
        }
        let (first, last, code) = self.pick(&PROBES);
        let edition = self.program[self.program[site.scope].krate].edition;
        (first..=last)
            .contains(&edition)
            .then(|| format!("({{ {code} }})"))
    }

    /// 2024 drops a block's last temporaries earlier, which the bundler reports and cannot mend.
    pub(super) fn mixes_in_2024(&self) -> bool {
        let is_2024 = Vec::from_iter(
            self.program
                .crates
                .iter()
                .map(|krate| krate.edition == 2024),
        );
        is_2024.contains(&true) && is_2024.contains(&false)
    }
}
