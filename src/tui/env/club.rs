//! The screens' line to the club.

use std::{io::Write, thread};

use super::Env;
use crate::{
    club::{
        Connection, Folder, Unreachable,
        protocol::{self, Message, Request, View, Welcome},
    },
    tui::{Job, Link},
};

/// A connection, and what has come through it.
pub struct ClubLine {
    welcome: Welcome,
    requests: Box<dyn Write>,
    /// The club's messages, and then nothing once it has closed.
    messages: Job<Option<Message>>,
    /// While the club has not answered every request to go somewhere, its views are of earlier places.
    unanswered_moves: usize,
    view: Option<View>,
}

impl Env {
    /// Who the user is to the club, while they are connected to one.
    pub fn club(&self) -> Option<&Welcome> {
        self.club.as_ref().map(|club| &club.welcome)
    }

    /// Whether there may be a club to join. A guest has only the one that was named.
    pub fn may_join_club(&self) -> bool {
        self.club.is_some() || cfg!(unix) && (self.options.club.is_some() || !self.options.guest)
    }

    /// Connects to the club, unless that has been done.
    pub fn join_club(&mut self) -> Result<(), Unreachable> {
        if self.club.is_none() {
            let folder = Folder::chosen(self.options.club.as_deref());
            let folder = folder.filter(|_| self.may_join_club());
            let folder = folder.ok_or(Unreachable::Unnamed)?;
            self.listen_to_club(Connection::open(&folder, self.options.guest)?);
        }
        Ok(())
    }

    /// Sends the club a request. If that fails the line is dead, and its reader says so.
    pub fn ask_club(&mut self, request: &Request) {
        if let Some(club) = &mut self.club {
            if matches!(request, Request::Go(_)) {
                (club.unanswered_moves, club.view) = (club.unanswered_moves + 1, None);
            }
            let _ = protocol::encode(request).and_then(|line| club.requests.write_all(&line));
        }
    }

    /// The newest view of the place where the user is, if one has come since the last call.
    pub fn take_club_view(&mut self) -> Option<View> {
        match &mut self.club {
            Some(club) => club.view.take(),
            None => Some(View::Closed("the club has closed".into())),
        }
    }

    /// Rings the terminal's bell with the next frame.
    pub fn ring(&mut self) {
        self.rings = true;
    }

    /// Starts the thread that reads a connection. It is no job's, because jobs give way to all else.
    pub(in crate::tui) fn listen_to_club(&mut self, connection: Connection) {
        let mut reader = connection.reader;
        let link = self.attach_club(connection.welcome, connection.writer);
        thread::spawn(move || {
            while let Ok(message) = protocol::read_message(&mut reader) {
                link.send(Some(message));
            }
            link.send(None);
        });
    }

    /// Takes on a connection, and gives the end into which its messages go.
    pub(in crate::tui) fn attach_club(
        &mut self,
        welcome: Welcome,
        requests: Box<dyn Write>,
    ) -> Link<Option<Message>> {
        let (messages, link) = self.workers.connect();
        if self.notice.is_none() {
            self.tell(&welcome.greeting);
        }
        self.club = Some(ClubLine {
            welcome,
            requests,
            messages,
            unanswered_moves: 0,
            view: None,
        });
        link
    }

    /// Takes in the club's messages, on whatever screen.
    pub(in crate::tui) fn take_club_news(&mut self) {
        let news = self.club.as_ref().map(|club| club.messages.news());
        for message in news.unwrap_or_default() {
            let Some(club) = &mut self.club else { break };
            match message {
                None => self.club = None,
                Some(Message::Moved) => {
                    club.unanswered_moves = club.unanswered_moves.saturating_sub(1)
                }
                Some(Message::View(view)) if club.unanswered_moves == 0 => club.view = Some(view),
                Some(Message::View(_) | Message::Welcome(_)) => {}
                Some(Message::Refused(reason)) => self.warn(reason),
                Some(Message::Notice(text)) => {
                    self.tell(text);
                    self.ring();
                }
            }
        }
    }
}
