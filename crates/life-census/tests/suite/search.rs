//! `Search` and `Census`.

use std::ops::ControlFlow;

use life_census::life_core::Rule;
use life_census::{Census, Search, settle, soup};

use crate::{RULES, rule};

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build().unwrap().install(work)
}

#[test]
fn a_search_is_its_soups_added_in_any_order_on_any_threads() {
    for (_, text) in RULES {
        let (rule, limit) = (rule(text), 700);
        let mut expected = Census::new(rule);
        for seed in (5..105).rev().map(|number| format!("order{number}")) {
            let ash = settle(&soup(&seed).with_rule(rule).unwrap(), limit).unwrap();
            expected.add(&seed, ash.as_ref()).unwrap();
        }
        assert_eq!(Search::new(rule).unwrap().rule(), rule);
        assert!(rule != Rule::LIFE || expected.unsettled().0 > 10);
        let search = Search::new(rule).unwrap().limit(limit);
        for threads in [1, 3] {
            assert_eq!(
                on_threads(threads, || search.run("order", 5..105)).unwrap(),
                expected
            );
        }
        let mut merged = search.run("order", 40..105).unwrap();
        merged.merge(&search.run("order", 5..40).unwrap()).unwrap();
        assert_eq!(merged.to_string(), expected.to_string());
        assert_eq!(merged, expected);
    }
}

#[test]
fn progress_rises_to_the_total_and_a_break_leaves_a_whole_prefix() {
    let search = Search::new(Rule::LIFE).unwrap();
    for threads in [1, 3] {
        let mut seen = Vec::new();
        on_threads(threads, || {
            search.run_with("p", u64::MAX - 30..u64::MAX, &mut |progress| {
                seen.push((progress.done, progress.total));
                ControlFlow::Continue(())
            })
        })
        .unwrap();
        assert!(
            seen.is_sorted_by(|a, b| a < b) && seen.last() == Some(&(30, 30)),
            "{seen:?}"
        );

        let stop = || search.run_with("p", 3..u64::MAX, &mut |_| ControlFlow::Break(()));
        let census = on_threads(threads, stop).unwrap();
        assert!(census.soups() > 0);
        assert_eq!(census, search.run("p", 3..3 + census.soups()).unwrap());
    }
    let backwards = std::ops::Range { start: 5, end: 2 };
    assert_eq!(search.run("p", backwards).unwrap(), Census::default());
}

#[test]
fn soups_that_explode_are_counted_with_their_seeds() {
    for text in ["B2/S", "B1357/S1357", "B3/S012345678"] {
        let census = Search::new(rule(text)).unwrap().run("x", 9..11).unwrap();
        assert_eq!((census.soups(), census.iter().count()), (2, 0), "{text}");
        assert_eq!(
            census.unsettled(),
            (2, &["x9".to_string(), "x10".into()][..])
        );
    }
}

#[test]
fn another_rule_is_refused_and_changes_nothing() {
    let mut census = Census::new(rule("B36/S23"));
    let ash = settle(&soup("a"), 100_000).unwrap();
    let error = census.add("a", ash.as_ref()).unwrap_err().to_string();
    assert_eq!(
        error,
        "an ash of rule B3/S23 cannot be added to a census of rule B36/S23"
    );
    assert!(census.merge(&Census::new(Rule::LIFE)).is_err());
    assert_eq!(census, Census::new(rule("B36/S23")));
}

#[test]
fn the_table() {
    let mut census = Search::new(Rule::LIFE)
        .unwrap()
        .run("shared", 2..4)
        .unwrap();
    census.add("slow", None).unwrap();
    let expected = "\
3 soups of B3/S23 left 20 objects
count  apgcode  name     sample
   10  xs4_33   block    shared2
    5  xp2_7    blinker  shared2
    3  xs6_696  beehive  shared2
    1  xs5_253  boat     shared3
    1  xs6_356  ship     shared2
1 did not settle: slow
";
    assert_eq!(census.to_string(), expected);
}

#[test]
fn a_seed_cannot_forge_a_row_of_the_table() {
    let search = Search::new(Rule::LIFE).unwrap();
    let mut census = search.run("a\n\u{1b}\"", 0..1).unwrap();
    census.add("b\n", None).unwrap();
    let table = census.to_string();
    assert_eq!(table.lines().count(), census.iter().count() + 3);
    assert!(table.contains(r#"a\n\u{1b}"0"#), "{table}");
}
