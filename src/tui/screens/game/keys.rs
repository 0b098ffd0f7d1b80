//! What keys, clicks and pastes do in a game.

use super::{GameScreen, seats::adjust_strength};
use crate::{
    game::{self, Offer, Record, Refusal, Side},
    players::Kind,
    tui::{
        Controls, Env, Flow, Input, Keys,
        games::{BoardAction, Playable},
        screens::{review, search},
        widgets::PlaybackAction,
    },
};

#[derive(Clone, Copy)]
pub enum Action<M> {
    Board(BoardAction<M>),
    Playback(PlaybackAction),
    Undo,
    Redo,
    Hint,
    Resign(Side),
    /// The side to move offers a draw, and the other person at the keyboard accepts.
    AgreeDraw(Side),
    NewGame,
    SwapSides,
    Analyse,
    Threats,
    Strength(i8),
    Pruning,
    Review,
    Minimax,
    Copy,
}

/// Why a person's move is not played.
#[derive(Debug, thiserror::Error)]
enum Unplayable {
    #[error("Wait for {0} to move.")]
    Waiting(&'static str),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl<G: Playable> Controls for GameScreen<G> {
    type Action = Action<G::Move>;

    fn keys(&self, _: &Env) -> Keys<Self::Action> {
        use Action::*;
        let keys = match (&self.playback, self.game.turn()) {
            (Some(playback), _) => Keys::new().with(playback.keys(), Playback),
            (None, Some(side)) if self.fault.is_none() => self.playing_keys(side),
            (None, _) => Self::undo_keys(
                Keys::new()
                    .key('r', NewGame, "rematch", "Play again")
                    .alias('n', NewGame)
                    .key(
                        'R',
                        SwapSides,
                        "swap sides",
                        "Play again, on the other side",
                    )
                    .key('v', Review, "review", "Review the game"),
            ),
        };
        let is_under_way =
            self.playback.is_some() || (self.game.turn().is_some() && self.fault.is_none());
        let has_minimax = self.seats.has(|kind| matches!(kind, Kind::Minimax(_)));
        let has_level = self.seats.has(|kind| matches!(kind, Kind::Level(_)));
        let strength = [('[', Strength(-1)), (']', Strength(1))];
        keys.key(
            'w',
            Analyse,
            "scores",
            "Show the engine's score for every move, and its figures",
        )
        .given(G::THREATS_HELP, |keys, help| {
            keys.key('x', Threats, "threats", help)
        })
        .when(has_minimax, |keys| {
            keys.keys(
                strength,
                "plies",
                "Make minimax look one ply nearer or further",
            )
            .key(
                'p',
                Pruning,
                "pruning",
                "Turn minimax's alpha-beta pruning off or on",
            )
        })
        .when(has_level && !has_minimax, |keys| {
            keys.keys(
                strength,
                "level",
                "Make the computer a level weaker or stronger",
            )
        })
        .when(is_under_way, |keys| {
            keys.key('v', Review, "review", "Review the game so far")
        })
        .key(
            'm',
            Minimax,
            "minimax",
            "See how minimax searches this position",
        )
        .key(
            'y',
            Copy,
            "copy",
            "Copy the moves; pasting a game or a position sets it up",
        )
    }

    fn act(&mut self, action: Self::Action, env: &mut Env) -> Flow {
        match action {
            Action::Board(action) => self.act_on_board(action, env),
            Action::Playback(action) => {
                if let Some(playback) = &mut self.playback {
                    let step = playback.act(action, env.now);
                    self.step(step, env);
                }
            }
            Action::Undo => self.undo(env),
            Action::Redo => self.redo(env),
            Action::Hint if self.is_humans_turn() => {
                self.note_assistance(env);
                self.analyst.ask_for_hint(env);
            }
            Action::Hint => env.tell("A hint is for your own turn."),
            Action::Resign(side) => self.apply_all([(side, game::Action::Resign)], env),
            Action::AgreeDraw(side) => {
                let (offer, accept) = (
                    game::Action::Offer(Offer::Draw),
                    game::Action::Accept(Offer::Draw),
                );
                self.apply_all([(side, offer), (!side, accept)], env);
            }
            Action::NewGame | Action::SwapSides => {
                let mut players = self.seats.specs().clone();
                players.rotate_left(usize::from(matches!(action, Action::SwapSides)));
                self.begin_again(players, env);
            }
            Action::Analyse => self.shows_analysis = !self.shows_analysis,
            Action::Threats => self.shows_threats = !self.shows_threats,
            Action::Strength(step) => self.change_players(|kind| adjust_strength(kind, step), env),
            Action::Pruning => self.change_players(toggle_pruning, env),
            Action::Review => {
                self.note_assistance(env);
                let mut people = Side::BOTH
                    .into_iter()
                    .filter(|&side| self.seats.is_human(side));
                let subject = review::Subject {
                    names: self.seats.names(),
                    opening: self.opening,
                    viewer: people.next().xor(people.next()),
                    ..review::Subject::new(self.timeline.played())
                };
                return Flow::Open(subject.review());
            }
            Action::Minimax => {
                self.note_assistance(env);
                let plies = self.seats.specs().iter().find_map(|spec| match spec.kind {
                    Kind::Minimax(minimax) => Some(minimax.ply),
                    _ => None,
                });
                return Flow::Open(search::open(self.timeline.now().clone(), plies));
            }
            Action::Copy => review::copy_moves(&self.timeline.played(), env),
        }
        Flow::Stay
    }
}

impl<G: Playable> GameScreen<G> {
    fn playing_keys(&self, to_move: Side) -> Keys<Action<G::Move>> {
        let person = if self.seats.is_human(to_move) {
            to_move
        } else {
            !to_move
        };
        let (name, other) = (self.name_of(person), self.name_of(!person));
        Self::undo_keys(Keys::new().with(self.timeline.now().board_keys(), Action::Board))
            .key('i', Action::Hint, "hint", "Ask the engine for a good move")
            .key('r', Action::Resign(person), "resign", "Give up this game")
            .confirmed(format!("Resign as {name}?"))
            .when(!self.seats.is_duel(), |keys| {
                keys.key(
                    '=',
                    Action::AgreeDraw(person),
                    "draw",
                    "Offer the other player a draw",
                )
                .confirmed(format!("{name} offers a draw. Does {other} accept?"))
            })
            .key(
                'n',
                Action::NewGame,
                "",
                "Start a new game; this one stays in the history",
            )
    }

    fn undo_keys(keys: Keys<Action<G::Move>>) -> Keys<Action<G::Move>> {
        keys.key('u', Action::Undo, "undo", "Take back your last move")
            .key('U', Action::Redo, "", "Redo a move that was taken back")
    }

    /// Takes typed text, a paste or a click.
    pub(super) fn handle_input(&mut self, input: Input, env: &mut Env) -> Flow {
        if self.chooser.is_typing() {
            if let Some(mv) = self.chooser.answer(&input, self.timeline.now()) {
                self.act_on_board(BoardAction::Play(mv), env);
            }
            return Flow::Stay;
        }
        match input {
            Input::Key(_) => return Flow::Ignored,
            Input::Paste(text) => self.paste(&text, env),
            Input::Click(at) if let Some(key) = self.button_at(at, env) => {
                let action = self.keys(env).action(key.into());
                return action.map_or(Flow::Stay, |action| self.act(action, env));
            }
            Input::Click(at) => {
                let view = self.view(env);
                let clicked = view.move_at(at, view.layout(env.area, &env.theme).0, env);
                if let Some(mv) = clicked.filter(|_| self.playback.is_none()) {
                    self.act_on_board(BoardAction::Play(mv), env);
                }
            }
        }
        Flow::Stay
    }

    fn act_on_board(&mut self, action: BoardAction<G::Move>, env: &mut Env) {
        if let Some(mv) = self.chooser.act(action, self.timeline.now()) {
            self.play(mv, env).unwrap_or_else(|fault| env.warn(fault));
        }
    }

    fn play(&mut self, mv: G::Move, env: &mut Env) -> Result<(), Unplayable> {
        let side = self.game.turn().ok_or(Refusal::Over)?;
        if !self.seats.is_human(side) {
            return Err(Unplayable::Waiting(self.name_of(side)));
        }
        let events = self.game.act(side, game::Action::Move(mv), env.now)?;
        // A person's move takes the place of those that were undone, and cuts earlier animations short.
        self.timeline.forget_future();
        self.timeline.jump_to(self.timeline.present());
        self.chooser.cursor = mv;
        self.follow(events, None, env);
        Ok(())
    }

    fn apply_all<const N: usize>(
        &mut self,
        actions: [(Side, game::Action<G::Move>); N],
        env: &mut Env,
    ) {
        for (side, action) in actions {
            match self.game.act(side, action, env.now) {
                Ok(events) => self.follow(events, None, env),
                Err(refusal) => return env.warn(refusal),
            }
        }
    }

    /// Whether a person had a choice to make at `place`.
    fn was_humans_turn(&self, place: usize) -> bool {
        let position = self.timeline.position(place);
        self.seats.is_human(position.to_move()) && position.forced_pass().is_none()
    }

    fn undo(&mut self, env: &mut Env) {
        let Some(place) = (0..self.timeline.present()).rfind(|&place| self.was_humans_turn(place))
        else {
            return env.tell("There is nothing to undo.");
        };
        self.is_assisted = true;
        self.go_back_to(place, env);
        self.save(env);
    }

    /// Plays the undone moves again, up to the person's next turn.
    fn redo(&mut self, env: &mut Env) {
        let undone = self.timeline.record().moves()[self.timeline.present()..].to_vec();
        if undone.is_empty() || self.game.turn().is_none() {
            return env.tell("There is nothing to redo.");
        }
        for mv in undone.into_iter().filter(|&mv| Some(mv) != G::PASS) {
            let side = self.game.position().to_move();
            if self
                .game
                .act(side, game::Action::Move(mv), env.now)
                .is_err()
                || self.is_humans_turn()
            {
                break;
            }
        }
        self.timeline.jump_to(self.game.record().moves().len());
        self.save(env);
    }

    /// Takes a game or a position in any form, or else moves that belong to this one.
    fn paste(&mut self, text: &str, env: &mut Env) {
        let mut played = self.timeline.played();
        let (record, notes) = match G::read_pasted(text, played.start().size()) {
            Ok(read) => {
                let notes = read.summary();
                (read.value.record, notes)
            }
            Err(_) if let Ok(whole) = Record::parse(played.start().clone(), text) => (whole, None),
            Err(_) if played.extend_from_text(text).is_ok() => (played, None),
            Err(fault) => return env.warn(fault),
        };
        if record.moves().is_empty() && record.setup().is_none() {
            return env.warn("The pasted text holds no moves.");
        }
        if let Some(notes) = notes {
            env.tell(notes);
        }
        self.begin(0, record, self.seats.specs().clone(), env);
        self.save(env);
    }

    fn change_players(&mut self, change: impl Fn(&mut Kind), env: &mut Env) {
        match self.seats.changed(change, env) {
            Ok(seats) if seats.specs() == self.seats.specs() => {}
            Ok(seats) => {
                self.seats = seats;
                if self.playback.is_some() {
                    self.go_back_to(self.timeline.present(), env);
                    self.timeline.forget_future();
                } else {
                    self.note_assistance(env);
                    self.save_again(env);
                }
            }
            Err(fault) => env.warn(fault),
        }
    }
}

fn toggle_pruning(kind: &mut Kind) {
    if let Kind::Minimax(minimax) = kind {
        minimax.alpha_beta = !minimax.alpha_beta;
    }
}
