//! Every serde form of `life-core`.
#![no_main]

use life_core::{Grid, HashLife, Rule, SparseGrid};
use life_fuzz::{exercise, load};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    load::<Rule>(data);
    load::<Grid>(data)
        .iter_mut()
        .for_each(|board| exercise(board));
    load::<SparseGrid>(data)
        .iter_mut()
        .for_each(|board| exercise(board));
    load::<HashLife>(data)
        .iter_mut()
        .for_each(|board| exercise(board));
});
