//! Rules, the board's shape, and the examples.

use serde_json::json;

use crate::driver::ENTER;
use crate::{Browser, GLIDER, lit, load, open_with, paste, settle, text_of, visit};

const MENUS: &str = "[$('rule').value, $('shape').value, $('side').value]";

fn pan_far_away(page: &Browser) {
    for _ in 0..3 {
        page.drag("mouse", &[&[(100, 100), (800, 600)]]);
    }
}

#[test]
fn a_new_shape_keeps_every_cell_wherever_the_view_is() {
    visit(|page| {
        load(page, GLIDER, "5");
        pan_far_away(page);
        page.set("shape", "torus");
        page.expect(MENUS, json!(["B3/S23", "torus", "256"]));
        assert_eq!(text_of(page, "population"), "5");

        page.click("#soup");
        let soup = text_of(page, "population");
        pan_far_away(page);
        for shape in ["box", "klein", "sphere", "cross", "plane", "torus"] {
            page.set("shape", shape);
            assert_eq!(text_of(page, "population"), soup, "{shape}");
            page.expect_value("shape", shape);
        }
    });
}

#[test]
fn a_smaller_side_says_what_it_drops_and_undo_restores_the_side_and_the_view() {
    visit(|page| {
        load(page, "x = 100, y = 1, rule = B3/S23:T100,10\n100o!", "100");
        page.expect(MENUS, json!(["B3/S23", "torus", "100 × 10"]));
        page.drag("mouse", &[&[(300, 300), (310, 350)]]);
        let picture = lit(page);
        page.set("side", "64");
        page.expect_text("population", "64");
        page.expect_within("note", "no place for 36 cells. Undo");
        page.click("#undo");
        page.expect_value("side", "100 × 10");
        assert_eq!(lit(page), picture);
    });
}

#[test]
fn the_rule_field_takes_a_suffix_and_puts_back_what_it_refuses() {
    visit(|page| {
        load(page, GLIDER, "5");
        page.click("#rule");
        page.control_key('a');
        page.keys(&format!("B3/S2x{ENTER}"));
        page.expect_within("note", "`B3/S2x` at character 6");
        page.expect_value("rule", "B3/S23");

        // A click elsewhere enters the rule too, and must not wipe what is said about it.
        page.click("#rule");
        page.control_key('a');
        page.keys("B3/S2y");
        page.click("#step");
        page.expect("$('generation').textContent != '0'", true);
        page.expect_within("note", "`B3/S2y`");

        page.set("rule", "B36/S23:T64,64");
        page.expect(MENUS, json!(["B36/S23", "torus", "64"]));
        page.set("rule", "Brian's Brain");
        page.expect(MENUS, json!(["/2/3", "torus", "64"]));
        page.set("rule", "B3/S23:T0,20");
        page.expect(MENUS, json!(["B3/S23", "other", "Endless"]));
        page.expect_text("population", "5");
    });
}

#[test]
fn each_state_is_drawn_in_its_own_colour() {
    visit(|page| {
        page.set("rule", "WireWorld");
        page.click("#tool-draw");
        page.expect_count("#state option", 3);
        page.set("state", "3");
        page.drag("mouse", &[&[(400, 300), (480, 300)]]);
        page.set("state", "1");
        page.drag("mouse", &[&[(400, 300)]]);
        page.keys("n");
        page.expect_text("generation", "1");
        settle(page);
        let cells = "[[255, 70, 50], [70, 160, 255], [200, 150, 30]].map(([r, g, b]) => {
            const { data } = $('board').getContext('2d').getImageData(0, 0, 800, 600);
            return data.filter((_, i) => i % 4 == 0 && data[i] == r && data[i + 1] == g && data[i + 2] == b).length / 225;
        })";
        assert_eq!(page.eval(cells), json!([1, 1, 4]));

        page.set("rule", "Life");
        page.expect_text("population", "1");
        page.expect_within("note", "lacks the state of 5 cells. Undo");
        page.expect_value("state", "1");
    });
}

#[test]
fn a_rule_file_serves_the_patterns_that_name_it_and_outlasts_a_reload() {
    visit(|page| {
        let table = "@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n2000";
        paste(page, &format!("\u{feff}# A comment\n@RULE Fade\n{table}"));
        page.expect_text("note", "Loaded the rule Fade.");
        load(page, "x = 3, y = 1, rule = Fade\nA.B!", "2");
        page.set("rule", "Fade:T9,9");
        settle(page);
        crate::reload(page);
        page.expect(MENUS, json!(["Fade", "torus", "9"]));
        page.click("#step");
        page.expect_text("population", "1");
    });
}

#[test]
fn a_first_visit_plays_and_so_does_each_example_at_one_click() {
    visit(|page| {
        open_with(page, &[]);
        page.expect("$('generation').textContent != '0'", true);
        page.expect_count("#example-menu button", 12);
        for index in 0..12 {
            page.click("#examples");
            page.click(&format!("#example-menu [value='{index}']"));
            let about = format!("$('example-menu').children[{index}].lastChild.data.trim()");
            page.expect(&format!("$('note').textContent.startsWith({about})"), true);
            settle(page);
            page.expect("$('generation').textContent != '0'", true);
            assert_ne!(text_of(page, "population"), "0", "{index}");
        }
        page.expect(MENUS, json!(["B3/S23", "klein", "40 × 32"]));
    });
}
