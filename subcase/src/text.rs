//! Tokens and lines of a text.

pub fn tokens(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

pub fn same_tokens(a: &[u8], b: &[u8]) -> bool {
    a.trim_ascii() == b.trim_ascii() || tokens(a).eq(tokens(b))
}

/// The offset of each token's first byte.
pub fn token_starts(text: &[u8]) -> Vec<usize> {
    let offset = |token: &[u8]| token.as_ptr().addr() - text.as_ptr().addr();
    tokens(text).map(offset).collect()
}

/// Each with its newline.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// The number of tokens on each line that has any.
pub fn widths(text: &[u8]) -> impl Iterator<Item = usize> {
    let widths = lines(text).map(|line| tokens(line).count());
    widths.filter(|&width| width > 0)
}

pub fn number(token: &[u8]) -> Option<i64> {
    str::from_utf8(token).ok()?.parse().ok()
}

/// Without blank lines around it, and with a final newline unless it is empty.
pub fn tidy(text: &[u8]) -> Vec<u8> {
    let blank = lines(text).take_while(|line| line.trim_ascii().is_empty());
    let mut text = text[blank.map(<[u8]>::len).sum()..]
        .trim_ascii_end()
        .to_vec();
    text.extend((!text.is_empty()).then_some(b'\n'));
    text
}
