//! Files, links and their errors.

use serde_json::json;

use crate::driver::ESCAPE;
use crate::{
    Browser, GLIDER, PHONE, SITE, await_start, lit, load, paste, reload, settle, text_of, visit,
};

/// Clicks Save, and returns the name and the text of the file that the page offers.
pub fn save(page: &Browser) -> (String, String) {
    page.eval(
        "(window.saved = null, URL.createObjectURL = blob => (window.blob = blob, '#'),
            HTMLAnchorElement.prototype.click = async function () { saved = [this.download, await blob.text()] }, 0)",
    );
    page.click("#save");
    page.expect("saved != null", true);
    serde_json::from_value(page.eval("saved")).unwrap()
}

fn link(page: &Browser) -> String {
    page.click("#share");
    page.expect_count("#link-box:popover-open", 1);
    page.keys(&ESCAPE.to_string());
    page.eval("$('link').value").as_str().unwrap().into()
}

/// Opens a link from another page, so that the playground is loaded afresh.
fn follow(page: &Browser, link: &str) {
    page.open("about:blank");
    page.open(link);
    await_start(page);
}

#[test]
fn bad_input_gets_its_error_in_the_pages_words_and_changes_nothing() {
    visit(|page| {
        load(page, "3o!", "3");
        for (text, message) in [
            ("x = 3, y = 3\nbo$2<b>o!", "line 2, column 5"),
            ("999999999999o!", "live cells pass the limit"),
            (
                "x = 1, y = 1, rule = B03/S23\no!",
                "give it a size, as in B03/S23:T64,64",
            ),
            (
                "x = 1, y = 1, rule = Unheard\no!",
                "open the rule's .rule file first",
            ),
            (".#\n..#", "fill the short rows"),
        ] {
            paste(page, text);
            page.expect_within("note", message);
            let note = text_of(page, "note");
            let api_words = ["Limits", "Grid", "macrocell", "Reader", "life_io", "folder"];
            assert!(!api_words.iter().any(|word| note.contains(word)), "{note}");
        }
        page.set("rule", "B0/S");
        page.expect_text(
            "note",
            "rule B0/S would fill an endless board; give it a size, as in B0/S:T64,64",
        );
        page.eval(
            "(dataTransfer => (dataTransfer.items.add(new File([new Uint8Array(65 << 20)], 'a')),
                document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))
            ))(new DataTransfer())",
        );
        page.expect_text("note", "the file is too large: the limit here is 64 MiB");
        page.expect_text("population", "3");
    });
}

#[test]
fn a_saved_file_keeps_its_name_and_comments() {
    visit(|page| {
        let heading = "#N ../Our glider\n#O Nobody\n#C It flies.\n";
        load(page, &format!("{heading}x = 3, y = 3\n{GLIDER}"), "5");
        page.click("#clear");
        assert_eq!(save(page).0, "pattern.rle");
        page.click("#undo");
        settle(page);
        reload(page);
        let (name, text) = save(page);
        assert_eq!(name, "Our-glider.rle");
        assert!(text.contains(heading) && text.contains(GLIDER), "{text}");
    });
}

#[test]
fn a_link_opens_the_same_board_and_a_reload_keeps_later_edits() {
    visit(|page| {
        load(
            page,
            &format!("x = 3, y = 3, rule = B36/S23:T20,10\n{GLIDER}"),
            "5",
        );
        page.click("#step");
        page.expect_text("generation", "1");
        let (picture, link) = (lit(page), link(page));
        load(page, "3o!", "3");
        reload(page);
        page.expect_text("population", "3");

        follow(page, &link);
        let state =
            "[$('rule').value, $('shape').value, $('side').value, $('generation').textContent]";
        page.expect(state, json!(["B36/S23", "torus", "20 × 10", "1"]));
        assert_eq!(lit(page), picture);
        page.click("#undo");
        page.expect_text("population", "3");
        reload(page);
        assert_eq!(text_of(page, "population"), "3");
    });
}

#[test]
fn a_cut_link_is_refused_where_a_phone_can_see_it() {
    visit(|page| {
        page.set_screen(PHONE);
        load(page, GLIDER, "5");
        let link = link(page);
        load(page, "3o!", "3");
        let old_link = format!(
            "{}{}",
            *SITE,
            include_str!("../fixtures/link-0.1.1.txt").trim()
        );
        for cut in [
            &link[..link.len() - 8],
            &link[..SITE.len() + 5],
            &old_link[..old_link.len() - 14],
        ] {
            follow(page, cut);
            page.expect_within("note", "the link cannot be opened: it has been cut short");
            assert_eq!(text_of(page, "population"), "3");
        }
        let is_in_sight = "$('note').getBoundingClientRect().bottom < innerHeight
            && $('note').scrollHeight <= $('note').clientHeight";
        assert_eq!(page.eval(is_in_sight), true);

        let link = format!(
            "{}{}",
            *SITE,
            include_str!("../fixtures/link-0.1.2.txt").trim()
        );
        for (whole, population) in [(old_link, "5"), (link, "4")] {
            follow(page, &whole);
            page.expect_text("population", population);
        }
    });
}
