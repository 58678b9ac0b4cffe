//! The colours of states that no rule file has coloured.

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];

/// Colour `index` of `count` that run evenly from `first` to `last`.
pub(super) fn gradient(first: [u8; 3], last: [u8; 3], index: usize, count: usize) -> [u8; 3] {
    let steps = count.saturating_sub(1).max(1);
    [0, 1, 2].map(|part| {
        let (first, last) = (usize::from(first[part]), usize::from(last[part]));
        ((first * (steps - index) + last * index + steps / 2) / steps) as u8
    })
}

/// Black, white for the living, and then from light blue to dark purple for the dying.
pub(super) fn fading(states: usize) -> Vec<[u8; 3]> {
    let dying =
        (0..states - 2).map(|age| gradient([40, 150, 255], [110, 20, 130], age, states - 2));
    [BLACK, WHITE].into_iter().chain(dying).collect()
}

/// Black, white, and then bright hues, each far from those just before it.
pub(super) fn distinct(states: usize) -> Vec<[u8; 3]> {
    const WHEEL: [[u8; 3]; 6] = [
        [255, 60, 60],
        [255, 255, 60],
        [60, 255, 60],
        [60, 255, 255],
        [60, 60, 255],
        [255, 60, 255],
    ];
    let hues = (0..states - 2).map(|index| {
        // The golden angle, on a wheel of 600 hues.
        let hue = index * 229 % 600;
        gradient(WHEEL[hue / 100], WHEEL[(hue / 100 + 1) % 6], hue % 100, 101)
    });
    [BLACK, WHITE].into_iter().chain(hues).collect()
}
