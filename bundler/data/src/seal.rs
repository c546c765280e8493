//! A bundle's signature line ends with a checksum of the whole text, so that an edited bundle can
//! be told from one that is safe to replace.

use xxhash_rust::xxh32::xxh32;

/// Every bundle has a line that starts with this.
pub const SIGNATURE: &str = "// Bundled by cpw.";

/// Joins the parts of a bundle around its signature line, which also holds `remark`.
pub fn sealed(above: &str, remark: &str, below: &str) -> String {
    let head = format!("{above}\n{SIGNATURE}{remark}");
    let seal = seal_of(&format!("{head}\n{below}"));
    format!("{head}{seal}\n{below}")
}

/// Whether the text is a bundle as cpw wrote it. CRLF, a byte order mark and a lost final newline
/// are no edits.
pub fn is_unedited_bundle(text: &str) -> bool {
    let lines = Vec::from_iter(text.lines());
    let mut signatures = (0..lines.len()).filter(|&at| lines[at].starts_with(SIGNATURE));
    signatures.any(|at| {
        let start = lines[at].rfind(" #").unwrap_or_default();
        let (mut unsealed, (head, seal)) = (lines.clone(), lines[at].split_at(start));
        unsealed[at] = head;
        seal == seal_of(&unsealed.join("\n"))
    })
}

fn seal_of(text: &str) -> String {
    let plain = text.trim_start_matches('\u{feff}').replace('\r', "");
    let checksum = xxh32(plain.trim_end_matches('\n').as_bytes(), 0);
    format!(" #{checksum:08x}")
}

#[test]
fn only_an_edit_breaks_the_seal() {
    let earlier = sealed("fn main() {}\n", "", "");
    for bundle in [sealed(&earlier, " More.", "mod a {}\n"), earlier] {
        let resaved = format!("\u{feff}{}", bundle.trim_end().replace('\n', "\r\n"));
        assert!(is_unedited_bundle(&bundle) && is_unedited_bundle(&resaved));
        assert!(!is_unedited_bundle(&bundle.replace("main", "mian")));
        assert!(!is_unedited_bundle(&format!("{bundle}// tuned\n")));
    }
    assert!(!is_unedited_bundle(SIGNATURE));
}
