//! Searches of a whole series of positions: the best line ahead, and the moves already played.

use alloc::vec::Vec;

use super::{Analysis, Limit, Solver, Value, check_turns};
use crate::{Error, Game, Player, Status};

/// One move of a game, beside the best that its player had. [`Solver::review`] has an example.
///
/// Both values are for the player who made the move, and count plies from just before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Review {
    player: Player,
    played: Analysis,
    best: Analysis,
}

impl Review {
    /// Who made the move.
    #[must_use]
    pub fn player(&self) -> Player {
        self.player
    }

    /// The column that was played, and what it leads to with best play by both sides.
    #[must_use]
    pub fn played(&self) -> Analysis {
        self.played
    }

    /// The value of the position before the move, and a column that keeps that value. If the move
    /// played is proven to be as good as any, this is the same column.
    ///
    /// If the value is [`Value::Unknown`], the column is only a suggestion.
    #[must_use]
    pub fn best(&self) -> Analysis {
        self.best
    }

    /// Whether the move is proven to throw away a win or a draw.
    ///
    /// The proof needs the values of both this move and a better one. So under a small limit, a lost
    /// game may show no blunder. Look then for the first move whose `played().value` is a loss.
    ///
    /// A slower win or a quicker loss is not a blunder. To find those too, compare the values:
    /// `review.played().value < review.best().value`.
    #[must_use]
    pub fn is_blunder(&self) -> bool {
        matches!(
            (self.best.value, self.played.value),
            (Value::Win { .. }, Value::Draw | Value::Loss { .. })
                | (Value::Draw, Value::Loss { .. })
        )
    }

    /// Lets the two searches fill each other's gaps, since the limit may have stopped only one.
    fn new(player: Player, mut played: Analysis, mut best: Analysis) -> Review {
        if played.column == best.column && played.value == Value::Unknown {
            played.value = best.value;
        }
        let is_as_good = match best.value {
            Value::Unknown => played.value >= Value::Draw,
            proven => played.value == proven,
        };
        if is_as_good {
            best.column = played.column;
        }
        Review {
            player,
            played,
            best,
        }
    }
}

impl Solver {
    /// The columns of best play by both sides, from here to the end of a proven win or loss. The
    /// winner hurries and the loser delays, so there are exactly as many as the value has plies.
    ///
    /// The list is empty if the position is a draw, or if nothing is proven within `limit`. The
    /// limit is only for that first proof. The line is then always completed, by one search for
    /// each further move. Those are shallower, and reuse what the first one proved.
    ///
    /// # Errors
    ///
    /// Those of [`Solver::search`].
    ///
    /// ```
    /// use pushup_four::{Game, Limit, Player, Solver, Status};
    ///
    /// let mut game = Game::default();
    /// game.play_all("24")?;
    /// let line = Solver::new().line(&game, Limit::Nodes(1_000_000))?;
    /// assert_eq!(line.len(), 15);
    /// for column in line {
    ///     game.play(column)?;
    /// }
    /// assert_eq!(game.status(), Status::Won(Player::Red));
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    pub fn line(&mut self, game: &Game, limit: Limit) -> Result<Vec<usize>, Error> {
        let mut best = self.search(game, limit)?;
        let mut position = game.clone();
        let mut line = Vec::new();
        while let Value::Win { plies } | Value::Loss { plies } = best.value {
            line.push(best.column);
            position.play(best.column)?;
            if position.status().is_over() {
                break;
            }
            best = self.search(&position, Limit::Plies(plies - 1))?;
        }
        Ok(line)
    }

    /// Judges each move that has been played, oldest first. The game may be over or not, and moves
    /// that have been undone are left out.
    ///
    /// It costs one [`search`](Solver::search) within `limit` for each position of the game. What
    /// the limit leaves unproven is [`Value::Unknown`], and is never called a blunder.
    ///
    /// # Errors
    ///
    /// [`Error::FreeTurns`] or [`Error::NoClock`].
    ///
    /// ```
    /// use pushup_four::{Game, Limit, Player, Solver, Value};
    ///
    /// let mut game = Game::new(4, 4)?;
    /// game.play_all("14")?;
    /// let reviews = Solver::new().review(&game, Limit::Nodes(10_000_000))?;
    /// assert!(!reviews[0].is_blunder());
    ///
    /// let answer = reviews[1];
    /// assert!(answer.is_blunder() && answer.player() == Player::Yellow);
    /// assert_eq!(answer.played().value, Value::Loss { plies: 18 });
    /// assert_eq!((answer.best().column, answer.best().value), (0, Value::Draw));
    /// # Ok::<(), pushup_four::Error>(())
    /// ```
    pub fn review(&mut self, game: &Game, limit: Limit) -> Result<Vec<Review>, Error> {
        check_turns(game)?;
        let Some(last) = game.last_move() else {
            return Ok(Vec::new());
        };
        let mut position = game.clone();
        // The value of the move about to be taken back, and the nodes that it took to find.
        let (mut value, mut nodes) = match game.status() {
            Status::Won(winner) if winner == last.player => (Value::Win { plies: 1 }, 1),
            Status::Won(_) => (Value::Loss { plies: 1 }, 1),
            Status::Draw(_) => (Value::Draw, 1),
            Status::Ongoing => {
                let reply = self.search(game, limit)?;
                (one_ply_earlier(reply.value, limit), reply.nodes)
            }
        };
        // Going backwards, each search finds the later positions already proven in the table.
        let mut reviews = Vec::with_capacity(game.moves().len());
        while let Some(undone) = position.undo() {
            let played = Analysis {
                column: undone.column,
                value,
                nodes,
            };
            let best = self.search(&position, limit)?;
            reviews.push(Review::new(undone.player, played, best));
            (value, nodes) = (one_ply_earlier(best.value, limit), best.nodes);
        }
        reviews.reverse();
        Ok(reviews)
    }
}

/// The value of a move for its player, given the value of the position that it leads to. As in a
/// search, a limit of plies hides any win or loss that is further off.
fn one_ply_earlier(value: Value, limit: Limit) -> Value {
    let is_in_sight = |plies| !matches!(limit, Limit::Plies(most) if plies > most);
    match value {
        Value::Win { plies } if is_in_sight(plies + 1) => Value::Loss { plies: plies + 1 },
        Value::Loss { plies } if is_in_sight(plies + 1) => Value::Win { plies: plies + 1 },
        Value::Draw => Value::Draw,
        _ => Value::Unknown,
    }
}
