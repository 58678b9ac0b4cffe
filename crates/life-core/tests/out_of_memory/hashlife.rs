//! `HashLife`.

use std::ops::ControlFlow;

use life_core::{Blend, Error, Grid, HashLife, Placement, Rect, Stepper, Transform, rows};

use crate::allocator::at_every_refusal;

fn soup() -> Grid {
    Grid::random(700, 500, 0.3, 1).unwrap()
}

/// A line of 3,000 different leaves, so that the lists of its sides and rows are long.
fn line() -> HashLife {
    let bits = |leaf: i64| (0..12).filter(move |bit| leaf >> bit & 1 == 1);
    let cells = (1..3000).flat_map(|leaf| bits(leaf).map(move |bit| (32 * leaf + bit, 1)));
    HashLife::from_cells(cells).unwrap()
}

fn assert_is_refusal(error: &Error) {
    let message = error.to_string();
    assert!(error.is_out_of_memory(), "{message}");
    assert!(message.contains("memory") && !message.contains("limit"));
}

/// The call gives its usual answer, or an error.
fn reads<T: PartialEq>(board: &HashLife, read: impl Fn(&HashLife) -> Result<T, Error>) {
    let expected = read(board).unwrap();
    let check = |_, answer: Result<T, Error>| match answer {
        Ok(answer) => assert!(answer == expected),
        Err(error) => assert_is_refusal(&error),
    };
    assert!(at_every_refusal(|| board, |board| read(board), check) > 0);
}

/// The call has its usual effect, or none, and works once there is memory again.
fn changes(before: &HashLife, change: impl Fn(&mut HashLife) -> Result<(), Error>) {
    let mut after = before.clone();
    change(&mut after).unwrap();
    let check = |mut board: HashLife, outcome: Result<(), Error>| {
        if let Err(error) = outcome {
            assert_is_refusal(&error);
            assert_eq!((&board, board.generation()), (before, before.generation()));
            change(&mut board).unwrap();
        }
        assert_eq!(board, after);
    };
    assert!(at_every_refusal(|| before.clone(), &change, check) > 0);
}

#[test]
fn reading_reports_a_refusal() {
    let board = line();
    reads(&board, |board| Ok((board.population(), board.bounds())));
    reads(&board, |board| Ok(board.try_nodes()?.last()));
    reads(&board, |board| {
        let (area, mut runs) = (Rect::new(0, 0, 200_000, 2), 0);
        rows::try_for_each_row(board, area, |_, row| {
            runs += rows::runs(row).count();
            Ok(())
        })?;
        Ok(runs)
    });
    reads(&board, |board| {
        let mut cells = 0;
        board.for_each_run(Rect::ALL, &mut |run| {
            cells += run.len;
            ControlFlow::Continue(())
        })?;
        Ok(cells)
    });
    for zoom in [5, 17] {
        reads(&board, |board| {
            let mut pixels = [0; 4096];
            let area = Rect::new(3, zoom / 8, 4096 << zoom, 1 << zoom);
            board.render(area, zoom as u32, &mut pixels)?;
            Ok(pixels)
        });
    }
}

#[test]
fn making_a_board_reports_a_refusal() {
    let (board, grid) = (line(), soup());
    let (nodes, cells): (Vec<_>, Vec<_>) = (board.nodes().collect(), board.live_cells().collect());
    reads(&board, |_| HashLife::from_nodes(nodes.iter().copied()));
    reads(&board, |_| HashLife::from_cells(cells.iter().copied()));
    reads(&board, |_| HashLife::from_stepper(&grid));
    reads(&board, |board| board.transformed(Transform::RotateRight));
    reads(&board, |board| Ok(board.try_clone()?.bounds()));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let (before, grid, tree) = (line(), soup(), line());
    let placement = Placement::at(5, -7).transform(Transform::FlipX);
    changes(&before, |board| {
        board.set_area(Rect::new(0, 2, 1 << 40, 9), true)
    });
    changes(&before, |board| board.paste(&tree, 1, 1));
    changes(&before, |board| {
        board.stamp(&tree, placement.blend(Blend::Xor))
    });
    changes(&before, |board| {
        board.stamp(&grid, placement.blend(Blend::Replace))
    });
}

#[cfg(feature = "serde")]
#[test]
fn serde_reports_a_refusal() {
    let board = line();
    let text = serde_json::to_string(&board).unwrap();
    let mut buffer = vec![0; text.len()];
    let refusals = at_every_refusal(
        || (),
        |()| serde_json::to_writer(&mut buffer[..], &board),
        |(), outcome| {
            assert!(
                outcome
                    .err()
                    .is_none_or(|error| error.to_string().contains("memory"))
            )
        },
    );
    assert!(refusals > 0 && buffer == text.as_bytes());
    let refusals = at_every_refusal(
        || (),
        |()| serde_json::from_str::<HashLife>(&text),
        |(), copy| match copy {
            Ok(copy) => assert_eq!(copy, board),
            Err(error) => assert!(error.to_string().contains("memory"), "{error}"),
        },
    );
    assert!(refusals > 0);
}

#[test]
fn a_refused_jump_changes_nothing() {
    let small = HashLife::from_stepper(&Grid::random(200, 200, 0.3, 1).unwrap()).unwrap();
    changes(&line(), |board| board.step());
    changes(&small, |board| board.advance(500));
}

/// A collection moves each table to a smaller block, unless the system refuses that.
#[test]
fn collecting_garbage_needs_no_memory() {
    let mut board = HashLife::from_stepper(&soup()).unwrap();
    board.advance(40).unwrap();
    let rule = "HighLife".parse().unwrap();
    let mut expected = board.clone().with_rule(rule).unwrap();
    expected.advance(9).unwrap();
    let refusals = at_every_refusal(
        || board.clone(),
        |board| board.set_rule(rule),
        |mut board, outcome| {
            outcome.unwrap();
            board.advance(9).unwrap();
            assert_eq!(board, expected);
        },
    );
    assert!(refusals > 0);
}
