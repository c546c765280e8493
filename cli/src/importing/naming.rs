//! What an imported problem is called, and when two are the same problem.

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
        let from_url = self.known().map(|known| slug(&known.id, MAX_URL_SLUG));
        let from_title = self.title.as_ref().map(|title| slug(title, MAX_TITLE_SLUG));
        let mut names = from_url.into_iter().chain(from_title);
        names
            .find(|name| !name.is_empty())
            .unwrap_or("problem".into())
    }

    /// Whether the name is a code such as `118a`, which nobody would give to another problem.
    pub fn is_named_by_code(&self) -> bool {
        self.known().is_some_and(|known| {
            matches!(
                known.site,
                "codeforces" | "atcoder" | "cses" | "usaco" | "luogu"
            )
        })
    }

    pub fn is_same_problem(&self, other: &Self) -> bool {
        if let (Some(this), Some(that)) = (self.known(), other.known()) {
            return this.site == that.site && this.id.eq_ignore_ascii_case(&that.id);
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

    fn known(&self) -> Option<Known> {
        self.address()?.known()
    }
}

/// A URL, without what varies between visits to one page.
#[derive(Debug, PartialEq)]
struct Address<'a> {
    host: String,
    path: Vec<&'a str>,
    query: Vec<&'a str>,
    fragment: &'a str,
}

/// A problem on a site whose URLs we understand.
struct Known {
    site: &'static str,
    id: String,
}

impl<'a> Address<'a> {
    fn parse(url: &'a str) -> Self {
        let url = url.trim();
        let url = url.split_once("://").map_or(url, |(_, rest)| rest);
        let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let mut path = url.split('/').filter(|segment| !segment.is_empty());
        let host = path.next().unwrap_or_default().to_lowercase();
        let is_language = |pair: &str| pair.starts_with("locale=") || pair.starts_with("lang=");
        let query = query.split('&');
        Self {
            host: host.trim_start_matches("www.").to_owned(),
            path: path.collect(),
            query: query.filter(|p| !p.is_empty() && !is_language(p)).collect(),
            fragment,
        }
    }

    fn known(&self) -> Option<Known> {
        let on = |domain: &str| {
            let subdomain = self.host.strip_suffix(domain);
            subdomain.is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
        };
        // One or two characters are a place in some contest, not a problem's own code.
        let is_code = |id: &str| id.len() > 2;
        let (site, id) = match self.path[..] {
            [.., "acmsguru", "problem", _, number] if on("codeforces.com") => {
                ("codeforces", format!("sgu{number}"))
            }
            [.., "contest" | "gym", round, "problem", index]
            | ["problemset", "problem" | "gymProblem", round, index]
                if on("codeforces.com") =>
            {
                let numbered = index.starts_with(|c: char| c.is_ascii_digit());
                let gap = if numbered { "-" } else { "" };
                ("codeforces", format!("{round}{gap}{index}"))
            }
            [.., "tasks", task] if on("atcoder.jp") => ("atcoder", task.to_owned()),
            ["problemset", "task", task] if on("cses.fi") => ("cses", format!("cses-{task}")),
            ["index.php"] if on("usaco.org") => {
                let id = self.query.iter().find_map(|p| p.strip_prefix("cpid="))?;
                ("usaco", format!("usaco-{id}"))
            }
            ["problem", id] if on("luogu.com.cn") || on("luogu.com") => ("luogu", id.to_owned()),
            ["problem", id] if on("yosupo.jp") => ("library-checker", id.to_owned()),
            ["problem", id] if on("dmoj.ca") => ("dmoj", id.to_owned()),
            ["problem", id] if on("acmicpc.net") => ("baekjoon", format!("boj-{id}")),
            ["problems", "no", id] if on("yukicoder.me") => ("yukicoder", format!("yuki-{id}")),
            [.., "problems", id] if on("kattis.com") && is_code(id) => ("kattis", id.to_owned()),
            [.., "problems", id] if on("codechef.com") && is_code(id) => {
                ("codechef", id.to_owned())
            }
            ["problems", id] if on("spoj.com") => ("spoj", id.to_owned()),
            _ => return None,
        };
        Some(Known { site, id })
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
