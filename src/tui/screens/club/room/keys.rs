//! A room's keys. Each only asks: the board changes when the club says so.

use super::RoomScreen;
use crate::{
    club::protocol::{Deed, PHRASES, Request},
    game::Offer,
    tui::{
        Controls, Env, Flow, Input, Key, Keys,
        games::{BoardAction, Playable},
        screens::review,
        widgets::{ListAction, ListCursor},
    },
};

/// What a key asks of a room.
#[derive(Clone, Copy)]
pub enum Action<M> {
    Board(BoardAction<M>),
    Step(isize),
    Resign,
    Offer(Offer),
    Accept(Offer),
    Decline,
    Rematch,
    Review,
    Copy,
    TogglePhrases,
    ChoosePhrase(ListAction),
    Say(usize),
}

type Table<G> = Keys<Action<<G as crate::game::Game>::Move>>;

impl<G: Playable> RoomScreen<G> {
    /// What the opponent has offered the user.
    pub(super) fn offer_to_me(&self) -> Option<Offer> {
        let (by, offer) = self.room.offer?;
        (self.playing() == Some(!by)).then_some(offer)
    }

    /// Whether the user has asked for a rematch, and whether their opponent has.
    pub(super) fn rematch_wishes(&self) -> [bool; 2] {
        let wants = |index: usize| {
            self.room
                .seats
                .get(index)
                .is_some_and(|seat| seat.wants_rematch)
        };
        (self.side).map_or([false; 2], |side| {
            [side, !side].map(|side| wants(side.index()))
        })
    }

    fn phrase_keys(cursor: ListCursor) -> Table<G> {
        let numbers = ('1'..).zip((0..PHRASES.len()).map(Action::Say));
        Keys::new()
            .key(
                Key::Enter,
                Action::Say(cursor.index()),
                "say",
                "Say the chosen phrase",
            )
            .with(
                ListCursor::cycling_keys("Choose a phrase"),
                Action::ChoosePhrase,
            )
            .keys(numbers, "", "Say that phrase")
            .named(&format!("1-{}", PHRASES.len()))
            .key('p', Action::TogglePhrases, "close", "Say nothing")
            .alias(Key::Esc, Action::TogglePhrases)
    }

    fn player_keys(&self) -> Table<G> {
        let offer = self.offer_to_me();
        let can_take_back =
            (self.side).is_some_and(|side| self.game.last_choice_of(side).is_some());
        Keys::new()
            .given(offer, |keys, offer| {
                let key = if offer == Offer::Draw { '=' } else { 'u' };
                keys.key(key, Action::Accept(offer), "accept", "Accept the offer")
                    .key('n', Action::Decline, "decline", "Turn the offer down")
            })
            .with(self.game.position().board_keys(), Action::Board)
            .key('r', Action::Resign, "resign", "Give up this game")
            .confirmed("Resign this game?")
            .when(self.room.offer.is_none(), |keys| {
                keys.key('=', Action::Offer(Offer::Draw), "draw", "Offer a draw")
                    .when(can_take_back, |keys| {
                        let help = "Ask to take your last move back";
                        keys.key('u', Action::Offer(Offer::TakeBack), "take back", help)
                    })
            })
    }

    pub(super) fn take_input(&mut self, input: &Input, env: &mut Env) -> Flow {
        let (board, side_panels) = self.board(env).layout(env.area, &env.theme);
        let chosen = match *input {
            _ if self.chooser.is_typing() => self.chooser.answer(input, self.game.position()),
            Input::Click(_) if self.phrases.take().is_some() => None,
            Input::Click(at) if let Some(card) = self.result_card() => {
                let area = ratatui::layout::Rect {
                    height: card.height(side_panels.width).min(side_panels.height),
                    ..side_panels
                };
                let action =
                    (card.button_at(at, area)).and_then(|key| self.keys(env).action(key.into()));
                return action.map_or(Flow::Ignored, |action| self.act(action, env));
            }
            Input::Click(at) if self.playing().is_some() => self.board(env).move_at(at, board, env),
            _ => return Flow::Ignored,
        };
        self.play(chosen, env);
        Flow::Stay
    }

    fn play(&mut self, chosen: Option<G::Move>, env: &mut Env) {
        let Some(mv) = chosen else { return };
        self.chooser.cursor = mv;
        if self.is_looking_back() {
            // The move was chosen on a board that is not the game's.
            self.timeline.jump_to(self.timeline.end());
        } else {
            env.ask_club(&Request::Play(Deed::Move {
                after: self.game.record().moves().len(),
                name: G::move_name(mv),
            }));
        }
    }
}

impl<G: Playable> Controls for RoomScreen<G> {
    type Action = Action<G::Move>;

    fn keys(&self, _: &Env) -> Table<G> {
        use Action::*;
        if let Some(cursor) = self.phrases {
            return Self::phrase_keys(cursor);
        }
        let is_playing = self.playing().is_some();
        let is_seated = self.side.is_some() && !self.room.is_waiting();
        // Whoever has asked for a rematch could be in a game at any moment, with the engine still open.
        let is_at_leisure = self.game.ending().is_some() && !self.rematch_wishes()[0];
        let steps = if is_playing {
            [','.into(), '.'.into()]
        } else {
            [Key::Left, Key::Right]
        };
        let ends = [(Key::Home, Step(isize::MIN)), (Key::End, Step(isize::MAX))];
        Keys::new()
            .when(is_playing, |_| self.player_keys())
            .when(is_at_leisure, |keys| {
                keys.when(is_seated, |keys| {
                    keys.key(
                        'r',
                        Rematch,
                        "rematch",
                        "Play again, with the sides swapped",
                    )
                })
                .key('v', Review, "review", "Go over the game with the engine")
            })
            .when(is_seated, |keys| {
                keys.key('p', TogglePhrases, "say", "Say one of a few phrases")
            })
            .when(self.timeline.end() > 0, |keys| {
                let label = if is_playing { "" } else { "step" };
                let steps = steps.into_iter().zip([Step(-1), Step(1)]);
                keys.keys(steps, label, "Step back or forward through the moves")
                    .when(!is_playing, |keys| {
                        keys.alias(',', Step(-1)).alias('.', Step(1))
                    })
                    .keys(ends, "", "Go to the start, or to the game as it stands")
                    .when(!is_playing, |keys| {
                        keys.key('y', Copy, "copy", "Copy the moves")
                    })
            })
    }

    fn act(&mut self, action: Self::Action, env: &mut Env) -> Flow {
        match action {
            Action::Board(action) => {
                let chosen = self.chooser.act(action, self.game.position());
                self.play(chosen, env);
            }
            Action::Step(moves) => {
                let place = self.timeline.present().saturating_add_signed(moves);
                self.timeline.jump_to(place.min(self.timeline.end()));
            }
            Action::Resign => env.ask_club(&Request::Play(Deed::Resign)),
            Action::Offer(offer) => env.ask_club(&Request::Play(Deed::Offer(offer))),
            Action::Accept(offer) => env.ask_club(&Request::Play(Deed::Accept(offer))),
            Action::Decline => env.ask_club(&Request::Play(Deed::Decline)),
            Action::Rematch => env.ask_club(&Request::Rematch),
            Action::Review => {
                self.is_reviewing = true;
                let subject = review::Subject {
                    names: self.room.game.players.clone(),
                    viewer: self.side,
                    ..review::Subject::new(self.game.record().clone())
                };
                return Flow::Open(subject.review());
            }
            Action::Copy => review::copy_moves(self.game.record(), env),
            Action::TogglePhrases => self.phrases = self.phrases.xor(Some(ListCursor::default())),
            Action::ChoosePhrase(action) => {
                (self.phrases.iter_mut()).for_each(|cursor| cursor.act(action, PHRASES.len()));
            }
            Action::Say(phrase) => {
                self.phrases = None;
                env.ask_club(&Request::Say(phrase));
            }
        }
        Flow::Stay
    }
}
