//! A game: board, rules, turn and history.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::board::{Discs, Key, with_discs};
use crate::history::History;
use crate::repeats::Repeats;
use crate::{Board, Draw, Error, Line, Move, Player, Rules, Status, Turns, notation, perft};

/// A game of push-up four, with undo and redo of any depth.
///
/// Two games are equal when they have the same start, rules, moves and moves to redo. With the
/// `serde` feature, all of those are stored, and the moves are replayed when the game is read.
///
/// ```
/// use pushup_four::{Game, Player, Status};
///
/// let mut game = Game::default();
/// game.play_all("112121324")?;
///
/// // Yellow's push lifts a red disc into line.
/// game.play(2)?;
/// assert_eq!(game.status(), Status::Won(Player::Red));
///
/// game.undo();
/// assert_eq!((game.status(), game.turn()), (Status::Ongoing, Player::Yellow));
/// # Ok::<(), pushup_four::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Game {
    board: Board,
    rules: Rules,
    first_turn: Player,
    turn: Player,
    status: Status,
    ejected: [usize; 2],
    history: History,
    /// Stays empty if the rules have no repetition limit.
    repeats: Repeats,
}

impl Game {
    /// A standard game on an empty board, with Red to move.
    ///
    /// # Errors
    ///
    /// [`Error::BadSize`] if a side is 0 or more than [`Board::MAX_SIDE`].
    ///
    /// ```
    /// let game = pushup_four::Game::new(8, 9)?;
    /// assert_eq!(game.legal_moves().len(), 9);
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    pub fn new(rows: usize, columns: usize) -> Result<Game, Error> {
        Game::with_rules(rows, columns, Rules::new())
    }

    /// A game on an empty board, with Red to move. [`Rules`] has an example.
    ///
    /// # Errors
    ///
    /// Those of [`Board::new`] and [`Game::from_position`].
    pub fn with_rules(rows: usize, columns: usize, rules: Rules) -> Result<Game, Error> {
        Game::from_position(Board::new(rows, columns)?, Player::Red, rules)
    }

    /// A game that starts from any position, which counts as its first occurrence.
    ///
    /// The whole board is judged as if `turn`'s opponent had just moved, so the game may already
    /// be over.
    ///
    /// # Errors
    ///
    /// [`Error::BadLineLength`] or [`Error::BadRepetitionLimit`] if the rules are out of range.
    ///
    /// ```
    /// use pushup_four::{Game, Player, Rules, Status};
    ///
    /// let mut game = Game::from_position("RR../YYY.".parse()?, Player::Yellow, Rules::new())?;
    /// game.play(3)?;
    /// assert_eq!(game.status(), Status::Won(Player::Yellow));
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    pub fn from_position(board: Board, turn: Player, rules: Rules) -> Result<Game, Error> {
        rules.check()?;
        Ok(Game::start(board, turn, rules))
    }

    fn start(board: Board, turn: Player, rules: Rules) -> Game {
        Game {
            status: rules.judge(
                board.lines(rules.line_length()),
                board.is_full(),
                turn.opponent(),
            ),
            board,
            rules,
            first_turn: turn,
            turn,
            ejected: [0; 2],
            history: History::default(),
            repeats: Repeats::default(),
        }
    }

    /// Plays a column for the player whose turn it is, and forgets the moves to redo.
    ///
    /// Columns count from 0. For one that a person typed, use [`play_all`](Self::play_all), which
    /// counts from 1 in its errors too.
    ///
    /// Only the lines through that column are checked, so the cost depends neither on the board's
    /// width nor on the game's length.
    ///
    /// # Errors
    ///
    /// [`Error::GameOver`] or [`Error::BadColumn`]. A full column is no error.
    ///
    /// ```
    /// use pushup_four::{Game, Player};
    ///
    /// let mut game = Game::default();
    /// game.play(3)?;
    /// game.play(3)?;
    /// assert_eq!(game.board().get(0, 3), Some(Player::Yellow));
    /// assert_eq!(game.board().get(1, 3), Some(Player::Red));
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    #[inline]
    pub fn play(&mut self, column: usize) -> Result<Move, Error> {
        self.drop_disc(self.turn, column)
    }

    /// Like [`Game::play`], for a caller who knows which player asked to move.
    ///
    /// # Errors
    ///
    /// [`Error::GameOver`], [`Error::BadColumn`], or [`Error::OutOfTurn`] unless the rules have
    /// [`Turns::Free`].
    ///
    /// ```
    /// use pushup_four::{Error, Game, Player};
    ///
    /// let mut game = Game::default();
    /// game.drop_disc(Player::Red, 3)?;
    /// assert!(matches!(game.drop_disc(Player::Red, 4), Err(Error::OutOfTurn { .. })));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn drop_disc(&mut self, player: Player, column: usize) -> Result<Move, Error> {
        self.check_ongoing()?;
        self.board.check_column(column)?;
        if player != self.turn && self.rules.turns() == Turns::Alternate {
            return Err(Error::OutOfTurn {
                player,
                number: self.moves().len() + 1,
            });
        }
        let played = self.apply(player, column);
        self.history.record(played);
        Ok(played)
    }

    /// Plays a list of moves, all or nothing. Here alone, columns count from 1.
    ///
    /// White space and commas separate moves. On up to nine columns each digit is a move, so
    /// `"4453"` is `"4 4 5 3"`; on more, a run of digits is one number. `R` or `Y` just before a
    /// column names the player, as [`Game::drop_disc`] does.
    ///
    /// # Errors
    ///
    /// [`Error::BadNotation`], [`Error::GameOver`] or [`Error::OutOfTurn`].
    ///
    /// ```
    /// let mut game = pushup_four::Game::new(6, 12)?;
    /// game.play_all("12 1 10")?;
    /// assert!(game.play_all("2 13").is_err());
    /// assert!(game.moves().map(|played| played.column).eq([11, 0, 9]));
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    pub fn play_all(&mut self, notation: &str) -> Result<(), Error> {
        let played = self.moves().len();
        let undone: Vec<Move> = self.redo_moves().collect();
        let outcome = notation::parse(notation, self.board.columns()).try_for_each(|written| {
            let (player, column) = written?;
            self.drop_disc(player.unwrap_or(self.turn), column)
                .map(drop)
        });
        if outcome.is_err() {
            self.rewind_to(played);
            self.history.set_undone(undone);
        }
        outcome
    }

    /// Takes back the last move and returns it, or `None` at the start. The ejected disc, turn,
    /// status and repetition counts are all restored, at a cost that is the same at any depth.
    ///
    /// ```
    /// let mut game = pushup_four::Game::default();
    /// let played = game.play(3)?;
    /// assert_eq!(game.undo(), Some(played));
    /// assert_eq!(game.undo(), None);
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    #[inline]
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.history.step_back()?;
        with_discs!(&mut self.board.layout, discs => discs.pull(last.column, last.ejected));
        self.turn = self
            .last_move()
            .map_or(self.first_turn, |before| before.player.opponent());
        self.status = Status::Ongoing;
        if let Some(owner) = last.ejected {
            self.ejected[owner.index()] -= 1;
            if self.rules.repetition_limit().is_some() {
                self.repeats.remove(self.board.key(self.turn));
            }
        }
        Some(last)
    }

    /// Plays the move last undone again and returns it, or `None` if there is none. It costs what
    /// [`Game::play`] does.
    ///
    /// ```
    /// let mut game = pushup_four::Game::default();
    /// game.play(3)?;
    /// let undone = game.undo();
    /// assert_eq!(game.redo(), undone);
    /// assert_eq!(game.redo(), None);
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    pub fn redo(&mut self) -> Option<Move> {
        let next = self.history.step_forward()?;
        Some(self.apply(next.player, next.column))
    }

    /// Whether the game is over, and how it ended.
    #[inline]
    #[must_use]
    pub fn status(&self) -> Status {
        self.status
    }

    /// Who moves next: the last mover's opponent, even when the game is over.
    #[inline]
    #[must_use]
    pub fn turn(&self) -> Player {
        self.turn
    }

    /// The discs as they stand.
    #[inline]
    #[must_use]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many discs a player has lost off the top.
    #[must_use]
    pub fn ejected(&self, player: Player) -> usize {
        self.ejected[player.index()]
    }

    /// How often this position has occurred with this player to move, now included. `None` if the
    /// rules have no repetition limit, for then nothing is counted.
    #[must_use]
    pub fn occurrences(&self) -> Option<u32> {
        self.rules
            .repetition_limit()
            .map(|_| self.repeats.count(self.board.key(self.turn)) + 1)
    }

    /// The columns that can be played: all of them until the game is over, then none.
    pub fn legal_moves(
        &self,
    ) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + use<> {
        0..if self.status.is_over() {
            0
        } else {
            self.board.columns()
        }
    }

    /// The moves played, oldest first.
    #[inline]
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator + '_ {
        self.history.played()
    }

    /// The move that [`Game::undo`] would take back.
    #[inline]
    #[must_use]
    pub fn last_move(&self) -> Option<Move> {
        self.moves().next_back()
    }

    /// The moves undone, in the order in which [`Game::redo`] would play them.
    pub fn redo_moves(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator + '_ {
        self.history.undone()
    }

    /// The moves played, in the form that [`Game::play_all`] reads.
    ///
    /// ```
    /// let mut game = pushup_four::Game::default();
    /// game.play_all("4, 4, 5")?;
    /// game.play(2)?;
    /// assert_eq!(game.notation(), "4453");
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    #[must_use]
    pub fn notation(&self) -> String {
        notation::write(self.moves(), self.first_turn(), self.board.columns())
    }

    /// The lines on the board, both players' where both have one. There are none until the game is
    /// over; then finding them visits every disc. [`Line`] has an example.
    pub fn winning_lines(&self) -> impl Iterator<Item = Line> + '_ {
        let has_lines = matches!(self.status, Status::Won(_) | Status::Draw(Draw::BothLines));
        has_lines
            .then(|| Line::all(&self.board, self.rules.line_length()))
            .into_iter()
            .flatten()
    }

    /// Counts the sequences of exactly `depth` moves that can be played from here, by turns.
    ///
    /// Time grows as `columns` to the power of `depth - 1`, and memory as `depth`: under
    /// 100 bytes for each move of the longest sequence. Nothing cuts the count short, so cap a
    /// `depth` that comes from outside. Without a repetition limit, a depth in the billions
    /// exhausts memory.
    ///
    /// ```
    /// let game = pushup_four::Game::default();
    /// assert_eq!(game.perft(3), 7 * 7 * 7);
    /// ```
    #[must_use]
    pub fn perft(&self, depth: u32) -> u64 {
        with_discs!(&self.board.layout, discs => perft::count(self, discs, depth))
    }

    #[inline]
    pub(crate) fn check_ongoing(&self) -> Result<(), Error> {
        match self.status {
            Status::Ongoing => Ok(()),
            status => Err(Error::GameOver {
                status,
                moves: self.moves().len(),
            }),
        }
    }

    pub(crate) fn first_turn(&self) -> Player {
        self.first_turn
    }

    pub(crate) fn repeats(&self) -> &Repeats {
        &self.repeats
    }

    /// Undoes moves until `played` are left.
    pub(crate) fn rewind_to(&mut self, played: usize) {
        while self.moves().len() > played {
            self.undo();
        }
    }

    /// Makes a legal move, leaving the history to the caller.
    #[inline(always)]
    fn apply(&mut self, player: Player, column: usize) -> Move {
        let left = self.board.key(self.turn);
        let ejected;
        with_discs!(&mut self.board.layout, discs => {
            ejected = discs.push(player, column);
            self.status = self.rules.judge_move(discs, player, column);
        });
        self.turn = player.opponent();
        if let Some(owner) = ejected {
            self.count_ejection(owner, left);
        }
        Move {
            player,
            column,
            ejected,
        }
    }

    /// Counts an ejected disc and the position that its move `left`, and looks for a repetition.
    fn count_ejection(&mut self, owner: Player, left: Key) {
        self.ejected[owner.index()] += 1;
        if self.rules.repetition_limit().is_some() {
            self.repeats.add(left);
            let earlier = self.repeats.count(self.board.key(self.turn));
            // A position that has occurred before has no line, so this hides no win.
            if self.rules.draws_after(earlier) {
                self.status = Status::Draw(Draw::Repetition);
            }
        }
    }
}

/// A standard game on 6 rows and 7 columns.
impl Default for Game {
    fn default() -> Game {
        Game::start(Board::default(), Player::Red, Rules::new())
    }
}

/// The board, and under it whose turn it is or how the game ended.
///
/// ```
/// let mut game = pushup_four::Game::new(2, 4)?;
/// game.play_all("112")?;
/// assert_eq!(game.to_string(), "R...\nYR..\nYellow to move");
/// game.play_all("23344")?;
/// assert_eq!(game.to_string(), "RRRR\nYYYY\nwon by Yellow");
/// # Ok::<(), pushup_four::Error>(())
/// ```
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.status {
            Status::Ongoing => write!(f, "{}\n{} to move", self.board, self.turn),
            ended => write!(f, "{}\n{ended}", self.board),
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("board", &self.board)
            .field("rules", &self.rules)
            .field("turn", &self.turn)
            .field("status", &self.status)
            .field("moves", &self.notation())
            .field(
                "redo",
                &notation::write(self.redo_moves(), self.turn, self.board.columns()),
            )
            .finish()
    }
}
