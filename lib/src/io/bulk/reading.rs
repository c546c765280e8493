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
    Source::new(count).fill(&mut values, count);
    values
}

/// Reads `rows` rows of `width` integers, as [`read`] does, and shows them to `visit` a few thousand at a
/// time, in whole rows. They stay in the cache and take no memory. `visit` must not read.
///
/// ```no_run
/// use cplib::{io::bulk, prelude::*};
/// bulk::for_each_batch(read!(usize), 2, |batch: &[i64]| {
///     outln!(bulk::joined(batch.chunks(2).map(|pair| pair[0] * pair[1]), b'\n'));
/// });
/// ```
#[track_caller]
pub fn for_each_batch<T: TryFrom<i128> + Readable<Output = T>>(
    rows: usize,
    width: usize,
    mut visit: impl FnMut(&[T]),
) {
    let (mut source, mut batch) = (Source::new(rows * width), Vec::new());
    while source.left > 0 {
        batch.clear();
        source.fill(
            &mut batch,
            source.left.min(4096_usize.next_multiple_of(width)),
        );
        visit(&batch);
    }
}

struct Source {
    /// How many integers are still to be read.
    left: usize,
    #[cfg(target_arch = "x86_64")]
    parser: Option<super::parsing::Parser>,
    #[cfg(unix)]
    blocks: super::blocks::LargeBlocks,
}

impl Source {
    fn new(left: usize) -> Self {
        Self {
            left,
            #[cfg(target_arch = "x86_64")]
            parser: (left > 16).then(super::parsing::Parser::new).flatten(),
            #[cfg(unix)]
            blocks: Default::default(),
        }
    }

    /// Adds `count` integers to an empty list.
    #[track_caller]
    fn fill<T: TryFrom<i128> + Readable<Output = T>>(&mut self, values: &mut Vec<T>, count: usize) {
        self.left -= count;
        while values.len() < count {
            #[cfg(target_arch = "x86_64")]
            if let Some(parser) = &mut self.parser {
                let wanted = count - values.len();
                #[cfg(unix)]
                self.blocks.allow(self.left + wanted);
                crate::io::reader::scan(|text| (parser.parse(text, wanted, values), true));
            }
            // This word goes on in the next piece of text, or is not a plain integer.
            if values.len() < count {
                #[cfg(unix)]
                self.blocks.allow(self.left + count - values.len());
                values.push(T::read());
            }
        }
    }
}
