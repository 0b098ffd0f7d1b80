//! What the tour shows, and how that changes from lap to lap.

use crate::{
    connect4::Connect4,
    game::Record,
    players::PlayerSpec,
    reversi::Reversi,
    tui::{
        Env, Screen,
        games::Playable,
        screens::{
            game::Fixture,
            packing::{self, TourStop},
            search, series, tournament,
        },
        widgets::Reading,
    },
};

/// One showing of a stop.
pub struct Visit {
    /// What is shown.
    pub screen: Box<dyn Screen>,
    /// What a passer-by needs to know, in one line of 80 columns.
    pub caption: String,
    /// Who is competing, if any two are.
    pub contest: Option<Contest>,
}

/// Two sides whose scores are a screen's [`Screen::standing`].
pub struct Contest {
    /// What the sides are called in every lap.
    pub sides: [&'static str; 2],
    /// What the scores count, unless they only say who won.
    pub unit: Option<&'static str>,
    /// Whether the lower score wins.
    pub is_lower_better: bool,
}

/// Opens a stop for a lap, counted from 0.
pub type Stop = fn(usize, &mut Env) -> Reading<Visit>;

/// The stops, in order.
pub const STOPS: [Stop; 8] = [
    reversi,
    |lap, env| {
        let caption = "Tetrominoes land one by one, each where it should leave the fewest gaps.";
        Ok(shown(
            packing::tour_stop(TourStop::Watch, lap, env)?,
            caption,
        ))
    },
    connect4,
    race,
    |_, env| {
        let caption = "Several ways to sum ln(1+x) race to the same digits.";
        Ok(shown(series::tour_stop(env)?, caption))
    },
    |lap, env| {
        let caption = "A live tournament: everyone meets everyone, with both colours.";
        Ok(shown(tournament::tour_stop(lap, env)?, caption))
    },
    |lap, env| {
        let caption = "A solver fits every piece in, and takes pieces back when it is stuck.";
        Ok(shown(
            packing::tour_stop(TourStop::Solver, lap, env)?,
            caption,
        ))
    },
    |lap, env| {
        let caption = "How a computer looks ahead, and skips the moves that cannot matter.";
        let open = [search::tour_stop::<Connect4>, search::tour_stop::<Reversi>][lap % 2];
        Ok(shown(open(env)?, caption))
    },
];

fn shown(screen: Box<dyn Screen>, caption: &str) -> Visit {
    Visit {
        screen,
        caption: caption.into(),
        contest: None,
    }
}

fn race(lap: usize, env: &mut Env) -> Reading<Visit> {
    let caption = "The course's rule races our best, on the same pieces. Fewer gaps win.";
    let contest = Some(Contest {
        sides: ["classic", "best"],
        unit: Some("gaps"),
        is_lower_better: true,
    });
    let screen = packing::tour_stop(TourStop::Race, lap, env)?;
    Ok(Visit {
        contest,
        ..shown(screen, caption)
    })
}

fn reversi(lap: usize, env: &mut Env) -> Reading<Visit> {
    let pairs = [
        ["level:4", "level:5"],
        ["greedy", "level:3"],
        ["level:6", "minimax:ply=3"],
        ["level:2", "greedy"],
    ];
    let size = ["8", "6", "8", "10", "8"][lap % 5];
    game::<Reversi>(
        pairs[lap % pairs.len()],
        size,
        (Some("disks"), "Most disks wins."),
        env,
    )
}

fn connect4(lap: usize, env: &mut Env) -> Reading<Visit> {
    let pairs = [
        ["level:5", "level:5"],
        ["minimax:ply=4", "level:6"],
        ["level:4", "level:3"],
        ["level:6", "level:7"],
    ];
    let size = ["6x7", "7x8", "5x6"][lap % 3];
    game::<Connect4>(
        pairs[lap % pairs.len()],
        size,
        (None, "Four in a line wins."),
        env,
    )
}

fn game<G: Playable>(
    specs: [&str; 2],
    size: &str,
    (unit, aim): (Option<&'static str>, &str),
    env: &mut Env,
) -> Reading<Visit> {
    let players: [PlayerSpec; 2] = [specs[0].parse()?, specs[1].parse()?];
    let [first, second] = players.each_ref().map(PlayerSpec::title);
    let record = Record::new(G::start(size.parse()?)?);
    Ok(Visit {
        screen: Fixture::new(record, players, env).open(env)?,
        caption: format!("{first} plays {second}. {aim}"),
        contest: Some(Contest {
            sides: G::COLOR_NAMES,
            unit,
            is_lower_better: false,
        }),
    })
}
