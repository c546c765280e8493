//! A `cpw listen` of the test's own, and the browser that posts to it.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::Value;

use super::{Running, Sandbox};

pub struct Listener {
    pub process: Running,
    pub port: u16,
}

impl Listener {
    pub fn start(workspace: &Sandbox) -> Self {
        Self::of(workspace.command(&["listen"]))
    }

    /// Runs a `cpw listen` on any free port.
    pub fn of(mut command: Command) -> Self {
        command.arg("--port=0");
        let process = Running::start(command);
        let printed = process.until("listening on");
        let (_, after) = printed.split_once("127.0.0.1:").unwrap();
        let port = after.split(';').next().unwrap().parse().unwrap();
        Self { process, port }
    }

    pub fn open(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    pub fn post_from(&self, origin: &str, body: &str) -> String {
        let length = body.len();
        reply(self.open(&format!(
            "POST / HTTP/1.1\r\norigin: {origin}\r\nContent-Length: {length}\r\n\r\n{body}"
        )))
    }

    /// Gives what the listener prints, up to the solution's path.
    #[track_caller]
    pub fn import(&self, problem: &Value) -> String {
        let reply = self.post_from("chrome-extension://abc", &problem.to_string());
        assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
        self.process.until("solutions")
    }
}

pub fn reply(mut stream: TcpStream) -> String {
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply
}
