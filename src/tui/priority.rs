//! How slow work gives way to the screen, and a guest's to everybody else. This is for Linux alone,
//! where a priority belongs to one thread and to those that it starts.

use std::{
    fs, io,
    sync::{
        LazyLock,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

use rustix::{
    process::{getpid, getsid, nice},
    thread::{CpuSet, sched_getaffinity, sched_setaffinity},
};

/// About a tenth of an ordinary share. The guest's own keys are answered from it too.
const BUSY_SESSION_NICE: u8 = 10;
/// Shorter work changes nothing, since the kernel takes ten changes a second from the whole machine.
const SETTLING_TIME: Duration = Duration::from_millis(250);

/// Takes 1 when a guest's job starts, and -1 when it ends.
static JOBS: LazyLock<Sender<isize>> = LazyLock::new(|| {
    let (sender, changes) = mpsc::channel();
    // A session that we do not lead is somebody's shell, and not ours to slow.
    if getsid(None) == Ok(getpid()) {
        let set = |nice: u8| fs::write("/proc/self/autogroup", nice.to_string());
        let _ = thread::Builder::new().spawn(move || follow(&changes, SETTLING_TIME, set));
    }
    sender
});

/// Does `work` on this thread, at a lower priority. All of a guest's work shares one core, at the lowest.
pub fn give_way(is_guest: bool, work: impl FnOnce()) {
    if is_guest {
        let _ = JOBS.send(1);
        let _ = nice(19);
        keep_to_one_core();
        work();
        let _ = JOBS.send(-1);
    } else {
        let _ = nice(3);
        work();
    }
}

fn keep_to_one_core() {
    if let Ok(allowed) = sched_getaffinity(None) {
        let cores = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core));
        let place = std::process::id() % allowed.count().max(1);
        let mut chosen = CpuSet::new();
        cores
            .skip(place as usize)
            .take(1)
            .for_each(|core| chosen.set(core));
        let _ = sched_setaffinity(None, &chosen);
    }
}

/// Keeps the session's priority low while it has jobs. Where the kernel shares the processor out by
/// session, a thread's own priority counts only against the other threads of that session.
fn follow(
    changes: &Receiver<isize>,
    settling_time: Duration,
    mut set: impl FnMut(u8) -> io::Result<()>,
) {
    let (mut jobs, mut is_low) = (0, false);
    loop {
        if is_low == (jobs > 0) {
            let Ok(change) = changes.recv() else { return };
            jobs += change;
        }
        thread::sleep(settling_time);
        jobs += changes.try_iter().sum::<isize>();
        if is_low != (jobs > 0) {
            match set(if is_low { 0 } else { BUSY_SESSION_NICE }) {
                Ok(()) => is_low = !is_low,
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(_) => return,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_session_is_low_while_it_has_jobs_however_often_the_kernel_says_later() {
        let (jobs, changes) = mpsc::channel();
        for change in [1, -1, 1] {
            jobs.send(change).unwrap();
        }
        let (mut jobs, mut asked) = (Some(jobs), Vec::new());
        follow(&changes, Duration::ZERO, |nice| {
            asked.push(nice);
            if asked.len() % 2 == 1 {
                return Err(io::ErrorKind::WouldBlock.into());
            }
            if let Some(jobs) = jobs.take() {
                jobs.send(-1).unwrap();
            }
            Ok(())
        });
        assert_eq!(asked, [10, 10, 0, 0]);
    }
}
