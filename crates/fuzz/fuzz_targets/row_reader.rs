//! `RowReader`, fed a few bytes at a time, against the whole-file reader.
#![no_main]

use std::io::{self, Read};

use life_core::Grid;
use life_fuzz::small_reader;
use life_io::{ErrorKind, Format, Hint};

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(1 + self.0.len() % 61);
        self.0.read(&mut buffer[..most])
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let whole = small_reader().read(data);
    // A row reader has no bound on the total, so it would go on where the other stops.
    if whole
        .as_ref()
        .is_err_and(|error| error.kind() == ErrorKind::Limit)
    {
        return;
    }
    let by_rows = small_reader()
        .read_rows(Trickle(data))
        .and_then(|mut rows| {
            // A rule above the rows is judged only when it is asked for.
            rows.rule()?;
            Ok(Grid::from_source(&mut rows)?)
        });
    match whole {
        // An array that is stored column by column is read only whole.
        Ok(pattern)
            if pattern.format() == Format::Npy
                && (by_rows.as_ref()).is_err_and(|error| error.hint() == Some(Hint::ReadWhole)) => {
        }
        // A rule above the rows may give the whole board another size.
        Ok(pattern) if pattern.format().is_row_by_row() && pattern.rule_text().is_some() => {
            if let Ok(grid) = by_rows {
                assert_eq!(grid.population(), pattern.population());
            }
        }
        Ok(pattern) if pattern.format().is_row_by_row() => {
            if let Ok(grid) = pattern.to_grid() {
                assert_eq!(by_rows.unwrap(), grid);
            }
        }
        _ => assert!(by_rows.is_err()),
    }
});
