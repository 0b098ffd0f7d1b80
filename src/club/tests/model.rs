//! Seeded random actions, drops and restarts, against a plain model that counts whole seconds.

use super::*;
use crate::{
    connect4::Connect4,
    game::{Game, Outcome, Rating, Record},
    size::Size,
};

const NAMES: [&str; 5] = ["ann", "bob", "cy", "di", "ed"];
const ROOMS: [&str; 2] = ["a", "b"];
const START_SECONDS: u64 = 12;

#[derive(Clone, Default)]
struct Table {
    players: Vec<usize>,
    /// The columns played, as digits.
    moves: String,
    left: [u64; 2],
    /// The clocks after each number of moves.
    past: Vec<[u64; 2]>,
    is_paused: bool,
    outcome: Option<Outcome>,
    wants_rematch: [bool; 2],
    /// The seconds since a player came or went.
    waited: u64,
}

#[derive(Default)]
struct Model {
    tables: [Option<Table>; 2],
    places: [Option<usize>; NAMES.len()],
    ratings: [Rating; NAMES.len()],
    finished: usize,
}

fn position(moves: &str) -> Option<Connect4> {
    let record = Record::parse(Connect4::start(Size::new(4, 4)).ok()?, moves).ok()?;
    Some(record.position().clone())
}

impl Table {
    fn new(players: Vec<usize>) -> Self {
        Self {
            players,
            left: [START_SECONDS; 2],
            past: vec![[START_SECONDS; 2]],
            ..Self::default()
        }
    }

    fn is_live(&self) -> bool {
        self.players.len() == 2 && self.outcome.is_none()
    }
}

impl Model {
    fn is_engaged(&self, who: usize) -> bool {
        let mut tables = self.tables.iter().flatten();
        tables.any(|table| table.outcome.is_none() && table.players.contains(&who))
    }

    fn presence(&self, room: usize) -> Vec<bool> {
        let players = self.tables[room].iter().flat_map(|table| &table.players);
        players.map(|&who| self.places[who] == Some(room)).collect()
    }

    fn put(&mut self, who: usize, place: Option<usize>) {
        let old = std::mem::replace(&mut self.places[who], place);
        for room in old.into_iter().chain(place) {
            let all_here = !self.presence(room).contains(&false);
            let table = self.tables[room].as_mut().unwrap();
            if let Some(seat) = table.players.iter().position(|&player| player == who) {
                (table.waited, table.wants_rematch[seat]) = (0, false);
            }
            table.is_paused &= !all_here;
            self.tidy(room);
        }
    }

    fn tidy(&mut self, room: usize) {
        let is_empty = !self.places.contains(&Some(room));
        let is_live = self.tables[room].as_ref().is_some_and(Table::is_live);
        if self.presence(room) == [false] || is_empty && !is_live {
            self.close(room);
        }
    }

    fn close(&mut self, room: usize) {
        self.tables[room] = None;
        self.places = self
            .places
            .map(|place| place.filter(|&place| place != room));
    }

    fn open(&mut self, who: usize, room: usize) {
        self.put(who, None);
        let (is_engaged, is_attended) = (self.is_engaged(who), self.presence(room).contains(&true));
        match &mut self.tables[room] {
            Some(table) if table.players.contains(&who) || table.is_live() => {}
            Some(table) if table.players.len() == 2 && is_attended => {}
            _ if is_engaged => return,
            Some(table) if table.players.len() == 1 => table.players.push(who),
            _ => {
                self.close(room);
                self.tables[room] = Some(Table::new(vec![who]));
            }
        }
        self.put(who, Some(room));
    }

    fn end(&mut self, room: usize, outcome: Outcome) {
        let table = self.tables[room].as_mut().unwrap();
        table.outcome = Some(outcome);
        self.finished += 1;
        if table.moves.len() >= 2 {
            let [one, other] = [table.players[0], table.players[1]];
            let (first, second) = (self.ratings[one], self.ratings[other]);
            let score = match outcome {
                Outcome::Win(side) => f64::from(side == Side::First),
                Outcome::Draw => 0.5,
            };
            self.ratings[one] = first.after(score, second.points);
            self.ratings[other] = second.after(1.0 - score, first.points);
        }
        self.tidy(room);
    }

    fn play(&mut self, room: usize, seat: usize, column: usize) {
        let table = self.tables[room].as_mut().unwrap();
        let moves = format!("{}{column}", table.moves);
        let is_allowed = table.is_live() && table.moves.len() % 2 == seat;
        if let Some(position) = position(&moves).filter(|_| is_allowed) {
            table.moves = moves;
            table.left[seat] += 1;
            table.past.push(table.left);
            if let Some(outcome) = position.outcome() {
                self.end(room, outcome);
            }
        }
    }

    fn pass_a_second(&mut self) {
        for room in 0..ROOMS.len() {
            let presence = self.presence(room);
            let Some(table) = self.tables[room].as_mut().filter(|table| table.is_live()) else {
                continue;
            };
            let turn = table.moves.len() % 2;
            table.left[turn] -= u64::from(!table.is_paused && !table.moves.is_empty());
            table.waited += 1;
            if table.left[turn] == 0 {
                self.end(room, Outcome::Win(!Side::BOTH[turn]));
            } else if presence[0] != presence[1] && table.waited == HOLD.as_secs() {
                self.end(room, Outcome::Win(Side::BOTH[usize::from(presence[1])]));
            }
        }
    }

    /// Only games in progress last, with their clocks as the last move left them.
    fn restart(&mut self) {
        self.places = Default::default();
        for table in &mut self.tables {
            *table = table.take().filter(Table::is_live).map(|table| {
                let left = table.past[table.moves.len()];
                let past = vec![left; table.past.len()];
                Table {
                    left,
                    past,
                    is_paused: true,
                    ..table
                }
            });
        }
    }
}

/// Does something as the person in a seat, to both the club and the model.
fn act_in_seat(
    world: &mut World,
    model: &mut Model,
    ids: &[ConnectionId],
    (room, seat): (usize, usize),
    rng: &mut SeededRng,
) {
    let all_here = model.presence(room) == [true, true];
    let table = model.tables[room].clone().unwrap();
    let [me, opponent] = [seat, 1 - seat].map(|seat| ids[table.players[seat]]);
    let (length, column) = (table.moves.len(), rng.below(6));
    let mut agree = |offer| {
        world.ask(me, Request::Play(Deed::Offer(offer)));
        world.ask(opponent, Request::Play(Deed::Accept(offer)));
    };
    match rng.below(40) {
        _ if !table.is_live() => {
            world.ask(me, Request::Rematch);
            if all_here && !table.players.iter().any(|&who| model.is_engaged(who)) {
                let next = model.tables[room].as_mut().unwrap();
                next.wants_rematch[seat] = true;
                if next.wants_rematch == [true; 2] {
                    *next = Table::new(vec![table.players[1], table.players[0]]);
                }
            }
        }
        0 => {
            world.ask(me, Request::Play(Deed::Resign));
            model.end(room, Outcome::Win(!Side::BOTH[seat]));
        }
        1 if all_here => {
            agree(Offer::Draw);
            model.end(room, Outcome::Draw);
        }
        2..5 if all_here && length > seat => {
            agree(Offer::TakeBack);
            let kept = (0..length).rfind(|index| index % 2 == seat).unwrap();
            let table = model.tables[room].as_mut().unwrap();
            table.moves.truncate(kept);
            table.past.truncate(kept + 1);
            table.left = table.past[kept];
        }
        5 => world.ask(me, a_move(length + 1, column)),
        6 => {
            world.disk.lock().unwrap().is_full = true;
            world.ask(me, a_move(length, column));
            world.disk.lock().unwrap().is_full = false;
        }
        _ => {
            world.ask(me, a_move(length, column));
            model.play(room, seat, column);
        }
    }
}

/// Checks a room as somebody was last shown it. Its clocks are right only in a view that `is_fresh`.
fn assert_shows(view: &RoomView, is_fresh: bool, model: &Model, room: usize, now: Instant) {
    let table = model.tables[room].as_ref().unwrap();
    let game = view.game.restore::<Connect4>().unwrap();
    assert_eq!(game.record().text().replace("start", ""), table.moves);
    assert_eq!(game.ending().map(|ending| ending.outcome), table.outcome);
    let seats = view
        .seats
        .iter()
        .map(|seat| (seat.name.as_str(), seat.is_present));
    let players = table.players.iter().map(|&who| NAMES[who]);
    assert!(seats.eq(players.zip(model.presence(room))));
    if is_fresh {
        let left = Side::BOTH.map(|side| game.clocks().unwrap().left(side, now));
        assert_eq!(left, table.left.map(Duration::from_secs));
        for (seat, &who) in view.seats.iter().zip(&table.players) {
            assert_eq!(seat.rating, model.ratings[who].points.round() as i32);
        }
    }
}

#[test]
fn the_club_agrees_with_a_plain_model() {
    for seed in 0..12 {
        let (mut world, mut model, mut rng) =
            (World::new(), Model::default(), SeededRng::new(seed));
        let arrive = |world: &mut World, who: usize| world.arrive(NAMES[who], Some(who as u64)).0;
        let mut ids: [_; NAMES.len()] = std::array::from_fn(|who| arrive(&mut world, who));
        let mut views: [Option<Box<RoomView>>; NAMES.len()] = Default::default();
        for _ in 0..1500 {
            let (who, room) = (rng.below(NAMES.len()), rng.below(ROOMS.len()));
            let seat = model.places[who].and_then(|room| {
                let players = &model.tables[room].as_ref()?.players;
                let seat = players.iter().position(|&player| player == who)?;
                (players.len() == 2).then_some((room, seat))
            });
            match (rng.below(100), seat) {
                (0, _) => {
                    world.restart();
                    model.restart();
                    ids = std::array::from_fn(|who| arrive(&mut world, who));
                }
                (1..5, _) => {
                    world.club.disconnect(ids[who], world.now);
                    model.put(who, None);
                    ids[who] = arrive(&mut world, who);
                }
                (5..20, _) => {
                    world.now += Duration::from_secs(1);
                    model.pass_a_second();
                }
                (22.., Some(seat)) => act_in_seat(&mut world, &mut model, &ids, seat, &mut rng),
                (..70, _) => {
                    world.open(ids[who], opening(ROOMS[room], "4x4", Some("0.2+1")));
                    model.open(who, room);
                }
                _ => world.ask(ids[who], a_move(rng.below(4), 1)),
            }
            for (who, view) in views.iter_mut().enumerate() {
                let mut is_fresh = false;
                for message in world.hear(ids[who]) {
                    if let Message::View(View::Room(room)) = message {
                        (*view, is_fresh) = (Some(room), true);
                    }
                }
                if let Some(room) = model.places[who] {
                    assert_shows(view.as_ref().unwrap(), is_fresh, &model, room, world.now);
                }
            }
        }
        let disk = world.disk.lock().unwrap();
        let games = disk
            .games
            .values()
            .map(|text| ClubGame::from_json(text).unwrap());
        let finished = games.filter(|stored| stored.game.ending.is_some()).count();
        assert!(finished == model.finished && finished > 5, "{finished}");
    }
}
