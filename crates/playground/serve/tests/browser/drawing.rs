//! The tools, the view and the keys of the Life board.

use serde_json::json;

use crate::driver::{ENTER, RIGHT, TAB};
use crate::{GLIDER, GUN, PHONE, lit, load, settle, text_of, visit};

#[test]
fn a_drawn_glider_moves_and_is_undone_and_redone() {
    visit(|page| {
        page.click("#tool-draw");
        page.drag("mouse", &[&[(416, 300)]]);
        page.drag("mouse", &[&[(432, 316)]]);
        page.drag("mouse", &[&[(400, 332), (432, 332)]]);
        page.expect_text("population", "5");
        let [left, top, ..] = lit(page);
        page.keys("nnnn");
        page.expect_text("generation", "4");
        assert_eq!(lit(page), [left + 16, top + 16, 47, 47]);

        (0..5).for_each(|_| page.click("#undo"));
        page.expect_text("population", "2");
        page.click("#redo");
        page.expect_text("population", "5");
        page.click("#tool-erase");
        page.drag("mouse", &[&[(416, 300)]]);
        page.expect_text("population", "4");
    });
}

#[test]
fn stamps_turn_and_fingers_pan_and_zoom() {
    visit(|page| {
        page.click("#tool-stamp");
        page.set("classic", "Acorn");
        page.click("#turn");
        page.drag("touch", &[&[(400, 300)]]);
        page.expect_text("population", "7");
        page.click("#tool-pan");
        let [left, top, ..] = lit(page);
        page.drag("touch", &[&[(300, 300), (340, 320)]]);
        assert_eq!(lit(page), [left + 40, top + 20, 47, 111]);
        page.drag(
            "touch",
            &[&[(400, 300), (350, 300)], &[(500, 300), (550, 300)]],
        );
        assert_eq!(lit(page)[2..], [95, 223]);
    });
}

#[test]
fn on_a_phone_draw_shows_large_cells_in_a_grid_and_a_second_tap_erases() {
    visit(|page| {
        page.set_screen(PHONE);
        page.set("rule", "B3/S23:T256,256");
        page.click("#tool-draw");
        page.drag("touch", &[&[(200, 200)]]);
        page.expect_text("population", "1");
        assert_eq!(lit(page)[2..], [15, 15]);
        let grey_pixels = "$('board').getContext('2d').getImageData(0, 0, 32, 32).data
            .filter((part, i) => i % 4 == 0 && part < 255).length";
        assert_eq!(page.eval(grey_pixels), 32 * 32 - 30 * 30);
        page.drag("touch", &[&[(200, 200)]]);
        page.expect_text("population", "0");

        // From too far away to aim, the first tap zooms in.
        page.click("#fit");
        page.drag("touch", &[&[(200, 200)]]);
        assert_eq!(text_of(page, "population"), "0");
        page.drag("touch", &[&[(200, 200)]]);
        assert_eq!(lit(page)[2..], [15, 15]);
    });
}

#[test]
fn clear_comes_back_from_a_distant_view() {
    visit(|page| {
        load(page, "o500000000bo!", "2");
        page.click("#clear");
        page.click("#tool-stamp");
        page.drag("touch", &[&[(400, 300)]]);
        page.click("#tool-pan");
        assert_eq!(lit(page)[2..], [47, 47]);
    });
}

#[test]
fn a_pinch_whose_first_finger_slides_leaves_no_cell_and_keeps_redo() {
    visit(|page| {
        page.click("#tool-draw");
        page.drag("touch", &[&[(200, 200)]]);
        page.expect_text("population", "1");
        page.click("#undo");
        page.expect_text("population", "0");

        page.touch("touchStart", &[(400, 300)]);
        page.touch("touchMove", &[(370, 300)]);
        page.expect("$('population').textContent != '0'", true);
        page.touch("touchStart", &[(370, 300), (470, 300)]);
        page.touch("touchMove", &[(320, 300), (520, 300)]);
        page.touch("touchEnd", &[]);
        assert_eq!(text_of(page, "population"), "0");
        page.click("#redo");
        page.expect_text("population", "1");
    });
}

#[test]
fn after_a_click_on_a_control_the_keys_still_work_the_board() {
    visit(|page| {
        page.click("#soup");
        let soup = text_of(page, "population");
        page.keys(" ");
        page.expect("$('generation').textContent != '0'", true);
        page.keys("z");
        page.expect_text("generation", "0");
        assert_eq!(text_of(page, "population"), soup);

        load(page, GLIDER, "5");
        page.click("#tool-erase");
        let [left, ..] = lit(page);
        page.keys(&RIGHT.to_string());
        assert_eq!(lit(page)[0], left - 64);
        assert_eq!(page.eval("$('tool-erase').checked"), true);

        // A control that is reached with Tab gets its own keys.
        page.keys(&format!("{TAB}{TAB}{ENTER}"));
        page.expect_text("generation", "1");
    });
}

#[test]
fn paste_and_undo_keys_work_on_any_control_but_a_text_field() {
    visit(|page| {
        page.click("#text");
        page.keys("3o!");
        page.control_key('a');
        page.control_key('c');
        for id in ["speed", "tool-pan", "shape", "soup"] {
            page.eval(&format!("$('{id}').focus()"));
            page.control_key('v');
            page.expect_text("population", "3");
            page.control_key('z');
            page.expect_text("population", "0");
        }
        page.control_key('y');
        page.expect_text("population", "3");
        page.click("#text");
        page.control_key('z');
        assert_eq!(text_of(page, "population"), "3");
    });
}

#[test]
fn a_pasted_gun_reaches_a_billion_generations() {
    visit(|page| {
        load(page, &format!("#N <b>gun</b>\nx = 36, y = 9\n{GUN}"), "36");
        page.expect_text("note", "Loaded <b>gun</b>.");
        page.eval("($('speed').value = 30, $('speed').dispatchEvent(new Event('input')))");
        page.click("#step");
        page.expect_text("generation", "1,073,741,824");
        // Generation 4 has 51 cells, and each 30 generations add a glider of 5.
        page.expect_text("population", "178,957,021");

        // That is too many cells for RLE, but the page still saves them, and keeps them.
        let (name, text) = crate::files::save(page);
        assert_eq!((name.as_str(), &text[..4]), ("b-gun-b.mc", "[M2]"));
        settle(page);
        crate::reload(page);
        let shown = "[$('population').textContent, $('stride').textContent]";
        page.expect(
            shown,
            json!(["178,957,021", "1,073,741,824 generations a step"]),
        );
    });
}
