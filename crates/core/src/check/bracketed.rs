//! The bracketed lists of a passage, of which the last is the answer.

use super::list::MoveList;
use super::read_as::Form;
use super::replay::Setting;
use crate::notation::moves::brackets::ListSink;
use crate::notation::moves::{Said, Spot};

pub(super) struct Lists<'a> {
    setting: &'a Setting,
    current: MoveList<'a>,
    pub last: Option<MoveList<'a>>,
    pub found: u64,
}

impl<'a> Lists<'a> {
    pub(super) fn new(setting: &'a Setting) -> Self {
        Self { setting, current: MoveList::new(setting), last: None, found: 0 }
    }
}

impl ListSink for Lists<'_> {
    #[inline]
    fn element(&mut self, said: Option<Said>, spot: Spot) {
        match said {
            Some(said) => self.current.push(said, Form::List, spot),
            None => self
                .current
                .push_unreadable("an element of the list is not a move like the others", spot),
        }
    }

    fn truncate(&mut self) {
        self.current.truncate();
    }

    fn finish(&mut self, is_moves: bool) {
        let list = std::mem::replace(&mut self.current, MoveList::new(self.setting));
        if is_moves && (list.moves > 0 || list.unreadable.is_some()) {
            self.found += 1;
            self.last = Some(list);
        }
    }
}
