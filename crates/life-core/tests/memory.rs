//! What `Grid` and `step_in_place` allocate. It is a program of its own because it
//! replaces the allocator.

use allocation_counter::measure;
use life_core::{Batch, Edges, Grid, step_in_place};

#[test]
fn stepping_on_one_thread_allocates_nothing() {
    for (width, height) in [(1, 1), (100, 100), (1024, 1024), (3000, 2), (5, 3000)] {
        let mut grid = Grid::random(width, height, 0.5, 1)
            .unwrap()
            .with_edges(Edges::Wrap);
        grid.pin_corners();
        let mut copy = grid.clone().with_rule("HighLife".parse().unwrap());
        let stepping = measure(|| {
            grid.step();
            copy.advance(9);
        });
        assert_eq!(stepping.count_total, 0, "{width} × {height}");
    }
    let mut rows = vec![vec![1_i32; 9]; 7];
    assert_eq!(measure(|| step_in_place(&mut rows).unwrap()).count_total, 0);
}

#[test]
fn the_work_round_a_step_allocates_nothing() {
    let sizes = [(100, 100), (3000, 2), (5, 3000)];
    for (width, height) in sizes {
        let mut grid = Grid::random(width, height, 0.5, 1).unwrap();
        grid.pin_corners();
        let (mut copy, mut cells) = (grid.clone(), grid.to_vec::<u8>());
        let others = sizes.map(|(width, height)| Grid::random(width, height, 0.5, 2).unwrap());
        let work = measure(|| {
            for other in &others {
                grid ^= other;
                assert!(grid.distance(other) > 0);
            }
            copy.clone_from(&grid);
            copy.copy_to_slice(&mut cells).unwrap();
            grid.copy_from_slice(&cells).unwrap();
            assert!(grid.live_cells().count() > 0);
        });
        assert_eq!(work.count_total, 0, "{width} × {height}");
    }
}

#[test]
fn boards_of_bits_allocate_nothing_even_to_fail() {
    let (batch, mut rows) = (Batch::new(32, 100), [0x1234_5678_u32; 200]);
    let work = measure(|| {
        let batch = batch.with_edges(Edges::Wrap);
        batch.advance_bits(&mut rows, 3).unwrap();
        batch.advance_bits(&mut rows[1..], 3).unwrap_err();
        Batch::new(33, 8).advance_bits(&mut rows, 3).unwrap_err();
    });
    assert_eq!(work.count_total, 0);
}

#[test]
fn memory_is_near_two_bits_a_cell_and_bounded_on_thin_boards() {
    for (width, height, most) in [
        (1024, 1024, 2.2),
        (4096, 4096, 2.05),
        (4099, 4097, 2.05),
        (1, 10_000_000, 6.01),
        (10_000_000, 1, 6.01),
    ] {
        let bytes = measure(|| drop(Grid::new(width, height).unwrap())).bytes_max;
        let bits_a_cell = 8.0 * bytes as f64 / (width * height) as f64;
        assert!(
            bits_a_cell <= most,
            "{width} × {height} takes {bits_a_cell} bits a cell"
        );
    }
}
