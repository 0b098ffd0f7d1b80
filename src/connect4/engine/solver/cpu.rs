//! Chooses, at run time, the build of the search that suits this processor. All builds come from
//! the same safe code, and give the same results.

use super::layout::Layout;
use super::position::Position;
use super::search::Worker;

type Node<L> = unsafe fn(&mut Worker<'_, L>, &Position<<L as Layout>::Word>, i32) -> i32;

/// A build of [`Worker::node`] that this processor can run.
pub struct Build<L: Layout>(Node<L>);

impl<L: Layout> Clone for Build<L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L: Layout> Copy for Build<L> {}

impl<L: Layout> Build<L> {
    /// Every build that this processor can run, the portable one first and the fastest last.
    pub fn available() -> Vec<Self> {
        let mut builds = vec![Self(|worker, position, target| {
            worker.node(position, target)
        })];
        builds.extend(vector_builds().into_iter().map(Self));
        builds
    }

    /// The fastest build.
    pub fn fastest() -> Self {
        Self::available()
            .pop()
            .expect("the portable build is always there")
    }

    /// Searches one node.
    #[inline(always)]
    pub fn run(self, worker: &mut Worker<'_, L>, position: &Position<L::Word>, target: i32) -> i32 {
        // SAFETY: `available` hands out only builds whose features it has detected.
        unsafe { self.0(worker, position, target) }
    }
}

#[cfg(target_arch = "x86_64")]
fn vector_builds<L: Layout>() -> Vec<Node<L>> {
    macro_rules! build {
        ($($feature:tt),*) => {{
            $(#[target_feature(enable = $feature)])*
            fn node<L: Layout>(worker: &mut Worker<'_, L>, position: &Position<L::Word>, target: i32) -> i32 {
                worker.node(position, target)
            }
            ($(is_x86_feature_detected!($feature))&&*).then_some(node::<L> as Node<L>)
        }};
    }
    let avx2 = build!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
    let avx512 = build!(
        "avx512bw",
        "avx512dq",
        "avx512vl",
        "avx512vpopcntdq",
        "bmi1",
        "bmi2",
        "lzcnt",
        "popcnt"
    );
    avx2.into_iter().chain(avx512).collect()
}

#[cfg(not(target_arch = "x86_64"))]
fn vector_builds<L: Layout>() -> Vec<Node<L>> {
    Vec::new()
}
