//! The value of every position of a small board, worked backward from the finished ones.
//!
//! It shares no code with the crate. A column is a number whose leading 1 marks its height, with a
//! bit below that for each disc, the bottom one lowest and Yellow's set. A state is the turn, in
//! bit 0, and then the columns.

use pushup_four::{BothLines, FullBoard, Game, Player, Rules, Value};

pub(crate) struct Retrograde {
    rows: usize,
    columns: usize,
    /// For the player to move, on arriving at each state.
    values: Vec<Value>,
}

/// The value of a move that leaves the opponent with `value`.
pub(crate) fn one_ply_earlier(value: Value) -> Value {
    match value {
        Value::Win { plies } => Value::Loss { plies: plies + 1 },
        Value::Loss { plies } => Value::Win { plies: plies + 1 },
        other => other,
    }
}

/// Higher is better.
pub(crate) fn score(value: Value) -> i64 {
    match value {
        Value::Win { plies } => 1000 - i64::from(plies),
        Value::Loss { plies } => i64::from(plies) - 1000,
        _ => 0,
    }
}

impl Retrograde {
    /// Solves `game`'s board and rules. Positions that its history has used up are draws.
    pub(crate) fn new(game: &Game) -> Retrograde {
        let (rows, columns) = (game.board().rows(), game.board().columns());
        let mut table = Retrograde {
            rows,
            columns,
            values: Vec::new(),
        };
        let lines = table.lines(game.rules().line_length());
        let states = 2 << ((rows + 1) * columns);
        table.values = (0..states)
            .map(|state| table.ending(state, &lines, game.rules()))
            .collect();

        let mut past = game.clone();
        loop {
            if past.occurrences().map(|count| count + 1) == past.rules().repetition_limit()
                && past.occurrences().is_some()
            {
                let state = table.state_of(&past);
                table.values[state] = Value::Draw;
            }
            if past.undo().is_none() {
                break;
            }
        }

        let mut open: Vec<usize> = (0..states)
            .filter(|&s| table.values[s] == Value::Unknown)
            .collect();
        for plies in 1.. {
            let before = open.len();
            open.retain(|&state| {
                let best = table
                    .moves(state)
                    .max_by_key(|&value| score(value))
                    .unwrap();
                let is_due = best == Value::Win { plies } || best == Value::Loss { plies };
                if is_due {
                    table.values[state] = best;
                }
                !is_due
            });
            if open.len() == before {
                break;
            }
        }
        open.into_iter()
            .for_each(|state| table.values[state] = Value::Draw);
        table
    }

    /// The value of each column for the player to move.
    pub(crate) fn columns(&self, game: &Game) -> Vec<Value> {
        self.moves(self.state_of(game)).collect()
    }

    fn moves(&self, state: usize) -> impl Iterator<Item = Value> + '_ {
        (0..self.columns).map(move |column| {
            let old = self.column(state, column);
            let mut new = old << 1 | state & 1;
            if new >> self.rows > 1 {
                new = new % (1 << self.rows) + (1 << self.rows);
            }
            one_ply_earlier(self.values[state ^ 1 ^ (old ^ new) << self.shift(column)])
        })
    }

    fn shift(&self, column: usize) -> usize {
        1 + column * (self.rows + 1)
    }

    fn column(&self, state: usize, column: usize) -> usize {
        (state >> self.shift(column)) % (2 << self.rows)
    }

    fn state_of(&self, game: &Game) -> usize {
        let bit = |player| usize::from(player == Player::Yellow);
        (0..self.columns).fold(bit(game.turn()), |state, column| {
            let discs = (0..self.rows)
                .rev()
                .filter_map(|row| game.board().get(row, column));
            state | discs.fold(1, |code, disc| code << 1 | bit(disc)) << self.shift(column)
        })
    }

    /// Every line, as the bits of a state that its cells take.
    fn lines(&self, length: usize) -> Vec<usize> {
        let mut lines = Vec::new();
        for (row, column) in (0..self.rows).flat_map(|r| (0..self.columns).map(move |c| (r, c))) {
            for (up, right) in [(0, 1), (1, 0), (1, 1), (-1, 1)] {
                let cells = (0..length).map(|step| {
                    let (r, c) = (
                        row.wrapping_add_signed(up * step as isize),
                        column + right * step,
                    );
                    (r < self.rows && c < self.columns).then(|| 1_usize << (self.shift(c) + r))
                });
                lines.extend(cells.sum::<Option<usize>>());
            }
        }
        lines
    }

    /// The value of a finished state, and `Unknown` for one that goes on.
    fn ending(&self, state: usize, lines: &[usize], rules: Rules) -> Value {
        let mut occupied: usize = 0;
        for column in 0..self.columns {
            // A column of 0 means nothing, and no move leads to one.
            let Some(height) = self.column(state, column).checked_ilog2() else {
                return Value::Draw;
            };
            occupied |= ((1 << height) - 1) << self.shift(column);
        }
        let mine = occupied & if state & 1 == 1 { state } else { !state };
        let has_line = |discs: usize| lines.iter().any(|&line| line & !discs == 0);
        let is_full = occupied.count_ones() as usize == self.rows * self.columns;
        match (
            has_line(mine),
            has_line(occupied ^ mine),
            rules.both_lines(),
        ) {
            (true, false, _) | (true, true, BothLines::OpponentWins) => Value::Win { plies: 0 },
            (false, true, _) | (true, true, BothLines::MoverWins) => Value::Loss { plies: 0 },
            (true, true, _) => Value::Draw,
            _ if is_full && rules.full_board() == FullBoard::Draw => Value::Draw,
            _ => Value::Unknown,
        }
    }
}
