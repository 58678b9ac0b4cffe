//! Errors are one line, with status 1.

use crate::life::Screen;
use crate::support::{Desk, GLIDER};

#[test]
fn every_refusal_is_one_line_that_names_the_cause() {
    let desk = Desk::with(&[
        ("a", "#.#\n"),
        ("bad", "#.#\n#x#"),
        ("empty", ""),
        ("far", "2o$2o9999999$9999999b2o$9999999b2o!"),
        ("glider", GLIDER),
        ("late", "#CXRLE Gen=5\n3o!"),
    ]);
    for (command, cause) in [
        ("", "<FILE>"),
        ("@a --bogus", "--bogus"),
        ("@a --steps", "--steps"),
        ("@a --steps -1", "whole number"),
        ("@a --steps 2^64", "below 2^64"),
        ("@a --steps 1.5", "whole number"),
        ("@a --steps 2e19", "below 2^64"),
        ("@a --rule B9/S", "invalid rule"),
        ("@a --rule B2/S/C3", "Generations"),
        ("@a --backend quick", "hashlife, stream"),
        ("@a --format rle", "--output"),
        ("@a --cycle --watch", "--watch"),
        ("@missing", "missing: "),
        ("@two\nlines", "two lines: "),
        ("@empty", "empty"),
        ("@bad", "bad:2:2: "),
        ("@bad -b stream", "bad:2:2: "),
        ("@a -", "one of several"),
        ("@glider @glider", "several files"),
        ("@glider -b stream", "RLE"),
        ("@far -o @b.txt", "--no-limits"),
        ("@a -b sparse --wrap", "edges"),
        ("@a -b hashlife --corners", "edges"),
        ("@a -b stream --cycle", "--cycle"),
        ("@glider --rule B03/S23", "B0"),
        ("@a @a -b hashlife --rule B03/S23", "B0"),
        ("@late --steps 18446744073709551615", "2^64 - 1"),
        ("@a --watch", "terminal"),
        ("@a --watch -o -", "standard output"),
        ("@a --every 2", "--every"),
        ("@a --delay 2", "--delay"),
        ("@a --scale 2 -o @b.txt", "--scale"),
        ("@a --scale 1/3", "power of two"),
        ("@a --window 0,0,5,5", "--window"),
        ("@a --window 0,0,5", "top-left"),
        ("@a -o @b.doc", "names no format"),
        ("@a -o @nowhere/b.txt", "folder does not exist"),
        ("@a -o @. --format txt", "is a folder"),
        ("@a -o @b.gif --cycle", "GIF"),
        ("@a -o @b.png --scale 100000", "limit"),
    ] {
        let outcome = desk.run(command);
        outcome.assert_error(cause);
        assert_eq!(
            (outcome.output.len(), desk.file_count()),
            (0, 6),
            "{command}"
        );
    }
}

#[test]
fn a_binary_format_is_not_sent_to_a_terminal() {
    let mut desk = Desk::with(&[("a", "#.#\n")]);
    desk.screen = Some(Screen {
        columns: 80,
        rows: 24,
    });
    desk.run("@a -o - --format pbm").assert_error("terminal");
}

#[test]
fn help_is_no_error() {
    assert!(Desk::with(&[]).run("--help").text().contains("Usage: life"));
}
