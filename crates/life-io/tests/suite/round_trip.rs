//! What is written reads back, with all that its format can hold.

use std::collections::BTreeSet;

use life_io::life_core::{Edges, Grid, Rect, Rule, Run, SparseGrid, Stepper, Topology};
use life_io::{Format, Loss, Pattern, Writer};

use crate::rows::ROW_FORMATS;
use crate::support::{cells, cells_in, cells_of, check, moved};

const PLACED: [Format; 4] = [
    Format::Rle,
    Format::Macrocell,
    Format::Life105,
    Format::Life106,
];

pub(crate) fn through(writer: Writer, board: &dyn Stepper) -> Pattern {
    let mut bytes = Vec::new();
    writer.write(&mut bytes, board).unwrap();
    life_io::parse(&bytes)
        .unwrap_or_else(|error| panic!("{error}: {:?}", String::from_utf8_lossy(&bytes)))
}

fn rule(birth: u16, survival: u16) -> Rule {
    let counts = |mask: u16| {
        (0..9)
            .filter(|n| mask >> n & 1 == 1)
            .map(|n| n.to_string())
            .collect::<String>()
    };
    format!("B{}/S{}", counts(birth), counts(survival))
        .parse()
        .unwrap()
}

/// Runs of many lengths, near to and far from each other, round a point anywhere on the plane.
pub(crate) fn scattered(runs: &[(i16, i8, u16)], (dx, dy): (i64, i64)) -> SparseGrid {
    let mut board = SparseGrid::new();
    for &(x, y, len) in runs {
        let len = u64::from(len % if len % 7 == 0 { 900 } else { 12 });
        board
            .set_run(
                Run {
                    x: i64::from(x / 16) + dx,
                    y: i64::from(y / 2) + dy,
                    len,
                },
                true,
            )
            .unwrap();
    }
    board
}

#[test]
fn a_grid_keeps_its_cells_and_what_else_the_format_holds() {
    fn property(
        size: (u8, u8),
        (density, seed): (u8, u64),
        masks: (u16, u16),
        wraps: bool,
        generation: u64,
    ) {
        // Half of the boards are tiny, as those are the ones that look like something else.
        let side = |side: u8| 1 + usize::from(if seed % 2 == 0 { side % 3 } else { side % 140 });
        let mut grid = Grid::random(
            side(size.0),
            side(size.1),
            f64::from(density % 5) / 4.0,
            seed,
        )
        .unwrap()
        .with_rule(rule(masks.0, masks.1))
        .with_edges(if wraps { Edges::Wrap } else { Edges::Dead });
        grid.set_generation(generation).unwrap();
        for format in ROW_FORMATS {
            assert_eq!(
                through(Writer::new(format), &grid).to_grid().unwrap(),
                grid,
                "{format}"
            );
        }
        for format in [Format::Rle, Format::Macrocell] {
            let back = through(Writer::new(format), &grid).to_stepper().unwrap();
            let all = |board: &dyn Stepper| {
                (
                    cells_of(board),
                    board.topology(),
                    board.rule(),
                    board.generation(),
                )
            };
            assert_eq!(all(&*back), all(&grid), "{format}");
        }
        for format in [Format::Life105, Format::Life106] {
            let back = through(Writer::new(format), &grid);
            assert_eq!(
                (cells(&back), back.rule().unwrap()),
                (cells_of(&grid), grid.rule()),
                "{format}"
            );
        }
    }
    check(150, 255, property as fn(_, _, _, _, _));
}

#[test]
fn an_unbounded_board_keeps_its_place_where_the_format_holds_one() {
    fn property(runs: Vec<(i16, i8, u16)>, place: (i64, i64), masks: (u16, u16), generation: u64) {
        let mut board = scattered(&runs, (place.0 / 3, place.1 / 3));
        board.set_rule(rule(masks.0 & !1, masks.1)).unwrap();
        board.set_generation(generation).unwrap();
        for format in PLACED {
            let pattern = through(Writer::new(format), &board);
            assert_eq!(
                (pattern.format(), pattern.bounds(), pattern.population()),
                (format, board.bounds(), board.population())
            );
            let kept = if matches!(format, Format::Rle | Format::Macrocell) {
                generation
            } else {
                0
            };
            for back in [
                &pattern.to_sparse().unwrap() as &dyn Stepper,
                &pattern.to_hashlife().unwrap(),
            ] {
                assert_eq!(
                    (cells_of(back), back.rule(), back.generation()),
                    (cells_of(&board), board.rule(), kept),
                    "{format}"
                );
            }
        }
        let bounds = board.bounds().unwrap_or_default();
        let at_origin = moved(&cells_of(&board), -bounds.left(), -bounds.top());
        for format in [Format::HashDot, Format::Cells, Format::Pbm, Format::Rle] {
            assert_eq!(
                cells_of(&through(Writer::new(format), &board).to_grid().unwrap()),
                at_origin,
                "{format}"
            );
        }
    }
    check(50, 40, property as fn(_, _, _, _));
}

#[test]
fn rle_agrees_with_a_plain_decoder() {
    fn property(items: Vec<(u8, u16)>, area: (i8, i8, u16, u8)) {
        let (mut text, mut live, mut x, mut y) =
            (String::from("x = 0, y = 0\n"), BTreeSet::new(), 0, 0);
        for (kind, count) in items {
            let count =
                1 + i64::from(count % [1, 1, 3, 9, 12, 40, 110, 500][usize::from(kind / 32)]);
            let tag = match kind % 32 {
                0 => "$",
                1 => "b\n",
                2 => "o ",
                kind if kind % 2 == 0 => "o",
                _ => "b",
            };
            text += &if count == 1 {
                tag.into()
            } else {
                format!("{count}{tag}")
            };
            if tag.starts_with('o') {
                live.extend((x..x + count).map(|x| (y, x)));
            }
            (x, y) = if tag == "$" {
                (0, y + count)
            } else {
                (x + count, y)
            };
        }
        let (pattern, live) = (
            crate::support::read(&text),
            live.into_iter().map(|(y, x)| (x, y)).collect::<Vec<_>>(),
        );
        assert_eq!(cells(&pattern), live);
        let bounds = pattern.bounds().unwrap_or_default();
        assert_eq!(
            moved(
                &cells_of(&pattern.to_grid().unwrap()),
                bounds.left(),
                bounds.top()
            ),
            live
        );
        let area = Rect::new(
            area.0.into(),
            (area.1 / 16).into(),
            (area.2 % 500).into(),
            area.3.into(),
        );
        assert_eq!(
            cells_in(&pattern, area),
            live.into_iter()
                .filter(|&(x, y)| area.contains(x, y))
                .collect::<Vec<_>>()
        );
    }
    check(200, 200, property as fn(_, _));
}

#[test]
fn wide_rows_survive_rle_in_lines_of_70() {
    let grid = Grid::random(100_003, 3, 0.5, 3).unwrap();
    let text = life_io::to_string(&grid, Format::Rle).unwrap();
    assert!(
        text.lines()
            .skip(1)
            .all(|line| line.len() <= 70 && !line.ends_with(|c: char| c.is_ascii_digit()))
    );
    assert!(life_io::parse(text).unwrap().to_grid().unwrap() == grid);
}

#[test]
fn a_board_with_a_side_of_0_is_kept_or_refused() {
    for (width, height) in [(0, 0), (0, 3)] {
        let grid = Grid::new(width, height).unwrap();
        for format in [Format::Json, Format::Pbm, Format::PbmPlain, Format::Npy] {
            assert_eq!(
                through(Writer::new(format), &grid).to_grid().unwrap(),
                grid,
                "{format}"
            );
        }
        for format in [Format::HashDot, Format::Rle] {
            assert!(life_io::to_string(&grid, format).is_err());
        }
    }
}

#[test]
fn the_losses_are_what_differs_after_reading_back() {
    let plain = Grid::from_rows([[1, 1, 0], [0, 1, 0]]).unwrap();
    let mut torus = plain.clone().with_edges(Edges::Wrap).with_rule(rule(8, 4));
    torus.pin_corners();
    torus.step();
    let cave = plain.clone().with_edges(Edges::Alive);
    let far = SparseGrid::from_cells([(5, 7), (6, 7)]).unwrap();
    let near = SparseGrid::from_cells([(0, 0)]).unwrap();
    for board in [&plain as &dyn Stepper, &torus, &cave, &far, &near] {
        for &format in Format::ALL.iter().filter(|format| format.is_writable()) {
            let back = through(Writer::new(format), board).to_stepper().unwrap();
            let mut expected = Vec::new();
            expected.extend((back.rule() != board.rule()).then_some(Loss::Rule));
            expected.extend(match (board.topology(), back.topology()) {
                (before, after) if before == after => None,
                (Topology::Unbounded, _) => Some(Loss::Unboundedness),
                (_, Topology::Unbounded) => Some(Loss::Edges),
                (before, _) if before == cave.topology() => Some(Loss::LiveEdges),
                _ => Some(Loss::Wrapping),
            });
            expected.extend((back.pinned_cells() != board.pinned_cells()).then_some(Loss::Pins));
            expected.extend((cells_of(&*back) != cells_of(board)).then_some(Loss::Position));
            expected.extend((back.generation() != board.generation()).then_some(Loss::Generation));
            assert_eq!(format.losses(board), expected, "{format}: {board:?}");
        }
    }
}

#[test]
fn every_family_of_rules_survives_every_format_that_holds_one() {
    fn property(table: (u64, u64, u64), wraps: bool) {
        // Only these neighbours count: all, the hexagonal ones, or von Neumann's.
        let random = |mask: u16| {
            Rule::from_fn(|block| {
                let mixed = (u64::from(block & mask) ^ table.0).wrapping_mul(table.1 | 1);
                (mixed ^ mixed >> 29 ^ table.2).count_ones() % 2 == 1
            })
        };
        let named = ["B3/S2-i34q", "B2/S34H", "B12/S1V", "W22", "Snowflakes"];
        let named = named.map(|text| text.parse().unwrap());
        for rule in [0o777, 0o673, 0o272].map(random).into_iter().chain(named) {
            let grid = Grid::random(9, 5, 0.5, table.0).unwrap().with_rule(rule);
            let grid = grid.with_edges(if wraps { Edges::Wrap } else { Edges::Dead });
            for format in PLACED {
                let back = through(Writer::new(format), &grid);
                assert_eq!(
                    (back.rule().unwrap(), back.population()),
                    (rule, grid.population()),
                    "{format}"
                );
                if format.losses(&grid).is_empty() {
                    assert_eq!(back.to_stepper().unwrap().topology(), grid.topology());
                }
            }
        }
    }
    check(40, 1 << 30, property as fn(_, _));
}
