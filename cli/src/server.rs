//! Just enough HTTP for two browser extensions, on loopback: Competitive Companion posts problems,
//! and cph-submit asks for a bundle. A connection carries one request.
//!
//! Each connection has its own thread and deadline, so that a stalled one delays no other.

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::outbox;

const TEXT: &str = "text/plain; charset=utf-8";
const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_BODY_BYTES: usize = 16 << 20;
const MAX_CONNECTIONS: usize = 64;
/// For a whole request. The extension itself gives up after half a second.
const PATIENCE: Duration = Duration::from_secs(3);
const EXTENSION_SCHEMES: [&str; 3] = [
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
];
const LOOPBACK_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

enum Request {
    Preflight,
    Post(Vec<u8>),
    /// From cph-submit, to this port.
    Poll(u16),
}

/// Why a request was not taken.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: &'static str,
    pub reason: String,
}

impl Refusal {
    pub fn new(status: &'static str, reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self { status, reason }
    }

    pub fn bad_request(reason: impl Into<String>) -> Self {
        Self::new("400 Bad Request", reason)
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock => Self::new(
                "408 Request Timeout",
                format!("it stalled for {} s", PATIENCE.as_secs()),
            ),
            _ => Self::bad_request(format!("it was cut off: {error}")),
        }
    }
}

pub trait Handler: Send + Sync + 'static {
    /// Takes a post's body, and gives the text of the reply.
    fn post(&self, body: &[u8]) -> Result<String, Refusal>;
    fn refused(&self, refusal: &Refusal);
}

pub struct Server {
    sockets: Vec<TcpListener>,
    port: u16,
}

impl Server {
    /// Binds both loopback addresses, since a browser may take `localhost` for either.
    pub fn bind(port: u16) -> io::Result<Self> {
        let four = TcpListener::bind((IpAddr::from(Ipv4Addr::LOCALHOST), port))?;
        let port = four.local_addr()?.port();
        let sockets = match TcpListener::bind((IpAddr::from(Ipv6Addr::LOCALHOST), port)) {
            Ok(six) => vec![four, six],
            // Another tool would get the posts of browsers that prefer IPv6.
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => return Err(error),
            Err(_no_ipv6) => vec![four],
        };
        Ok(Self { sockets, port })
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// Serves in the background for as long as the process lives.
    pub fn start(self, handler: impl Handler) {
        let shared = Arc::new((handler, AtomicUsize::new(0)));
        for socket in self.sockets {
            let shared = Arc::clone(&shared);
            thread::spawn(move || {
                for stream in socket.incoming() {
                    match stream {
                        Ok(stream) => admit(stream, Arc::clone(&shared)),
                        // Out of descriptors, most likely: open connections will soon free some.
                        Err(_) => thread::sleep(Duration::from_millis(20)),
                    }
                }
            });
        }
    }
}

fn admit(stream: TcpStream, shared: Arc<(impl Handler, AtomicUsize)>) {
    let (handler, open) = &*shared;
    let mut connection = Connection {
        stream,
        deadline: Instant::now() + PATIENCE,
        extension: None,
    };
    if open.fetch_add(1, Ordering::Relaxed) >= MAX_CONNECTIONS {
        open.fetch_sub(1, Ordering::Relaxed);
        let reason = format!("{MAX_CONNECTIONS} connections are open already");
        let refusal = Refusal::new("503 Service Unavailable", reason);
        handler.refused(&refusal);
        return connection.reply(refusal.status, &refusal.reason);
    }
    thread::spawn(move || {
        let (handler, open) = &*shared;
        connection.serve(handler);
        open.fetch_sub(1, Ordering::Relaxed);
    });
}

struct Connection {
    stream: TcpStream,
    deadline: Instant,
    /// The request's origin, once it is known to be an extension's.
    extension: Option<String>,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

impl Connection {
    fn serve(mut self, handler: &impl Handler) {
        // Browsers open spare connections and never use them.
        let mut first = [0];
        if self.read_exact(&mut first).is_err() {
            return;
        }
        let served = self.request(first.to_vec()).and_then(|request| {
            match request {
                Request::Preflight => self.reply("200 OK", ""),
                Request::Post(body) => self.reply("200 OK", &handler.post(&body)?),
                Request::Poll(port) => {
                    outbox::answer(port, &mut |json| {
                        self.send("200 OK", "application/json", json).is_ok() && self.was_read()
                    });
                }
            }
            Ok(())
        });
        if let Err(refusal) = served {
            handler.refused(&refusal);
            self.reply(refusal.status, &refusal.reason);
        }
        // Closing with input unread would reset the connection and lose the reply.
        let _ = io::copy(&mut self, &mut io::sink());
    }

    fn request(&mut self, mut received: Vec<u8>) -> Result<Request, Refusal> {
        let head = self.head(&mut received)?;
        // A browser names the origin of every post, and no page can change it.
        if let Some(origin) = head.origin {
            if !EXTENSION_SCHEMES.iter().any(|s| origin.starts_with(s)) {
                let reason = format!("it comes from a web page ({origin:.80}), not the extension");
                return Err(Refusal::new("403 Forbidden", reason));
            }
            self.extension = Some(origin);
        }
        match head.method.as_str() {
            "POST" => {}
            "OPTIONS" => return Ok(Request::Preflight),
            "GET" if head.path == "/getSubmit" => {
                // A page can send the header with no origin, but only under its own host's name.
                let port = self.stream.local_addr()?.port();
                let is_ours =
                    |name| [format!("{name}:{port}"), String::from(name)].contains(&head.host);
                if head.is_from_cph_submit && LOOPBACK_HOSTS.into_iter().any(is_ours) {
                    return Ok(Request::Poll(port));
                }
                let reason = "only the cph-submit extension gets a bundle";
                return Err(Refusal::new("403 Forbidden", reason));
            }
            _ => {
                let reason = "only Competitive Companion's POST is taken here";
                return Err(Refusal::new("405 Method Not Allowed", reason));
            }
        }
        let Some(length) = head.length else {
            let reason = "it has no Content-Length";
            return Err(Refusal::new("411 Length Required", reason));
        };
        let length = match length.trim().parse::<u128>() {
            Ok(length) if length <= MAX_BODY_BYTES as u128 => length as usize,
            Ok(_) => {
                let reason = format!("it is over {} MiB", MAX_BODY_BYTES >> 20);
                return Err(Refusal::new("413 Content Too Large", reason));
            }
            Err(_) => return Err(Refusal::bad_request("its Content-Length is no number")),
        };
        if head.awaits_continue {
            self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
        }
        let mut body = vec![0; length];
        (&received[head.bytes..])
            .chain(self)
            .read_exact(&mut body)?;
        Ok(Request::Post(body))
    }

    fn head(&mut self, received: &mut Vec<u8>) -> Result<Head, Refusal> {
        loop {
            if let Some(head) = Head::parse(received)? {
                return Ok(head);
            }
            if received.len() > MAX_HEAD_BYTES {
                let reason = format!("its headers are over {} KiB", MAX_HEAD_BYTES >> 10);
                return Err(Refusal::new("431 Request Header Fields Too Large", reason));
            }
            let mut more = [0; 4096];
            match self.read(&mut more)? {
                0 => return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into()),
                count => received.extend(&more[..count]),
            }
        }
    }

    /// A write succeeds even if the peer has gone. But a peer that closes with the reply unread
    /// resets the connection, and one that has read it all closes in order.
    fn was_read(&mut self) -> bool {
        self.deadline = Instant::now() + PATIENCE;
        io::copy(self, &mut io::sink()).is_ok() && matches!(self.stream.take_error(), Ok(None))
    }

    fn reply(&mut self, status: &str, text: &str) {
        // The sender may have gone, which loses nothing.
        let _ = self.send(status, TEXT, text);
    }

    fn send(&mut self, status: &str, kind: &str, text: &str) -> io::Result<()> {
        let permission = self.extension.as_ref().map_or(String::new(), |origin| {
            format!(
                "Access-Control-Allow-Origin: {origin}\r\n\
                 Access-Control-Allow-Methods: GET, POST\r\n\
                 Access-Control-Allow-Headers: Content-Type, cph-submit\r\n\
                 Access-Control-Allow-Private-Network: true\r\n"
            )
        });
        let reply = format!(
            "HTTP/1.1 {status}\r\n{permission}Content-Type: {kind}\r\nCache-Control: no-store\r\n\
             Content-Length: {}\r\nConnection: close\r\n\r\n{text}\n",
            text.len() + 1
        );
        self.stream.set_write_timeout(Some(PATIENCE))?;
        self.stream.write_all(reply.as_bytes())?;
        // This fails once the peer has closed too, which says nothing about the reply.
        let _ = self.stream.shutdown(Shutdown::Write);
        Ok(())
    }
}

struct Head {
    bytes: usize,
    method: String,
    path: String,
    host: String,
    is_from_cph_submit: bool,
    origin: Option<String>,
    length: Option<String>,
    awaits_continue: bool,
}

impl Head {
    /// Nothing while more is to come.
    fn parse(received: &[u8]) -> Result<Option<Self>, Refusal> {
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        let parsed = request.parse(received);
        let parsed = parsed.map_err(|e| Refusal::bad_request(format!("it is not HTTP: {e}")))?;
        let httparse::Status::Complete(bytes) = parsed else {
            return Ok(None);
        };
        let header = |name: &str| {
            let mut headers = request.headers.iter();
            let found = headers.find(|header| header.name.eq_ignore_ascii_case(name))?;
            Some(String::from_utf8_lossy(found.value).into_owned())
        };
        Ok(Some(Self {
            bytes,
            method: request.method.unwrap_or_default().to_owned(),
            path: request.path.unwrap_or_default().to_owned(),
            host: header("host").unwrap_or_default().to_lowercase(),
            is_from_cph_submit: header("cph-submit").is_some_and(|value| value == "true"),
            origin: header("origin"),
            length: header("content-length"),
            awaits_continue: header("expect").is_some(),
        }))
    }
}
