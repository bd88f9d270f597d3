//! Which section of a reply is being read: its thinking, an `<answer>` element, or the rest.
//!
//! ```text
//! <think>A->B</think> So: <answer>A->C</answer> Done.
//! ```

use super::finder::Scope;
use super::move_list::{MoveList, Player};
use super::section::{Remainder, Section};
use crate::read::line::options::ReadOptions;
use crate::read::text::marks::Mark;
use crate::read::tokens::vocabulary::Vocabulary;

/// The answer's list, and what else its part of the reply says.
pub(crate) struct FoundAnswer<P: Player> {
    pub answer: Option<MoveList<P::Replay>>,
    pub remainder: Remainder<P::Notes>,
    pub is_in_element: bool,
    pub is_element_closed: bool,
    pub ends_in_thinking: bool,
    pub ran_out_of_tokens: bool,
}

pub(crate) struct Sections<'p, P: Player> {
    player: &'p P,
    options: &'p ReadOptions,
    scope: Scope<'p>,
    /// The last element, or else all that is not thinking.
    main: Section<'p, P>,
    /// Thinking, or what follows an element. It is read only where attempts are listed.
    other: Option<Section<'p, P>>,
    /// The mark that has opened the thinking.
    thinking: Option<usize>,
    has_element: bool,
    is_past_element: bool,
}

impl<'p, P: Player> Sections<'p, P> {
    pub(crate) fn new(player: &'p P, options: &'p ReadOptions, vocabulary: &'p Vocabulary) -> Self {
        let scope = Scope {
            vocabulary,
            buffer: options.buffers.entries,
            is_one_list: options.is_strict,
            is_thinking: false,
        };
        Self {
            player,
            options,
            scope,
            main: Section::new(player, options, scope),
            other: None,
            thinking: None,
            has_element: false,
            is_past_element: false,
        }
    }

    fn new_section(&self, is_element: bool) -> Section<'p, P> {
        let scope = Scope {
            is_one_list: is_element || self.options.is_strict,
            is_thinking: self.thinking.is_some(),
            ..self.scope
        };
        Section::new(self.player, self.options, scope)
    }

    /// Whether the answer may be in the text that comes now.
    pub(crate) fn is_in_main(&self) -> bool {
        self.thinking.is_none() && !self.is_past_element
    }

    /// Whether nothing but thinking has come so far.
    pub(crate) fn is_at_start(&self) -> bool {
        !self.has_element && self.main.is_empty()
    }

    /// Whether the mark drops all that has come so far.
    pub(crate) fn begins_anew(&self, mark: Mark) -> bool {
        self.thinking.is_none() && matches!(mark, Mark::EndThink(_) | Mark::Answer)
    }

    /// `None` if the text that comes now need not be read.
    pub(crate) fn current(&mut self) -> Option<&mut Section<'p, P>> {
        if self.is_in_main() { Some(&mut self.main) } else { self.other.as_mut() }
    }

    /// Whether the mark begins or ends a part. Inside the thinking, only its own end does.
    pub(crate) fn divides(&self, mark: Mark) -> bool {
        match self.thinking {
            Some(opened) => mark == Mark::EndThink(opened),
            None => mark != Mark::Break && (mark != Mark::EndAnswer || self.has_element),
        }
    }

    pub(crate) fn cross(&mut self, mark: Mark) {
        if let Some(other) = self.other.take() {
            self.pass_over(other, self.thinking.is_some());
        }
        match mark {
            Mark::Think(opened) => self.thinking = Some(opened),
            Mark::EndThink(_) if self.thinking.take().is_some() => self.main.end_paragraph(),
            // The prompt has opened the thinking.
            Mark::EndThink(_) => {
                self.begin_main(false);
                self.player.take_all_as_thinking();
                self.scope.vocabulary.words.forget_all();
            }
            Mark::Answer => self.begin_main(true),
            Mark::EndAnswer | Mark::Break => self.is_past_element = true,
        }
        if !self.is_in_main() && self.options.lists_attempts {
            self.other = Some(self.new_section(false));
        }
    }

    fn begin_main(&mut self, is_element: bool) {
        let main = self.new_section(is_element);
        let earlier = std::mem::replace(&mut self.main, main);
        self.pass_over(earlier, false);
        (self.has_element, self.is_past_element) = (is_element, false);
    }

    fn pass_over(&self, section: Section<P>, is_in_thinking: bool) {
        if let (Some(list), _) = section.finish() {
            self.player.pass_over(list, is_in_thinking);
        }
    }

    pub(crate) fn finish(mut self) -> FoundAnswer<P> {
        let ends_in_thinking = self.thinking.is_some();
        if let Some(other) = self.other.take() {
            self.pass_over(other, ends_in_thinking);
        }
        let (mut answer, remainder) = self.main.finish();
        if let Some(list) = answer.take_if(|_| ends_in_thinking) {
            self.player.pass_over(list, false);
        }
        let is_in_element = self.has_element;
        FoundAnswer {
            answer,
            remainder,
            is_in_element,
            is_element_closed: self.is_past_element,
            ends_in_thinking,
            ran_out_of_tokens: false,
        }
    }
}
