//! Every vector operation and circuit, on every kernel, against plain arithmetic.

use alloc::vec::Vec;

use super::engine::Logic;
use super::*;
use crate::Rule;
use crate::model::check;

#[test]
fn the_expected_kernel_is_chosen() {
    // An emulator that lacks a feature would silently test a slower kernel.
    // Building with this variable set makes that a failure.
    let mut names = Vec::new();
    Kernel::each(|| names.push(kernel_name()));
    assert_eq!(names.last(), Some(&"portable"));
    if let Some(expected) = option_env!("LIFE_EXPECT_KERNEL") {
        assert_eq!(Kernel::preferred().name(), expected);
    }
}

#[test]
fn a_forced_kernel_reaches_other_threads() {
    let mut names = Vec::new();
    Kernel::each(|| names.push(std::thread::spawn(kernel_name).join().unwrap()));
    assert_eq!(names.last(), Some(&"portable"));
    assert!(names.windows(2).all(|pair| pair[0] != pair[1]), "{names:?}");
}

struct Operations([u64; 8], [u64; 8], u32);

impl Job for Operations {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I) {
        let Operations(a, b, bits) = self;
        let (x, y) = (isa.load(&a), isa.load(&b));
        let expect = |vector: I::Vector, lane: &dyn Fn(u64, u64) -> u64| {
            let mut words = [0; 8];
            vector.store(&mut words);
            for i in 0..I::Vector::WORDS {
                assert_eq!(words[i], lane(a[i], b[i]));
            }
        };
        expect(x & y, &|a, b| a & b);
        expect(x | y, &|a, b| a | b);
        expect(x ^ y, &|a, b| a ^ b);
        expect(x.and_not(y), &|a, b| a & !b);
        expect(x.select(y, x.filled(5)), &|a, b| (a & b) | (!a & 5));
        expect(x.shift_up(bits), &|a, _| a << bits);
        expect(x.shift_down(bits), &|a, _| a >> bits);
        expect(x.ternary::<0xca>(y, x.filled(5)), &|a, b| {
            (a & b) | (!a & 5)
        });

        let lanes = b[0] % (1 << I::Vector::WORDS);
        let single_bits: [u64; 8] = core::array::from_fn(|i| (lanes >> i & 1) << bits);
        assert_eq!(isa.load(&single_bits).nonzero_words(), lanes);

        let (plane, mut spread) = (bits % 8, [0; MAX_BYTES]);
        isa.spread(b[0]).store_bytes(&mut spread);
        for (i, byte) in bytemuck::bytes_of(&a)[..I::Vector::BYTES]
            .iter()
            .enumerate()
        {
            assert_eq!(x.gather(plane) >> i & 1, u64::from(byte >> plane & 1));
            assert_eq!(u64::from(spread[i]), (b[0] >> i & 1) * 255);
        }
    }
}

#[test]
fn operations_match_plain_words() {
    fn property(seed: u64) {
        let mut random = crate::model::Random::new(seed);
        let mut words = || core::array::from_fn(|_| random.word());
        Kernel::chosen().run(Operations(words(), words(), seed as u32 % 64));
    }
    Kernel::each(|| check(100, property as fn(u64)));
}

/// The next state of all 512 neighbourhoods, one a bit, fed by rows or else by columns.
struct TruthTable {
    by_columns: bool,
}

impl StepJob for TruthTable {
    type Output = [u64; 8];

    #[inline(always)]
    fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C) -> [u64; 8] {
        let mut cells = [[0; 8]; 9];
        for (position, plane) in cells.iter_mut().enumerate() {
            for case in 0..512 {
                plane[case / 64] |= (case as u64 >> (8 - position) & 1) << (case % 64);
            }
        }
        let mut next = [0; 8];
        for at in (0..8).step_by(I::Vector::WORDS) {
            let cell = |position: usize| isa.load(&cells[position][at..]);
            let ([above, row, below], circuit) = if self.by_columns {
                let column = |i| Row::new(cell(i), cell(i + 3), cell(i + 6));
                ([0, 1, 2].map(column), circuit.transposed())
            } else {
                let row = |i| Row::new(cell(i), cell(i + 1), cell(i + 2));
                ([0, 3, 6].map(row), circuit)
            };
            circuit.next(above, row, below).store(&mut next[at..]);
        }
        next
    }
}

/// Asserts that two rows at once give what each does alone, on all 4,096 blocks of 3 × 4 cells.
struct TwoRows;

impl StepJob for TwoRows {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, C: Circuit>(self, isa: I, circuit: C) {
        /// Bit `i` of word `n` is bit `n` of `i`, so a word has every case of six cells.
        const SIX_CELLS: [u64; 6] = [
            0xaaaa_aaaa_aaaa_aaaa,
            0xcccc_cccc_cccc_cccc,
            0xf0f0_f0f0_f0f0_f0f0,
            0xff00_ff00_ff00_ff00,
            0xffff_0000_ffff_0000,
            0xffff_ffff_0000_0000,
        ];
        if !C::IS_SHORT {
            return;
        }
        for other_six in 0..64_u64 {
            let cell = |n: usize| match n {
                ..6 => isa.splat(SIX_CELLS[n]),
                _ => isa.splat((other_six >> (n - 6) & 1) * u64::MAX),
            };
            let rows = [0, 3, 6, 9].map(|n| Row::new(cell(n), cell(n + 1), cell(n + 2)));
            let upper = circuit.next_upper(rows[0], rows[1], rows[2]);
            let lower = circuit.next_lower(rows[1], rows[2], rows[3]);
            for (y, next) in [upper, lower].into_iter().enumerate() {
                let alone = circuit.next(rows[y], rows[y + 1], rows[y + 2]);
                assert_eq!((next ^ alone).nonzero_words(), 0);
            }
        }
    }
}

fn assert_circuit_agrees(rule: Rule) {
    Engine::new(rule).run(TwoRows);
    for by_columns in [false, true] {
        let table = Engine::new(rule).run(TruthTable { by_columns });
        let found = Rule::from_fn(|case| table[usize::from(case / 64)] >> (case % 64) & 1 == 1);
        assert_eq!(found, rule, "by columns: {by_columns}");
    }
}

#[test]
fn circuits_match_the_rule_on_every_neighbourhood() {
    fn property(seed: u64) {
        assert_circuit_agrees(crate::model::Random::new(seed).rule());
    }
    Kernel::each(|| {
        assert_circuit_agrees(Rule::LIFE);
        check(300, property as fn(u64));
    });
}

#[test]
fn polynomials_match_the_rule_whichever_terms_they_skip() {
    for birth in ["36", "236", "136", "036", "3678", "38", "4"] {
        for survival in ["23", "123", "023", "34678", "238", "237", ""] {
            let rule = std::format!("B{birth}/S{survival}").parse().unwrap();
            Kernel::each(|| assert_circuit_agrees(rule));
        }
    }
    for rule in ["B2/S34H", "B3/S23H", "B1/S2H", "B3/S4V", "B2/S013V"] {
        Kernel::each(|| assert_circuit_agrees(rule.parse().unwrap()));
    }
}

#[test]
fn a_rule_that_is_one_letter_from_counts_has_its_own_circuit() {
    for count in 1..8 {
        for (letter, _) in crate::rule::hensel::letters(count) {
            for text in [
                std::format!("B{count}{letter}/S"),
                std::format!("B08/S{count}-{letter}"),
                std::format!("B{count}{letter}/S{}-{letter}", 8 - count),
            ] {
                let rule = text.parse().unwrap();
                assert!(
                    matches!(Engine::new(rule).logic, Logic::Amended(_)),
                    "{text}"
                );
                Kernel::each(|| assert_circuit_agrees(rule));
            }
        }
    }
}
