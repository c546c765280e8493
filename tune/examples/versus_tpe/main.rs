//! Answers the requests of `compare.py`, one a line, so that both searches meet the same programs.
//!
//! | Request | Reply |
//! |---|---|
//! | `space PROBLEM` | each range, and then each default |
//! | `scores PROBLEM FIRST COUNT VALUE…` | the score on each input, or 0 for a failure |
//! | `regret PROBLEM VALUE…` | how much worse than the best the setting is |
//! | `tune PROBLEM FIRST RUNS` | the setting that a study finds, on inputs from `FIRST` |

mod problems;

use cpw_tune::{Objective, Stage, Study};
use problems::{PROBLEMS, Problem};

fn tune(problem: &Problem, first: u64, runs: usize) -> Vec<f64> {
    let ranges = problem.ranges.iter().map(|range| range.parse().unwrap());
    let defaults = problem.defaults.to_vec();
    let mut study =
        Study::new(ranges.collect(), defaults, Objective::Max, runs, runs).seeded(first);
    while let Some(round) = study.next_round() {
        let first = first
            + if round.stage == Stage::Search {
                0
            } else {
                runs as u64
            };
        let scores = round
            .runs()
            .map(|(setting, input)| problem.score(setting, first + input as u64));
        let scores = scores.collect();
        study.record(round, scores);
    }
    assert!(study.runs() <= runs);
    study.best().to_vec()
}

fn main() {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let words = Vec::from_iter(line.split_whitespace());
        let problem = PROBLEMS
            .iter()
            .find(|problem| problem.name == words[1])
            .unwrap();
        let numbers = Vec::from_iter(words[2..].iter().map(|word| word.parse::<f64>().unwrap()));
        let reply = match (words[0], &numbers[..]) {
            ("space", []) => {
                print!("{} ", problem.ranges.join(" "));
                problem.defaults.to_vec()
            }
            ("scores", [first, count, setting @ ..]) => (*first as u64..(first + count) as u64)
                .map(|input| problem.score(setting, input).unwrap_or(0.0))
                .collect(),
            ("regret", setting) => vec![problem.regret(setting)],
            ("tune", &[first, runs]) => tune(problem, first as u64, runs as usize),
            _ => panic!("unknown request: {line}"),
        };
        println!(
            "{}",
            Vec::from_iter(reply.iter().map(f64::to_string)).join(" ")
        );
    }
}
