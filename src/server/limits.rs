//! How much visitors may use.

use std::{
    collections::HashMap,
    io,
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::lock;

/// The most columns and rows that a visitor's window is drawn with.
pub const MAX_WINDOW: (u32, u32) = (400, 150);
/// The most memory that a visitor's process may map for its data.
pub const GUEST_MEMORY_MB: u64 = 768;
/// The most processor time for one visit.
pub const GUEST_CPU_MINUTES: u64 = 60;

/// The limits that the host can set.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most visitors.
    pub visitors: usize,
    /// The most visitors from one address.
    pub per_address: usize,
    /// The time from connecting until a screen is asked for.
    pub login: Duration,
    /// How long a visit lasts with no key pressed and nothing drawn.
    pub idle: Duration,
}

/// Where a connection comes from. One machine may have a whole IPv6 network to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin(IpAddr);

impl From<IpAddr> for Origin {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

/// Why there is no room for one more.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Full {
    /// There are so many in all.
    #[error("the club is full: its limit on visitors is {0}")]
    Club(usize),
    /// So many come from the same place.
    #[error("too many come from your address: the limit is {0}")]
    Address(usize),
}

/// How many come from each place.
#[derive(Clone, Default)]
pub struct Census(Arc<Mutex<HashMap<Origin, usize>>>);

/// One who is counted until this is dropped.
pub struct Counted(Census, Origin);

impl Census {
    /// Whether nobody is counted.
    pub fn is_empty(&self) -> bool {
        lock(&self.0).is_empty()
    }

    /// Counts one more, unless that would pass `limits` by more than `spare`.
    pub fn count(&self, origin: Origin, limits: Limits, spare: usize) -> Result<Counted, Full> {
        let mut counts = lock(&self.0);
        if counts.values().sum::<usize>() >= limits.visitors + spare {
            return Err(Full::Club(limits.visitors));
        }
        let count = counts.entry(origin).or_default();
        if *count >= limits.per_address + spare {
            return Err(Full::Address(limits.per_address));
        }
        *count += 1;
        Ok(Counted(self.clone(), origin))
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        let mut counts = lock(&self.0.0);
        counts.entry(self.1).and_modify(|count| *count -= 1);
        counts.retain(|_, count| *count > 0);
    }
}

/// Slows a sender to a steady rate, after a burst of one second's worth.
pub struct Throttle {
    a_second: u32,
    paid_until: Instant,
}

impl Throttle {
    /// A throttle that lets so many units pass in a second.
    pub fn new(a_second: u32) -> Self {
        Self {
            a_second,
            paid_until: Instant::now(),
        }
    }

    /// Waits until `units` more may pass.
    pub async fn pass(&mut self, units: usize) {
        let now = Instant::now();
        let cost = Duration::from_secs(units as u64) / self.a_second;
        self.paid_until = self.paid_until.max(now) + cost;
        if let Some(wait) = (self.paid_until - now).checked_sub(Duration::from_secs(1)) {
            tokio::time::sleep(wait).await;
        }
    }
}

/// Each visitor takes four descriptors, and the usual soft limit is 1,024.
pub fn allow_many_files() {
    let limit = getrlimit(Resource::Nofile);
    let current = limit.maximum;
    // Where this is refused, visitors past the old limit are told that no terminal could be made.
    let _ = setrlimit(Resource::Nofile, Rlimit { current, ..limit });
}

/// Limits the memory and the processor time of this process, which is a visitor's.
pub fn limit_this_guest() -> io::Result<()> {
    for (resource, most) in [
        // Elsewhere this counts memory that is merely reserved, and would refuse every visitor.
        #[cfg(target_os = "linux")]
        (Resource::Data, GUEST_MEMORY_MB << 20),
        (Resource::Cpu, GUEST_CPU_MINUTES * 60),
        (Resource::Core, 0),
    ] {
        let limit = getrlimit(resource);
        let current = Some(limit.current.map_or(most, |current| current.min(most)));
        setrlimit(resource, Rlimit { current, ..limit })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn visitors_are_counted_in_all_and_by_network() {
        let limits = Limits {
            visitors: 2,
            per_address: 1,
            login: Duration::ZERO,
            idle: Duration::ZERO,
        };
        let census = Census::default();
        let come = |from: &str| census.count(from.parse::<IpAddr>().unwrap().into(), limits, 0);
        let first = come("2001:db8::1");
        assert_eq!(come("2001:db8::2").err(), Some(Full::Address(1)));
        let _second = come("192.0.2.1").unwrap();
        assert_eq!(come("192.0.2.2").err(), Some(Full::Club(2)));
        drop(first);
        assert_eq!(come("::ffff:192.0.2.1").err(), Some(Full::Address(1)));
        assert!(come("2001:db8::2").is_ok());
    }
}
