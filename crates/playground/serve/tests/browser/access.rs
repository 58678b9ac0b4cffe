//! The page for fingers, screen readers, reduced motion and forced colours.

use serde_json::json;

use crate::game::visit_game;
use crate::{DESKTOP, PHONE, paste, visit};

/// The controls that are shown.
const CONTROLS: &str = "[...document.querySelectorAll('button, input, select, textarea')].filter(it => it.checkVisibility())";

#[test]
fn an_ejection_shows_without_motion() {
    visit_game(|page| {
        page.prefer("prefers-reduced-motion", "reduce");
        page.keys("3333333");
        page.expect_within("advice", "Red lost a disc off the top.");
        let ejected = "getComputedStyle(document.querySelector('#column-3 .Red.ejected'))";
        let state = format!("[{ejected}.opacity > 0.5, {ejected}.animationName]");
        assert_eq!(page.eval(&state), json!([true, "none"]));
    });
}

#[test]
fn forced_colours_leave_the_discs_and_the_frame() {
    visit_game(|page| {
        page.keys("1");
        let colours = "[...document.querySelectorAll('#columns, #columns .Red')].map(it => getComputedStyle(it).backgroundColor)";
        let usual = page.eval(colours);
        page.prefer("forced-colors", "active");
        page.expect("matchMedia('(forced-colors: active)').matches", true);
        assert_eq!(page.eval(colours), usual);
    });
}

#[test]
fn the_slider_and_the_menus_have_names() {
    visit(|page| {
        let names = ["#speed", "#shape", "#side", "#state"].map(|id| page.accessible_name(id));
        assert_eq!(names, ["Speed", "Board", "Side", "State to draw in"]);
    });
}

#[test]
fn on_a_phone_every_control_is_44_pixels_and_fits_the_screen() {
    visit(|page| {
        page.set_screen(PHONE);
        page.click("#tool-stamp");
        page.expect("$('stamps').hidden", false);
        for view in ["life", "four"] {
            page.click(&format!("nav [value={view}]"));
            let misfits = format!(
                "{CONTROLS}.filter(it => Math.min(it.offsetWidth, it.offsetHeight) < 44
                    || it.getBoundingClientRect().right > innerWidth).map(it => it.outerHTML)"
            );
            assert_eq!(page.eval(&misfits), json!([]));
        }
    });
}

#[test]
fn no_control_moves_when_a_note_appears() {
    visit(|page| {
        let places = format!("{CONTROLS}.map(it => it.getBoundingClientRect().top)");
        for size in [DESKTOP, PHONE] {
            page.set_screen(size);
            page.keys("n");
            page.expect_text("note", "");
            let before = page.eval(&places);
            paste(page, &format!("#N {}\no!", "A long name. ".repeat(40)));
            page.expect_within("note", "Loaded");
            assert_eq!(page.eval(&places), before);
        }
    });
}
