//! What the keys of the analysis board do.

use super::{AnalysisBoard, Page, Subject, Wanted, copy_moves, retry::Stage};
use crate::{
    game::Record,
    tui::{
        Access, Controls, Env, Flow, Key, Keys,
        games::{BoardAction, Playable},
        screens::{export, lobby, search},
        widgets::{ListAction, ListCursor, Prompt},
    },
};

const PAGE: isize = 10;
/// A line that is not proved is played out this far.
const UNPROVED_MOVES: usize = 8;

/// What a key asks of the analysis board.
#[derive(Clone, Copy)]
pub enum Action<M> {
    Board(BoardAction<M>),
    Step(isize),
    Choose(isize),
    Start,
    TurningPoint,
    Mistake { is_later: bool },
    BackToGame,
    Undo,
    PlayOut,
    PlayOn,
    ShowSummary,
    ShowMoves,
    OtherSide,
    Retry,
    TryAgain,
    ShowAnswer,
    NextRetry,
    ListGames,
    ChooseGame(ListAction),
    OpenGame,
    OpenFiles(Access),
    TypeGame,
    Scores,
    Threats,
    Minimax,
    Copy,
    Save(Access),
}

impl<G: Playable> AnalysisBoard<G> {
    fn summary_keys(&self) -> Keys<Action<G::Move>> {
        use Action::*;
        let steps = [(Key::Left, Step(-1)), (Key::Right, Start)];
        let sides = [(Key::Up, OtherSide), (Key::Down, OtherSide)];
        Keys::new()
            .key(
                Key::Enter,
                TurningPoint,
                "turning point",
                "Go to the turning point",
            )
            .key(
                'r',
                Retry,
                "retry mistakes",
                "Find better moves for the marked side's mistakes",
            )
            .keys(steps, "step", "Step back from the end, or go to the start")
            .keys(sides, "", "Mark the other side")
            .key('v', ShowMoves, "", "Close the summary")
            .when(!self.is_review, |keys| keys.alias(Key::Esc, ShowMoves))
            .with(
                self.position()
                    .board_keys()
                    .without(Key::Left)
                    .without(Key::Enter),
                Board,
            )
    }

    fn move_keys(&self) -> Keys<Action<G::Move>> {
        use Action::*;
        let (has_game, is_off_game) = (self.tree.end() > 0, self.at > self.tree.end());
        Keys::new()
            .keys(
                [(Key::Left, Step(-1)), (Key::Right, Step(1))],
                "step",
                "Step back or forward",
            )
            .when(has_game && is_off_game, |keys| {
                keys.key(
                    'z',
                    BackToGame,
                    "back to game",
                    "Go back to where this line left the game",
                )
            })
            .with(self.position().board_keys().without(Key::Left), Board)
            .keys(
                [(Key::Up, Choose(-1)), (Key::Down, Choose(1))],
                "",
                "Choose among the next moves",
            )
            .when(is_off_game, |keys| {
                keys.key(
                    'u',
                    Undo,
                    "",
                    "Take this move, and all after it, out of the tree",
                )
            })
            .key(
                'p',
                PlayOut,
                "play out",
                "See the engine play the best line out",
            )
            .when(self.scores.has_review(), |keys| {
                keys.key('v', ShowSummary, "summary", "Show the summary of the game")
                    .key('r', Retry, "", "Find better moves for your mistakes")
            })
            .key('w', Scores, "", "Hide or show the scores")
            .given(G::THREATS_HELP, |keys, help| {
                keys.key('x', Threats, "", help)
            })
    }

    fn shared_keys(&self, keys: Keys<Action<G::Move>>, env: &Env) -> Keys<Action<G::Move>> {
        use Action::*;
        let mistakes = [
            ('n', Mistake { is_later: true }),
            ('N', Mistake { is_later: false }),
        ];
        let pages = [(Key::PageUp, Step(-PAGE)), (Key::PageDown, Step(PAGE))];
        let ends = [(Key::Home, Step(isize::MIN)), (Key::End, Step(isize::MAX))];
        keys.when(self.found().is_some(), |keys| {
            keys.key(
                'o',
                ListGames,
                "games",
                "List the games that reached this position",
            )
        })
        .when(self.scores.has_review(), |keys| {
            keys.keys(
                mistakes,
                "mistakes",
                "Jump to the next mistake, or the one before",
            )
        })
        .keys(pages, "", "Go ten moves back or forward")
        .keys(ends, "", "Go to the start or the end")
        .key(
            'P',
            PlayOn,
            "play on",
            "Play on from here against the computer",
        )
        .given(env.access(), |keys, access| {
            keys.key(
                'O',
                OpenFiles(access),
                "",
                "Open game files, to see what was played here",
            )
            .key(
                's',
                Save(access),
                "save",
                "Save the game, or this variation, to a file",
            )
        })
        .key('y', Copy, "copy", "Copy the game, or this variation")
        .key('T', TypeGame, "", "Type another game; or just paste one")
        .key('m', Minimax, "", "See how minimax searches this position")
    }

    fn retry_keys(&self, stage: Stage) -> Keys<Action<G::Move>> {
        use Action::*;
        let keys = match stage {
            Stage::Asking => Keys::new().with(self.position().board_keys(), Board),
            Stage::Failed => Keys::new().key(Key::Enter, TryAgain, "try again", "Try another move"),
            Stage::Solved | Stage::Shown => Keys::new()
                .key(Key::Enter, NextRetry, "next", "Go on to the next mistake")
                .alias('n', NextRetry)
                .key(
                    'p',
                    PlayOut,
                    "play out",
                    "See the engine play the best line out",
                ),
        };
        keys.when(matches!(stage, Stage::Asking | Stage::Failed), |keys| {
            keys.key('i', ShowAnswer, "answer", "Show the best move")
                .key('n', NextRetry, "skip", "Go on to the next mistake")
        })
        .key(Key::Esc, ShowMoves, "", "Stop retrying")
    }

    /// The game, or the variation that is on the board.
    fn line(&self) -> Record<G> {
        if self.at <= self.tree.end() {
            return self.tree.game().clone();
        }
        self.tree.record_to(self.at)
    }

    /// Shows the moves page at `node`.
    pub(super) fn show(&mut self, node: usize) {
        self.page = Page::Moves;
        self.go_to(node);
    }

    fn jump_to_mistake(&mut self, is_later: bool, env: &mut Env) {
        // From the summary the search takes in the whole game.
        let from =
            Some(self.tree.branch_point(self.at)).filter(|_| !matches!(self.page, Page::Summary));
        let mut nodes = self
            .scores
            .summary
            .mistakes
            .iter()
            .map(|mistake| mistake.place + 1);
        let found = match is_later {
            true => nodes.find(|&node| from.is_none_or(|from| node > from)),
            false => nodes.rfind(|&node| from.is_none_or(|from| node < from)),
        };
        match found {
            Some(node) => self.show(node),
            None if is_later => env.tell("No later mistake has been found."),
            None => env.tell("No earlier mistake has been found."),
        }
    }

    fn choose(&mut self, rows: isize) {
        let moves: Vec<_> = self
            .candidates()
            .iter()
            .map(|candidate| candidate.mv)
            .collect();
        let chosen = moves.iter().position(|&mv| mv == self.chooser.cursor);
        let next = chosen.map_or(0, |index| {
            (index as isize + rows).rem_euclid(moves.len() as isize)
        });
        if let Some(&mv) = moves.get(next as usize) {
            (self.chooser.cursor, self.is_aimed) = (mv, true);
        }
    }

    fn open_game(&self) -> Option<Flow> {
        let (Page::Games(cursor), (archive, reached)) = (&self.page, self.found()?) else {
            return None;
        };
        let visit = *reached.visits.get(cursor.index())?;
        let (record, place) = archive.record(visit);
        let names = archive.caption(visit).names.clone();
        let mut board = Self::reviewing(Subject {
            names,
            files: self.files(),
            ..Subject::new(record)
        });
        board.show(place);
        Some(Flow::Open(Box::new(board)))
    }

    fn ask(&mut self, wanted: Wanted, title: &str, hint: &str) {
        self.prompt = Some((wanted, Prompt::new(title, hint, "")));
    }
}

impl<G: Playable> Controls for AnalysisBoard<G> {
    type Action = Action<G::Move>;

    fn keys(&self, env: &Env) -> Keys<Self::Action> {
        match &self.page {
            Page::Summary => self.shared_keys(self.summary_keys(), env),
            Page::Moves => self.shared_keys(self.move_keys(), env),
            Page::Retry(retry) => self.retry_keys(retry.stage),
            Page::Games(_) => Keys::new()
                .key(
                    Key::Enter,
                    Action::OpenGame,
                    "open",
                    "Open the chosen game at this position",
                )
                .with(ListCursor::keys("Choose a game"), Action::ChooseGame)
                .key(Key::Esc, Action::ShowMoves, "", "Close the list")
                .alias('o', Action::ShowMoves),
        }
    }

    fn act(&mut self, action: Self::Action, env: &mut Env) -> Flow {
        let was_playing_out = self.playing_out.take().is_some();
        let visits = self.found().map_or(0, |(_, reached)| reached.visits.len());
        match action {
            Action::Board(action) => {
                self.is_aimed = true;
                if matches!(self.page, Page::Summary) {
                    self.page = Page::Moves;
                }
                if let Some(mv) = self.chooser.act(action, self.tree.position(self.at)) {
                    self.play(mv, env);
                }
            }
            Action::Step(moves) => self.show(self.tree.stepped(self.at, moves)),
            Action::Choose(rows) => self.choose(rows),
            Action::Start => self.show(self.scores.first_choice()),
            Action::TurningPoint => {
                let turn = self.scores.summary.turning_point;
                self.show(turn.map_or(self.scores.first_choice(), |mistake| mistake.place + 1));
            }
            Action::Mistake { is_later } => self.jump_to_mistake(is_later, env),
            Action::BackToGame => self.show(self.tree.branch_point(self.at)),
            Action::Undo => {
                let parent = self.tree.remove(self.at);
                self.show(parent.unwrap_or(self.at));
            }
            Action::PlayOut | Action::PlayOn | Action::Minimax
                if self.position().outcome().is_some() =>
            {
                env.tell("The game is over here: step back first.");
            }
            Action::PlayOut => {
                self.page = Page::Moves;
                self.playing_out = (!was_playing_out).then_some((env.now, UNPROVED_MOVES));
            }
            Action::PlayOn => {
                return Flow::open_or_warn(lobby::play_on(self.tree.record_to(self.at), env), env);
            }
            Action::Minimax => return Flow::Open(search::open(self.position().clone(), None)),
            Action::ShowSummary => {
                self.page = Page::Summary;
                self.go_to(self.tree.end());
            }
            Action::ShowMoves => self.show(self.at),
            Action::OtherSide => self.viewer = Some(!self.retried_side()),
            Action::Retry => self.begin_retry(env),
            Action::TryAgain => self.ask_again(),
            Action::ShowAnswer => self.show_answer(env),
            Action::NextRetry => self.retry_next(env),
            Action::ListGames if visits == 0 => {
                env.tell("No game in the open files reached this position.")
            }
            Action::ListGames => self.page = Page::Games(ListCursor::default()),
            Action::ChooseGame(step) => {
                if let Page::Games(cursor) = &mut self.page {
                    cursor.act(step, visits);
                }
            }
            Action::OpenGame => return self.open_game().unwrap_or(Flow::Stay),
            Action::OpenFiles(access) => {
                self.ask(
                    Wanted::Files(access),
                    "Open game files",
                    "A file of games, or a folder of such files.",
                );
            }
            Action::TypeGame => self.ask(Wanted::Game, "Another game", "Type or paste its moves."),
            Action::Scores => self.shows_scores = !self.shows_scores,
            Action::Threats => self.shows_threats = !self.shows_threats,
            Action::Copy => copy_moves(&self.line(), env),
            Action::Save(access) => {
                return export::save_game(access, self.line(), self.names.clone());
            }
        }
        Flow::Stay
    }
}
