//! What the benchmarks and the peer table share.

pub mod golly;
pub mod measure;
pub mod table;

/// Any failure stops a measurement.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Runs the Rust blocks of the README and of `docs/` as tests.
#[cfg(doctest)]
mod pages {
    macro_rules! pages {
        ($($name:ident: $path:literal,)*) => {$(
            #[doc = include_str!(concat!("../../", $path))]
            struct $name;
        )*};
    }

    pages! {
        Readme: "README.md",
        Architecture: "docs/architecture.md",
        Automata: "docs/automata.md",
        Census: "docs/census.md",
        CommandLine: "docs/command-line.md",
        Formats: "docs/formats.md",
        HashLife: "docs/hashlife.md",
        Performance: "docs/performance.md",
        PushupFour: "docs/pushup-four.md",
        Rules: "docs/rules.md",
        Sparse: "docs/sparse.md",
        StoredForms: "docs/stored-forms.md",
        StreamFormat: "docs/stream-format.md",
        Streaming: "docs/streaming.md",
    }
}
