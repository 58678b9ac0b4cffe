//! Text among the marks of a forum or a mail. Each byte from 0xf8 up stands for one of them.
#![no_main]

use life_core::Grid;
use life_fuzz::small_reader;

const MARKS: [&str; 8] = [
    "> ",
    "\n> ",
    "\n> > ",
    "[code]",
    "[code=text]",
    "[/code]",
    "Code: Select all\n",
    "\nBob wrote:\n",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let pieces = data.chunks(1).map(|byte| match byte[0].checked_sub(0xf8) {
        Some(mark) => MARKS[usize::from(mark)].as_bytes(),
        None => byte,
    });
    let text = pieces.collect::<Vec<_>>().concat();
    match small_reader().read(&*text) {
        Ok(pattern) if pattern.format().is_row_by_row() => {
            if let Ok(grid) = pattern.to_grid() {
                let mut rows = small_reader().read_rows(&*text).unwrap();
                assert_eq!(Grid::from_source(&mut rows).unwrap(), grid);
            }
        }
        Ok(_) => {}
        Err(error) => assert!(!error.to_string().contains('\n')),
    }
});
