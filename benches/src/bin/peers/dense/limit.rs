//! The yardstick: how fast one core could step cells if it did nothing but the logic.

/// Cells a second: AVX2 logic operations a second, times 256 cells, over the 17 operations
/// that Conway's rule takes. `None` without AVX2.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "a compiler would fold the operations away")]
pub(super) fn sample() -> Option<f64> {
    const LOOPS: u64 = 200_000;
    const OPERATIONS_A_LOOP: u64 = 96;
    if !is_x86_feature_detected!("avx2") {
        return None;
    }
    // SAFETY: the processor has AVX2, and the block declares every register that it changes.
    let (elapsed, ()) = benches::measure::time(|| unsafe {
        std::arch::asm!(
            "2:",
            ".rept 8",
            ".irp r, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11",
            r"vpxor ymm\r, ymm\r, ymm15",
            ".endr",
            ".endr",
            "dec rcx",
            "jnz 2b",
            "vzeroupper",
            inout("rcx") LOOPS => _,
            clobber_abi("sysv64"),
            options(nomem, nostack),
        );
    });
    Some((LOOPS * OPERATIONS_A_LOOP) as f64 / elapsed.as_secs_f64() * 256.0 / 17.0)
}

#[cfg(not(target_arch = "x86_64"))]
pub(super) fn sample() -> Option<f64> {
    None
}
