//! What an imported problem is called, and when two are the same problem.

use crate::address::{Address, ProblemId, Site};

/// Short enough to type, and cut between words.
const MAX_TITLE_SLUG: usize = 32;
const MAX_URL_SLUG: usize = 64;

/// The keys of `problem.toml` that tell problems apart.
#[derive(Debug)]
pub struct Origin {
    pub url: Option<String>,
    pub title: Option<String>,
    pub contest: Option<String>,
}

impl Origin {
    /// Reads past mistakes on other lines, so that a typo does not make a problem a stranger.
    pub fn read(problem_toml: &str) -> Self {
        let (table, _mistakes) = toml::de::DeTable::parse_recoverable(problem_toml);
        let text = |key: &str| Some(table.get_ref().get(key)?.get_ref().as_str()?.to_owned());
        Self {
            url: text("url"),
            title: text("title"),
            contest: text("contest"),
        }
    }

    /// The name to try first. It may be taken, or be one that cargo refuses.
    pub fn name(&self) -> String {
        let from_url = self.id().map(|id| slug(&id.code, MAX_URL_SLUG));
        let from_title = self.title.as_ref().map(|title| slug(title, MAX_TITLE_SLUG));
        let page = self
            .address()
            .and_then(|address| address.path.last().copied());
        let from_page = page
            .map(|page| slug(page, MAX_TITLE_SLUG))
            .filter(|_| self.title.is_none());
        let mut names = [from_url, from_title, from_page].into_iter().flatten();
        names
            .find(|name| !name.is_empty())
            .unwrap_or("problem".into())
    }

    /// Whether the name is a code such as `118a`, which nobody would give to another problem.
    pub fn is_named_by_code(&self) -> bool {
        self.id().is_some_and(|id| {
            matches!(
                id.site,
                Site::Codeforces | Site::AtCoder | Site::Cses | Site::Usaco | Site::Luogu
            )
        })
    }

    pub fn is_same_problem(&self, other: &Self) -> bool {
        if let (Some(this), Some(that)) = (self.id(), other.id()) {
            return this == that;
        }
        match (self.address(), other.address()) {
            // Some sites show a whole contest on one page, so the titles must agree too.
            (Some(this), Some(that)) => {
                let untitled = self.title.is_none() || other.title.is_none();
                this == that && (untitled || self.title == other.title)
            }
            (None, None) => {
                self.title.is_some() && self.title == other.title && self.contest == other.contest
            }
            _ => false,
        }
    }

    fn address(&self) -> Option<Address<'_>> {
        self.url.as_deref().map(Address::parse)
    }

    fn id(&self) -> Option<ProblemId> {
        let address = self.address()?;
        let page = self.title.as_ref().and_then(|title| address.page_of(title));
        page.as_deref().map_or(address, Address::parse).problem()
    }
}

/// Lower-case ASCII words joined by `-`, which any keyboard can type.
fn slug(text: &str, limit: usize) -> String {
    let ascii = deunicode::deunicode_with_tofu(text, " ").to_ascii_lowercase();
    let ascii = ascii.replace('\'', "");
    let mut words = (ascii.split(|c: char| !c.is_ascii_alphanumeric())).filter(|w| !w.is_empty());
    let mut slug = words.next().unwrap_or_default().to_owned();
    slug.truncate(limit);
    for word in words {
        if slug.len() + 1 + word.len() > limit {
            break;
        }
        slug.extend(["-", word]);
    }
    slug
}

#[cfg(test)]
mod tests {
    use super::*;

    fn origin(url: &str, title: &str) -> Origin {
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        Origin {
            url: given(url),
            title: given(title),
            contest: None,
        }
    }

    #[test]
    fn a_known_judges_url_gives_the_name() {
        for (url, name) in [
            ("codeforces.com/problemset/problem/118/A?locale=en", "118a"),
            ("m1.codeforces.com/contest/1991/problem/C2/", "1991c2"),
            ("codeforces.com/gym/104283/problem/L", "104283l"),
            (
                "codeforces.com/group/xY/contest/219158/problem/B",
                "219158b",
            ),
            ("codeforces.com/contest/921/problem/01", "921-01"),
            ("atcoder.jp/contests/abc300/tasks/abc300_f", "abc300-f"),
            ("cses.fi/problemset/task/1068/", "cses-1068"),
            (
                "usaco.org/index.php?page=viewproblem2&cpid=567",
                "usaco-567",
            ),
            ("open.kattis.com/contests/x/problems/hello", "hello"),
            ("open.kattis.com/contests/x/problems/B", "the-title"),
            ("judge.yosupo.jp/problem/many_aplusb", "many-aplusb"),
            ("www.luogu.com.cn/problem/P1001?contestId=7", "p1001"),
            ("notcodeforces.com/contest/1/problem/A", "the-title"),
            ("codeforces.net/contest/901/problem/C", "901c"),
            ("m2.codeforces.ml/problemset/gymProblem/100001/A", "100001a"),
            (
                "codeforc.es/problemsets/acmsguru/problem/99999/123",
                "sgu123",
            ),
            (
                "codeforces.com/edu/course/2/lesson/4/1/practice/contest/273169/problem/A",
                "273169a",
            ),
            ("codeforces.com/contest/7/problems", "the-title"),
            ("www.cses.fi/241/task/A", "cses-241-a"),
            (
                "www.usaco.org/current/index.php?page=viewproblem&cpid=9",
                "usaco-9",
            ),
            ("usaco.training/usacoprob2?a=xYz&S=ride", "usaco-ride"),
            ("old.yosupo.jp/problem/lca", "lca"),
            ("www.acmicpc.net/problem/1008", "boj-1008"),
            ("www.acmicpc.net/contest/problem/666/2", "boj-666-2"),
            ("stack.acmicpc.net/problem/preview/5", "the-title"),
            ("yukicoder.me/problems/no/12", "yuki-12"),
            ("dmoj.ca/problem/ccc16s4", "ccc16s4"),
            ("open.kattis.com/problems/hello/sv?tab=metadata", "hello"),
            (
                "kth.kattis.com/courses/c/d/assignments/e/problems/hello",
                "hello",
            ),
            ("open.kattis.com/challenge/hello", "hello"),
            ("www.codechef.com/MAY18B/problems-old/RD19", "rd19"),
            ("www.codechef.com/submit/BUS", "bus"),
            ("www.spoj.com/problems/TEST/en/", "test"),
        ] {
            assert_eq!(origin(&format!("https://{url}"), "The Title").name(), name);
        }
    }

    #[test]
    fn a_title_in_any_script_can_be_typed() {
        for (title, name) in [
            ("B. Alice's Crêpes -- again!", "b-alices-crepes-again"),
            ("Два пути", "dva-puti"),
            ("北京", "bei-jing"),
            ("../../x", "x"),
            ("?!", "problem"),
            (&"ab ".repeat(99), "ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab"),
            (&"a".repeat(99), &"a".repeat(32)),
        ] {
            assert_eq!(origin("", title).name(), name);
        }
    }

    #[test]
    fn one_problem_is_known_by_any_of_its_addresses_and_no_other_is() {
        let same = |[a, b, c, d]: [&str; 4]| origin(a, b).is_same_problem(&origin(c, d));
        let round = "https://codeforces.com/contest/4/problem/A?locale=ru";
        let archive = "http://codeforces.com/problemset/problem/4/a";
        assert!(same([round, "Арбуз", archive, "Watermelon"]));
        assert!(same(["http://www.x.test/1/", "A", "https://x.test/1", ""]));
        assert!(same(["", "A", "", "A"]));
        let all = "https://codeforces.net/contest/4/problems?locale=en";
        assert!(same([all, "A. Watermelon", archive, "Watermelon"]));
        assert!(!same([all, "B. Before an Exam", archive, "Watermelon"]));

        assert!(!same(["x.test/all", "A", "x.test/all", "B"]));
        assert!(!same(["x.test/p?id=1", "A", "x.test/p?id=2", "A"]));
        assert!(!same(["x.test/#1", "A", "x.test/#2", "A"]));
        assert!(!same([
            "dmoj.ca/problem/ab",
            "",
            "yosupo.jp/problem/ab",
            ""
        ]));
        assert!(!same(["", "", "", ""]));
    }
}
