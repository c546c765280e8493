//! Is run as `SCORER INPUT OUTPUT`, and prints what the output is worth. An invalid one scores 0.
use std::str::{FromStr, SplitWhitespace};

fn score(input: &mut SplitWhitespace, output: &mut SplitWhitespace) -> Result<i64, String> {
    let _n: usize = next(input).expect("a valid input");
    let value: i64 = next(output)?;
    if value <= 0 {
        return Err(format!("{value} is not positive"));
    }
    Ok(value)
}

fn next<T: FromStr>(words: &mut SplitWhitespace) -> Result<T, String> {
    let word = words.next().ok_or("it ends too soon")?;
    word.parse().map_err(|_| format!("cannot read `{word}`"))
}

fn main() {
    let [input, output] = [1, 2].map(|place| {
        let path = std::env::args().nth(place).expect("INPUT and OUTPUT");
        String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()
    });
    let mut words = output.split_whitespace();
    match (score(&mut input.split_whitespace(), &mut words), words.next()) {
        (Ok(score), None) => println!("Score = {score}"),
        (Ok(_), Some(extra)) => println!("`{extra}` is one word too many\nScore = 0"),
        (Err(reason), _) => println!("{reason}\nScore = 0"),
    }
}
