//! One SSH connection, from its first byte until it has asked for a screen.

use std::{
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use russh::{
    Channel, ChannelId, Disconnect, MethodKind, MethodSet, Pty,
    keys::{HashAlg, PrivateKey, PublicKey},
    server::{
        Auth, ChannelOpenHandle, Config, Handler, Msg, PublicKeyOffer, Response, Session,
        VerifiedPublicKey,
    },
};
use tokio::{io::AsyncWriteExt, net::TcpStream, sync::oneshot, time::timeout};

use super::{
    Admission, Door,
    limits::Origin,
    visit::{self, Caller},
};
use crate::club::Identity;

/// A link that has answered none of [`KEEP_ALIVES`] questions, this far apart, is dead.
const KEEP_ALIVE: Duration = Duration::from_secs(15);
const KEEP_ALIVES: usize = 2;
/// So many connections past a limit on visitors are taken, so that they can be told of it.
const SPARE_CONNECTIONS: usize = 32;
/// How long a client has to take our last words and hang up.
const PARTING: Duration = Duration::from_secs(5);

/// The SSH library's settings. Its queues are kept short, since each visitor has their own.
pub fn config(key: PrivateKey, admission: &Admission) -> Config {
    Config {
        methods: methods(admission),
        keys: vec![key],
        // Wrong passwords are slowed by address. A key or a method that is not taken is no fault.
        auth_rejection_time: Duration::ZERO,
        max_auth_attempts: 20,
        window_size: 64 << 10,
        channel_buffer_size: 16,
        event_buffer_size: 8,
        inactivity_timeout: None,
        keepalive_interval: Some(KEEP_ALIVE),
        keepalive_max: KEEP_ALIVES,
        nodelay: true,
        ..Config::default()
    }
}

/// `none` is never among them, since a client that is let in by it never shows its key.
fn methods(admission: &Admission) -> MethodSet {
    let mut methods = MethodSet::from(&[MethodKind::PublicKey][..]);
    if admission.is_open() {
        methods.push(MethodKind::KeyboardInteractive);
    }
    if admission.is_open() || admission.has_password() {
        methods.push(MethodKind::Password);
    }
    methods
}

/// Serves one connection to its end.
pub async fn serve(mut stream: TcpStream, from: SocketAddr, door: Arc<Door>) {
    let origin = from.ip().into();
    let _counted = match (door.connections).count(origin, door.limits, SPARE_CONNECTIONS) {
        Ok(counted) => counted,
        Err(full) => return drop(stream.write_all(format!("{full}\r\n").as_bytes()).await),
    };
    let _ = stream.set_nodelay(true);
    let deadline = tokio::time::Instant::now() + door.limits.login;
    let (opened, channel) = oneshot::channel();
    let login = Login {
        door: door.clone(),
        origin,
        user: String::new(),
        key: None,
        opened: Some(opened),
    };
    let started = russh::server::start_stream(door.ssh.clone(), stream, login);
    let Ok(Ok((handle, session))) = tokio::time::timeout_at(deadline, started).await else {
        return;
    };
    // The session runs apart from the visit, so that the visit can end its process in good order.
    let mut session = tokio::spawn(session);
    let asked = async {
        let (mut channel, caller) = channel.await.ok()?;
        Some((visit::wishes(&mut channel).await?, channel, caller))
    };
    let last_words = match tokio::time::timeout_at(deadline, asked).await {
        Ok(Some((wishes, channel, caller))) => {
            visit::run(channel, wishes, caller, &door).await;
            None
        }
        Ok(None) => None,
        Err(_) => Some(format!(
            "the time to log in is limited to {}",
            crate::text::duration(door.limits.login)
        )),
    };
    let parting = async {
        if let Some(words) = last_words {
            let _ = (handle.disconnect(Disconnect::ByApplication, words, "en".into())).await;
        }
        let _ = (&mut session).await;
    };
    let _ = timeout(PARTING, parting).await;
    session.abort();
}

/// Answers the client's questions. Whatever it does not name, the library refuses: forwarding of every
/// kind, and certificates.
struct Login {
    door: Arc<Door>,
    origin: Origin,
    user: String,
    /// The first key whose signature was checked, or the one that let the visitor in.
    key: Option<Identity>,
    /// Takes the one session that a connection may open.
    opened: Option<oneshot::Sender<(Channel<Msg>, Caller)>>,
}

impl Login {
    fn verdict(&mut self, user: &str, is_admitted: bool) -> Auth {
        if is_admitted {
            self.user = user.into();
            return Auth::Accept;
        }
        let mut methods = methods(&self.door.admission);
        if self.key.is_some() && !self.door.admission.has_keys() {
            methods.remove(MethodKind::PublicKey);
        }
        Auth::Reject {
            proceed_with_methods: Some(methods),
            partial_success: false,
        }
    }
}

fn identity_of(key: &PublicKey) -> Identity {
    let fingerprint = key.fingerprint(HashAlg::Sha256);
    let (words, _) = fingerprint.as_bytes().as_chunks();
    Identity::Key(std::array::from_fn(|index| {
        u64::from_be_bytes(words[index])
    }))
}

type Answer<T> = Result<T, russh::Error>;

impl Handler for Login {
    type Error = russh::Error;

    async fn auth_publickey_offered(
        &mut self,
        user: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Answer<Auth> {
        let admission = &self.door.admission;
        // With a password, a key that is on no list still says who the visitor is.
        let would_identify = admission.has_password() && self.key.is_none();
        Ok(if would_identify || admission.admits(offer.public_key) {
            Auth::Accept
        } else {
            self.verdict(user, false)
        })
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Answer<Auth> {
        let is_admitted = self.door.admission.admits(key.public_key);
        if is_admitted || self.key.is_none() {
            self.key = Some(identity_of(key.public_key));
        }
        Ok(self.verdict(user, is_admitted))
    }

    async fn auth_password(&mut self, user: &str, password: &str) -> Answer<Auth> {
        let (is_right, turn) = (self.door.admission).judge(password, self.origin, Instant::now());
        tokio::time::sleep_until(turn.into()).await;
        Ok(self.verdict(user, is_right))
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Answer<Auth> {
        Ok(self.verdict(user, self.door.admission.is_open()))
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Answer<()> {
        if let Some(opened) = self.opened.take() {
            reply.accept().await;
            let caller = Caller {
                user: self.user.clone(),
                key: self.key.clone(),
                origin: self.origin,
            };
            let _ = opened.send((channel, caller));
        }
        Ok(())
    }

    // The requests themselves reach the visit through its channel. Here they are only answered.

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Answer<()> {
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Answer<()> {
        if visit::is_harmless(name, value) {
            session.channel_success(channel)
        } else {
            session.channel_failure(channel)
        }
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Answer<()> {
        session.channel_success(channel)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Answer<()> {
        session.channel_success(channel)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Answer<()> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Answer<()> {
        session.channel_failure(channel)
    }
}
