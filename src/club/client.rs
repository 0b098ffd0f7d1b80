//! A visitor's end of the club's socket.

use std::io::{self, BufRead, Write};

use super::{
    Folder, Name,
    protocol::{self, Hello, Message, Welcome},
};
use crate::text::{name_of, printable};

/// An open line to the club.
pub struct Connection {
    /// Who the club takes us for.
    pub welcome: Welcome,
    /// Where its messages arrive.
    pub reader: Box<dyn BufRead + Send>,
    /// Where requests go.
    pub writer: Box<dyn Write>,
}

/// Why the club cannot be joined.
#[derive(Debug, thiserror::Error)]
pub enum Unreachable {
    /// Nothing listens there.
    #[error("no club is open in {0}: `plyground serve` opens one")]
    Closed(String),
    /// There is no folder to look in.
    #[error("no club has been named: give --club DIR")]
    Unnamed,
    /// The club said no.
    #[error("{}", printable(.0))]
    Refused(String),
    /// The socket failed.
    #[error("the club in {0} cannot be reached: {1}")]
    Failed(String, io::Error),
}

impl Connection {
    /// Joins the club in `folder`, under this account's name unless the club knows better.
    pub fn open(folder: &Folder, is_guest: bool) -> Result<Self, Unreachable> {
        let hello = Hello {
            version: protocol::VERSION,
            name: Name::or_guest(&std::env::var("USER").unwrap_or_default()),
            is_guest,
        };
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused => {
                Unreachable::Closed(name_of(&folder.0))
            }
            _ => Unreachable::Failed(name_of(&folder.0), error),
        };
        let (answer, reader, writer) = greet(folder, &hello).map_err(failed)?;
        match answer {
            Message::Welcome(welcome) => Ok(Self {
                welcome,
                reader,
                writer,
            }),
            Message::Refused(reason) => Err(Unreachable::Refused(reason)),
            _ => Err(failed(io::ErrorKind::InvalidData.into())),
        }
    }
}

type Greeted = (Message, Box<dyn BufRead + Send>, Box<dyn Write>);

#[cfg(unix)]
fn greet(folder: &Folder, hello: &Hello) -> io::Result<Greeted> {
    /// A club that has been stopped must not freeze the screen for ever.
    const TIMEOUT: std::time::Duration = std::time::Duration::from_secs(10);
    let mut stream = std::os::unix::net::UnixStream::connect(folder.socket())?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(&protocol::encode(hello)?)?;
    let mut reader = io::BufReader::new(stream.try_clone()?);
    let answer = protocol::read_message(&mut reader)?;
    stream.set_read_timeout(None)?;
    Ok((answer, Box::new(reader), Box::new(stream)))
}

#[cfg(not(unix))]
fn greet(_: &Folder, _: &Hello) -> io::Result<Greeted> {
    Err(io::Error::other(
        "a club needs Linux, macOS or another Unix",
    ))
}
