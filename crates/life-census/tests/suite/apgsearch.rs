//! Soups beside the results of Adam P. Goucher's apgsearch 5.2. `tests/data` holds a sample.

use std::collections::BTreeMap;
use std::path::Path;

use life_census::life_core::Rule;
use life_census::{Census, Search, settle, soup};

use crate::{RULES, listing, rule};

const SAMPLE: &str = "tests/data";
const WHOLE: &str = "../../../shared/data/soups";

fn rows(folder: &str, name: &str) -> Vec<(String, String)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("{folder}/{name}.tsv"));
    let text = std::fs::read_to_string(path).unwrap();
    let rows = text
        .lines()
        .skip(1)
        .map(|line| line.split_once('\t').unwrap());
    rows.map(|(key, value)| (key.into(), value.into()))
        .collect()
}

/// apgsearch now and then counts a lone boat as a glider. In these soups of Conway's rule it
/// counts one, and [`gliders_by_stepping`] shows that it is wrong.
const BOAT_AS_GLIDER: [u32; 11] = [
    120, 533, 1031, 1511, 1581, 1843, 3367, 3574, 3978, 4408, 4750,
];
const BOAT: &str = "xs5_253";
const GLIDER: &str = "xq4_153";

/// A soup's gliders, counted with nothing of this crate's but the soup. It has no other ships.
fn gliders_by_stepping(seed: &str) -> i64 {
    let mut board = soup(seed);
    board.advance(20_000).unwrap();
    let before = board.clone();
    board.advance(12).unwrap();
    board
        .live_cells()
        .filter(|&(x, y)| !before.is_alive(x, y))
        .count() as i64
        / 5
}

/// The debris of a growing object depends on when the soup was stopped, so it is left out.
fn counts(listing: &str) -> BTreeMap<&str, i64> {
    let entries = listing[listing.find("yl").unwrap_or(0)..].split(' ');
    let entries = entries.filter_map(|entry| entry.split_once(':'));
    entries
        .map(|(code, count)| (code, count.parse().unwrap()))
        .collect()
}

fn compare(folder: &str) {
    for (name, text) in RULES {
        for (seed, expected) in rows(folder, name) {
            let mut expected = counts(&expected);
            if name == "life" && BOAT_AS_GLIDER.contains(&seed["shared".len()..].parse().unwrap()) {
                assert_eq!(gliders_by_stepping(&seed), expected[GLIDER] - 1);
                *expected.entry(GLIDER).or_default() -= 1;
                *expected.entry(BOAT).or_default() += 1;
            }
            let ash = settle(&soup(&seed).with_rule(rule(text)).unwrap(), 100_000).unwrap();
            assert_eq!(counts(&listing(&ash.unwrap())), expected, "{name} {seed}");
        }
    }
}

#[test]
fn a_sample_of_soups_matches() {
    compare(SAMPLE);
}

#[test]
fn switch_engines_are_named() {
    let search = Search::new(Rule::LIFE).unwrap();
    for (number, apgcode) in [(213_987, "yl144"), (190_600, "yl384")] {
        let census = search.run("shared", number..number + 1).unwrap();
        let growing = census.iter().filter(|(code, _)| code.starts_with("yl"));
        assert_eq!(growing.collect::<Vec<_>>(), [(apgcode, 1)]);
    }
}

#[test]
#[ignore = "needs ../shared/data/soups"]
fn every_listed_soup_matches() {
    compare(WHOLE);
}

#[test]
#[ignore = "needs ../shared/data/soups, and --release: it runs 300,000 soups"]
fn the_totals_match() {
    let growing = rows(WHOLE, "life")
        .into_iter()
        .filter(|(_, objects)| objects.contains("yl"));
    let skipped = growing.map(|(seed, _)| seed["shared".len()..].parse::<u64>().unwrap());
    let (search, mut census, mut start) =
        (Search::new(Rule::LIFE).unwrap(), Census::new(Rule::LIFE), 0);
    for end in skipped.chain([300_000]) {
        census
            .merge(&search.run("shared", start..end).unwrap())
            .unwrap();
        start = end + 1;
    }
    assert_eq!(
        (census.soups(), census.unsettled()),
        (299_992, (0, &[][..]))
    );
    let totals = rows(WHOLE, "life-total");
    assert_eq!(census.iter().count(), totals.len());
    let expected: BTreeMap<&str, u64> = (totals.iter())
        .map(|(code, count)| (&code[..], count.parse().unwrap()))
        .collect();
    // About one boat in 450 is among apgsearch's gliders.
    let boats = census.count(BOAT) - expected[BOAT];
    assert!(boats < expected[BOAT] / 400, "{boats}");
    for (rank, (code, _)) in totals.iter().enumerate().filter(|(_, row)| row.0 != BOAT) {
        let found = census.count(code) + if code == GLIDER { boats } else { 0 };
        // apgsearch can miss a late collision, as it stops when the population is quiet.
        let allowed = if rank < 10 {
            expected[&code[..]] / 10_000
        } else {
            2
        };
        assert!(
            found.abs_diff(expected[&code[..]]) <= allowed,
            "{code}: {found}"
        );
    }
}
