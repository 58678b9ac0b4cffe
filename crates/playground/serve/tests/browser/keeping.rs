//! What a reload keeps, and what the page says when it cannot load or cannot keep.

use std::fs;

use serde_json::json;

use crate::{host, lit, load, open_with, reload, scratch, text_of, visit};

#[test]
fn a_reload_keeps_the_board_its_view_and_its_settings() {
    visit(|page| {
        load(
            page,
            "x = 3, y = 3, rule = 345/2/4:K30*,20\n.A$2.B$3A!",
            "5",
        );
        page.keys("n-r");
        page.drag("mouse", &[&[(300, 300), (347, 323)]]);
        page.set("state", "2");
        page.set("classic", "Eater");
        page.click("#tool-erase");
        let state = "[...['rule', 'shape', 'side', 'state', 'classic'].map(id => $(id).value),
            ...['generation', 'population', 'preview'].map(id => $(id).textContent), $('tool-erase').checked]";
        let (picture, before) = (lit(page), page.eval(state));
        reload(page);
        assert_eq!((lit(page), page.eval(state)), (picture, before));
    });
}

#[test]
fn a_reload_keeps_the_game_its_settings_and_the_view_chosen() {
    visit(|page| {
        page.click("nav [value=four]");
        for (id, value) in [
            ("level", "hard"),
            ("computer", "none"),
            ("rows", "5"),
            ("both", "draw"),
        ] {
            page.set(id, value);
        }
        page.keys("445z");
        reload(page);
        let state =
            "[$('four').hidden, ...['level', 'computer', 'rows', 'both'].map(id => $(id).value)]";
        page.expect(state, json!([false, "hard", "none", "5", "draw"]));
        page.expect_count("#columns .disc", 2);
        page.keys("y");
        page.expect_count("#columns .disc", 3);
    });
}

#[test]
fn what_version_1_stored_still_opens_and_what_is_damaged_is_reported() {
    visit(|page| {
        let board = ("board", include_str!("../fixtures/board-v1.rle"));
        let settings = ("settings", include_str!("../fixtures/settings-v1.json"));
        open_with(
            page,
            &[
                board,
                settings,
                ("game", include_str!("../fixtures/game-v1.json")),
            ],
        );
        let state =
            "[$('population').textContent, $('classic').value, $('speed').value, $('level').value]";
        page.expect(state, json!(["5", "Acorn", "-2", "medium"]));
        assert_eq!(lit(page)[2..], [23, 23]);
        page.expect_count("#columns .disc", 4);

        open_with(page, &[("board", "x = 1, y = 1\n<"), ("game", "{")]);
        page.expect_within("note", "the last visit's board cannot be read");
        page.expect_within("advice", "the last visit's game cannot be read");
    });
}

#[test]
fn a_board_too_large_to_keep_says_so() {
    visit(|page| {
        page.set("rule", "B3/S23:P2000,2000");
        page.click("#soup");
        page.expect("$('unkept-board').hidden", false);
        page.click("#undo");
        assert_eq!(text_of(page, "population"), "0");
        page.expect("$('unkept-board').hidden", true);
    });
}

#[test]
fn a_file_that_fails_to_load_is_reported() {
    visit(|page| {
        for (missing, message) in [
            (
                "playground_bg.wasm",
                "could not be loaded (playground_bg.wasm: error 404)",
            ),
            ("worker.js", "has stopped (worker.js could not be loaded)"),
        ] {
            let folder = scratch("broken");
            fs::create_dir_all(&folder).unwrap();
            for file in fs::read_dir(scratch("site")).unwrap().map(Result::unwrap) {
                fs::copy(file.path(), folder.join(file.file_name())).unwrap();
            }
            fs::remove_file(folder.join(missing)).unwrap();
            page.open(&host(&folder));
            page.expect_within("failure", message);
            assert_eq!(page.eval("$('failure').checkVisibility()"), true);
        }
        page.console(); // the missing files are logged
    });
}
