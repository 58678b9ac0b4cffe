//! Random rules of every family, each with a plain version.

use std::collections::HashMap;
use std::fmt::Write;

use life_automata::Automaton;
use life_automata::life_core::Rule;

use crate::model::{Around, Case, Random};

fn faded(state: u8, lives: bool, states: usize) -> u8 {
    match state {
        0 => lives.into(),
        1 if lives => 1,
        _ => ((usize::from(state) + 1) % states) as u8,
    }
}

/// Two states or Generations, with a rule of counts or with any table.
pub(crate) fn generations(random: &mut Random) -> Case {
    let states = random.pick(&[2, 2, 3, 4, 5, 6, 9, 18, 256]);
    let mask = random.pick(&[
        0b111_101_111,
        0b111_101_111,
        0b010_101_010,
        0b110_101_011,
        0,
    ]);
    let mut answers: Vec<bool> = (0..512).map(|_| random.below(3) == 0).collect();
    answers[0] &= states == 2;
    let rule = Rule::from_fn(|block| match mask {
        0 => answers[usize::from(block)],
        _ => answers[(block & mask).count_ones() as usize + usize::from(block & 16)],
    });
    let next = move |around: Around, _| {
        let block = (0..9).fold(0, |bits, at| {
            bits << 1 | u16::from(around(at % 3 - 1, at / 3 - 1) == 1)
        });
        faded(around(0, 0), rule.next(block), states)
    };
    Case {
        automaton: format!("{rule}/{states}").parse().unwrap(),
        reach: 1,
        next: Box::new(next),
    }
}

/// Each neighbourhood at range 2, with its rows between spaces.
pub(crate) const SHAPES: [(char, &str); 14] = [
    ('M', "##### ##### ##.## ##### #####"),
    ('N', "..#.. .###. ##.## .###. ..#.."),
    ('C', ".###. ##### ##.## ##### .###."),
    ('2', "..#.. .###. ##.## .###. ..#.."),
    ('B', ".#.#. #.#.# .#.#. #.#.# .#.#."),
    ('D', "#.#.# .#.#. #...# .#.#. #.#.#"),
    ('+', "..#.. ..#.. ##.## ..#.. ..#.."),
    ('X', "#...# .#.#. ..... .#.#. #...#"),
    ('*', "#.#.# .###. ##.## .###. #.#.#"),
    ('#', ".#.#. ##### .#.#. ##### .#.#."),
    ('H', "###.. ####. ##.## .#### ..###"),
    ('A', "#.#.. .##.. ##.## ..##. ..#.#"),
    ('3', "..#.. ..#.. ##... ...#. ....#"),
    ('L', ".#######. ######### ####.#### .#######. ..#####.."),
];

/// Larger than Life on a square, on a drawn neighbourhood, or on a named one.
pub(crate) fn ranged(random: &mut Random) -> Case {
    let mut range = random.pick(&[1, 2, 3]);
    let square = |range: i64| {
        let side = 2 * range + 1;
        let offsets = (0..side * side).map(move |at| (at % side - range, at / side - range));
        offsets.filter(|offset| *offset != (0, 0))
    };
    let (name, offsets): (String, Vec<_>) = match random.below(4) {
        0 => ("M".into(), square(range).collect()),
        1 => {
            let digits: Vec<_> = (0..range * (range + 1)).map(|_| random.below(16)).collect();
            let is_drawn = |bit: usize| digits[bit / 4] & 8 >> (bit % 4) != 0;
            let offsets = square(range).enumerate().filter(|(bit, _)| is_drawn(*bit));
            let name = digits
                .iter()
                .fold("@".into(), |name, digit| format!("{name}{digit:x}"));
            (name, offsets.map(|(_, offset)| offset).collect())
        }
        _ => {
            range = 2;
            let (letter, picture) = random.pick(&SHAPES);
            let rows = picture.split(' ').zip(-2..);
            let offsets = rows.flat_map(|(row, y)| {
                row.match_indices('#')
                    .map(move |(x, _)| (x as i64 - row.len() as i64 / 2, y))
            });
            (letter.into(), offsets.collect())
        }
    };
    let states = random.pick(&[2, 2, 3, 256]);
    ranged_on(range, &name, offsets, states, random)
}

pub(crate) fn ranged_on(
    range: i64,
    name: &str,
    offsets: Vec<(i64, i64)>,
    states: usize,
    random: &mut Random,
) -> Case {
    let lists = [(); 2].map(|()| {
        (0..=offsets.len())
            .filter(|_| random.below(5) < 2)
            .collect::<Vec<_>>()
    });
    let [birth, survival] = [0, 1].map(|at| {
        lists[at]
            .iter()
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(",")
    });
    let is_triangular = name == "L";
    let next = move |around: Around, is_odd: bool| {
        let flip = if is_triangular && is_odd { -1 } else { 1 };
        let count = offsets
            .iter()
            .filter(|(x, y)| around(*x, y * flip) == 1)
            .count();
        let state = around(0, 0);
        faded(
            state,
            lists[usize::from(state == 1)].contains(&count),
            states,
        )
    };
    Case {
        automaton: format!("R{range},C{states},S{survival},B{birth},N{name}")
            .parse()
            .unwrap(),
        reach: range << u8::from(is_triangular),
        next: Box::new(next),
    }
}

const CLOCKWISE: [(i64, i64); 8] = [
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
];

/// Every arrangement of `inputs` that a symmetry allows.
fn images(inputs: &[u8], symmetry: &str) -> Vec<Vec<u8>> {
    let len = inputs.len();
    let turns = symmetry.chars().find_map(|c| c.to_digit(10)).unwrap_or(1) as usize;
    let mut images: Vec<Vec<u8>> = (0..turns)
        .map(|turn| [&inputs[turn * len / turns..], &inputs[..turn * len / turns]].concat())
        .collect();
    if symmetry.contains("reflect") {
        for mut image in images.clone() {
            image[usize::from(len > 2)..].reverse();
            images.push(image);
        }
    }
    if symmetry == "permute" {
        images[0].sort_unstable();
    }
    images
}

/// A table with variables. Its plain version lists every case.
pub(crate) fn table(random: &mut Random) -> Case {
    const SQUARE: &str = "none permute rotate4 rotate4reflect reflect_horizontal";
    let (name, neighbors, symmetries) = random.pick(&[
        ("vonNeumann", &[0, 2, 4, 6][..], SQUARE),
        ("Moore", &[0, 1, 2, 3, 4, 5, 6, 7], SQUARE),
        ("Moore", &[0, 1, 2, 3, 4, 5, 6, 7], "rotate8 rotate8reflect"),
        (
            "hexagonal",
            &[0, 2, 3, 4, 6, 7],
            "none permute rotate2 rotate3 rotate6 rotate6reflect",
        ),
        ("oneDimensional", &[6, 2], "none permute reflect"),
    ]);
    let symmetry = random.pick(&symmetries.split(' ').collect::<Vec<_>>());
    let states = 2 + random.below(2);
    let mut text = format!(
        "@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{name}\nsymmetries:{symmetry}\n"
    );
    // The items: each state, and then the variables.
    let mut items: Vec<(String, Vec<u8>)> = (0..states as u8)
        .map(|it| (it.to_string(), vec![it]))
        .collect();
    for name in 'a'..='j' {
        let first = random.below(states);
        let values: Vec<u8> = (0..random.pick(&[2, states]))
            .map(|at| ((first + at) % states) as u8)
            .collect();
        let list: Vec<_> = values.iter().map(u8::to_string).collect();
        writeln!(text, "var {name}={{{}}}", list.join(",")).unwrap();
        items.push((name.into(), values));
    }

    let mut cases: HashMap<(u8, Vec<u8>), u8> = HashMap::new();
    for _ in 0..8 {
        let mut line: Vec<usize> = (0..=neighbors.len())
            .map(|_| random.below(items.len()))
            .collect();
        let choices = [random.below(states), random.pick(&line)];
        line.push(random.pick(&choices));
        let names: Vec<_> = line.iter().map(|item| items[*item].0.as_str()).collect();
        writeln!(text, "{}", names.join(",")).unwrap();

        // The variable that changes fastest comes first.
        let mut used: Vec<usize> = (0..items.len())
            .filter(|item| line.contains(item))
            .collect();
        used.sort_by_key(|item| line.iter().filter(|other| *other == item).count() > 1);
        for mut number in 0..used.iter().map(|item| items[*item].1.len()).product() {
            let mut values = vec![0; items.len()];
            for item in &used {
                let list = &items[*item].1;
                values[*item] = list[number % list.len()];
                number /= list.len();
            }
            let cells: Vec<u8> = line.iter().map(|item| values[*item]).collect();
            for image in images(&cells[1..=neighbors.len()], symmetry) {
                cases
                    .entry((cells[0], image))
                    .or_insert(cells[neighbors.len() + 1]);
            }
        }
    }
    let next = move |around: Around, _| {
        let mut cells: Vec<u8> = neighbors
            .iter()
            .map(|at| around(CLOCKWISE[*at].0, CLOCKWISE[*at].1))
            .collect();
        if symmetry == "permute" {
            cells.sort_unstable();
        }
        *cases.get(&(around(0, 0), cells)).unwrap_or(&around(0, 0))
    };
    Case {
        automaton: Automaton::from_rule_file(&text).unwrap(),
        reach: 1,
        next: Box::new(next),
    }
}

/// A tree with three nodes at each depth.
pub(crate) fn tree(random: &mut Random) -> Case {
    let order = [
        (-1, -1),
        (1, -1),
        (-1, 1),
        (1, 1),
        (0, -1),
        (-1, 0),
        (1, 0),
        (0, 1),
        (0, 0),
    ];
    let (states, neighbors) = (random.pick(&[2, 3, 7, 256]), random.pick(&[4, 8]));
    let count = 3 * (neighbors + 1);
    let mut text = format!(
        "@RULE Random\n@TREE\nnum_states={states}\nnum_neighbors={neighbors}\nnum_nodes={count}\n"
    );
    let mut nodes = Vec::new();
    for depth in (0..count).map(|node| node / 3 + 1) {
        let mut branch = |_| match depth {
            1 => random.below(states),
            _ => 3 * (depth - 2) + random.below(3),
        };
        let node: Vec<usize> = (0..states).map(&mut branch).collect();
        let list: Vec<_> = node.iter().map(usize::to_string).collect();
        writeln!(text, "{depth} {}", list.join(" ")).unwrap();
        nodes.push(node);
    }
    let next = move |around: Around, _| {
        let cells = order[8 - neighbors..]
            .iter()
            .map(|(x, y)| usize::from(around(*x, *y)));
        cells.fold(count - 1, |node, state| nodes[node][state]) as u8
    };
    Case {
        automaton: Automaton::from_rule_file(&text).unwrap(),
        reach: 1,
        next: Box::new(next),
    }
}
