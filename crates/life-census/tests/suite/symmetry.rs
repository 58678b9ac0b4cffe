//! Symmetric soups, and a census of them.

use life_census::life_core::Rule;
use life_census::{Census, Search, Symmetry, settle, soup};

/// The rows are lifelib's, on which apgsearch runs.
#[test]
fn each_soup_is_the_mirror_image_of_apgsearch_s() {
    let mut seen = Vec::new();
    for line in include_str!("../data/symmetric.tsv").lines().skip(1) {
        let [name, seed, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let symmetry: Symmetry = name.parse().unwrap();
        assert_eq!(symmetry.to_string(), name);
        let soup = symmetry.soup(seed);
        let area = soup.bounds().unwrap();
        let row = |y| -> String {
            let columns = (area.left()..area.right()).rev();
            (columns.map(|x| if soup.is_alive(x, y) { '#' } else { '.' })).collect()
        };
        let rows: Vec<_> = (area.top()..area.bottom()).map(row).collect();
        assert_eq!(rows.join("/"), expected, "{name} {seed}");
        seen.push(symmetry);
    }
    seen.dedup();
    assert_eq!(seen, Symmetry::ALL);
    assert_eq!(Symmetry::default().soup("abc"), soup("abc"));
}

#[test]
fn names_are_checked() {
    assert_eq!("d2_X".parse::<Symmetry>().unwrap().to_string(), "D2_x");
    let error = "D8".parse::<Symmetry>().unwrap_err().to_string();
    assert!(error.starts_with("unknown symmetry \"D8\": expected one of C1, C2_1,"));
}

#[test]
fn a_search_counts_what_each_soup_leaves() {
    for symmetry in Symmetry::ALL {
        let mut expected = Census::default().with_symmetry(symmetry).unwrap();
        for seed in ["k0", "k1", "k2", "k3"] {
            let ash = settle(&symmetry.soup(seed), 100_000).unwrap();
            expected.add(seed, ash.as_ref()).unwrap();
        }
        let search = Search::new(Rule::LIFE).unwrap().symmetry(symmetry);
        assert_eq!(search.run("k", 0..4).unwrap(), expected);
    }
}

#[test]
fn symmetries_are_never_mixed() {
    let search = Search::new(Rule::LIFE).unwrap();
    let plain = search.run("k", 0..2).unwrap();
    let symmetric = search.symmetry(Symmetry::ALL[15]).run("k", 0..2).unwrap();
    let heading = "2 soups of B3/S23 with symmetry D8_4 left";
    assert!(symmetric.to_string().starts_with(heading));

    let mut census = plain.clone();
    assert_eq!(
        census.merge(&symmetric).unwrap_err().to_string(),
        "a census of symmetry D8_4 cannot be added to a census of symmetry C1"
    );
    assert_eq!(census, plain);
    assert!(census.with_symmetry(symmetric.symmetry()).is_err());
}
