use proconio::input_interactive;

fn main() {
    input_interactive! { n: usize }
    println!("? {n}");
    input_interactive! { reply: String }
    println!("! {reply}");
}
