//! The solutions that `main.rs` runs. The first argument chooses one.

#[macro_use]
extern crate cplib;

use std::thread;

use cplib::modular::ModInt;
use cplib::{io::bulk, prelude::*};

macro_rules! echo_each {
    ($($kind:ty)*) => {$(outln!(read!([$kind]));)*};
}

fn integers() {
    echo_each!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize ModInt<1000>);
}

macro_rules! echo_each_in_bulk {
    ($($kind:ty)*) => {$(outln!(bulk::joined(bulk::read::<$kind>(read!(usize)), b' '));)*};
}

fn integers_in_bulk() {
    echo_each_in_bulk!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
    outln!(bulk::read::<ModInt<1000>>(read!(usize)));
}

fn habits() {
    outln!(
        BTreeSet::from([2, 1]),
        VecDeque::from([4, 3]),
        HashSet::from(["only"])
    );
    outln!(1 < 2, [false, true]);
    let word = read!(Chars);
    outln!(
        word,
        text(&word),
        text(&word[1..]),
        text("as"),
        text([105, 115])
    );
    outln!(
        (1..4).map(|i| i * i),
        word.iter().rev(),
        or(Some(1), "no"),
        or(None::<u8>, -1)
    );
    outln!(word.iter().zip(0..));
    // The type of the sum is not known until the end of the function.
    for x in &[1] {
        outln!(x + 1);
    }
    bool_words("YES", "NO");
    outln!(true, false);
    outln!(
        Array2::from_fn((2, 2), |(r, c)| Fraction::new(r as i64, 2) + c as i64),
        Real(0.5)
    );
    outln!((1, 2, 3, 4, 5, 6), (7, 8, 9, 10, 11), (12, 13, 14, 15));
}

fn threads(ending: &str) {
    outln!(read!(u32));
    thread::spawn(|| outln!(read!(u32))).join().unwrap();
    outln!(lines((0..2).map(|_| with_stack(1, || read!(u32)))));
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..500).for_each(|_| outln!("one", "whole", "line")));
        }
    });
    if ending == "exit" {
        let last = || {
            outln!();
            std::process::exit(0)
        };
        thread::spawn(last).join().unwrap();
    }
    outln!();
}

fn floats() {
    while let Some(value) = read!(Option<f64>) {
        outln!(fixed(value, read!(usize)));
    }
}

fn shapes() {
    input! {
        h: usize,
        mut grid: [Bytes; h],
        (y, x): (Usize1, Usize1),
        matrix: [[i32; 2]; h],
        ragged: [[u8]; 2],
        rows: [(char, Isize1, [f32; 2]); 1],
        square: (Byte, u8),
        word: Chars,
        sentence: Line,
        rest: (Option<String>, Option<Line>),
    }
    grid[y][x] = b'#';
    outln!(lines(grid.iter().map(text)));
    outln!(matrix);
    outln!(&ragged[..]);
    outln!(rows);
    out!(square, one_based([y, x]), "");
    outln!(joined(&word, "-"), sentence);
    outln!();
    println!("{rest:?}");
}

fn bad(kind: &str) {
    /// Prints the line that the panic must name.
    macro_rules! here {
        ($($kind:tt)+) => {{
            outln!(line!());
            let _ = read!($($kind)+);
        }};
    }
    match kind {
        "u8" => here!(u8),
        "i64" => here!([(i64, i64); 1]),
        "u128" => here!(Option<u128>),
        "f64" => here!(f64),
        "char" => here!(char),
        "index" => here!(Usize1),
        "residue" => here!(ModInt<7>),
        "bytes" => here!([Bytes]),
        "chars" => here!(Chars),
        _ => here!(Line),
    }
}

mod part {
    pub fn print(text: &str) {
        println!(" {text}");
    }
}

fn overtaking(way: &str) {
    outln!(1);
    match way {
        "line" => std::println!("2"),
        "unfinished" => std::print!("2"),
        _ => {
            flush();
            std::println!("2");
        }
    }
    outln!(3);
}

/// Recurses through about 100 MiB of stack, and ends as `ending` says.
fn closure(ending: &str) {
    let mut deepest = 0;
    recursive!(depth, [deepest], |n: u32| -> u32 {
        let frame = std::hint::black_box([0_u8; 1000]);
        *deepest += 1;
        match (n, ending) {
            (0, "panic") => panic!("at the bottom"),
            (0, "exit") => std::process::exit(0),
            (0, _) => 0,
            _ => depth!(n - 1) + 1 + u32::from(std::hint::black_box(&frame)[0]),
        }
    });
    outln!("start");
    outln!(depth!(50_000), depth!(50_000), deepest);
}

fn mixed(ending: &str) {
    for i in 0..30_000 {
        print!("{i}");
        out!("", i);
        part::print(&"x".repeat(i % 100));
    }
    out!("unfinished");
    match ending {
        "process" => std::process::exit(0),
        "cplib" => exit(0),
        "stack" => with_stack(1, || std::process::exit(0)),
        "thread" => thread::spawn(|| std::process::exit(0)).join().unwrap(),
        "panic" => panic!("on purpose"),
        _ => {}
    }
}

fn dialogue() {
    while let number @ 1.. = read!(u32) {
        out!(2 * number, "");
    }
}

fn ahead() {
    use bulk::input;
    input! { (a, b): (Usize1, i8), mut rows: [[(u8, i64)]; 2] }
    rows.reverse();
    outln!(a, b, rows);
    while let number @ 1.. = read!(u32) {
        out!(2 * number, "");
    }
    // The last number has been parsed, so the plain reader must not quietly skip it.
    outln!(
        std::panic::catch_unwind(|| bulk::read::<u8>(1)).is_err(),
        read!(u8)
    );
}

fn stack() {
    fn depth(n: u32) -> u32 {
        match n {
            0 => 0,
            _ => std::hint::black_box(depth(n - 1)) + 1,
        }
    }
    outln!(read!(u32));
    let returned = with_stack(200, || {
        outln!(read!(u32));
        depth(read!(u32))
    });
    outln!(returned, read!(u32));
}

fn buffered(name: &str, detail: &str) {
    buffer_output!();
    match name {
        "integers" => integers(),
        "floats" => floats(),
        "shapes" => shapes(),
        "bad" => bad(detail),
        "mixed" => mixed(detail),
        "dialogue" => dialogue(),
        "stack" => stack(),
        "ahead" => ahead(),
        "closure" => closure(detail),
        "overtaking" => overtaking(detail),
        "files" => {
            let (input, output) = detail.split_once(',').unwrap();
            use_files(input, output);
            println!("{}", read!(u32) + 1);
            std::process::exit(0);
        }
        "threads" => threads(detail),
        "bulk" => integers_in_bulk(),
        "habits" => habits(),
        _ => unreachable!(),
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().chain([String::new()]).collect();
    match &*arguments[1] {
        "unbuffered" => {
            let mut first = String::new();
            std::io::stdin().read_line(&mut first).unwrap();
            std::print!("{}", first.trim());
            out!(read!(u32));
            std::println!("3");
            out!(4);
            std::process::exit(0);
        }
        "with-std" => {
            input! { first: u32 }
            let second = std::io::stdin().lines().next().unwrap().unwrap();
            let third = bulk::read::<u32>(2);
            outln!(
                first,
                second,
                third,
                std::io::read_to_string(std::io::stdin()).unwrap()
            );
        }
        "long" => {
            let rows = std::io::stdin()
                .lines()
                .next()
                .unwrap()
                .unwrap()
                .parse()
                .unwrap();
            let mut total = 0;
            bulk::for_each_batch(rows, 3, |batch: &[i64]| {
                total += batch
                    .chunks(3)
                    .map(|row| row[0] * row[1] - row[2])
                    .sum::<i64>();
            });
            outln!(total, std::io::read_to_string(std::io::stdin()).unwrap());
        }
        "debug" => {
            let mut evaluated = false;
            debug!(1 + 1, std::mem::replace(&mut evaluated, true));
            println!("{evaluated}");
        }
        name => buffered(name, &arguments[2]),
    }
}
