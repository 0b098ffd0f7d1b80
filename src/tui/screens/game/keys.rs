//! What keys, clicks and pastes do in a game.

use super::{GameScreen, table::adjust_strength};
use crate::{
    game::{MoveError, Record},
    players::Kind,
    tui::{
        Env, Flow, Input, Key, OldCommand,
        games::Playable,
        screens::{review, search},
        widgets::{Prompt, board::Skin},
    },
};

impl<G: Playable> GameScreen<G> {
    pub(super) fn command_list(&self) -> Vec<OldCommand> {
        if self.prompt.is_some() {
            return Prompt::COMMANDS.into();
        }
        let mut commands = self
            .playback
            .as_ref()
            .map_or_else(|| self.playing_commands(), |playback| playback.commands());
        commands.push(OldCommand::new(
            "a",
            "analyse",
            "Show the engine's score for every move: ~ marks an estimate",
        ));
        if G::SKIN == Skin::Rack {
            commands.push(OldCommand::new(
                "x",
                "threats",
                "Show the cells that would complete four",
            ));
        }
        if self.table.has(|kind| matches!(kind, Kind::Minimax(_))) {
            commands.push(OldCommand::new(
                "[]",
                "plies",
                "Make minimax look one ply nearer or further",
            ));
            commands.push(OldCommand::new(
                "p",
                "pruning",
                "Turn minimax's alpha-beta pruning off or on",
            ));
        } else if self.table.has(|kind| matches!(kind, Kind::Level(_))) {
            commands.push(OldCommand::new(
                "[]",
                "level",
                "Make the computer a level weaker or stronger",
            ));
        }
        if !self.is_over() || self.playback.is_some() {
            commands.push(OldCommand::new("v", "review", "Review the game so far"));
        }
        commands.push(OldCommand::new(
            "m",
            "minimax",
            "See how minimax searches this position",
        ));
        commands.push(OldCommand::new(
            "c",
            "copy",
            "Copy the moves; pasting a move list sets up that game",
        ));
        commands
    }

    fn playing_commands(&self) -> Vec<OldCommand> {
        let undo = [
            OldCommand::new("u", "undo", "Take back your last move"),
            OldCommand::in_help("U", "Redo a move that was taken back"),
        ];
        if self.is_over() || self.fault.is_some() {
            let again = [
                OldCommand::new("r", "rematch", "Play again"),
                OldCommand::new("R", "swap sides", "Play again, on the other side"),
            ];
            let review =
                self.is_over()
                    .then_some(OldCommand::new("v", "review", "Review the game"));
            return again.into_iter().chain(review).chain(undo).collect();
        }
        let mut commands = match G::SKIN {
            Skin::Felt => vec![
                OldCommand::new(
                    "Enter",
                    "place",
                    "Place a disk at the cursor; so do Space and a click",
                ),
                OldCommand::new("t", "type", "Type a square, such as f5"),
                OldCommand::in_help("←↑↓→", "Move the cursor; so do h, j, k and l"),
                OldCommand::in_help("Tab", "Go to the next legal square"),
            ],
            Skin::Rack => vec![
                OldCommand::new("Enter", "drop", "Drop a coin; so do Space and a click"),
                OldCommand::in_help("1-9", "Drop a coin in that column; 0 is the tenth"),
                OldCommand::in_help("t", "Type a column's number"),
                OldCommand::in_help("←→", "Move along the columns; so do h and l"),
            ],
        };
        commands.extend(undo);
        commands.push(OldCommand::new(
            "i",
            "hint",
            "Ask the engine for a good move",
        ));
        commands.push(OldCommand::in_help(
            "n",
            "Start a new game; this one stays in the history",
        ));
        commands
    }

    pub(super) fn handle_input(&mut self, input: Input, env: &mut Env) -> Flow {
        if let Some(prompt) = self.prompt.take() {
            let size = self.timeline.now().size();
            self.prompt = prompt.answer(&input, |text| {
                self.play(
                    G::parse_move(text, size).map_err(|fault| fault.to_string())?,
                    env,
                )
            });
            return Flow::Stay;
        }
        match input {
            Input::Key(key) => return self.handle_key(key, env),
            Input::Paste(text) => self.paste(&text, env),
            Input::Click(at) => {
                let view = self.view(env);
                if let Some(mv) = view
                    .move_at(at, view.beside_panel(env.area, &env.theme).0, env)
                    .filter(|_| self.playback.is_none())
                {
                    self.choose(mv, env);
                }
            }
        }
        Flow::Stay
    }

    fn handle_key(&mut self, key: Key, env: &mut Env) -> Flow {
        match key {
            Key::Char('a') => self.shows_analysis = !self.shows_analysis,
            Key::Char('x') => self.shows_threats = !self.shows_threats,
            Key::Char('[') => self.change_players(|kind| adjust_strength(kind, -1), env),
            Key::Char(']') => self.change_players(|kind| adjust_strength(kind, 1), env),
            Key::Char('p') => self.change_players(toggle_pruning, env),
            Key::Char('c') => review::copy_moves(&self.timeline.played(), env),
            Key::Char('v') => {
                return self.leave_for(Flow::Open(review::open(
                    self.timeline.played(),
                    self.table.names(),
                )));
            }
            Key::Char('m') => {
                let plies = self.table.specs().iter().find_map(|spec| {
                    if let Kind::Minimax(minimax) = spec.kind {
                        Some(minimax.ply)
                    } else {
                        None
                    }
                });
                return self
                    .leave_for(Flow::Open(search::open(self.timeline.now().clone(), plies)));
            }
            _ => match self
                .playback
                .as_mut()
                .map(|playback| playback.handle(key, env.now))
            {
                Some(Some(step)) => self.step(step, env),
                Some(None) => return Flow::Ignored,
                None => return self.handle_playing_key(key, env),
            },
        }
        Flow::Stay
    }

    fn handle_playing_key(&mut self, key: Key, env: &mut Env) -> Flow {
        let present = self.timeline.present();
        match key {
            Key::Enter | Key::Char(' ') => self.choose(self.cursor, env),
            Key::Up | Key::Down | Key::Left | Key::Right => {
                self.cursor = self.timeline.now().moved(self.cursor, key)
            }
            Key::Tab | Key::BackTab => self.next_legal(key == Key::Tab),
            Key::Char('t' | ':') => {
                self.prompt = Some(Prompt::new(
                    "Your move",
                    if G::SKIN == Skin::Felt {
                        "A square, such as f5"
                    } else {
                        "A column's number"
                    },
                    "",
                ))
            }
            Key::Char('u') => match (0..present).rfind(|&place| self.is_humans_turn(place)) {
                Some(place) => self.go_to(place, env),
                None => env.tell("There is nothing to undo."),
            },
            Key::Char('U') if present == self.timeline.end() => {
                env.tell("There is nothing to redo.")
            }
            Key::Char('U') => self.go_to(
                (present + 1..self.timeline.end())
                    .find(|&place| self.is_humans_turn(place))
                    .unwrap_or(self.timeline.end()),
                env,
            ),
            Key::Char('i') if self.is_humans_turn(present) => self.analyst.ask_for_hint(env),
            Key::Char(again @ ('n' | 'r' | 'R'))
                if again == 'n' || self.is_over() || self.fault.is_some() =>
            {
                let mut players = self.table.specs().clone();
                players.rotate_left(usize::from(again == 'R'));
                self.begin(self.timeline.record().prefix(0), players, env);
            }
            Key::Char(c) if let Some(mv) = G::shortcut(c) => self.choose(mv, env),
            _ => return Flow::Ignored,
        }
        Flow::Stay
    }

    fn choose(&mut self, mv: G::Move, env: &mut Env) {
        if let Err(fault) = self.play(mv, env) {
            env.warn(fault);
        }
    }

    fn play(&mut self, mv: G::Move, env: &mut Env) -> Result<(), String> {
        if self.is_over() {
            return Err("The game is over: r starts a rematch.".into());
        }
        if !self.is_humans_turn(self.timeline.present()) {
            return Err(self.fault.clone().unwrap_or_else(|| {
                format!(
                    "Wait for {} to move.",
                    self.name_of(self.timeline.now().to_move())
                )
            }));
        }
        self.timeline
            .play(mv)
            .map_err(|fault: MoveError| fault.to_string())?;
        self.cursor = mv;
        self.save(env);
        Ok(())
    }

    fn next_legal(&mut self, forward: bool) {
        let mut legal: Vec<_> = self
            .timeline
            .now()
            .legal_moves()
            .into_iter()
            .filter(|&mv| Some(mv) != G::PASS)
            .collect();
        if !forward {
            legal.reverse();
        }
        let next = legal
            .iter()
            .position(|&mv| mv == self.cursor)
            .map_or(0, |index| (index + 1) % legal.len());
        self.cursor = legal.get(next).copied().unwrap_or(self.cursor);
    }

    fn go_to(&mut self, place: usize, env: &mut Env) {
        self.table.interrupt();
        self.fault = None;
        self.timeline.jump_to(place);
        self.save(env);
    }

    /// Takes a whole game, or else moves that carry on from this one.
    fn paste(&mut self, text: &str, env: &mut Env) {
        let mut carried_on = self.timeline.played();
        let pasted = Record::parse(carried_on.start().clone(), text).or_else(|fault| {
            carried_on
                .extend_from_text(text)
                .map(|()| carried_on)
                .or(Err(fault))
        });
        match pasted {
            Ok(record) if record.moves().is_empty() => env.warn("The pasted text holds no moves."),
            Ok(record) => {
                self.begin(record, self.table.specs().clone(), env);
                self.save(env);
            }
            Err(fault) => env.warn(format!("The pasted moves cannot be played: {fault}")),
        }
    }

    fn change_players(&mut self, change: impl Fn(&mut Kind), env: &mut Env) {
        match self.table.changed(change, env) {
            Ok(table) if table.specs() == self.table.specs() => {}
            Ok(table) => {
                self.table = table;
                if self.playback.is_some() {
                    self.timeline.forget_future();
                } else if self.saved.is_some() {
                    self.save(env);
                }
            }
            Err(fault) => env.warn(fault),
        }
    }

    /// Frees the cores for the screen that `flow` opens. Work starts again on coming back.
    fn leave_for(&mut self, flow: Flow) -> Flow {
        self.table.interrupt();
        self.analyst.rest();
        flow
    }
}

fn toggle_pruning(kind: &mut Kind) {
    if let Kind::Minimax(minimax) = kind {
        minimax.alpha_beta = !minimax.alpha_beta;
    }
}
