//! What a run counted and found.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    ops::Range,
};

use super::{
    faults::Fault,
    history::{Finding, Violation},
};

#[derive(Default)]
pub struct Report {
    pub findings: Vec<Finding>,
    /// The rooms that have been checked.
    pub rooms: BTreeSet<String>,
    pub games: BTreeMap<String, usize>,
    pub faults: BTreeMap<Fault, usize>,
    pub moves: usize,
    pub deadlines: usize,
    pub retries: usize,
    pub repeats: usize,
    pub resumes_ms: Vec<u64>,
    /// The periods in which a killed node was the only fault, and how late the deadlines in them
    /// fired.
    pub node_dead_ms: Vec<Range<u64>>,
    pub delays_ms: Vec<u64>,
    pub promotions_ms: Vec<u64>,
}

impl Report {
    pub fn fault_count(&self) -> usize {
        self.faults.values().sum()
    }

    pub fn found(&self, wanted: Violation) -> bool {
        self.findings.iter().any(|(violation, _)| *violation == wanted)
    }

    #[track_caller]
    pub fn assert_nothing_found(&self) {
        println!("{self}");
        assert!(self.findings.is_empty(), "{} findings", self.findings.len());
        assert_eq!(self.games.len(), 6, "every game was played");
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} games: {:?}", self.rooms.len(), self.games)?;
        writeln!(f, "{} faults: {:?}", self.fault_count(), self.faults)?;
        writeln!(f, "{} acknowledged moves and joins, {} deadlines", self.moves, self.deadlines)?;
        writeln!(
            f,
            "{} requests retried, {} repeated after their answer",
            self.retries, self.repeats
        )?;
        for (what, times_ms) in [
            ("from a node's death to a fresh view", &self.resumes_ms),
            ("lateness of deadlines while a node is dead", &self.delays_ms),
            ("from a master's death to its replica's promotion", &self.promotions_ms),
        ] {
            let mut times_ms = times_ms.clone();
            times_ms.sort_unstable();
            if let (Some(most), count) = (times_ms.last(), times_ms.len()) {
                let (median, p99) = (times_ms[count / 2], times_ms[count * 99 / 100]);
                writeln!(
                    f,
                    "{what}: median {median} ms, p99 {p99} ms, most {most} ms, of {count}"
                )?;
            }
        }
        let mut counts = BTreeMap::<_, usize>::new();
        for (violation, detail) in &self.findings {
            let count = counts.entry(violation).or_default();
            *count += 1;
            if *count <= 5 {
                writeln!(f, "{violation:?}: {detail}")?;
            }
        }
        write!(f, "{} findings: {counts:?}", self.findings.len())
    }
}
