//! Lines of Rust, indented by their blocks.

/// rustfmt's.
pub const WIDTH: usize = 100;

#[derive(Default)]
pub struct Code {
    pub text: String,
    depth: usize,
}

impl Code {
    pub fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", "    ".repeat(self.depth));
    }

    pub fn open(&mut self, head: &str) {
        self.line(&format!("{head} {{"));
        self.depth += 1;
    }

    pub fn close(&mut self) {
        self.depth -= 1;
        match self.text.ends_with("{\n") {
            true => self.text.insert(self.text.len() - 1, '}'),
            false => self.line("}"),
        }
    }

    /// Closes a `match` arm. One that only prints a line needs no block.
    pub fn close_arm(&mut self) {
        let (head, body) = self.text.rsplit_once("=> {\n").unwrap_or_default();
        match body
            .trim()
            .strip_suffix(';')
            .filter(|call| call.starts_with("outln!") && !call.contains('\n'))
        {
            Some(call) => {
                self.text = format!("{head}=> {call},\n");
                self.depth -= 1;
            }
            None => self.close(),
        }
    }
}
