//! Conway's rule on one small torus, an integer a row, as a programmer would write it by hand.

pub(super) const SIDE: usize = 25;

pub(super) fn pack(cells: &[u8]) -> [u32; SIDE] {
    std::array::from_fn(|y| {
        let row = cells[y * SIDE..][..SIDE].iter().enumerate();
        row.fold(0, |bits, (x, cell)| bits | u32::from(*cell) << x)
    })
}

pub(super) fn unpack(rows: &[u32; SIDE], cells: &mut [u8]) {
    for (bits, row) in rows.iter().zip(cells.chunks_exact_mut(SIDE)) {
        for (x, cell) in row.iter_mut().enumerate() {
            *cell = (bits >> x & 1) as u8;
        }
    }
}

/// The ones and the twos of a sum of three bits.
fn add(a: u32, b: u32, c: u32) -> (u32, u32) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}

/// Each row's sums are worked out once, in a loop that the compiler vectorises.
pub(super) fn advance(rows: &mut [u32; SIDE], generations: u64) {
    const MASK: u32 = (1 << SIDE) - 1;
    for _ in 0..generations {
        let (mut ones, mut twos) = ([0; SIDE + 2], [0; SIDE + 2]);
        for (y, &row) in rows.iter().enumerate() {
            let left = (row << 1 | row >> (SIDE - 1)) & MASK;
            let right = (row >> 1 | row << (SIDE - 1)) & MASK;
            (ones[y + 1], twos[y + 1]) = add(left, row, right);
        }
        (ones[0], ones[SIDE + 1]) = (ones[SIDE], ones[1]);
        (twos[0], twos[SIDE + 1]) = (twos[SIDE], twos[1]);
        for (y, row) in rows.iter_mut().enumerate() {
            let (one, carry) = add(ones[y], ones[y + 1], ones[y + 2]);
            let (pairs, fours) = add(twos[y], twos[y + 1], twos[y + 2]);
            let (two, four) = (pairs ^ carry, fours ^ (pairs & carry));
            // The nine cells sum to 3, or to 4 with the centre alive.
            *row = (one & two & !four) | (*row & !one & !two & four);
        }
    }
}
