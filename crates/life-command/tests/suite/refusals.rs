//! Errors are one line, with status 1.

use crate::support::{Desk, GLIDER};

#[test]
fn every_refusal_is_one_line_that_names_the_cause() {
    let desk = Desk::with(&[
        ("a", "#.#\n"),
        ("bad", "#.#\n#x#"),
        ("dead", "..."),
        ("empty", ""),
        ("far", "2o$2o9999999$9999999b2o$9999999b2o!"),
        ("glider", GLIDER),
        ("late", "#CXRLE Gen=5\n3o!"),
    ]);
    for (command, cause) in [
        ("", "<FILE>"),
        ("a --bogus", "--bogus"),
        ("a --steps", "--steps"),
        ("a --steps -1", "whole number"),
        ("a --steps 2^64", "below 2^64"),
        ("a --steps 1.5", "whole number"),
        ("a --steps 2e19", "below 2^64"),
        ("a --rule B9/S", "invalid rule"),
        ("a --rule JvN29", "JvN"),
        ("a --backend quick", "hashlife, stream"),
        ("a --format rle", "--output"),
        ("a --cycle --watch", "--watch"),
        ("missing", "missing: "),
        ("two\nlines", "two lines: "),
        ("empty", "empty"),
        ("bad", "bad:2:2: "),
        ("bad -b stream", "bad:2:2: "),
        ("a -", "one of several"),
        ("glider glider", "several files"),
        ("glider -b stream", "RLE"),
        ("far -o b.txt", "--no-limits"),
        ("a -b sparse --wrap", "edges"),
        ("a -b hashlife --corners", "edges"),
        ("a -b stream --cycle", "--cycle"),
        ("glider --rule B03/S23 -b sparse", "B0"),
        ("a a -b hashlife --rule B03/S23", "B0"),
        ("late --steps 18446744073709551615", "2^64 - 1"),
        ("a --watch", "terminal"),
        ("a --watch -o -", "standard output"),
        ("a --symmetry D8_1", "only to --soups"),
        ("--soups 1 --symmetry D8", "D8_1, D8_4"),
        ("--soups 1 --rule B2/S34H", "no census"),
        ("a --find missing", "missing: "),
        ("a --find bad", "bad:2:2: "),
        ("a --find dead", "dead has none"),
        ("a --find glider --info", "--info"),
        ("a --every 2", "--every"),
        ("a --delay 2", "--delay"),
        ("a --scale 2 -o b.txt", "--scale"),
        ("a --scale 1/3", "power of two"),
        ("a --window 0,0,5,5", "--window"),
        ("a --window 0,0,5", "top-left"),
        ("a -o b.doc", "names no format"),
        ("a -o nowhere/b.txt", "folder does not exist"),
        ("a -o . --format txt", "is a folder"),
        ("glider --rule B03/S23 --cycle", "--size"),
        ("far --wrap", "4294967296 cells; --no-limits"),
        ("a --random 4x4", "--random"),
        ("--random 4", "80x60"),
        ("--random 4x0", "80x60"),
        ("--random 4x4 --density 2", "between 0 and 1"),
        ("--random 4x4 --seed abc", "--seed"),
        ("a --density 0.1", "--random"),
        ("a --seed 1", "--soups"),
        ("a --until 3 -n 3", "--until"),
        ("late --until 4", "at generation 5"),
        ("glider --size 2x9", "span 3 × 3"),
        ("glider --size 9x9 -b sparse", "--size"),
        ("glider --size 9x9 -r B3/S23:T9,9", "suffix"),
        ("glider -r B3/S23:K9,x", "invalid surface"),
        ("a --transform spin", "rotate-right"),
        ("a --input-format doc", "rle"),
        ("a --info -o b.txt", "--info"),
        ("a --info --objects", "--objects"),
        ("a --objects --wrap", "--wrap"),
        ("a --soups 5", "--soups"),
        ("--soups 5 -r B3/S23:T9,9", "suffix"),
        ("--soups 5 -r B03/S23", "has B0, and"),
        ("a --objects -r B03/S23", "has B0, and"),
        ("a --series b.txt", ".csv"),
        ("a --series b.csv -o b.csv", "not the board's"),
        ("a --series b.csv --cycle", "--series"),
        ("a --series nowhere/b.png", "folder does not exist"),
        ("a --json -o -", "--json"),
        ("a -o glider --format shards", "new or empty folder"),
        ("a -o . --format shards", "new or empty folder"),
        ("a -o - --format shards", "new or empty folder"),
        ("far -o b --format shards", "--no-limits"),
        (".", "manifest"),
        ("a .", "one of several"),
        ("a -o b.gif --cycle", "GIF"),
        ("a -o b.png --scale 100000", "smaller --scale"),
    ] {
        let outcome = desk.run(command);
        outcome.assert_error(cause);
        assert_eq!(
            (outcome.output.len(), desk.file_count()),
            (0, 7),
            "{command}"
        );
    }
}

#[test]
fn help_has_groups_and_ends_with_examples() {
    let desk = Desk::with(&[]);
    let help = desk.run("--help");
    assert!(help.text().contains("\nBoard:\n") && help.text().contains("\nExamples:\n"));
    assert!(help.last_line().starts_with("  life "));
    assert!(
        desk.run("--completions fish")
            .text()
            .contains("rotate-right")
    );
}

#[test]
fn no_report_passes_a_users_control_characters_on() {
    let text = "a\u{9b}2J\u{7f}\x1b[1m";
    let desk = Desk::with(&[("a", &format!("#N {text}\n#C {text}\n3o!"))]);
    let soups = format!("--soups 2 --seed {text}");
    for (command, key) in [("a --info", "name"), (&soups, "seed")] {
        let json = desk.run(&format!("{command} --json"));
        assert_eq!(json.json()[key], text);
        for outcome in [desk.run(command), json] {
            let shown = outcome.text().replace('\n', "");
            assert!(
                shown.contains("2J") && !shown.contains(char::is_control),
                "{shown:?}"
            );
        }
    }
}
