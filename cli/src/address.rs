//! The one parser of URLs, and what a judge's URL says of its problem. The paths are those that
//! the parsers of Competitive Companion 2.65 match.

const CODEFORCES_HOSTS: [&str; 4] = [
    "codeforces.com",
    "codeforces.net",
    "codeforces.ml",
    "codeforc.es",
];

/// A URL, without what varies between visits to one page: its scheme, `www.` and the language.
#[derive(Debug, PartialEq)]
pub struct Address<'a> {
    /// In lower case, without a port.
    pub host: String,
    /// The segments that are not empty.
    pub path: Vec<&'a str>,
    port: &'a str,
    query: Vec<&'a str>,
    fragment: &'a str,
}

/// A judge whose URLs we understand. Its mirrors are the same site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    AtCoder,
    Baekjoon,
    CodeChef,
    Codeforces,
    Cses,
    Dmoj,
    Kattis,
    LibraryChecker,
    Luogu,
    Spoj,
    Usaco,
    Yukicoder,
}

/// One problem, whichever of its URLs it was reached by.
#[derive(Debug, PartialEq, Eq)]
pub struct ProblemId {
    pub site: Site,
    /// In lower case, such as `118a`, `abc300_f` or `cses-1068`.
    pub code: String,
}

impl<'a> Address<'a> {
    /// Takes any text, with or without a scheme.
    pub fn parse(url: &'a str) -> Self {
        let url = url.trim();
        let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let url = url.split_once("://").map_or(url, |(_, rest)| rest);
        let mut path = url.split('/').filter(|segment| !segment.is_empty());
        let authority = path.next().unwrap_or_default();
        let host = authority.rsplit('@').next().unwrap_or_default();
        let (host, port) = host.split_once(':').unwrap_or((host, ""));
        let is_language = |pair: &str| pair.starts_with("locale=") || pair.starts_with("lang=");
        let query = query.split('&');
        Self {
            host: host.to_lowercase().trim_start_matches("www.").to_owned(),
            path: path.collect(),
            port,
            query: (query.filter(|pair| !pair.is_empty() && !is_language(pair))).collect(),
            fragment,
        }
    }

    /// The address that the user typed, unless the text is rather a name or a path.
    pub fn typed(text: &'a str) -> Option<Self> {
        let address = Self::parse(text);
        let scheme = text.trim().split_once("://").map(|(scheme, _)| scheme);
        let is_web = scheme.is_some_and(|scheme| scheme.to_lowercase().starts_with("http"));
        (is_web || address.problem().is_some()).then_some(address)
    }

    /// Whether the host is `domain` or a subdomain of it.
    pub fn is_on(&self, domain: &str) -> bool {
        let subdomain = self.host.strip_suffix(domain.trim_start_matches("www."));
        subdomain.is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }

    /// Mirrors count too.
    pub fn is_codeforces(&self) -> bool {
        CODEFORCES_HOSTS.iter().any(|domain| self.is_on(domain))
    }

    /// Whether it is in one of AtCoder's heuristic contests.
    pub fn is_heuristic(&self) -> bool {
        matches!(self.contest(), Some((Site::AtCoder, code)) if code.starts_with("ahc"))
    }

    /// Whether both lead to one problem or, on a site that we do not know, to one page.
    pub fn is_same_problem(&self, other: &Self) -> bool {
        match (self.problem(), other.problem()) {
            (Some(this), Some(that)) => this == that,
            _ => self == other,
        }
    }

    /// `None` on a site that we do not know, and on a page that is not one problem's.
    pub fn problem(&self) -> Option<ProblemId> {
        let on = |domain| self.is_on(domain);
        let query = |key: &str| self.query.iter().find_map(|pair| pair.strip_prefix(key));
        let code_after = |words: &[&str]| {
            let pair = (self.path.windows(2)).rfind(|pair| words.contains(&pair[0]))?;
            // One or two characters are a place in some contest, not a problem's own code.
            (pair[1].len() > 2).then(|| pair[1].to_owned())
        };
        let (site, code) = match self.path[..] {
            [.., "acmsguru", "problem", _, number] if self.is_codeforces() => {
                (Site::Codeforces, format!("sgu{number}"))
            }
            [.., "contest" | "gym", round, "problem", index]
            | ["problemset", "problem" | "gymProblem", round, index]
                if self.is_codeforces() =>
            {
                let numbered = index.starts_with(|c: char| c.is_ascii_digit());
                let gap = if numbered { "-" } else { "" };
                (Site::Codeforces, format!("{round}{gap}{index}"))
            }
            [.., "tasks", task] if on("atcoder.jp") => (Site::AtCoder, task.to_owned()),
            ["problemset", "task", task] if on("cses.fi") => (Site::Cses, format!("cses-{task}")),
            [contest, "task", task] if on("cses.fi") => {
                (Site::Cses, format!("cses-{contest}-{task}"))
            }
            [.., "index.php"] if on("usaco.org") => {
                (Site::Usaco, format!("usaco-{}", query("cpid=")?))
            }
            ["usacoprob2"] if on("usaco.training") => {
                (Site::Usaco, format!("usaco-{}", query("S=")?))
            }
            ["problem", id] if on("luogu.com.cn") || on("luogu.com") => (Site::Luogu, id.into()),
            ["problem", id] if on("yosupo.jp") => (Site::LibraryChecker, id.to_owned()),
            ["problem", id] if on("dmoj.ca") => (Site::Dmoj, id.to_owned()),
            ["problem", id] if on("acmicpc.net") => (Site::Baekjoon, format!("boj-{id}")),
            ["contest", "problem", contest, place] if on("acmicpc.net") => {
                (Site::Baekjoon, format!("boj-{contest}-{place}"))
            }
            ["problems", "no", id] if on("yukicoder.me") => (Site::Yukicoder, format!("yuki-{id}")),
            ["problems", id, ..] if on("spoj.com") => (Site::Spoj, id.to_owned()),
            _ if on("kattis.com") => (Site::Kattis, code_after(&["problems", "challenge"])?),
            _ if on("codechef.com") => (
                Site::CodeChef,
                code_after(&["problems", "problems-old", "submit"])?,
            ),
            _ => return None,
        };
        let code = code.to_lowercase();
        Some(ProblemId { site, code })
    }

    /// The site and the contest's code in lower case, such as `1700` or `abc300`, on the page of a
    /// contest or of one of its problems.
    pub fn contest(&self) -> Option<(Site, String)> {
        let after = |words: &[&str]| {
            let pair = self
                .path
                .windows(2)
                .rfind(|pair| words.contains(&pair[0]))?;
            Some(pair[1].to_lowercase())
        };
        match self.path[..] {
            ["problemset", "problem" | "gymProblem", round, _] if self.is_codeforces() => {
                Some((Site::Codeforces, round.to_owned()))
            }
            _ if self.is_codeforces() => Some((Site::Codeforces, after(&["contest", "gym"])?)),
            _ if self.is_on("atcoder.jp") => Some((Site::AtCoder, after(&["contests"])?)),
            _ if self.is_on("kattis.com") => Some((Site::Kattis, after(&["contests"])?)),
            _ => None,
        }
    }

    /// The URL of one problem, if this is Codeforces' page with a whole round on it. A title there
    /// is such as `C2. Fence`.
    pub fn page_of(&self, title: &str) -> Option<String> {
        let [round @ .., "problems"] = &self.path[..] else {
            return None;
        };
        let is_round = self.is_codeforces() && matches!(round, [.., "contest" | "gym", _]);
        let (index, _) = title.trim().split_once(". ")?;
        let is_index =
            (1..=3).contains(&index.len()) && index.bytes().all(|c| c.is_ascii_alphanumeric());
        (is_round && is_index)
            .then(|| format!("https://{}/{}/problem/{index}", self.host, round.join("/")))
    }
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn the_host_is_found_past_a_user_a_port_and_a_url_in_the_query() {
        for (url, is_on_cses) in [
            ("HTTPS://WWW.CSES.fi:443/problemset", true),
            ("cses.fi?from=https://x.test", true),
            ("https://cses.fi@x.test/", false),
            ("https://cses.fi.x.test/", false),
            ("https://notcses.fi/", false),
            ("x.test/?from=https://cses.fi", false),
        ] {
            assert_eq!(Address::parse(url).is_on("cses.fi"), is_on_cses, "{url}");
        }
    }

    #[test]
    fn mirrors_and_the_archive_lead_to_one_problem() {
        let round = Address::parse("https://codeforces.com/contest/4/problem/A?locale=ru");
        for (url, is_same) in [
            ("http://m1.codeforces.com/problemset/problem/4/a", true),
            ("codeforc.es/contest/4/problem/A/", true),
            ("https://codeforces.com/contest/4/problem/B", false),
            ("https://x.test/contest/4/problem/A", false),
        ] {
            assert_eq!(
                round.is_same_problem(&Address::parse(url)),
                is_same,
                "{url}"
            );
        }
    }

    #[test]
    fn a_contest_is_known_from_its_own_page_and_from_a_problems() {
        for (url, code) in [
            ("codeforces.com/contest/1700", Some("1700")),
            ("codeforces.com/problemset/problem/1700/A", Some("1700")),
            ("codeforces.net/group/x/contest/7/problem/B", Some("7")),
            ("atcoder.jp/contests/ABC300/tasks/abc300_f", Some("abc300")),
            ("codeforces.com/problemset", None),
        ] {
            let contest = Address::parse(url).contest();
            assert_eq!(
                contest.as_ref().map(|(_, code)| code.as_str()),
                code,
                "{url}"
            );
        }
    }

    #[test]
    fn names_and_paths_are_not_taken_for_addresses() {
        for (text, is_address) in [
            ("https://x.test/1", true),
            ("atcoder.jp/contests/abc300/tasks/abc300_f", true),
            ("solutions/src/bin/a.rs", false),
            ("a.rs", false),
            ("118a", false),
        ] {
            assert_eq!(Address::typed(text).is_some(), is_address, "{text}");
        }
    }
}
