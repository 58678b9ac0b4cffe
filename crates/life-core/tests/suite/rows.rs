//! The functions on rows, against a cell at a time.

use life_core::{Error, rows};

use crate::model::check;

fn live(row: &[u64]) -> Vec<usize> {
    (0..row.len() * 64)
        .filter(|x| row[x / 64] >> (x % 64) & 1 == 1)
        .collect()
}

#[test]
fn runs_and_extent_find_the_live_cells() {
    fn property(row: Vec<u64>) {
        let (cells, runs) = (live(&row), rows::runs(&row).collect::<Vec<_>>());
        assert!(runs.windows(2).all(|pair| pair[0].end < pair[1].start));
        assert_eq!(runs.into_iter().flatten().collect::<Vec<_>>(), cells);
        let ends = cells.first().zip(cells.last());
        assert_eq!(
            rows::extent(&row),
            ends.map(|(first, last)| *first..last + 1)
        );
    }
    check(200, property as fn(_));
}

#[test]
fn fill_and_overlay_add_what_lands_on_the_row() {
    fn property(source: Vec<u64>, near: i16, far: i64, start: u8, end: u8) {
        for offset in [i64::from(near % 300), far] {
            let (mut row, filled) = ([0; 3], usize::from(start)..usize::from(end));
            rows::fill(&mut row, filled.clone());
            rows::overlay(&mut row, &source, offset);
            let cells = live(&source);
            let is_moved_to = |x: usize| {
                usize::try_from(x as i128 - i128::from(offset))
                    .is_ok_and(|x| cells.binary_search(&x).is_ok())
            };
            let expected = (0..192).filter(|x| filled.contains(x) || is_moved_to(*x));
            assert_eq!(live(&row), expected.collect::<Vec<_>>());
        }
    }
    check(300, property as fn(_, _, _, _, _));
}

#[test]
fn check_refuses_a_wrong_length_and_a_spare_bit() {
    rows::check(&[u64::MAX, 1], 65, 0).unwrap();
    assert!(matches!(
        rows::check(&[0], 65, 0),
        Err(Error::BufferSize {
            expected: 2,
            found: 1
        })
    ));
    let error = rows::check(&[0, 2], 65, 7).unwrap_err();
    assert_eq!(
        error.to_string(),
        "row 7 has a live cell past its width of 65"
    );
}
