//! Both forms of board against the plain model, with every kernel.

use std::string::ToString;
use std::vec::Vec;

use super::*;
use crate::Stepper;
use crate::model::{Model, Random, check};

fn any_batch(random: &mut Random, width: usize, height: usize) -> Batch {
    let rule = [Rule::LIFE, random.rule(), random.rule()][random.below(3)];
    let batch = Batch::new(width, height);
    batch.with_rule(rule).with_edges(random.edges())
}

/// Boards of random cells, end to end.
fn soups(random: &mut Random, batch: Batch, boards: usize) -> Vec<bool> {
    let all = Grid::random(batch.width, batch.height * boards, 0.5, random.word());
    all.unwrap().to_vec()
}

fn by_model(batch: Batch, cells: &[bool], generations: u64) -> Vec<bool> {
    let Batch { width, height, .. } = batch;
    let step = |board: &[bool]| {
        let mut model = Model::bounded(width, height, batch.edges);
        model.set_rule(batch.rule()).unwrap();
        let places = (0..board.len()).map(|at| ((at % width) as i64, (at / width) as i64));
        for ((x, y), alive) in places.zip(board) {
            model.set_cell(x, y, *alive).unwrap();
        }
        model.advance(generations).unwrap();
        let area = model.topology().area();
        model.window(area).unwrap().to_vec::<bool>()
    };
    cells.chunks(width * height).flat_map(step).collect()
}

#[test]
fn boards_of_cells_follow_the_model() {
    fn agrees<C: Cell + From<bool> + PartialEq>(
        random: &mut Random,
        batch: Batch,
        boards: usize,
        generations: u64,
    ) {
        let start = soups(random, batch, boards);
        let converted = |cells: &[bool]| Vec::from_iter(cells.iter().map(|cell| C::from(*cell)));
        let expected = converted(&by_model(batch, &start, generations));
        Kernel::each(|| {
            let mut cells = converted(&start);
            batch.advance(&mut cells, generations).unwrap();
            assert!(cells == expected, "{boards} of {batch:?}");
        });
    }
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (width, height, boards) =
            [(3, 3, 300), (12, 12, 40), (140, 3, 20), (3, 140, 20)][random.below(4)];
        let [width, height, boards] = [width, height, boards].map(|most| 1 + random.below(most));
        let batch = any_batch(random, width, height);
        let generations = random.below(4) as u64;
        [agrees::<u8>, agrees::<f32>][random.below(2)](random, batch, boards, generations);
    }
    check(80, property as fn(u64));
    // More than one tray, and boards that are too large for any.
    let random = &mut Random::new(1);
    for (width, height, boards) in [(25, 25, 131), (33, 60, 45), (1, 1, 11_000), (130, 127, 4)] {
        let batch = any_batch(random, width, height);
        agrees::<u8>(random, batch, boards, 1);
    }
}

#[test]
fn boards_of_bits_follow_the_model() {
    fn agrees<W: Word + PartialEq>(random: &mut Random, word: fn(u64) -> W) {
        let bits = 8 * size_of::<W>();
        let width = [1, bits, 1 + random.below(bits), 1 + random.below(bits)][random.below(4)];
        let height = [1, 1, 63, 127][random.below(4)] + random.below(3) * (1 + random.below(9));
        let (batch, boards) = (any_batch(random, width, height), 1 + random.below(2));
        let (start, generations) = (soups(random, batch, boards), random.below(4) as u64);
        let packed = |cells: &[bool], past_the_width: u64| {
            let push = |row: u64, cell: &bool| row << 1 | u64::from(*cell);
            let rows = cells.chunks(width);
            Vec::from_iter(rows.map(|row| word(row.iter().rfold(past_the_width, push))))
        };
        let expected = packed(&by_model(batch, &start, generations), 0);
        Kernel::each(|| {
            let mut rows = packed(&start, random.word());
            batch.advance_bits(&mut rows, generations).unwrap();
            assert!(rows == expected, "{boards} of {batch:?} in {bits} bits");
        });
    }
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        // Each type is another copy of every circuit to compile, so these two stand for the four.
        agrees(random, |bits| bits as u8);
        agrees(random, |bits| bits);
    }
    check(150, property as fn(u64));
}

#[test]
fn a_bad_cell_is_found_anywhere_in_a_long_slice() {
    let mut cells = std::vec![0_u64; 5 * 3 * 37];
    for at in 0..cells.len() {
        cells[at] = 1 << 40;
        let error = Batch::new(5, 3).advance(&mut cells, 1).unwrap_err();
        assert!(matches!(error, Error::InvalidCell { x, y, .. } if (x, y) == (at % 5, at / 5)));
        cells[at] = 0;
    }
}

#[test]
fn a_bad_slice_is_named_and_left_as_it_was() {
    let expected = |result| match result {
        Err(Error::BufferSize { expected, .. }) => Some(expected),
        other => other.map(|()| None).unwrap(),
    };
    let most = usize::MAX as u128;
    for (width, height, length, cells, rows) in [
        (2, 3, 7, Some(12), Some(9)),
        (2, 3, 0, None, None),
        (0, 3, 0, None, None),
        (0, 3, 3, Some(0), Some(0)),
        (3, 0, 3, Some(0), Some(0)),
        (8, usize::MAX, 0, None, None),
        (8, usize::MAX, 1, Some(8 * most), Some(most)),
    ] {
        let (batch, mut items) = (Batch::new(width, height), std::vec![1_u8; length]);
        assert_eq!(expected(batch.advance(&mut items, 1)), cells);
        assert_eq!(expected(batch.advance_bits(&mut items, 1)), rows);
        assert!(items.iter().all(|item| *item == 1));
    }

    let mut cells = [1_u8, 0, 0, 0, 0, 0, 0, 2];
    let error = Batch::new(2, 2).advance(&mut cells, 1).unwrap_err();
    assert_eq!(error.to_string(), "cell (1, 3) is 2, but must be 0 or 1");
    let error = Batch::new(9, 8).advance_bits(&mut cells, 1).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a row of 9 cells does not fit an integer of 8 bits"
    );
    assert_eq!(cells, [1, 0, 0, 0, 0, 0, 0, 2]);
}
