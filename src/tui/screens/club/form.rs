//! The form that opens a room, for anybody or as a challenge.

use ratatui::prelude::*;

use super::room;
use crate::{
    catalog::{GameId, with_game},
    club::{
        Name,
        protocol::{Destination, Opening},
    },
    game::{Game, TimeControl},
    size,
    tui::{
        Controls, Env, Flow, Input, Keys, Opened, Screen,
        games::{BoardView, Playable},
        screens::setup::{Action, Setup},
        widgets::{Field, Form, Row},
    },
};

const GAME: Row<GameId> = Row::new("game");
const SIZE: Row<size::Size> = Row::new("size");
const CLOCK: Row<Option<TimeControl>> = Row::new("clock");
const OPPONENT: Row<Option<Name>> = Row::new("opponent");
const ROOM: Row<Option<Name>> = Row::new("room");

/// A form whose sizes follow its game, and which the room takes the place of.
struct RoomForm {
    setup: Setup,
    game: GameId,
    invited: Option<Name>,
}

/// Opens the form. With somebody `invited`, only they can take the other seat.
pub fn open(invited: Option<Name>) -> Box<dyn Screen> {
    let game = GameId::ALL[0];
    let setup = Setup {
        title: if invited.is_some() {
            "Challenge"
        } else {
            "New room"
        },
        about: "Choose what to play, and wait in the room for your opponent. You move first, and a rematch swaps the sides.",
        form: form(game, invited.as_ref(), "none"),
        picture,
        start,
    };
    Box::new(RoomForm {
        setup,
        game,
        invited,
    })
}

fn form(game: GameId, invited: Option<&Name>, clock: &str) -> Form {
    let size = with_game!(game, G => {
        Field::typed(SIZE, "Size", G::SIZES, |text| Ok(G::start(text.parse()?)?.size()))
            .opening_with(G::USUAL_SIZE)
            .hint(G::SIZE_HINT)
    });
    let clocks = &["none", "1+0", "3+2", "5+3", "10+5", "15+10"];
    let last = match invited {
        Some(name) => Field::choice(OPPONENT, "Against", [(Some(name.clone()), name.as_str())])
            .hint("They are told at once, on whatever screen they are."),
        None => Field::optional(ROOM, "Room", &["my name"], |text| Ok(text.parse()?)).hint(
            "A friend can come straight in, with `room` and this name after their ssh command.",
        ),
    };
    Form::new(vec![
        Field::choice(GAME, "Game", GameId::ALL.map(|game| (game, game.title())))
            .opening_with(game.title())
            .hint("You move first. A rematch swaps the sides."),
        size,
        Field::optional(CLOCK, "Clock", clocks, |text| Ok(text.parse()?))
            .opening_with(clock)
            .hint("Minutes for each side, plus seconds for each move. Whoever runs out loses."),
        last,
    ])
}

fn picture(form: &Form, area: Rect, buf: &mut Buffer, env: &Env) {
    if let (Ok(game), Ok(size)) = (form.get(GAME), form.get(SIZE)) {
        with_game!(game, G => {
            if let Ok(position) = G::start(size) {
                BoardView::still(&position).draw(area, buf, env);
            }
        });
    }
}

fn start(form: &Form, _: &mut Env) -> Opened {
    Ok(room::open(Destination::Open(Opening {
        room: form.get_or_default(ROOM)?,
        game: form.get(GAME)?,
        size: Some(form.get(SIZE)?.to_string()),
        clock: form.get(CLOCK)?.map(|clock| clock.to_string()),
        invited: form.get_or_default(OPPONENT)?,
    })))
}

impl RoomForm {
    fn follow(&mut self, flow: Flow) -> Flow {
        let old = &self.setup.form;
        if let Some(game) = old.get(GAME).ok().filter(|&game| game != self.game) {
            self.setup.form = form(game, self.invited.as_ref(), old.text(CLOCK));
            self.game = game;
        }
        match flow {
            Flow::Open(room) => Flow::Replace(room),
            flow => flow,
        }
    }
}

impl Controls for RoomForm {
    type Action = Action;

    fn keys(&self, env: &Env) -> Keys<Action> {
        self.setup.keys(env)
    }

    fn act(&mut self, action: Action, env: &mut Env) -> Flow {
        let flow = self.setup.act(action, env);
        self.follow(flow)
    }
}

impl Screen for RoomForm {
    fn title(&self) -> String {
        self.setup.title()
    }

    fn about(&self) -> &'static str {
        self.setup.about()
    }

    fn is_typing(&self) -> bool {
        self.setup.is_typing()
    }

    fn handle(&mut self, input: Input, env: &mut Env) -> Flow {
        let flow = self.setup.handle(input, env);
        self.follow(flow)
    }

    fn draw(&self, area: Rect, buf: &mut Buffer, env: &Env) {
        self.setup.draw(area, buf, env);
    }
}
