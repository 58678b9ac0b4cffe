//! The menu of examples.

use life_core::{Grid, Rect};
use life_io::Metadata;
use life_io::automata::Reader;
use wasm_bindgen::prelude::*;

use super::stamps::{ACORN, GLIDER, GUN, R_PENTOMINO};
use super::{Board, Life, Note, Tool};
use crate::{Error, Result};

struct Example {
    name: &'static str,
    about: &'static str,
    /// With the board's suffix, if it is bounded.
    rule: &'static str,
    start: Start,
    /// As for [`Life::set_speed`].
    speed: i32,
    /// On the plane, the cells to show on each side of the pattern, for it to grow into.
    margin: u64,
}

enum Start {
    /// Two-state patterns as RLE, each with the place of its top-left cell.
    Patterns(&'static [(&'static str, (i64, i64))]),
    /// Random cells over the whole board, this share of them alive.
    Soup(f64),
    /// A WireWorld circuit: `@` is an electron's head, `~` its tail and `#` wire.
    Circuit(&'static str),
}

/// Two clocks of different periods, each behind a diode, feed one wire.
const CIRCUIT: &str = "\
.~@###.......##...............
#.....########.######.........
.#####.......##......#........
......................#.......
.....................#########
......................#.......
.~@#######...##......#........
#.........####.######.........
.#########...##...............";

const EXAMPLES: [Example; 12] = [
    Example {
        name: "Glider gun",
        about: "Gosper's gun fires a glider every 30 generations, beside a growing acorn.",
        rule: "B3/S23",
        start: Start::Patterns(&[(GUN, (0, 0)), (ACORN, (-24, 60))]),
        speed: 0,
        margin: 36,
    },
    Example {
        name: "Methuselah",
        about: "The five cells of the R-pentomino take 1,103 generations to settle.",
        rule: "B3/S23",
        start: Start::Patterns(&[(R_PENTOMINO, (0, 0))]),
        speed: 0,
        margin: 56,
    },
    Example {
        name: "Replicator",
        about: "In HighLife, twelve cells copy themselves along a diagonal.",
        rule: "B36/S23",
        start: Start::Patterns(&[("2b3o$bo2bo$o3bo$o2bo$3o!", (0, 0))]),
        speed: -1,
        margin: 56,
    },
    Example {
        name: "Hensel rule",
        about: "In tlife, it matters where a cell's neighbours are, not only how many.",
        rule: "B3/S2-i34q:T160,128",
        start: Start::Soup(0.35),
        speed: -1,
        margin: 0,
    },
    Example {
        name: "Cave",
        about: "Each cell sides with most of its neighbours, and noise turns into caverns.",
        rule: "B5678/S45678:P80,64",
        start: Start::Soup(0.5),
        speed: -4,
        margin: 0,
    },
    Example {
        name: "Maze",
        about: "Corridors spread from five cells until they fill the box.",
        rule: "B3/S12345:P80,64",
        start: Start::Patterns(&[(R_PENTOMINO, (38, 30))]),
        speed: -1,
        margin: 0,
    },
    Example {
        name: "Day and Night",
        about: "Live and dead cells obey the same rule, and gather into continents.",
        rule: "B3678/S34678:T160,128",
        start: Start::Soup(0.5),
        speed: 0,
        margin: 0,
    },
    Example {
        name: "Brian's Brain",
        about: "Each cell fires once and then rests, so almost everything flies.",
        rule: "/2/3:T160,128",
        start: Start::Soup(0.2),
        speed: -2,
        margin: 0,
    },
    Example {
        name: "Star Wars",
        about: "With four states, ships stream out from fixed walls.",
        rule: "345/2/4:T160,128",
        start: Start::Soup(0.35),
        speed: -2,
        margin: 0,
    },
    Example {
        name: "WireWorld",
        about: "Two clocks send electrons through diodes and into one wire.",
        rule: "WireWorld",
        start: Start::Circuit(CIRCUIT),
        speed: -3,
        margin: 2,
    },
    Example {
        name: "Bosco's rule",
        about: "Each cell counts an 11 × 11 square, and soft blobs crawl about.",
        rule: "Bosco:T320,256",
        start: Start::Soup(0.5),
        speed: -1,
        margin: 0,
    },
    Example {
        name: "Klein bottle",
        about: "A glider that leaves by the bottom comes back at the top, mirrored.",
        rule: "B3/S23:K40*,32",
        start: Start::Patterns(&[(GLIDER, (2, 22))]),
        speed: -2,
        margin: 0,
    },
];

/// A button for each example, as HTML. Its value is the one to give [`Life::run_example`].
#[wasm_bindgen]
pub fn example_menu() -> String {
    let button = |(index, Example { name, about, .. }): (usize, &Example)| {
        format!("<button value={index}><b>{name}</b> {about}</button>")
    };
    EXAMPLES.iter().enumerate().map(button).collect()
}

impl Example {
    fn board(&self) -> Result<Board> {
        let (automaton, surface) = Reader::new().parse_rule(self.rule)?;
        let mut board = Board::blank(automaton, surface.unwrap_or_default())?;
        match self.start {
            Start::Patterns(patterns) => {
                for &(rle, place) in patterns {
                    board.paste(&life_io::parse(rle)?.to_grid()?, place, 1)?;
                }
            }
            Start::Soup(density) => {
                let area = board.surface().area();
                let soup = Grid::random(area.width() as usize, area.height() as usize, density, 1)?;
                board.paste(&soup, (0, 0), 1)?;
            }
            Start::Circuit(text) => {
                for (state, symbol) in (1..).zip(['@', '~', '#']) {
                    board.paste(&Grid::from_text(text, |it| it == symbol)?, (0, 0), state)?;
                }
            }
        }
        Ok(board)
    }

    fn metadata(&self) -> Metadata {
        let mut metadata = Metadata::default();
        metadata.name = Some(self.name.into());
        metadata.comments.push(self.about.into());
        metadata
    }
}

#[wasm_bindgen]
impl Life {
    /// Opens an example, and plays it.
    pub fn run_example(&mut self, index: usize) -> Result<Note> {
        let example = EXAMPLES
            .get(index)
            .ok_or_else(|| Error::new("there is no such example"))?;
        let note = self.start_on(example.board()?, example.metadata(), example.about);
        self.play_example(example);
        Ok(note)
    }
}

impl Life {
    /// Plays the first example, on a page that has had no board before.
    pub(super) fn welcome(&mut self) -> Result {
        let example = &EXAMPLES[0];
        self.board = example.board()?;
        self.metadata = example.metadata();
        self.revision += 1;
        self.play_example(example);
        Ok(())
    }

    fn play_example(&mut self, example: &Example) {
        if let Some(cells) = self.board.bounds().filter(|_| example.margin > 0) {
            let margin = example.margin;
            let (left, top) = (cells.left() - margin as i64, cells.top() - margin as i64);
            self.view.fit(Rect::new(
                left,
                top,
                cells.width() + 2 * margin,
                cells.height() + 2 * margin,
            ));
        }
        self.hand.tool = Tool::Pan;
        self.set_speed(example.speed);
        self.pace.stop();
        self.pace.play();
    }
}
