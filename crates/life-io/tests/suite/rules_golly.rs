//! Golly runs and spells every family of rule as life-core does.

use std::path::Path;
use std::process::Command;

use life_io::life_core::{Edges, Grid, HashLife, Rule, SparseGrid, Stepper};
use life_io::{Format, Pattern, Writer};
use quickcheck::Gen;

use crate::support::{cells, cells_of, moved};

const LETTERS: [&str; 5] = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];

/// What Golly makes of a file by this generation. Only HashLife's output tells where cells are.
fn run(algorithm: &str, file: &Path, generation: u64) -> Pattern {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new("bgolly");
    command.args(["-a", algorithm, "-m", &generation.to_string()]);
    let mut out = folder.path().join("out.rle");
    if algorithm == "HashLife" {
        command.args(["-i", &generation.max(1).to_string()]);
        out.set_extension("mc");
    }
    let output = command.arg("-o").args([&out, file]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    life_io::open(out).unwrap()
}

fn assert_backends_reach(start: &dyn Stepper, generations: u64, theirs: &Pattern) {
    let boards: [&mut dyn Stepper; 2] = [
        &mut SparseGrid::from_stepper(start).unwrap(),
        &mut HashLife::from_stepper(start).unwrap(),
    ];
    for board in boards {
        board.advance(generations).unwrap();
        let (ours, theirs, rule) = (cells_of(board), cells(theirs), start.rule());
        assert!(ours == theirs, "{rule} at generation {generations}");
    }
}

/// Golly is given the rule as `text` has it, and then as a file of ours has it.
fn assert_agrees(text: &str, seed: u64) {
    let rule: Rule = text.parse().unwrap();
    let soup = Grid::random(20, 20, [0.3, 0.5, 0.8][seed as usize % 3], seed).unwrap();
    let start = SparseGrid::from_stepper(&soup.with_rule(rule)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("soup.rle");
    life_io::save(&file, &start).unwrap();
    let (saved, ours) = (std::fs::read_to_string(&file).unwrap(), rule.to_string());
    assert!(saved.contains(&ours));
    std::fs::write(&file, saved.replace(&ours, text)).unwrap();

    let theirs = run("HashLife", &file, 50);
    assert_backends_reach(&start, 50, &theirs);
    assert_eq!(theirs.rule().unwrap(), rule, "{text}");
    // Golly keeps the notation that it was given.
    let spelt = theirs.rule_text().unwrap();
    assert!(
        ours == spelt || notation(&ours) < notation(spelt),
        "{text} is {spelt} to Golly, but {ours} here"
    );

    let formats = [
        Format::Rle,
        Format::Life105,
        Format::Life106,
        Format::Macrocell,
    ];
    let format = formats[seed as usize % 4];
    Writer::new(format).save(&file, &start).unwrap();
    // Golly 3.3 misruns some MAP rules from a macrocell file, even from its own.
    let generations = u64::from(format != Format::Macrocell);
    let theirs = run("HashLife", &file, generations);
    assert_backends_reach(&start, generations, &theirs);
    assert_eq!(theirs.rule_text(), Some(&*ours), "{format}");
}

/// The place of a rule's notation in the order of preference.
fn notation(text: &str) -> usize {
    match text.as_bytes() {
        [b'W', ..] => usize::MAX,
        [b'M', ..] => text.len(),
        [.., b'V'] => 1,
        [.., b'H'] => 2,
        text if text.iter().any(u8::is_ascii_lowercase) => 3,
        _ => 0,
    }
}

fn pick(random: &mut Gen, limit: usize) -> usize {
    *random.choose(&Vec::from_iter(0..limit)).unwrap()
}

/// A rule of one of nine families, with no birth on fewer than `least` neighbours, spelt untidily.
fn any_text(random: &mut Gen, family: u64, least: usize) -> String {
    const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut map = |length: usize| {
        // The first character's high bit is B0, and the last has only two bits of the table.
        let mut values = vec![pick(random, 64 >> least)];
        values.extend((2..length).map(|_| pick(random, 64)));
        values.push(pick(random, 4) << 4);
        let digits = values.iter().map(|value| char::from(BASE64[*value]));
        format!("MAP{}", String::from_iter(digits))
    };
    let (most, suffix, lettered) = match family {
        0 => (8, "", 0),
        1 => (4, "v", 0),
        2 => (6, "h", 0),
        3 => (8, "", 1),
        4 => (8, "", 4),
        5 => return map(6),
        6 => return map(22) + "==",
        7 => return map(86),
        _ => return format!("W{}", 2 * pick(random, 128)),
    };
    let [birth, survival] = [least, 0].map(|least| {
        let mut list = String::new();
        for _ in 0..pick(random, most + 1) {
            let count = least + pick(random, most + 1 - least);
            let letters = LETTERS[count.min(8 - count)];
            if lettered > 0 && list.contains(&count.to_string()) {
                continue;
            }
            list += &count.to_string();
            if pick(random, 4) < lettered && !letters.is_empty() {
                list += ["", "-"][pick(random, 2)];
                for _ in 0..=pick(random, 2 * lettered) {
                    list += &letters[pick(random, letters.len())..][..1];
                }
            }
        }
        list
    });
    format!("b{birth}/s{survival}{suffix}")
}

#[test]
#[ignore = "needs bgolly"]
fn every_hensel_letter_agrees() {
    for count in 1..8 {
        for (seed, letter) in (0..).zip(LETTERS[count.min(8 - count)].chars()) {
            // Other births and survivals keep the soup alive, so that the letter is met.
            let [b, s] = ["3", "2345"].map(|usual| usual.replace(&count.to_string(), ""));
            assert_agrees(&format!("B{b}{count}{letter}/S{s}8"), seed);
            assert_agrees(&format!("B36/S{s}{count}-{letter}"), seed + 1);
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn a_thousand_rules_of_every_family_agree() {
    let random = &mut Gen::from_size_and_seed(10, 14);
    for seed in 0..1000 {
        assert_agrees(&any_text(random, seed % 9, 1), seed / 9);
    }
}

#[test]
#[ignore = "needs bgolly"]
fn rules_with_b0_agree_on_a_torus() {
    let random = &mut Gen::from_size_and_seed(10, 15);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("torus.rle");
    let from_corner = |cells: Vec<(i64, i64)>| {
        let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
        moved(&cells, -left, cells.first().map_or(0, |cell| -cell.1))
    };
    // Under other rules with B0, Golly shows the complement of every generation.
    let rules = (0..).map(|i| any_text(random, i % 8, 0).parse::<Rule>().unwrap());
    for (seed, rule) in (0..60).zip(rules.filter(|rule| rule.next(0) && !rule.next(511))) {
        let (width, height) = [(21, 16), (70, 5), (3, 40)][seed as usize % 3];
        let grid = Grid::random(width, height, 0.5, seed).unwrap();
        let mut grid = grid.with_rule(rule).with_edges(Edges::Wrap);
        life_io::save(&file, &grid).unwrap();
        grid.advance(50);
        let theirs = cells(&run("QuickLife", &file, 50));
        assert!(
            from_corner(cells_of(&grid)) == from_corner(theirs),
            "{rule}"
        );
    }
}

#[test]
#[ignore = "needs bgolly and Golly's patterns"]
fn the_non_totalistic_patterns_agree() {
    let patterns = std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let (mut paths, mut checked) = (vec![Path::new(&patterns).join("Non-Totalistic")], 0);
    while let Some(path) = paths.pop() {
        if let Ok(folder) = path.read_dir() {
            paths.extend(folder.map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rle") {
            let start = life_io::open(&path).unwrap().to_sparse().unwrap();
            assert_backends_reach(&start, 1000, &run("HashLife", &path, 1000));
            checked += 1;
        }
    }
    assert!(checked >= 14, "found only {checked} patterns");
}
