//! The libraries in a browser, and a model of an interactive program on them.
//!
//! The state and every decision are here. The scripts in `site` pass events in, and put what
//! comes back on the page. A [`Life`] lives in a worker, and runs in slices of time. Work that
//! cannot be sliced, [`census`] and [`choose`], gets a worker of its own, which the page can end.

mod four;
mod life;

pub use four::{Four, choose, levels};
pub use life::{Life, census, classics};

/// Any error reaches the page as its message.
type Result<T = ()> = std::result::Result<T, wasm_bindgen::JsError>;
