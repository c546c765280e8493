//! Reading many integers.

use crate::io::readable::Readable;

/// `read!([T; count])` for an integer or a [`Residue`](crate::modular::Residue), with its panics.
///
/// Takes time linear in the text. It is quicker than `read!` where the processor has AVX2.
///
/// ```no_run
/// let ends: Vec<usize> = cplib::io::bulk::read(2 * 500_000);
/// ```
#[track_caller]
pub fn read<T: TryFrom<i128> + Readable<Output = T>>(count: usize) -> Vec<T> {
    let mut values = crate::pages::large(count.min(1 << 25), Vec::with_capacity);
    #[cfg(target_arch = "x86_64")]
    let mut parser = (count > 16).then(super::parsing::Parser::new).flatten();
    while values.len() < count {
        #[cfg(target_arch = "x86_64")]
        if let Some(parser) = &mut parser {
            let wanted = count - values.len();
            crate::io::reader::scan(|text| (parser.parse(text, wanted, &mut values), true));
        }
        // This word goes on in the next piece of text, or is not a plain integer.
        if values.len() < count {
            values.push(T::read());
        }
    }
    values
}
