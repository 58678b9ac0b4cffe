//! The game written as plainly as possible: a list of discs for each column.

use std::collections::HashMap;

use pushup_four::{BothLines, Draw, FullBoard, Player, Rules, Status, Turns};

/// The columns, each from the bottom up, and the player to move.
pub(crate) type Position = (Vec<Vec<Player>>, Player);

/// The player, the column and the ejected disc.
pub(crate) type Played = (Player, usize, Option<Player>);

#[derive(Clone)]
pub(crate) struct Model {
    rows: usize,
    rules: Rules,
    pub(crate) position: Position,
    pub(crate) status: Status,
    pub(crate) played: Vec<Played>,
    pub(crate) undone: Vec<Played>,
    pub(crate) seen: HashMap<Position, u32>,
}

impl Model {
    pub(crate) fn new(rows: usize, columns: usize, rules: Rules) -> Model {
        let position = (vec![Vec::new(); columns], Player::Red);
        Model {
            rows,
            rules,
            seen: HashMap::from([(position.clone(), 1)]),
            position,
            status: Status::Ongoing,
            played: Vec::new(),
            undone: Vec::new(),
        }
    }

    pub(crate) fn get(&self, row: usize, column: usize) -> Option<Player> {
        self.position.0.get(column)?.get(row).copied()
    }

    /// Whether `length` discs of one colour start at a cell, in any direction.
    fn starts_line(&self, row: usize, column: usize, length: usize) -> bool {
        [(0, 1), (1, 0), (1, 1), (-1, 1)]
            .iter()
            .any(|&(up, right)| {
                (1..length).all(|step| {
                    let next_row = row.wrapping_add_signed(up * step as isize);
                    self.get(next_row, column + right * step) == self.get(row, column)
                })
            })
    }

    pub(crate) fn has_line(&self, player: Player, length: usize) -> bool {
        self.position.0.iter().enumerate().any(|(column, discs)| {
            (0..discs.len())
                .any(|row| discs[row] == player && self.starts_line(row, column, length))
        })
    }

    /// `None` if the move is not allowed.
    pub(crate) fn play(&mut self, player: Player, column: usize) -> Option<Played> {
        let may_move = player == self.position.1 || self.rules.turns() == Turns::Free;
        if self.status != Status::Ongoing || column >= self.position.0.len() || !may_move {
            return None;
        }
        self.undone.clear();
        Some(self.push(player, column))
    }

    pub(crate) fn redo(&mut self) -> Option<Played> {
        let (player, column, _) = self.undone.pop()?;
        Some(self.push(player, column))
    }

    pub(crate) fn undo(&mut self) -> Option<Played> {
        let last @ (_, column, ejected) = self.played.pop()?;
        let count = self.seen.get_mut(&self.position).unwrap();
        *count -= 1;
        if *count == 0 {
            self.seen.remove(&self.position);
        }
        self.position.0[column].remove(0);
        self.position.0[column].extend(ejected);
        self.position.1 = self
            .played
            .last()
            .map_or(Player::Red, |before| before.0.opponent());
        self.status = Status::Ongoing;
        self.undone.push(last);
        Some(last)
    }

    fn push(&mut self, player: Player, column: usize) -> Played {
        let discs = &mut self.position.0[column];
        discs.insert(0, player);
        let ejected = if discs.len() > self.rows {
            discs.pop()
        } else {
            None
        };
        self.position.1 = player.opponent();
        let count = self.seen.entry(self.position.clone()).or_default();
        *count += 1;
        let count = *count;
        self.status = self.judge(player, count);
        self.played.push((player, column, ejected));
        (player, column, ejected)
    }

    fn judge(&self, mover: Player, occurrences: u32) -> Status {
        let (length, other) = (self.rules.line_length(), mover.opponent());
        let is_full = self.position.0.iter().all(|discs| discs.len() == self.rows);
        match (self.has_line(mover, length), self.has_line(other, length)) {
            (true, true) => match self.rules.both_lines() {
                BothLines::MoverWins => Status::Won(mover),
                BothLines::OpponentWins => Status::Won(other),
                _ => Status::Draw(Draw::BothLines),
            },
            (true, false) => Status::Won(mover),
            (false, true) => Status::Won(other),
            _ if is_full && self.rules.full_board() == FullBoard::Draw => {
                Status::Draw(Draw::BoardFull)
            }
            _ if Some(occurrences) == self.rules.repetition_limit() => {
                Status::Draw(Draw::Repetition)
            }
            _ => Status::Ongoing,
        }
    }
}
