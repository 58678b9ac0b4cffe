//! Holds the backends to a cell-by-cell reference on WebAssembly, which also has 32-bit words.
//!
//! A host calls [`check`]. A mismatch panics, which traps.

use life_core::{Edges, Error, Grid, HashLife, Rect, SparseGrid, Stepper, kernel_name};

/// Returns the number of boards compared.
#[unsafe(no_mangle)]
pub extern "C" fn check() -> u32 {
    let expected = if cfg!(target_feature = "simd128") {
        "simd128"
    } else {
        "portable"
    };
    assert_eq!(kernel_name(), expected);
    bounded().unwrap() + unbounded().unwrap()
}

/// Steps a soup on a 1024 × 1024 torus, for the host to time.
#[unsafe(no_mangle)]
pub extern "C" fn step_soup(generations: u32) -> u32 {
    let soup = Grid::random(1024, 1024, 0.5, 1).unwrap();
    let mut torus = soup.with_edges(Edges::Wrap);
    (0..generations).for_each(|_| torus.step());
    torus.population() as u32
}

fn plain_step(grid: &Grid) -> Result<Grid, Error> {
    let (width, height) = (grid.width(), grid.height());
    Grid::from_fn(width, height, |x, y| {
        let block = (0..9).fold(0, |bits, i| {
            let (x, y) = (x + i % 3, y + i / 3);
            let alive = match grid.edges() {
                Edges::Wrap => grid.is_alive((x + width - 1) % width, (y + height - 1) % height),
                _ => grid.is_alive(x.wrapping_sub(1), y.wrapping_sub(1)),
            };
            bits << 1 | u16::from(alive)
        });
        grid.rule().next(block)
    })
}

fn bounded() -> Result<u32, Error> {
    let mut boards = 0;
    for width in [1, 2, 63, 64, 65, 511, 512, 513] {
        for height in [1, 2, 3, 101] {
            for (rule, edges) in ["B3/S23", "B0136/S0258", "B2-a/S12", "B2/S34H"]
                .into_iter()
                .flat_map(|rule| [(rule, Edges::Dead), (rule, Edges::Wrap)])
            {
                let soup = Grid::random(width, height, 0.5, boards.into())?;
                let mut grid = soup.with_rule(rule.parse()?).with_edges(edges);
                for _ in 0..2 {
                    let expected = plain_step(&grid)?;
                    grid.step();
                    assert_eq!(grid, expected);
                }
                assert_eq!(Grid::from_source(&mut grid.rows())?, grid);
                boards += 1;
            }
        }
    }
    Ok(boards)
}

fn unbounded() -> Result<u32, Error> {
    let mut boards = 0;
    for rule in ["B3/S23", "B36/S125", "B3/S2-i34q", "B2/S34H"] {
        let mut dense = Grid::new(200, 200)?.with_rule(rule.parse()?);
        dense.paste(&Grid::random(60, 60, 0.4, 1)?, 70, 70)?;
        let others: [Box<dyn Stepper>; 2] = [
            Box::new(SparseGrid::from_stepper(&dense)?),
            Box::new(HashLife::from_stepper(&dense)?),
        ];
        dense.advance(67);
        for mut board in others {
            board.advance(67)?;
            assert_eq!(board.population(), dense.population());
            assert_eq!(board.window(Rect::new(0, 0, 200, 200))?, dense);
            boards += 1;
        }
    }
    Ok(boards)
}
