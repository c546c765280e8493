//! Subtraction games: a move takes one of a fixed set of amounts from a heap.

/// The Grundy values of the heaps `0..=largest`.
pub fn subtraction_table(steps: impl IntoIterator<Item = usize>, largest: usize) -> Vec<u32> {
    let words = largest / 64 + 1;
    let mut shifted = vec![vec![0_u64; words + 1]; 64];
    for step in steps.into_iter().filter(|&step| step <= largest) {
        for (shift, copy) in shifted.iter_mut().enumerate() {
            copy[(step + shift) / 64] |= 1 << ((step + shift) % 64);
        }
    }
    let mut reaches: Vec<Vec<u64>> = Vec::new();
    (0..=largest)
        .map(|heap| {
            let value = reaches
                .iter()
                .take_while(|set| set[heap / 64] >> (heap % 64) & 1 == 1)
                .count();
            if value == reaches.len() {
                reaches.push(vec![0; words]);
            }
            for (word, steps) in reaches[value][heap / 64..]
                .iter_mut()
                .zip(&shifted[heap % 64])
            {
                *word |= steps;
            }
            value as u32
        })
        .collect()
}
