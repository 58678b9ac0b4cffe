//! The built page, used as a visitor would use it. The tests take turns in one browser.

mod access;
mod drawing;
mod driver;
mod files;
mod game;
mod keeping;
mod kernels;
mod objects;
mod rules;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use driver::Browser;
use serde_json::json;

const DESKTOP: (u32, u32) = (1280, 800);
const PHONE: (u32, u32) = (390, 844);

const GLIDER: &str = "bo$2bo$3o!";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
    10bo5bo7bo$11bo3bo$12b2o!";

/// The left, top, width and height of the canvas's live pixels, in the light theme. A grid line
/// takes the first row and column of each cell.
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

/// The site's address.
static SITE: LazyLock<String> = LazyLock::new(|| {
    let _ = fs::remove_dir_all(scratch("site"));
    serve::build(&scratch("site")).unwrap();
    host(&scratch("site"))
});

static BROWSER: LazyLock<Mutex<Browser>> =
    LazyLock::new(|| Mutex::new(Browser::start(&scratch("profile"))));

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Serves a folder on loopback, and returns its address.
fn host(folder: &Path) -> String {
    let (address, serve) = serve::listen(folder, 0).unwrap();
    std::thread::spawn(serve);
    address
}

/// Opens the page with nothing in its storage but these names and texts.
fn open_with(page: &Browser, stored: &[(&str, &str)]) {
    page.open(&format!("{}style.css", *SITE));
    page.eval(&format!(
        "(localStorage.clear(), sessionStorage.clear(),
            {}.forEach(([name, text]) => localStorage.setItem('life-playground/' + name, text)))",
        json!(stored)
    ));
    page.console();
    page.open(&SITE);
    await_start(page);
}

fn await_start(page: &Browser) {
    page.expect(
        "document.body.className == 'ready' && $('rule').value != ''",
        true,
    );
}

fn reload(page: &Browser) {
    page.reload();
    await_start(page);
}

/// Opens the page on a desktop with an empty plane, and lets `act` use it. No error may be logged.
fn visit(act: impl FnOnce(&Browser)) {
    LazyLock::force(&SITE);
    let page = BROWSER.lock().unwrap_or_else(PoisonError::into_inner);
    page.set_screen(DESKTOP);
    page.prefer("prefers-color-scheme", "light");
    open_with(&page, &[("board", "x = 0, y = 0\n!")]);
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

/// Pastes a pattern, and waits for the board to have its population.
#[track_caller]
fn load(page: &Browser, text: &str, population: &str) {
    paste(page, text);
    page.expect_text("population", population);
}

/// Waits until the worker has dealt with every event so far, and the page shows the outcome.
fn settle(page: &Browser) {
    page.eval(
        "import('./life-worker.js').then(async ({ call }) => {
            for (let i = 0; i < 2; i++) await Promise.all([
                call('revision'),
                new Promise(done => $('board').addEventListener('frame', done, { once: true })),
            ]);
        })",
    );
}

fn lit(page: &Browser) -> [i64; 4] {
    settle(page);
    serde_json::from_value(page.eval(LIT)).unwrap()
}

fn text_of(page: &Browser, id: &str) -> String {
    settle(page);
    let text = page.eval(&format!("$('{id}').textContent"));
    text.as_str().unwrap().into()
}

#[test]
#[ignore = "writes pictures to look at"]
fn screenshots() {
    visit(|page| {
        let shoot = |name: String| {
            std::thread::sleep(Duration::from_secs(1));
            fs::write(scratch(&format!("{name}.png")), page.screenshot()).unwrap();
        };
        for (device, size) in [("desktop", DESKTOP), ("phone", PHONE)] {
            for (scheme, example, moves) in [("light", 9, "241111111"), ("dark", 0, "11223344")] {
                page.set_screen(size);
                page.prefer("prefers-color-scheme", scheme);
                open_with(page, &[]);
                page.click("#examples");
                shoot(format!("examples-{device}-{scheme}"));
                page.click(&format!("#example-menu [value='{example}']"));
                settle(page);
                if example == 0 {
                    page.expect("+$('generation').textContent.replace(',', '') > 200", true);
                }
                shoot(format!("life-{device}-{scheme}"));
                page.click("nav [value=four]");
                page.set("computer", "none");
                page.keys(moves);
                page.expect("$('review').textContent.includes('Reviewing')", false);
                shoot(format!("four-{device}-{scheme}"));
            }
        }
    });
}
