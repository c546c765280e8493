//! The palindromic tree of a word, with its roots numbered -1 and 0.
//!
//! Input: abaa
//! Output: 4; -1 0; -1 0; 2 1; 0 1; 1 2 3 4
use cplib::{io::bulk, prelude::*, print, println, strings::PalindromicTree};

fn main() {
    buffer_output!();
    input! { word: Bytes }
    let (mut tree, number) = (PalindromicTree::new(), |node: usize| node as i32 - 1);
    let longest: Vec<_> = word
        .iter()
        .map(|&letter| number(tree.push_back(letter)))
        .collect();
    outln!(tree.distinct());
    outln!((2..tree.nodes()).map(|node| (number(tree.parent(node)), number(tree.link(node)))));
    outln!(bulk::joined(longest, b' '));
}
