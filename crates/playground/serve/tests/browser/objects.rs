//! Find objects.

use std::collections::HashSet;

use serde_json::json;

use crate::{Browser, GUN, load, visit};

/// Finds the objects, and waits for these lines.
#[track_caller]
fn expect_objects(page: &Browser, lines: &[&str]) {
    page.click("#census");
    page.expect(
        "[...$('objects').querySelectorAll('b')].map(b => b.textContent).sort()",
        json!(lines),
    );
}

#[test]
fn a_settled_board_is_split_into_its_objects() {
    visit(|page| {
        load(page, "2o6b2o$2o5bo2bo$8b2o!", "10");
        expect_objects(page, &["1 × beehive", "1 × block"]);
        load(page, "bo$3bo$2o2b3o!", "7");
        page.click("#census");
        page.expect_within("objects", "41 × blinker");
        load(page, GUN, "36");
        expect_objects(page, &["1 × growing pattern of period 30"]);
    });
}

#[test]
fn objects_are_found_across_a_wrap_and_against_an_edge() {
    visit(|page| {
        // The four corners are one block, and the ends of the middle row a blinker.
        load(
            page,
            "x = 16, y = 16, rule = B3/S23:T16,16\no14bo8$2o13bo7$o14bo!",
            "7",
        );
        expect_objects(page, &["1 × blinker", "1 × block"]);
        load(page, "x = 9, y = 9, rule = B3/S23:T9,9\nbo$2bo$3o!", "5");
        expect_objects(page, &["1 × glider"]);
        // In a box, the glider ends as a block in the corner.
        page.set("shape", "box");
        page.expect_count("#objects li", 0);
        expect_objects(page, &["1 × block"]);
        load(page, "x = 8, y = 9, rule = B3/S23:T8,9\n4$8o!", "8");
        page.set("rule", "B/S2");
        expect_objects(page, &["1 × pattern that needs the wrap"]);
    });
}

#[test]
fn two_unnamed_ships_have_their_own_codes_and_pictures() {
    visit(|page| {
        // A light and a middleweight spaceship, in a rule where they have no names.
        load(
            page,
            "x = 6, y = 16, rule = B36/S23\nbo2bo$o$o3bo$4o8$3bo$bo3bo$o$o4bo$5o!",
            "20",
        );
        expect_objects(page, &["1 × spaceship of period 4"; 2]);
        let shown = page.eval(
            "[...$('objects').querySelectorAll('code, path')].map(it => it.textContent || it.getAttribute('d'))",
        );
        let shown: HashSet<String> = serde_json::from_value(shown).unwrap();
        assert!(shown.len() == 4 && shown.contains("xq4_6frc"), "{shown:?}");
    });
}

#[test]
fn the_list_goes_when_its_board_does() {
    visit(|page| {
        page.set("text", "3o!");
        for button in ["#clear", "#soup", "#load", "#undo"] {
            load(page, "2o$2o!", "4");
            expect_objects(page, &["1 × block"]);
            page.click(button);
            page.expect(
                "$('objects').textContent + $('objects-summary').textContent",
                "",
            );
        }
    });
}
