//! Push-up four.

use serde_json::json;

use crate::driver::{DOWN, ENTER, LEFT, RIGHT};
use crate::{Browser, visit};

const DISCS: &str = "#columns .disc";

/// Opens the game, for two people.
pub fn visit_game(act: impl FnOnce(&Browser)) {
    visit(|page| {
        page.click("nav [value=four]");
        page.set("computer", "none");
        act(page);
    });
}

#[test]
fn the_computer_answers_and_a_game_is_won_undone_and_redone_by_keys() {
    visit(|page| {
        page.click("nav [value=four]");
        page.keys("4");
        page.expect_within("advice", "The computer played column");
        page.keys("z");
        page.expect_count(DISCS, 0);

        page.set("computer", "none");
        page.keys("1212121");
        page.expect_text("headline", "Red wins");
        page.expect_count(".winning", 4);
        page.control_key('z');
        page.expect_text("headline", "Red to move");
        page.keys("y");
        page.expect_text("headline", "Red wins");
    });
}

#[test]
fn the_keys_play_after_any_control_is_clicked() {
    visit_game(|page| {
        page.click("nav [value=four]");
        page.keys(&format!("{LEFT}{ENTER}"));
        assert_eq!(page.eval("$('four').hidden"), false);
        page.expect_count("#column-3 .disc", 1);

        // A click on its label gives a menu the focus without opening it.
        page.eval("$('rows').parentElement.dispatchEvent(new Event('pointerdown'))");
        for keys in [DOWN, RIGHT, '5'] {
            page.eval("$('rows').focus()");
            page.keys(&keys.to_string());
        }
        page.expect_count(DISCS, 2);
        page.expect_value("rows", "6");

        page.click("#new");
        page.keys(&format!("1{ENTER}"));
        page.expect_count("#column-1 .disc", 2);
    });
}

#[test]
fn a_game_that_is_replaced_can_be_brought_back() {
    visit_game(|page| {
        page.keys("445");
        page.set("width", "9");
        page.expect_count("#columns button", 9);
        page.expect_within("advice", "Undo brings back the last one");
        page.click("#back");
        page.expect_count(DISCS, 3);
        page.expect_value("width", "7");

        page.click("#new");
        page.expect_count(DISCS, 0);
        page.keys("z");
        page.expect_count(DISCS, 3);

        // The computer takes over the game as it stands.
        page.set("computer", "yellow");
        page.expect_count(DISCS, 4);

        // Neither its move nor a reload loses the game that Undo left.
        crate::reload(page);
        page.expect_count(DISCS, 4);
        page.keys("y");
        page.expect_count(DISCS, 0);
    });
}

#[test]
fn a_size_out_of_range_is_refused_and_the_menus_show_what_is_in_force() {
    visit_game(|page| {
        page.keys("4");
        page.set("rows", "12");
        page.expect_text("advice", "choose a number from 3 to 9");
        page.expect_count(DISCS, 1);
        page.set("length", "3");
        assert_eq!(
            page.eval("[$('rows').value, $('length').value]"),
            json!(["6", "3"])
        );
        page.keys("12121");
        page.expect_text("headline", "Red wins");
    });
}

#[test]
fn only_the_present_hint_is_marked() {
    visit_game(|page| {
        page.keys("121212h");
        page.expect_text("advice", "Try column 1.");
        page.expect_count("#column-1.hinted", 1);
        page.keys("3");
        page.expect_count(".hinted", 0);
        page.keys("hh");
        page.expect_text("advice", "Try column 2.");
        page.expect_count(".hinted", 1);
    });
}

#[test]
fn the_game_starts_under_the_standard_rule_and_says_why_a_player_won() {
    visit_game(|page| {
        page.expect_text(
            "advice",
            "If a move gives both players a line, the mover wins.",
        );
        page.keys("11223344");
        page.expect_text("headline", "Yellow wins");
        page.expect_text(
            "advice",
            "Yellow's move gave both players a line, so the mover wins.",
        );
        page.set("both", "opponent_wins");
        page.keys("11223344");
        page.expect_text("headline", "Red wins");
        page.expect_within("advice", "so the mover loses.");
        page.click("#new");
        page.keys("1121213243");
        page.expect_text("advice", "Yellow's move lifted Red's discs into line.");
    });
}

#[test]
fn a_finished_game_is_reviewed_and_each_blunder_can_be_seen() {
    visit_game(|page| {
        page.set("rows", "4");
        page.set("width", "4");
        page.keys("1414141");
        let blunder = "Move 2: Yellow played column 4, which loses in 9 moves. Column 1 draws.";
        page.expect_within("review", blunder);
        page.click("#blunder-0");
        page.expect_count(DISCS, 1);
        page.expect_count("#column-1.hinted", 1);
        page.click("#blunder-0");
        page.expect_count(DISCS, 7);
        page.click("#new");
        page.expect_count("#review button", 0);
    });
}
