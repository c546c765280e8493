//! What a judge's address says of its problem. The shapes are those that the parsers of
//! Competitive Companion 2.65 match.

const CODEFORCES: [&str; 4] = [
    "codeforces.com",
    "codeforces.net",
    "codeforces.ml",
    "codeforc.es",
];

/// A URL, without what varies between visits to one page.
#[derive(Debug, PartialEq)]
pub struct Address<'a> {
    host: String,
    path: Vec<&'a str>,
    query: Vec<&'a str>,
    fragment: &'a str,
}

/// A problem on a site whose URLs we understand.
pub struct Known {
    pub site: &'static str,
    pub id: String,
}

impl<'a> Address<'a> {
    pub fn parse(url: &'a str) -> Self {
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

    fn is_on(&self, domain: &str) -> bool {
        let subdomain = self.host.strip_suffix(domain);
        subdomain.is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }

    fn is_codeforces(&self) -> bool {
        CODEFORCES.iter().any(|domain| self.is_on(domain))
    }

    pub fn known(&self) -> Option<Known> {
        let on = |domain| self.is_on(domain);
        let query = |key: &str| self.query.iter().find_map(|pair| pair.strip_prefix(key));
        let code_after = |words: &[&str]| {
            let pair = self
                .path
                .windows(2)
                .rfind(|pair| words.contains(&pair[0]))?;
            // One or two characters are a place in some contest, not a problem's own code.
            (pair[1].len() > 2).then(|| pair[1].to_owned())
        };
        let (site, id) = match self.path[..] {
            [.., "acmsguru", "problem", _, number] if self.is_codeforces() => {
                ("codeforces", format!("sgu{number}"))
            }
            [.., "contest" | "gym", round, "problem", index]
            | ["problemset", "problem" | "gymProblem", round, index]
                if self.is_codeforces() =>
            {
                let numbered = index.starts_with(|c: char| c.is_ascii_digit());
                let gap = if numbered { "-" } else { "" };
                ("codeforces", format!("{round}{gap}{index}"))
            }
            [.., "tasks", task] if on("atcoder.jp") => ("atcoder", task.to_owned()),
            ["problemset", "task", task] if on("cses.fi") => ("cses", format!("cses-{task}")),
            [contest, "task", task] if on("cses.fi") => ("cses", format!("cses-{contest}-{task}")),
            [.., "index.php"] if on("usaco.org") => ("usaco", format!("usaco-{}", query("cpid=")?)),
            ["usacoprob2"] if on("usaco.training") => ("usaco", format!("usaco-{}", query("S=")?)),
            ["problem", id] if on("luogu.com.cn") || on("luogu.com") => ("luogu", id.to_owned()),
            ["problem", id] if on("yosupo.jp") => ("library-checker", id.to_owned()),
            ["problem", id] if on("dmoj.ca") => ("dmoj", id.to_owned()),
            ["problem", id] if on("acmicpc.net") => ("baekjoon", format!("boj-{id}")),
            ["contest", "problem", contest, place] if on("acmicpc.net") => {
                ("baekjoon", format!("boj-{contest}-{place}"))
            }
            ["problems", "no", id] if on("yukicoder.me") => ("yukicoder", format!("yuki-{id}")),
            ["problems", id, ..] if on("spoj.com") => ("spoj", id.to_owned()),
            _ if on("kattis.com") => ("kattis", code_after(&["problems", "challenge"])?),
            _ if on("codechef.com") => (
                "codechef",
                code_after(&["problems", "problems-old", "submit"])?,
            ),
            _ => return None,
        };
        Some(Known { site, id })
    }
}

/// The address of one problem, if `url` is Codeforces' page with a whole round on it. A title
/// there is such as `C2. Fence`.
pub fn own_page(url: &str, title: &str) -> Option<String> {
    let address = Address::parse(url);
    let is_round = matches!(address.path[..], [.., "contest" | "gym", _, "problems"]);
    let (index, _) = title.trim().split_once(". ")?;
    let is_index =
        (1..=3).contains(&index.len()) && index.bytes().all(|c| c.is_ascii_alphanumeric());
    let (round, _) = url.split(['?', '#']).next()?.rsplit_once("/problems")?;
    (address.is_codeforces() && is_round && is_index).then(|| format!("{round}/problem/{index}"))
}
