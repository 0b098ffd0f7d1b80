//! The SSH door, and the club's socket. This is the only code that is async.
//!
//! Each visitor gets a guest process of this program on a pseudo-terminal, so one visitor's crash
//! harms nobody else. That process reaches the club through the socket, as one in a shell does.

mod admission;
mod club_socket;
mod connection;
mod folder;
mod limits;
mod visit;

use std::{
    convert::Infallible,
    io,
    net::SocketAddr,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use russh::keys::HashAlg;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    iterator::Signals,
};
use tokio::{
    net::{TcpListener, TcpSocket, UnixListener},
    sync::watch,
};

use crate::{
    club::{Club, Folder, Journal, Rules},
    text::FileError,
};
pub use admission::Admission;
pub use limits::{Limits, limit_this_guest};

/// A whole class may connect in the same second.
const BACKLOG: u32 = 1024;
/// How long to wait when a connection cannot be accepted, as when descriptors have run out.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
const CLOSING_TIME: Duration = Duration::from_secs(3);

/// All that the host has chosen.
pub struct Settings {
    /// Where to listen.
    pub listen: SocketAddr,
    /// The club's folder, as an absolute path.
    pub folder: Folder,
    /// Who is let in.
    pub admission: Admission,
    /// How much they may use.
    pub limits: Limits,
    /// The club's rules.
    pub rules: Rules,
}

/// Why the server cannot start or go on.
#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    /// Something is wrong with the club's folder.
    #[error(transparent)]
    File(#[from] FileError),
    /// The address is taken, or not ours.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// The system refused something else.
    #[error(transparent)]
    System(#[from] io::Error),
}

/// A server that listens, and has not yet let anybody in.
pub struct Server {
    /// Where it listens.
    pub address: SocketAddr,
    /// The host key's fingerprint, as `ssh` shows it.
    pub fingerprint: String,
    /// The club's files that cannot be read.
    pub faults: Vec<FileError>,
    runtime: tokio::runtime::Runtime,
    visitors: TcpListener,
    socket: UnixListener,
    club: Club,
    signals: Signals,
    door: Arc<Door>,
    /// Keeps a second server out of the folder.
    _lock: std::fs::File,
}

/// What all connections share.
struct Door {
    ssh: Arc<russh::server::Config>,
    admission: Admission,
    limits: Limits,
    /// This program, which each visitor's process runs.
    program: PathBuf,
    folder: Folder,
    connections: limits::Census,
    visitors: limits::Census,
    guests: club_socket::Guests,
    is_closing: watch::Sender<bool>,
}

impl Server {
    /// Takes the club's folder and the address.
    pub fn open(settings: Settings) -> Result<Self, ServeError> {
        let Settings { listen, folder, .. } = settings;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let context = runtime.enter();
        limits::allow_many_files();
        let lock = folder::claim(&folder)?;
        let key = folder::host_key(&folder)?;
        let visitors = bind(listen).map_err(|error| ServeError::Listen(listen, error))?;
        let socket = folder::listen(&folder)?;
        drop(context);
        let mut faults = Vec::new();
        let (journal, stored) = Journal::open(&folder, &mut faults)?;
        Ok(Self {
            address: visitors.local_addr()?,
            fingerprint: key.fingerprint(HashAlg::Sha256).to_string(),
            faults,
            runtime,
            visitors,
            socket,
            signals: Signals::new([SIGINT, SIGTERM])?,
            club: Club::new(settings.rules, Box::new(journal), stored, Instant::now()),
            door: Arc::new(Door {
                ssh: Arc::new(connection::config(key, &settings.admission)),
                admission: settings.admission,
                limits: settings.limits,
                program: std::env::current_exe()?,
                folder,
                connections: limits::Census::default(),
                visitors: limits::Census::default(),
                guests: club_socket::Guests::default(),
                is_closing: watch::Sender::new(false),
            }),
            _lock: lock,
        })
    }

    /// Runs the club on this thread, and the connections on another, until Ctrl-C or SIGTERM. Nothing is
    /// ever left to save, so any other signal may end it too.
    pub fn run(self) -> Result<(), ServeError> {
        let (events, inbox) = std::sync::mpsc::channel();
        let (runtime, door) = (self.runtime, self.door);
        let mut signals = self.signals;
        runtime.spawn(club_socket::accept(
            self.socket,
            door.clone(),
            events.clone(),
        ));
        let closer = door.clone();
        std::thread::Builder::new().spawn(move || {
            signals.forever().next();
            closer.close();
            events.send(club_socket::Event::Closed)
        })?;
        std::thread::Builder::new().spawn(move || runtime.block_on(accept(self.visitors, door)))?;
        Ok(club_socket::run(self.club, &inbox)?)
    }
}

impl Door {
    /// Ends every visit, and gives each a moment to leave its terminal sound.
    fn close(&self) {
        self.is_closing.send_replace(true);
        let deadline = Instant::now() + CLOSING_TIME;
        while !self.connections.is_empty() && Instant::now() < deadline {
            std::thread::sleep(CLOSING_TIME / 100);
        }
    }
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4(),
        SocketAddr::V6(_) => TcpSocket::new_v6(),
    }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

async fn accept(listener: TcpListener, door: Arc<Door>) -> Infallible {
    loop {
        match listener.accept().await {
            Ok((stream, from)) => drop(tokio::spawn(connection::serve(stream, from, door.clone()))),
            Err(_) => tokio::time::sleep(ACCEPT_PAUSE).await,
        }
    }
}

/// A task that panicked has ended one connection, and must not end the others too.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
