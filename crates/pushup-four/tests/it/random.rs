//! Seeded choices for the property tests.

use pushup_four::{BothLines, FullBoard, Rules};
use quickcheck::{Arbitrary, Gen};

pub(crate) fn seeded(seed: u64) -> Gen {
    Gen::from_size_and_seed(100, seed)
}

pub(crate) fn pick<T: Copy>(g: &mut Gen, choices: &[T]) -> T {
    *g.choose(choices).unwrap()
}

/// Evenly spread, which `usize::arbitrary` alone is not: it favours 0, 1 and the largest value.
pub(crate) fn below(g: &mut Gen, bound: usize) -> usize {
    (0..16).fold(0, |bits, _| bits << 1 | usize::from(bool::arbitrary(g))) % bound
}

/// Any rules with alternate turns and one of these line lengths.
pub(crate) fn rules(g: &mut Gen, lengths: &[usize]) -> Rules {
    Rules::new()
        .with_line_length(pick(g, lengths))
        .with_both_lines(pick(
            g,
            &[
                BothLines::MoverWins,
                BothLines::OpponentWins,
                BothLines::Draw,
            ],
        ))
        .with_full_board(pick(g, &[FullBoard::Draw, FullBoard::PlayOn]))
        .with_repetition_limit(pick(g, &[None, Some(2), Some(3), Some(3), Some(4)]))
}
