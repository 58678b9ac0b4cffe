//! `--info`, `--objects`, `--soups` and `--find`.

use life_census::Search;
use life_core::Rule;
use serde_json::json;

use crate::support::{Desk, GLIDER, GUN};

#[test]
fn info_describes_the_file_and_its_object() {
    let gun = format!("#N Gun\n#O Gosper\n#C It fires.\nx = 36, y = 9\n{GUN}");
    let desk = Desk::with(&[("gun.rle", &gun), ("glider", GLIDER)]);
    assert_eq!(
        desk.run("gun.rle --info").text(),
        "format: RLE\nrule: B3/S23\nname: Gun\nauthor: Gosper\ncomment: It fires.\nsize: 36 × 9\n\
         edges: none\nobject: growing, period 30, yl30, watched to generation 1744\n\
         generation 0, population 36\n"
    );
    let info = desk.run("glider --info --json").json();
    assert_eq!(
        (&info["format"], &info["size"]),
        (&json!("rle"), &json!([3, 3]))
    );
    assert_eq!(
        info["object"],
        json!({
            "kind": "spaceship", "period": 4, "displacement": [1, 1],
            "apgcode": "xq4_153", "name": "glider",
        })
    );
    assert_eq!(info["statistics"]["modulus"], 2);
    let blinker = desk.pipe("3o!", "- --info");
    let figures = "heat: 4\nvolatility: 0.8\nmodulus: 1\npopulations: 3 to 3\nrules: B3i/S2i to ";
    assert!(blinker.text().contains(figures), "{}", blinker.text());
}

#[test]
fn info_gives_the_period_in_a_rule_without_apgcodes() {
    let desk = Desk::with(&[]);
    let flipper = "x = 2, y = 1, rule = B2/S34H\n2o!";
    let text = desk.pipe(flipper, "- --info").text().to_string();
    assert!(text.contains("object: oscillator, period 2\n") && !text.contains("isotropic"));
    let flashing = "x = 3, y = 3, rule = B0/S:T3,3\n3o$3o$3o!";
    let object = &desk.pipe(flashing, "- --info --json").json()["object"];
    assert_eq!(
        (&object["period"], &object["apgcode"]),
        (&json!(2), &json!(null))
    );
}

#[test]
fn info_does_not_follow_an_explosion_far() {
    let outcome = Desk::with(&[("glider", GLIDER)]).run("glider --info -r B1/S1");
    assert!(
        outcome.text().contains("none found within 768 "),
        "{}",
        outcome.text()
    );
}

#[test]
fn find_takes_only_the_cells_of_its_file() {
    let on_a_bottle = "x = 3, y = 3, rule = B3/S23:K9*,9\nbo$2bo$3o!";
    let desk = Desk::with(&[("letters", "zaz\nzza\naaa\n"), ("bottle", on_a_bottle)]);
    for sought in ["letters", "bottle"] {
        let outcome = desk.run(&format!("letters --alive a -n 0 --find {sought}"));
        assert!(outcome.text().contains("\n1 match\n"), "{sought}");
    }
}

#[test]
fn find_lists_each_place_after_stepping() {
    let desk = Desk::with(&[("gun", GUN), ("glider", GLIDER), ("r", "b2o$2o$bo!")]);
    for backend in [
        "sparse",
        "hashlife",
        "dense --size 400x400",
        "stream --size 400x400 --wrap",
    ] {
        let outcome = desk.run(&format!("gun -n 300 --find glider --backend {backend}"));
        assert!(
            outcome.text().contains("\n10 matches\n"),
            "{}",
            outcome.text()
        );
    }
    assert_eq!(
        desk.run("glider -n 5 --find glider").text(),
        "1,2,3,3  identity, phase 1\n1 match\ngeneration 5, population 5\n"
    );
    let turned = desk.run("r -n 0 --transform flip-x --find r --json").json();
    assert_eq!(
        turned["matches"],
        json!([{ "left": 0, "top": 0, "width": 3, "height": 3, "transform": "flip-x", "phase": 0 }])
    );
    // What does not repeat is sought in its first phase alone.
    assert!(desk.run("r --find r").text().starts_with("0 matches\n"));
    let rows = desk.pipe("0 1 0\n0 0 1\n1 1 1\n", "- -n 0 -b stream --find glider");
    assert!(rows.text().contains("1 match\n"));
}

#[test]
fn info_says_what_it_can_of_any_file() {
    let desk = Desk::with(&[]);
    for (text, fact) in [
        ("x = 3, y = 1, rule = /2/3\n3o!", "rule: /2/3\n"),
        ("x = 3, y = 1, rule = B2/S34H\n3o!", "none found"),
        ("x = 3, y = 1, rule = B03/S23:T5,5\n3o!", "edges: wrap"),
        ("###", "without the edges: blinker"),
        ("2o$2bo!", "none found"),
    ] {
        let outcome = desk.pipe(text, "- --info");
        assert!(outcome.text().contains(fact), "{}", outcome.text());
        assert_eq!(outcome.last_line(), "generation 0, population 3");
    }
}

#[test]
fn objects_come_with_names_counts_and_the_lifespan() {
    let desk = Desk::with(&[("acorn.rle", "bo$3bo$2o2b3o!"), ("gun", GUN)]);
    let acorn = desk.run("acorn.rle --objects");
    let gliders = |line: &str| line.split_whitespace().eq(["13", "xq4_153", "glider"]);
    assert!(acorn.text().lines().any(gliders));
    assert!(acorn.last_line().ends_with(" objects, lifespan 5206"));

    let r = desk.pipe("b2o$2o$bo!", "- --objects --json").json();
    assert_eq!(
        (&r["lifespan"], &r["objects"]["xs4_33"]),
        (&json!(1103), &json!(8))
    );
    let thunderbird = desk.pipe("3o2$bo$bo$bo!", "- --objects");
    assert!(thunderbird.last_line().ends_with("lifespan 243"));
    assert_eq!(r["names"]["xs4_33"], "block");
    assert!(
        desk.run("gun --objects")
            .text()
            .contains("1 object, growing steadily, watched to generation ")
    );
    let early = desk.run("acorn.rle --objects -n 100");
    assert!(early.text().starts_with("not settled within 100 "));
    desk.pipe("###", "- --objects")
        .assert_note("edges are dropped");
}

#[test]
fn soups_give_the_census_of_the_library() {
    let desk = Desk::with(&[]);
    let census = Search::new(Rule::LIFE).unwrap().run("k_", 0..40).unwrap();
    assert_eq!(desk.run("--soups 40 --seed k_").text(), census.to_string());
    let report = desk.run("--soups 40 --seed k_ --json").json();
    let objects: serde_json::Value = census.iter().collect();
    assert_eq!(
        (&report["soups"], &report["objects"]),
        (&json!(40), &objects)
    );
    assert_eq!(report["samples"]["xs4_33"], json!(census.samples("xs4_33")));

    let search = Search::new(Rule::LIFE).unwrap();
    let census = search
        .symmetry("D2_+1".parse().unwrap())
        .run("", 0..9)
        .unwrap();
    assert_eq!(
        desk.run("--soups 9 --symmetry D2_+1").text(),
        census.to_string()
    );
}

#[test]
fn info_says_when_it_does_not_look_for_an_object() {
    let outcome = Desk::with(&[]).pipe("2000000o!", "- --info");
    let text = outcome.text();
    assert!(
        text.contains("not looked for") && text.contains("-n N"),
        "{text}"
    );
}
