//! Headless Chromium, driven through `chromedriver` on loopback.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use base64::prelude::*;
use serde_json::{Value, json};

pub struct Browser {
    driver: Child,
    agent: ureq::Agent,
    session: String,
}

impl Browser {
    pub fn start() -> Browser {
        let mut command = Command::new("chromedriver");
        let driver = command.arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.expect("install chromium and chromium-driver");
        let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines();
        let port = (lines.by_ref().map_while(Result::ok))
            .find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")));
        std::thread::spawn(|| lines.count());
        let config = ureq::config::Config::builder().proxy(None);
        let mut browser = Browser {
            driver,
            agent: config.http_status_as_error(false).build().into(),
            session: format!("http://127.0.0.1:{}/session", port.unwrap()),
        };

        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
            --disable-background-networking --disable-component-update";
        let mut args = Vec::from_iter(flags.split(' '));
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

    fn devtools(&self, command: &str, params: Value) -> Value {
        self.post(
            "/goog/cdp/execute",
            json!({ "cmd": command, "params": params }),
        )
    }

    /// Loads a page afresh.
    pub fn open(&self, url: &str) {
        for url in ["about:blank", url] {
            self.post("/url", json!({ "url": url }));
        }
    }

    pub fn set_screen(&self, width: u32, height: u32, scheme: &str) {
        let size = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600 });
        self.devtools("Emulation.setDeviceMetricsOverride", size);
        let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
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
            if found == wanted || start.elapsed() > Duration::from_secs(60) {
                return assert_eq!(found, wanted, "{expression}; console: {}", self.console());
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    #[track_caller]
    pub fn expect_text(&self, id: &str, text: &str) {
        self.expect(&format!("$('{id}').textContent.trim()"), text);
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        let found = self.post(
            "/element",
            json!({ "using": "css selector", "value": selector }),
        );
        let element = found.as_object().unwrap().values().next().unwrap();
        self.post(
            &format!("/element/{}/click", element.as_str().unwrap()),
            json!({}),
        );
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

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.agent.delete(&self.session).call();
        let _ = self.driver.kill().and(self.driver.wait());
    }
}
