use ac_library::{Dsu, ModInt998244353};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let parents: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut sets = Dsu::new(parents.len());
    for (child, &parent) in parents.iter().enumerate() {
        sets.merge(child, parent);
    }
    println!("{}", ModInt998244353::new(2).pow(sets.groups().len() as u64));
}
