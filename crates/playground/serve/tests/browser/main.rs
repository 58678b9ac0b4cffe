//! The built page, used as a visitor would use it.

mod driver;

use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use driver::Browser;
use serde_json::{Value, json};

/// The address of the site, which also holds `checks` built for each kernel.
static SITE: LazyLock<String> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("site");
    serve::build(&folder).unwrap();
    for (name, flags) in [("portable.wasm", ""), ("simd128.wasm", serve::SIMD)] {
        fs::copy(serve::compile("checks", flags).unwrap(), folder.join(name)).unwrap();
    }
    let (address, serve) = serve::listen(&folder, 0).unwrap();
    std::thread::spawn(serve);
    address
});

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
    10bo5bo7bo$11bo3bo$12b2o!";

/// The left, top, width and height of the canvas's live pixels, in the light theme.
const LIT: &str = "(() => {
    const { data, width } = $('board').getContext('2d')
        .getImageData(0, 0, $('board').width, $('board').height);
    let [left, top, right, bottom] = [1e9, 1e9, 0, 0];
    for (let i = 0; i < data.length / 4; i++) if (data[4 * i] < 100) {
        const [x, y] = [i % width, Math.floor(i / width)];
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
    }
    return [left, top, right - left, bottom - top];
})()";

/// Opens the page, waits for its pattern to run, and lets `act` use it.
fn visit(act: impl FnOnce(&Browser)) {
    let (address, page) = (&*SITE, Browser::start());
    page.set_screen(1280, 800, "light");
    page.open(address);
    page.expect("$('rate').textContent != '0'", true);
    act(&page);
    assert_eq!(page.console(), json!([]));
}

fn paste(page: &Browser, text: &str) {
    page.eval(&format!(
        "(clipboardData => (clipboardData.setData('text', {}), document.body.dispatchEvent(
            new ClipboardEvent('paste', {{ clipboardData, bubbles: true }}))))(new DataTransfer())",
        json!(text)
    ));
}

fn lit(page: &Browser) -> [i64; 4] {
    serde_json::from_value(page.eval(LIT)).unwrap()
}

#[test]
fn a_drawn_glider_moves_and_is_undone() {
    visit(|page| {
        for control in ["#clear", "#fit", "[value=draw]"] {
            page.click(control);
        }
        page.drag("mouse", &[&[(408, 300)]]);
        page.drag("mouse", &[&[(416, 308)]]);
        page.drag("mouse", &[&[(400, 316), (416, 316)]]);
        page.expect_text("population", "5");
        let [left, top, ..] = lit(page);
        page.keys("nnnn");
        page.expect_text("generation", "4");
        assert_eq!(lit(page), [left + 8, top + 8, 24, 24]);
        page.click("#census");
        page.expect_text("objects", "As a whole: glider.");

        (0..5).for_each(|_| page.click("#undo"));
        page.expect_text("population", "2");
        page.click("[value=erase]");
        page.drag("mouse", &[&[(408, 300)]]);
        page.expect_text("population", "1");
    });
}

#[test]
fn stamps_turn_and_fingers_pan_and_zoom() {
    visit(|page| {
        for control in ["#clear", "#fit", "[value=stamp]"] {
            page.click(control);
        }
        page.set("classic", "Acorn");
        page.click("#turn");
        page.drag("touch", &[&[(400, 300)]]);
        page.expect_text("population", "7");
        page.click("[value=pan]");
        page.expect(&format!("{LIT}.slice(2)"), json!([24, 56]));
        let [left, top, ..] = lit(page);
        page.drag("touch", &[&[(300, 300), (340, 320)]]);
        page.expect(LIT, json!([left + 40, top + 20, 24, 56]));
        page.drag(
            "touch",
            &[&[(400, 300), (350, 300)], &[(500, 300), (550, 300)]],
        );
        page.expect(&format!("{LIT}.slice(2)"), json!([48, 112]));
        page.click("#census");
        page.expect("$('objects').textContent.includes('41 × blinker')", true);
    });
}

#[test]
fn a_pasted_gun_reaches_a_billion_generations() {
    visit(|page| {
        paste(page, &format!("#N <b>gun</b>\nx = 36, y = 9\n{GUN}"));
        page.expect_text("file-note", "Loaded <b>gun</b>.");
        page.set("speed", "30");
        page.click("#step");
        page.expect_text("generation", "1,073,741,824");
        // Generation 4 has 51 cells, and each 30 generations add a glider of 5.
        page.expect_text("population", "178,957,021");
        page.click("#save");
        page.expect(
            "$('file-note').textContent.includes('pass the limit')",
            true,
        );
        page.click("#undo");
        page.expect_text("population", "36");
    });
}

#[test]
fn bad_input_gets_its_error_in_place_and_changes_nothing() {
    visit(|page| {
        paste(page, "3o!");
        page.expect_text("population", "3");
        paste(page, "x = 3, y = 3\nbo$2<b>o!");
        page.expect(
            "$('file-note').textContent.startsWith('line 2, column 5')",
            true,
        );
        page.eval(
            "(dataTransfer => (dataTransfer.items.add(new File([new Uint8Array(65 << 20)], 'a')),
                document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }))
            ))(new DataTransfer())",
        );
        page.expect_text(
            "file-note",
            "the file is too large: the limit here is 64 MiB",
        );
        page.set("rule", "B3/S2x");
        page.expect(
            "$('rule').closest('section').innerText.includes('character 6')",
            true,
        );
        page.expect_text("population", "3");
    });
}

#[test]
fn a_link_opens_the_same_board() {
    visit(|page| {
        paste(page, "x = 3, y = 3, rule = B36/S23:T20,10\nbo$2bo$3o!");
        page.expect_text("population", "5");
        page.click("#step");
        page.expect_text("generation", "1");
        let picture = lit(page);
        page.click("#share");
        page.expect("location.hash.startsWith('#rle=')", true);
        page.open(page.eval("location.href").as_str().unwrap());
        let state =
            "[$('rule').value, $('shape').value, $('size').value, $('generation').textContent]";
        page.expect(state, json!(["B36/S23", "torus", "20 × 10", "1"]));
        assert_eq!(lit(page), picture);
    });
}

#[test]
fn a_game_is_won_undone_and_redone_by_keys() {
    visit(|page| {
        let count = |class| format!("$('columns').querySelectorAll('.{class}').length");
        page.click("[value=four]");
        page.keys("4");
        page.expect(&count("Yellow"), 1);
        page.keys("z");
        page.expect(&count("disc"), 0);

        page.set("computer", "");
        page.keys("121212h");
        page.expect_text("advice", "Try column 1.");
        page.keys("1");
        page.expect_text("headline", "Red wins");
        page.expect(&count("winning"), 4);
        page.keys("z");
        page.expect_text("headline", "Red to move");
        page.keys("y");
        page.expect_text("headline", "Red wins");

        page.click("#new");
        page.keys("3333333");
        page.expect(&count("Red.ejected"), 1);
    });
}

/// Calls an export of `checks` with each kernel, and gives what `call` makes of each.
fn with_each_kernel(page: &Browser, call: &str) -> Value {
    page.eval(&format!(
        "Promise.all(['portable', 'simd128'].map(name => WebAssembly.instantiateStreaming(fetch(name + '.wasm'))))
            .then(modules => modules.map(module => module.instance.exports)).then({call})"
    ))
}

#[test]
fn both_kernels_agree_with_a_plain_reference() {
    visit(|page| {
        let boards = with_each_kernel(page, "kernels => kernels.map(kernel => kernel.check())");
        assert_eq!(boards, json!([264, 264]));
    });
}

#[test]
#[ignore = "a benchmark"]
fn speed() {
    visit(|page| {
        page.set("side", "1024");
        page.set("shape", "torus");
        page.click("#soup");
        page.expect_text("size", "1024 × 1024");
        page.expect("$('population').textContent.length > 5", true);
        let frames = "(async () => {
            const now = () => [+$('generation').textContent.replaceAll(',', ''), performance.now()];
            const [generation, time] = now();
            await new Promise(done => setTimeout(done, 4000));
            return (now()[0] - generation) / (now()[1] - time) * 1000;
        })()";
        println!("frames a second: {}", page.eval(frames));
        page.click("#toggle");
        let rates = "kernels => Array.from({ length: 5 }, () => kernels.map(kernel => {
            const start = performance.now();
            kernel.step_soup(4000);
            return Math.round(4000 * 2 ** 20 / (performance.now() - start) / 1e5) / 10;
        }))";
        let native = Vec::from_iter((0..5).map(|_| {
            let start = std::time::Instant::now();
            checks::step_soup(4000);
            (4000.0 * 1024.0 * 1024.0 / start.elapsed().as_secs_f64() / 1e9).round()
        }));
        println!("billions of cells a second, native: {native:?}");
        println!("portable and simd128: {}", with_each_kernel(page, rates));
    });
}

#[test]
#[ignore = "writes pictures to look at"]
fn screenshots() {
    visit(|page| {
        for (device, width, height) in [("desktop", 1280, 800), ("phone", 390, 844)] {
            for scheme in ["light", "dark"] {
                page.set_screen(width, height, scheme);
                page.open(&SITE);
                page.expect("$('rate').textContent != '0'", true);
                for view in ["life", "four"] {
                    page.click(&format!("[value={view}]"));
                    page.set("computer", "");
                    page.keys(if scheme == "light" {
                        "44352345"
                    } else {
                        "4453627"
                    });
                    std::thread::sleep(Duration::from_secs(1));
                    let name = format!("{view}-{device}-{scheme}.png");
                    fs::write(
                        Path::new(env!("CARGO_TARGET_TMPDIR")).join(name),
                        page.screenshot(),
                    )
                    .unwrap();
                }
            }
        }
    });
}
