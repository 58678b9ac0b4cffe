//! `cargo run [PORT]` builds the playground into `dist`, and serves it on loopback.

use std::process::ExitCode;

fn run() -> serve::Result {
    let port = std::env::args().nth(1).unwrap_or("8000".into());
    let port = (port.parse()).map_err(|_| format!("{port:?} is not a port number"))?;
    let folder = serve::root().canonicalize()?.join("dist");
    serve::build(&folder)?;
    let (address, serve) = serve::listen(&folder, port)?;
    println!("Built {}\nOpen {address} (Ctrl-C stops)", folder.display());
    serve();
    Ok(())
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
