//! Builds the playground's folder, and serves a folder on loopback.

use std::fs;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::process::Command;

use tiny_http::{Header, Response, Server};

/// Any failure ends the program with its message.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const TARGET: &str = "wasm32-unknown-unknown";
/// The compiler flag for WebAssembly's vector instructions.
pub const SIMD: &str = "-Ctarget-feature=+simd128";

/// The playground's own folder.
pub fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// Compiles a package to WebAssembly with these compiler flags, and returns the module's path.
pub fn compile(package: &str, flags: &str) -> Result<PathBuf> {
    let mut rustc = Command::new("rustc");
    let printed = rustc.args(["--print", "target-libdir", "--target", TARGET]);
    if !Path::new(String::from_utf8(printed.output()?.stdout)?.trim()).exists() {
        return Err(
            format!("Rust lacks its WebAssembly target: run `rustup target add {TARGET}`").into(),
        );
    }
    // A folder for each set of flags, so that neither build undoes the other.
    let folder = root().join(if flags == SIMD {
        "target/simd128"
    } else {
        "target/portable"
    });
    let status = Command::new(env!("CARGO"))
        .args([
            "build",
            "--release",
            "--lib",
            "--target",
            TARGET,
            "-p",
            package,
        ])
        .current_dir(root())
        .env("CARGO_TARGET_DIR", &folder)
        .env("RUSTFLAGS", flags)
        .status()?;
    if !status.success() {
        return Err(format!("{package} did not build").into());
    }
    Ok(folder.join(format!("{TARGET}/release/{package}.wasm")))
}

/// Fills `folder` with the whole site, which any static host can serve.
pub fn build(folder: &Path) -> Result {
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(compile("playground", SIMD)?)
        .web(true)?
        .remove_name_section(true)
        .generate(folder)?;
    for file in fs::read_dir(root().join("site"))? {
        let file = file?;
        fs::copy(file.path(), folder.join(file.file_name()))?;
    }
    Ok(())
}

/// Listens on a loopback port, or any free one for 0. Returns the address, and the endless work
/// of serving the files that `folder` has now.
pub fn listen(folder: &Path, port: u16) -> Result<(String, impl FnOnce() + use<>)> {
    let mut files = Vec::new();
    for file in fs::read_dir(folder)? {
        let file = file?;
        files.push((
            format!("/{}", file.file_name().display()),
            fs::read(file.path())?,
        ));
    }
    let server = Server::http(SocketAddr::from((Ipv4Addr::LOCALHOST, port))).map_err(|error| {
        format!("cannot listen on port {port}: {error}; give another as an argument")
    })?;
    Ok((format!("http://{}/", server.server_addr()), move || {
        for request in server.incoming_requests() {
            let path = match request.url().split('?').next() {
                None | Some("/") => "/index.html",
                Some(path) => path,
            };
            let kind = match path.rsplit('.').next() {
                Some("html") => "text/html",
                Some("css") => "text/css",
                Some("js") => "text/javascript",
                _ => "application/wasm",
            };
            let response = match files.iter().find(|(name, _)| name == path) {
                Some((_, bytes)) => Response::from_data(bytes.clone())
                    .with_header(Header::from_bytes("Content-Type", kind).expect("ASCII")),
                None => Response::from_string("not found").with_status_code(404),
            };
            // A browser that has gone needs no answer.
            let _ = request.respond(response);
        }
    }))
}
