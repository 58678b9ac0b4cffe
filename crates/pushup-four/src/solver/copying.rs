//! A quick proof that a player can never force a win: the other has only to *copy*.
//!
//! To copy is to take a win if there is one, and otherwise to answer in the column just played. That
//! leaves the defender no choice to search, and reaches few positions, which many lines of play share.
//!
//! It needs no care about cycles either. A push and its copy put the same two discs under a column
//! each time, so they lengthen its alternating foot until that is the whole of a full column, and
//! from then on change nothing. So the only way back to a position is straight back.

use super::budget::Stopped;
use super::search::{DEEPEST, Search};
use super::table::{Bounds, NEVER, Plies};
use crate::Status;
use crate::board::{Discs, Key};

/// Whether copying is shown to hold against the player to move. `false` proves nothing.
pub(super) fn holds<D: Discs>(search: &mut Search<'_, D>) -> Result<bool, Stopped> {
    holds_after(search, None, DEEPEST)
}

/// `before` is the position two plies ago. It gives up on a line of more than `plies`.
fn holds_after<D: Discs>(
    search: &mut Search<'_, D>,
    before: Option<Key>,
    plies: Plies,
) -> Result<bool, Stopped> {
    let position = search.key();
    let known = search.known(position);
    if known.not_within == NEVER || before == Some(position) {
        return Ok(true);
    } else if known.within != NEVER || plies < 2 {
        return Ok(false);
    }
    let loss = Status::Won(search.cursor.turn());
    for tried in 0..search.cursor.columns() {
        let column = search.nth_column(tried, search.centre());
        let is_answered = search.after(column, |search, status| match status {
            Status::Ongoing if search.wins_now()? => Ok(true),
            Status::Ongoing => search.after(column, |search, status| match status {
                Status::Ongoing => holds_after(search, Some(position), plies - 2),
                over => Ok(over != loss),
            }),
            over => Ok(over != loss),
        })?;
        if !is_answered {
            return Ok(false);
        }
    }
    search.learn(position, Bounds::not_within(NEVER));
    Ok(true)
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use super::*;
    use crate::board::with_discs;
    use crate::cursor::Cursor;
    use crate::solver::budget::Budget;
    use crate::solver::search::Contexts;
    use crate::solver::table::Table;
    use crate::{FullBoard, Game, Limit, Rules};

    /// Half of a spawned thread's usual stack. Frames are largest in an unoptimised build.
    #[test]
    fn the_deepest_search_and_the_longest_copying_fit_in_a_megabyte_of_stack() {
        let search_both_layouts = || {
            for rows in [1, 1024] {
                let rules = Rules::new().with_full_board(FullBoard::PlayOn);
                let game = Game::with_rules(rows, 1, rules).unwrap();
                let mut table = Table::new(0);
                let contexts = Contexts {
                    shared: table.new_context().unwrap(),
                    history: None,
                };
                let budget = Budget::new(Limit::Nodes(u64::MAX), 1, None).unwrap();
                with_discs!(&game.board().layout, discs => {
                    let mut search = Search::new(Cursor::new(&game, discs), budget, &mut table, contexts);
                    assert!(matches!(search.wins_within(DEEPEST), Ok(None)));
                    assert!(search.budget.nodes() >= DEEPEST.into());
                    assert!(matches!(holds(&mut search), Ok(held) if held == (rows == 1)));
                });
            }
        };
        let thread = std::thread::Builder::new().stack_size(1 << 20);
        thread.spawn(search_both_layouts).unwrap().join().unwrap();
    }
}
