//! Both WebAssembly kernels, held to a plain reference and timed.

use std::fs;

use serde_json::{Value, json};

use crate::{Browser, host, scratch, visit};

/// Calls an export of `checks` with each kernel, and gives what `call` makes of each.
fn with_each_kernel(page: &Browser, call: &str) -> Value {
    let folder = scratch("kernels");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("index.html"), "<link rel=icon href=data:,>").unwrap();
    for (name, flags) in [("portable.wasm", ""), ("simd128.wasm", serve::SIMD)] {
        fs::copy(serve::compile("checks", flags).unwrap(), folder.join(name)).unwrap();
    }
    page.open(&host(&folder));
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
        page.set("rule", "B3/S23:T1024,1024");
        page.click("#soup");
        page.click("#toggle");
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
        #[cfg(feature = "native-speed")]
        {
            let native = Vec::from_iter((0..5).map(|_| {
                let start = std::time::Instant::now();
                checks::step_soup(4000);
                (4000.0 * 1024.0 * 1024.0 / start.elapsed().as_secs_f64() / 1e9).round()
            }));
            println!("billions of cells a second, native: {native:?}");
        }
        println!("portable and simd128: {}", with_each_kernel(page, rates));
    });
}
