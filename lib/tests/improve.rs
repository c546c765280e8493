use cplib::Improve;

#[test]
fn chmin_and_chmax_keep_the_extreme_and_say_when_it_moved() {
    for (old, candidate) in (-2..=2).flat_map(|a| (-2..=2).map(move |b| (a, b))) {
        let (mut low, mut high) = (old, old);
        assert_eq!(
            (low.chmin(candidate), low),
            (low != old, old.min(candidate))
        );
        assert_eq!(
            (high.chmax(candidate), high),
            (high != old, old.max(candidate))
        );
    }
    let mut best = 1.5;
    assert!(!best.chmin(f64::NAN) && !best.chmax(f64::NAN) && best == 1.5);
}
