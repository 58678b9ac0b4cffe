//! Headless Chromium, driven through `chromedriver` on loopback.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use base64::prelude::*;
use serde_json::{Value, json};

pub const LEFT: char = '\u{e012}';
pub const RIGHT: char = '\u{e014}';
pub const DOWN: char = '\u{e015}';
pub const TAB: char = '\u{e004}';
pub const ENTER: char = '\u{e007}';
pub const ESCAPE: char = '\u{e00c}';
const CONTROL: char = '\u{e009}';

pub struct Browser {
    /// A shell that ends chromedriver, and so Chromium, when this process ends and its pipe closes.
    _driver: Child,
    agent: ureq::Agent,
    session: String,
}

impl Browser {
    /// Starts with an empty profile in this folder.
    pub fn start(profile: &Path) -> Browser {
        let _ = std::fs::remove_dir_all(profile);
        let mut shell = Command::new("sh");
        shell.args(["-c", "chromedriver --port=0 & exec >&-; read -r _; kill $!"]);
        let mut driver = shell
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines();
        let port = (lines.by_ref().map_while(Result::ok))
            .find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")))
            .expect("install chromium and chromium-driver");
        std::thread::spawn(|| lines.count());
        let config = ureq::config::Config::builder().proxy(None);
        let mut browser = Browser {
            _driver: driver,
            agent: config.http_status_as_error(false).build().into(),
            session: format!("http://127.0.0.1:{port}/session"),
        };

        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
            --disable-background-networking --disable-component-update --remote-debugging-pipe \
            --disable-features=BackForwardCache,SpareRendererForSitePerProcess,RenderDocument";
        let profile = format!("--user-data-dir={}", profile.display());
        let mut args = Vec::from_iter(flags.split(' ').chain([profile.as_str()]));
        let id = Command::new("id").arg("-u").output();
        if id.is_ok_and(|id| id.stdout == b"0\n") {
            args.push("--no-sandbox"); // Chromium refuses to run as root otherwise
        }
        let wishes = json!({
            "goog:chromeOptions": { "args": args },
            "goog:loggingPrefs": { "browser": "SEVERE" },
            "timeouts": { "script": 120_000 },
        });
        let session = browser.post("", json!({ "capabilities": { "alwaysMatch": wishes } }));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let request = self.agent.post(format!("{}{path}", self.session));
        let mut response = request.send(body.to_string()).unwrap();
        let text = response.body_mut().read_to_string().unwrap();
        assert!(response.status().is_success(), "{path} {body}: {text}");
        serde_json::from_str::<Value>(&text).unwrap()["value"].take()
    }

    pub fn devtools(&self, command: &str, params: Value) -> Value {
        self.post(
            "/goog/cdp/execute",
            json!({ "cmd": command, "params": params }),
        )
    }

    pub fn open(&self, url: &str) {
        self.post("/url", json!({ "url": url }));
    }

    pub fn reload(&self) {
        self.post("/refresh", json!({}));
    }

    pub fn set_screen(&self, (width, height): (u32, u32)) {
        let size = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600 });
        self.devtools("Emulation.setDeviceMetricsOverride", size);
    }

    /// Sets one media feature, such as `prefers-color-scheme`, and resets the others.
    pub fn prefer(&self, name: &str, value: &str) {
        let features = json!([{ "name": name, "value": value }]);
        self.devtools(
            "Emulation.setEmulatedMedia",
            json!({ "features": features }),
        );
    }

    /// The value of a JavaScript expression, in which `$` finds an element by its id.
    #[track_caller]
    pub fn eval(&self, expression: &str) -> Value {
        let script = format!("const $ = id => document.getElementById(id); return {expression}");
        self.post("/execute/sync", json!({ "script": script, "args": [] }))
    }

    /// Waits until an expression has this value.
    #[track_caller]
    pub fn expect(&self, expression: &str, wanted: impl Into<Value>) {
        let (wanted, start) = (wanted.into(), Instant::now());
        loop {
            let found = self.eval(expression);
            if found == wanted || start.elapsed() > Duration::from_secs(40) {
                return assert_eq!(found, wanted, "{expression}; console: {}", self.console());
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    #[track_caller]
    pub fn expect_text(&self, id: &str, text: &str) {
        self.expect(&format!("$('{id}').textContent.trim()"), text);
    }

    /// Waits until an element's text has this in it.
    #[track_caller]
    pub fn expect_within(&self, id: &str, part: &str) {
        let text = format!("$('{id}').textContent");
        self.expect(&format!("{text}.includes({}) || {text}", json!(part)), true);
    }

    #[track_caller]
    pub fn expect_value(&self, id: &str, value: &str) {
        self.expect(&format!("$('{id}').value"), value);
    }

    /// Waits until this many elements match a selector.
    #[track_caller]
    pub fn expect_count(&self, selector: &str, count: usize) {
        self.expect(
            &format!("document.querySelectorAll({}).length", json!(selector)),
            count,
        );
    }

    /// The path of the commands for the first element that matches a selector.
    #[track_caller]
    fn element(&self, selector: &str) -> String {
        let found = self.post(
            "/element",
            json!({ "using": "css selector", "value": selector }),
        );
        let element = found.as_object().unwrap().values().next().unwrap();
        format!("/element/{}", element.as_str().unwrap())
    }

    /// Clicks an element, once it is enabled.
    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.expect(
            &format!(
                "document.querySelector({})?.matches(':disabled')",
                json!(selector)
            ),
            false,
        );
        self.post(&format!("{}/click", self.element(selector)), json!({}));
    }

    /// The name that a screen reader would give an element.
    pub fn accessible_name(&self, selector: &str) -> Value {
        let url = format!("{}{}/computedlabel", self.session, self.element(selector));
        let text = self
            .agent
            .get(url)
            .call()
            .unwrap()
            .body_mut()
            .read_to_string()
            .unwrap();
        serde_json::from_str::<Value>(&text).unwrap()["value"].take()
    }

    /// Gives a control a value, as a user would.
    pub fn set(&self, id: &str, value: &str) {
        self.eval(&format!(
            "($('{id}').value = {}, $('{id}').dispatchEvent(new Event('change', {{ bubbles: true }})))",
            json!(value)
        ));
    }

    pub fn keys(&self, keys: &str) {
        let press = |key| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key }));
        let actions = Vec::from_iter(keys.chars().flat_map(press));
        self.post(
            "/actions",
            json!({ "actions": [{ "type": "key", "id": "keys", "actions": actions }] }),
        );
    }

    pub fn control_key(&self, key: char) {
        let steps = [
            ("keyDown", CONTROL),
            ("keyDown", key),
            ("keyUp", key),
            ("keyUp", CONTROL),
        ];
        let actions = steps.map(|(kind, key)| json!({ "type": kind, "value": key }));
        self.post(
            "/actions",
            json!({ "actions": [{ "type": "key", "id": "keys", "actions": actions }] }),
        );
    }

    /// Sends one touch event, such as `touchStart`, with the places of all the fingers that are down.
    pub fn touch(&self, kind: &str, fingers: &[(i32, i32)]) {
        let points = Vec::from_iter(
            fingers
                .iter()
                .enumerate()
                .map(|(id, (x, y))| json!({ "id": id, "x": x, "y": y })),
        );
        self.devtools(
            "Input.dispatchTouchEvent",
            json!({ "type": kind, "touchPoints": points }),
        );
    }

    /// Presses, moves and lifts a `"mouse"`, or several `"touch"` pointers at once.
    pub fn drag(&self, kind: &str, paths: &[&[(i32, i32)]]) {
        let pointer = |(number, path): (usize, &&[(i32, i32)])| {
            let to = |(x, y): &(i32, i32)| json!({ "type": "pointerMove", "x": x, "y": y });
            let mut actions = Vec::from_iter(path.iter().map(to));
            actions.insert(1, json!({ "type": "pointerDown", "button": 0 }));
            actions.push(json!({ "type": "pointerUp", "button": 0 }));
            let (id, parameters) = (format!("{kind}{number}"), json!({ "pointerType": kind }));
            json!({ "type": "pointer", "id": id, "parameters": parameters, "actions": actions })
        };
        let pointers = Vec::from_iter(paths.iter().enumerate().map(pointer));
        self.post("/actions", json!({ "actions": pointers }));
    }

    /// The screen as a PNG.
    pub fn screenshot(&self) -> Vec<u8> {
        let shot = self.devtools("Page.captureScreenshot", json!({}));
        BASE64_STANDARD
            .decode(shot["data"].as_str().unwrap())
            .unwrap()
    }

    /// The errors since it was last asked.
    pub fn console(&self) -> Value {
        self.post("/se/log", json!({ "type": "browser" }))
    }
}
