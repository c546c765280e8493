//! Hands a bundle to cph-submit, the browser extension that fills in and sends a judge's form.

use std::time::Duration;

use anyhow::Result;
use cpw_judge::Cancelled;
use serde_json::{Value, json};

use crate::address::Address;
use crate::bundling::Admitted;
use crate::outbox::{self, Fate};
use crate::server::{Handler, Refusal, Server};

/// Where the extension asks, every 3 s.
pub const PORT: u16 = 27121;

#[derive(PartialEq)]
pub enum Handover {
    Delivered,
    Interrupted,
    NobodyAsked,
    /// By a program that did not pass the offer on.
    PortIsHeld,
}

/// What the extension is to be told, unless it cannot submit to `url` or in that edition.
pub fn reply(url: &str, name: &str, bundle: &Admitted) -> Option<Value> {
    let language = match bundle.edition() {
        2021 => 75,
        2024 => 98,
        _ => return None,
    };
    Some(json!({
        "empty": false, "url": as_known(url)?, "problemName": name,
        "sourceCode": bundle.text(), "languageId": language,
    }))
}

/// A problem's address, spelled as the extension needs it. Given any other, it would press Submit
/// on whichever problem the form shows. It has no permission for Codeforces' mirrors.
fn as_known(url: &str) -> Option<String> {
    let Address { host, path, .. } = Address::parse(url);
    let (index, path) = path.split_last()?;
    let is_number = |id: &str| id.parse::<u32>().is_ok();
    let is_known = match *path {
        ["contest" | "gym", id, "problem"]
        | ["problemset", "problem" | "gymProblem", id]
        | ["problemsets", "acmsguru", "problem", id]
        | ["group", _, "contest", id, "problem"]
        | [
            "edu",
            "course",
            _,
            "lesson",
            _,
            _,
            "practice",
            "contest",
            id,
            "problem",
        ] => {
            // Codeforces takes `0` for a round's first problem, but its form does not.
            host == "codeforces.com" && is_number(id) && *index != "0"
        }
        [.., "task"] => host == "cses.fi",
        _ => false,
    };
    is_known.then(|| format!("https://{host}/{}/{}", path.join("/"), index.to_uppercase()))
}

pub fn hand_over(
    reply: &Value,
    port: u16,
    wait: Duration,
    cancelled: Cancelled,
) -> Result<Handover> {
    let mut is_serving = false;
    // While the port is held, it may be by `listen`, which answers in our place.
    let mut serve = || {
        if !is_serving && let Ok(server) = Server::bind(port) {
            server.start(NoImports);
            is_serving = true;
        }
    };
    Ok(
        match outbox::offer(port, reply, wait, &mut serve, cancelled)? {
            Fate::Delivered => Handover::Delivered,
            Fate::Interrupted => Handover::Interrupted,
            Fate::NotAskedFor if is_serving => Handover::NobodyAsked,
            Fate::NotAskedFor => Handover::PortIsHeld,
        },
    )
}

/// Competitive Companion posts to this port too, and `listen` gets the same post on its own.
struct NoImports;

impl Handler for NoImports {
    fn post(&self, _: &[u8]) -> Result<String, Refusal> {
        Err(Refusal::new(
            "405 Method Not Allowed",
            "`cpw listen` takes problems",
        ))
    }

    fn refused(&self, _: &Refusal) {}
}

#[cfg(test)]
mod tests {
    use super::as_known;

    #[test]
    fn only_the_page_of_one_problem_is_known() {
        for (url, known) in [
            (
                "https://codeforces.com/contest/1/problem/a?locale=ru",
                "codeforces.com/contest/1/problem/A",
            ),
            (
                "http://www.Codeforces.com/problemset/problem/1/A/",
                "codeforces.com/problemset/problem/1/A",
            ),
            (
                "https://codeforces.com/group/x/contest/1/problem/B1",
                "codeforces.com/group/x/contest/1/problem/B1",
            ),
            (
                "https://cses.fi/problemset/task/1068/",
                "cses.fi/problemset/task/1068",
            ),
        ] {
            assert_eq!(as_known(url), Some(format!("https://{known}")));
        }
        for url in [
            "https://codeforces.com/contest/1/problems",
            "https://codeforces.com/contest/1/problem/0",
            "https://codeforces.com/contest/1",
            "https://m1.codeforces.com/contest/1/problem/A",
            "https://codeforces.com.example/contest/1/problem/A",
            "https://atcoder.jp/contests/abc300/tasks/abc300_f",
        ] {
            assert_eq!(as_known(url), None, "{url}");
        }
    }
}
