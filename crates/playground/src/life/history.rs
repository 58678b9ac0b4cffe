//! Undo and redo.

use life_core::Viewport;
use life_io::Metadata;
use wasm_bindgen::prelude::*;

use super::{Board, Life};
use crate::Result;

const UNDO_DEPTH: usize = 64;

/// All that Undo brings back.
struct Snapshot {
    board: Board,
    metadata: Metadata,
    view: Viewport,
}

#[derive(Default)]
pub(super) struct History {
    /// How things stood before each edit and each run, oldest first.
    past: Vec<Snapshot>,
    /// What Undo has left, the next to redo last.
    undone: Vec<Snapshot>,
    /// What `undone` held before the last edit, while that edit can still be cancelled.
    undone_before_edit: Option<Vec<Snapshot>>,
}

impl History {
    pub(super) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }
}

#[wasm_bindgen]
impl Life {
    /// Goes back to before the last edit or run, and pauses.
    pub fn undo(&mut self) {
        if let Some(snapshot) = self.history.past.pop() {
            self.pace.stop();
            let left = self.exchange(snapshot);
            self.history.undone.push(left);
            self.history.undone_before_edit = None;
        }
    }

    /// Returns to what [`undo`](Self::undo) left.
    pub fn redo(&mut self) {
        if let Some(snapshot) = self.history.undone.pop() {
            let left = self.exchange(snapshot);
            self.history.past.push(left);
        }
    }
}

impl Life {
    /// Takes back the last edit as if it had never been made, so Redo does what it did before.
    pub(super) fn cancel_edit(&mut self) {
        if let Some(undone) = self.history.undone_before_edit.take()
            && let Some(snapshot) = self.history.past.pop()
        {
            self.exchange(snapshot);
            self.history.undone = undone;
        }
    }

    /// Lets Undo come back to the board as it is now.
    pub(super) fn checkpoint(&mut self) -> Result {
        self.remember(self.board.try_clone()?);
        Ok(())
    }

    /// Changes to another board, in a way that can be undone.
    pub(super) fn replace(&mut self, board: Board) {
        let before = std::mem::replace(&mut self.board, board);
        self.remember(before);
        self.revision += 1;
    }

    fn remember(&mut self, board: Board) {
        let past = &mut self.history.past;
        if past.len() == UNDO_DEPTH {
            past.remove(0);
        }
        past.push(Snapshot {
            board,
            metadata: self.metadata.clone(),
            view: self.view,
        });
        self.history.undone_before_edit = Some(std::mem::take(&mut self.history.undone));
    }

    /// Puts a snapshot in force, and returns one of what it replaced.
    fn exchange(&mut self, mut snapshot: Snapshot) -> Snapshot {
        snapshot.view.resize(self.view.width(), self.view.height());
        std::mem::swap(&mut self.board, &mut snapshot.board);
        std::mem::swap(&mut self.metadata, &mut snapshot.metadata);
        std::mem::swap(&mut self.view, &mut snapshot.view);
        self.revision += 1;
        snapshot
    }
}
