//! Every format that `life-io` reads. What is read must survive being written.
#![no_main]

use life_core::{Stepper, Topology};
use life_fuzz::{exercise, small_reader};
use life_io::Format;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let pattern = match small_reader().read(data) {
        Ok(pattern) => pattern,
        Err(error) => return assert!(!error.to_string().contains('\n')),
    };
    // The small limits were no obstacle, so the default ones must give the same.
    assert_eq!(
        life_io::parse(data).unwrap().population(),
        pattern.population()
    );
    if let Ok(grid) = pattern.to_grid() {
        assert_eq!(grid.population(), pattern.population());
    }
    let Ok(mut board) = pattern.to_stepper() else {
        return;
    };
    assert_eq!(board.population(), pattern.population());
    if board.population() < 5000
        && board.topology().area().width() > 0
        && board.topology().area().height() > 0
    {
        let format = if data.len().is_multiple_of(2) {
            Format::Rle
        } else {
            Format::Macrocell
        };
        let mut written = Vec::new();
        if life_io::Writer::new(format)
            .metadata(pattern.metadata())
            .write(&mut written, &board)
            .is_ok()
        {
            let again = life_io::parse(written).unwrap().to_stepper().unwrap();
            let summary = |board: &dyn Stepper| -> (_, _, _, _, Topology) {
                (
                    board.population(),
                    board.bounds(),
                    board.rule(),
                    board.generation(),
                    board.topology(),
                )
            };
            assert_eq!(summary(&again), summary(&board));
        }
    }
    exercise(&mut board);
});
