//! The club's socket, and the loop that drives the club.

use std::{
    collections::HashMap,
    io,
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, Sender},
    },
    time::{Duration, Instant},
};

use serde::de::DeserializeOwned;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{UnixListener, UnixStream, unix::OwnedReadHalf},
    sync::{Semaphore, mpsc},
};

use super::{ACCEPT_PAUSE, Door, limits::Throttle, lock};
use crate::club::{
    Arrival, Club, ConnectionId, Identity,
    protocol::{self, Hello, MAX_REQUEST_BYTES, Message, Request},
};
use crate::text::FileError;

const REQUESTS_A_SECOND: u32 = 30;
/// A process that has left so many messages unread is dropped.
const MAX_UNREAD: usize = 256;
/// The most events that are taken before anybody is answered.
const MAX_BATCH: usize = 100;
const TIME_TO_GREET: Duration = Duration::from_secs(10);

/// A message as it is sent, shared by all who get it.
type Line = Arc<[u8]>;

/// What the club's loop waits for.
pub enum Event {
    /// A connection, and where its messages go.
    Came(ConnectionId, Arrival, mpsc::Sender<Line>),
    /// Its request.
    Asked(ConnectionId, Request),
    /// Its end.
    Went(ConnectionId),
    /// The host has closed the club.
    Closed,
}

/// Who is behind each process that the door has started, by the process's id.
#[derive(Default)]
pub struct Guests(Mutex<HashMap<u32, Arrival>>);

/// A process that is known until this is dropped.
pub struct Vouched<'a>(&'a Guests, Option<u32>);

impl Guests {
    /// Notes who a process is for.
    pub fn vouch_for(&self, process: Option<u32>, arrival: Arrival) -> Vouched<'_> {
        lock(&self.0).extend(process.map(|id| (id, arrival)));
        Vouched(self, process)
    }
}

impl Drop for Vouched<'_> {
    fn drop(&mut self) {
        if let Some(id) = self.1 {
            lock(&self.0.0).remove(&id);
        }
    }
}

/// Drives the club until it is closed.
pub fn run(mut club: Club, events: &Receiver<Event>) -> Result<(), FileError> {
    let mut outlets = HashMap::new();
    loop {
        let first = match club.wake_at() {
            Some(due) => (events.recv_timeout(due.saturating_duration_since(Instant::now()))).ok(),
            None => Some(events.recv().unwrap_or(Event::Closed)),
        };
        // All the moves that are waiting share one wait for the disk.
        for event in first.into_iter().chain(events.try_iter().take(MAX_BATCH)) {
            match event {
                Event::Came(id, arrival, outlet) => {
                    outlets.insert(id, outlet);
                    club.connect(id, arrival);
                }
                Event::Asked(id, request) => club.request(id, request, Instant::now()),
                Event::Went(id) => {
                    outlets.remove(&id);
                    club.disconnect(id, Instant::now());
                }
                Event::Closed => return Ok(()),
            }
        }
        for (receivers, message) in club.take_messages(Instant::now())? {
            let line = protocol::encode(&message).map(Line::from).ok();
            for id in receivers {
                let sent = outlets.get(&id).zip(line.clone());
                // Without its outlet a connection ends, and we are then told of that.
                if sent.is_none_or(|(outlet, line)| outlet.try_send(line).is_err()) {
                    outlets.remove(&id);
                }
            }
        }
    }
}

/// Takes connections for ever.
pub async fn accept(socket: UnixListener, door: Arc<Door>, events: Sender<Event>) {
    let local_places = Arc::new(Semaphore::new(door.limits.visitors));
    loop {
        let Ok((stream, _)) = socket.accept().await else {
            tokio::time::sleep(ACCEPT_PAUSE).await;
            continue;
        };
        let (door, events, places) = (door.clone(), events.clone(), local_places.clone());
        tokio::spawn(async move {
            let id = rand::random();
            let _ = attend(stream, id, &door, &places, &events).await;
            let _ = events.send(Event::Went(id));
        });
    }
}

async fn attend(
    stream: UnixStream,
    id: ConnectionId,
    door: &Door,
    local_places: &Semaphore,
    events: &Sender<Event>,
) -> io::Result<()> {
    let peer = stream.peer_cred()?;
    let vouched = (peer.pid()).and_then(|pid| lock(&door.guests.0).get(&(pid as u32)).cloned());
    let place = vouched.is_none().then(|| local_places.try_acquire());
    let (reader, mut writer) = stream.into_split();
    let mut reader = BufReader::with_capacity(MAX_REQUEST_BYTES, reader);
    let hello: Hello = tokio::time::timeout(TIME_TO_GREET, read(&mut reader)).await??;
    let refusal = match &place {
        _ if hello.version != protocol::VERSION => {
            Some("the club runs another release of Plyground")
        }
        Some(Err(_)) => Some("the club is full"),
        _ => None,
    };
    if let Some(reason) = refusal {
        let line = protocol::encode(&Message::Refused(reason.into()))?;
        return writer.write_all(&line).await;
    }
    let arrival = vouched.unwrap_or(Arrival {
        identity: (!hello.is_guest).then_some(Identity::Account(peer.uid())),
        name: hello.name,
    });
    let (outlet, mut lines) = mpsc::channel(MAX_UNREAD);
    let _ = events.send(Event::Came(id, arrival, outlet));
    let listen = async {
        let mut throttle = Throttle::new(REQUESTS_A_SECOND);
        while let Ok(request) = read(&mut reader).await {
            let _ = events.send(Event::Asked(id, request));
            throttle.pass(1).await;
        }
    };
    let tell = async {
        while let Some(line) = lines.recv().await
            && writer.write_all(&line).await.is_ok()
        {}
    };
    tokio::select! {
        () = listen => Ok(()),
        () = tell => Ok(()),
    }
}

async fn read<T: DeserializeOwned>(reader: &mut BufReader<OwnedReadHalf>) -> io::Result<T> {
    let mut line = Vec::new();
    let mut limited = reader.take(MAX_REQUEST_BYTES as u64);
    limited.read_until(b'\n', &mut line).await?;
    protocol::decode(&line)
}
