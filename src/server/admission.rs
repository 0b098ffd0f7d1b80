//! Who is let in.

use std::{
    collections::HashMap,
    path::Path,
    sync::Mutex,
    time::{Duration, Instant},
};

use russh::keys::{PublicKey, ssh_key::authorized_keys::Entry};
use subtle::ConstantTimeEq;

use super::{limits::Origin, lock};
use crate::text::{FileError, read_text};

const MAX_PASSWORD_BYTES: usize = 1 << 10;
const MAX_KEYS_BYTES: usize = 8 << 20;
/// What each wrong password adds to the wait of all who try from the same address.
const PENALTY: Duration = Duration::from_secs(1);
/// With a longer wait than this ahead, a try fails without being looked at.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// A password, a list of keys, both or neither. Either one lets a visitor in.
#[derive(Default)]
pub struct Admission {
    password: Option<String>,
    keys: Option<Vec<PublicKey>>,
    /// When each address that has tried wrong passwords is next answered.
    next_answers: Mutex<HashMap<Origin, Instant>>,
}

impl Admission {
    /// Reads the files that the host has named.
    pub fn read(password: Option<&Path>, keys: Option<&Path>) -> Result<Self, FileError> {
        Ok(Self {
            password: password.map(read_password).transpose()?,
            keys: keys.map(read_keys).transpose()?,
            ..Self::default()
        })
    }

    /// Whether anybody may come in.
    pub fn is_open(&self) -> bool {
        self.password.is_none() && self.keys.is_none()
    }

    pub(super) fn has_password(&self) -> bool {
        self.password.is_some()
    }

    pub(super) fn has_keys(&self) -> bool {
        self.keys.is_some()
    }

    /// Whether the owner of `key` needs no password.
    pub(super) fn admits(&self, key: &PublicKey) -> bool {
        let mut listed = self.keys.iter().flatten();
        self.is_open() || listed.any(|listed| listed.key_data() == key.key_data())
    }

    /// Whether `tried` is right, and when to say so. A right one waits its turn too, or else many tries
    /// at once would tell the wrong ones by their silence.
    pub(super) fn judge(&self, tried: &str, origin: Origin, now: Instant) -> (bool, Instant) {
        let Some(password) = &self.password else {
            return (self.is_open(), now);
        };
        let mut next_answers = lock(&self.next_answers);
        next_answers.retain(|_, next| *next > now);
        let turn = next_answers.get(&origin).copied().unwrap_or(now);
        if turn > now + LONGEST_WAIT {
            (false, turn)
        } else if password.as_bytes().ct_eq(tried.as_bytes()).into() {
            (true, turn)
        } else {
            next_answers.insert(origin, turn + PENALTY);
            (false, turn + PENALTY)
        }
    }
}

fn read_password(path: &Path) -> Result<String, FileError> {
    let text = read_text(path, MAX_PASSWORD_BYTES)?;
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    match (lines.next(), lines.next()) {
        (Some(password), None) => Ok(password.trim().into()),
        _ => Err(FileError::new(path, "it must hold one line, the password")),
    }
}

fn read_keys(path: &Path) -> Result<Vec<PublicKey>, FileError> {
    let mut keys = Vec::new();
    for (number, line) in (1..).zip(read_text(path, MAX_KEYS_BYTES)?.lines()) {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        match line.parse::<Entry>() {
            Ok(entry) if entry.config_opts().is_empty() => keys.push(entry.public_key().clone()),
            // An option such as `from=` narrows what a key may do, and ignoring it would widen that.
            Ok(_) => {
                return Err(FileError::at(
                    path,
                    number,
                    "options before a key are not supported",
                ));
            }
            Err(_) => {
                let cause = "not a public key, such as the line in id_ed25519.pub";
                return Err(FileError::at(path, number, cause));
            }
        }
    }
    if keys.is_empty() {
        return Err(FileError::new(path, "it holds no key"));
    }
    Ok(keys)
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use russh::keys::{PrivateKey, ssh_key::private::Ed25519Keypair};

    use super::*;

    fn file(text: &str) -> tempfile::NamedTempFile {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        file
    }

    #[test]
    fn wrong_passwords_slow_their_own_address_alone() {
        let admission = Admission::read(Some(file("sesame\r\n\n").path()), None).unwrap();
        let [here, there] = [1, 2].map(|last| IpAddr::from([192, 0, 2, last]).into());
        let now = Instant::now();
        for tries in 1..=31 {
            assert_eq!(
                admission.judge("", here, now),
                (false, now + PENALTY * tries)
            );
        }
        assert!(!admission.judge("sesame", here, now).0);
        assert_eq!(admission.judge("sesame", there, now), (true, now));
        let later = now + PENALTY * 20;
        assert_eq!(
            admission.judge("sesame", here, later),
            (true, now + PENALTY * 31)
        );
    }

    #[test]
    fn a_list_of_keys_is_read_as_people_save_it() {
        let [listed, other] = [1, 2].map(|seed| {
            let key = PrivateKey::from(Ed25519Keypair::from_seed(&[seed; 32]));
            key.public_key().clone()
        });
        let line = listed.to_openssh().unwrap();
        let read = |text: String| Admission::read(None, Some(file(&text).path()));
        let spaced = line.replace(' ', "\t");
        let admission = read(format!("\u{feff}# Class 4\r\n\r\n {spaced} at home\r\n")).unwrap();
        assert!(admission.admits(&listed) && !admission.admits(&other));
        for (text, line) in [
            (format!("{line}\nssh-ed25519 AAAA"), Some(2)),
            (format!("from=\"192.0.2.1\" {line} at home"), Some(1)),
            ("# nobody".into(), None),
        ] {
            assert_eq!(read(text).err().unwrap().line, line);
        }
    }
}
