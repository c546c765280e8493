//! Annealing and beam search for a short tour, by cplib and by hand. Stdin names the search.
use cplib::annealing::{Annealing, FastRng};
use cplib::beam::Beam;

const POINTS: usize = 100;
const STEPS: u64 = 20_000_000;
const HOT: f64 = 200.0;
const COLD: f64 = 2.0;
const WIDTH: usize = 3000;

type Gaps = [[i32; POINTS]; POINTS];

fn length(gaps: &Gaps, order: &[usize]) -> i32 {
    order.windows(2).map(|pair| gaps[pair[0]][pair[1]]).sum()
}

/// A part of the tour to reverse, and what that adds to its length.
#[inline(always)]
fn two_opt(gaps: &Gaps, order: &[usize], rng: &mut FastRng) -> (usize, usize, i32) {
    let (a, b) = (rng.below(POINTS - 2) + 1, rng.below(POINTS - 2) + 1);
    let (a, b) = (a.min(b), a.max(b));
    let gap = |i: usize, j: usize| gaps[order[i]][order[j]];
    (
        a,
        b,
        gap(a - 1, b) + gap(a, b + 1) - gap(a - 1, a) - gap(b, b + 1),
    )
}

#[inline(never)]
fn anneal(gaps: &Gaps) -> Vec<usize> {
    let order = Vec::from_iter(0..POINTS);
    let start = length(gaps, &order);
    let best = Annealing::counted(STEPS, HOT, COLD).minimize(order, start, |order, step| {
        let (a, b, change) = two_opt(gaps, order, &mut step.rng);
        if step.accepts(change) {
            order[a..=b].reverse();
        }
    });
    best.state
}

/// Takes its logarithms from a table, and counts nothing.
#[inline(never)]
fn anneal_by_hand(gaps: &Gaps) -> Vec<usize> {
    let logs: [f64; 4096] = std::array::from_fn(|i| -((i as f64 + 0.5) / 4096.0).ln());
    let (mut order, mut rng) = (Vec::from_iter(0..POINTS), FastRng::seeded(0));
    let mut score = length(gaps, &order);
    let (mut best, mut best_order) = (score, order.clone());
    for stage in 0..1000 {
        let temperature = HOT * (COLD / HOT).powf(f64::from(stage) / 1000.0);
        for _ in 0..STEPS / 1000 {
            let (a, b, change) = two_opt(gaps, &order, &mut rng);
            if change <= 0 || f64::from(change) < temperature * logs[rng.below(4096)] {
                order[a..=b].reverse();
                score += change;
                if score < best {
                    best = score;
                    best_order.clone_from(&order);
                }
            }
        }
    }
    best_order
}

#[derive(Clone, Copy, Default)]
struct Walk {
    seen: u128,
    hash: u64,
    last: usize,
    length: i32,
}

struct Map {
    gaps: Gaps,
    keys: [[u64; 2]; POINTS],
}

impl Map {
    #[inline(always)]
    fn each_child(&self, walk: &Walk, mut visit: impl FnMut(usize, i32, u64)) {
        for to in (1..POINTS).filter(|to| walk.seen >> to & 1 == 0) {
            let hash = walk.hash ^ self.keys[to][0] ^ self.keys[to][1];
            visit(to, walk.length + self.gaps[walk.last][to], hash);
        }
    }

    #[inline(always)]
    fn go(&self, walk: &mut Walk, to: usize) {
        walk.length += self.gaps[walk.last][to];
        (walk.seen, walk.hash, walk.last) = (walk.seen | 1 << to, walk.hash ^ self.keys[to][0], to);
    }
}

#[inline(never)]
fn beam(map: &Map) -> Vec<usize> {
    let found = Beam::new(WIDTH, POINTS - 1).minimize(
        Walk::default(),
        |walk, next| map.each_child(walk, |to, length, hash| next.offer(to as u8, length, hash)),
        |walk, &to, _| map.go(walk, to.into()),
    );
    Vec::from_iter([0].into_iter().chain(found.actions).map(usize::from))
}

/// Has a cutoff, partial sorts, a table of hashes that is never cleared, and links to parents.
#[inline(never)]
fn beam_by_hand(map: &Map) -> Vec<usize> {
    let (mut walks, mut links) = (vec![Walk::default()], Vec::new());
    let (mut table, mut epoch) = (vec![(0_u32, 0_u32); 1 << 15], 0);
    let mut offers: Vec<(i32, u64, u32, u8)> = Vec::new();
    let mut narrow = |offers: &mut Vec<(i32, u64, u32, u8)>| {
        epoch += 1;
        let mut kept = 0;
        for index in 0..offers.len() {
            let offer = offers[index];
            let mut slot = offer.1 as usize & 0x7fff;
            while table[slot].0 == epoch && offers[table[slot].1 as usize].1 != offer.1 {
                slot = (slot + 1) & 0x7fff;
            }
            if table[slot].0 != epoch {
                (table[slot], offers[kept]) = ((epoch, kept as u32), offer);
                kept += 1;
            } else if offer.0 < offers[table[slot].1 as usize].0 {
                offers[table[slot].1 as usize] = offer;
            }
        }
        offers.truncate(kept);
        if kept < WIDTH {
            return i32::MAX;
        }
        let cutoff = offers
            .select_nth_unstable_by_key(WIDTH - 1, |offer| offer.0)
            .1
             .0;
        offers.truncate(WIDTH);
        cutoff
    };
    for _ in 1..POINTS {
        let mut cutoff = i32::MAX;
        for (parent, walk) in (0..).zip(&walks) {
            map.each_child(walk, |to, length, hash| {
                if length < cutoff {
                    offers.push((length, hash, parent, to as u8));
                    if offers.len() == 2 * WIDTH {
                        cutoff = narrow(&mut offers);
                    }
                }
            });
        }
        narrow(&mut offers);
        links.push(Vec::from_iter(
            offers.iter().map(|offer| (offer.2, offer.3)),
        ));
        walks = Vec::from_iter(offers.drain(..).map(|(_, _, parent, to)| {
            let mut walk = walks[parent as usize];
            map.go(&mut walk, to.into());
            walk
        }));
    }
    let mut place = (0..walks.len())
        .min_by_key(|&place| walks[place].length)
        .unwrap();
    let mut order = Vec::new();
    for turn in links.iter().rev() {
        order.push(usize::from(turn[place].1));
        place = turn[place].0 as usize;
    }
    order.push(0);
    order
}

fn main() {
    let mut rng = FastRng::seeded(1);
    let points = [(); POINTS].map(|()| (rng.fraction() * 1e3, rng.fraction() * 1e3));
    let gaps = points.map(|a| points.map(|b| (a.0 - b.0).hypot(a.1 - b.1) as i32));
    let keys = [(); POINTS].map(|()| [rng.bits(), rng.bits()]);
    let map = Map { gaps, keys };
    let order = match std::io::read_to_string(std::io::stdin()).unwrap().trim() {
        "annealing" => anneal(&gaps),
        "annealing-by-hand" => anneal_by_hand(&gaps),
        "beam" => beam(&map),
        _ => beam_by_hand(&map),
    };
    println!("{}", length(&gaps, &order));
}
