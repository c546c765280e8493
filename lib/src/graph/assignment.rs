//! The Hungarian method, by shortest augmenting paths.

/// Gives each row a column of its own at the least total cost. Returns that cost and each row's
/// column. Negate the costs for the greatest.
///
/// O(rows² · columns). Four times the rows times the largest cost must fit an `i64`.
///
/// # Panics
/// If the rows differ in length, or outnumber the columns.
///
/// ```
/// assert_eq!(cplib::graph::assignment(&[[1, 2, 9], [1, 5, 9]]), (3, vec![1, 0]));
/// ```
#[track_caller]
pub fn assignment(costs: &[impl AsRef<[i64]>]) -> (i64, Vec<usize>) {
    let costs: Vec<&[i64]> = costs.iter().map(AsRef::as_ref).collect();
    let (rows, width) = (costs.len(), costs.first().map_or(0, |row| row.len()));
    assert!(
        rows <= width && costs.iter().all(|row| row.len() == width),
        "each of the {rows} rows needs the same number of columns, at least {rows}"
    );
    // Each row holds a column where its cost plus the price is least.
    let (mut prices, mut owners) = (vec![0; width], vec![None::<usize>; width]);
    let mut columns = vec![0; rows];
    for newcomer in 0..rows {
        // A distance, its column, and the row that would move there.
        let mut open: Vec<_> = (0..width).map(|column| (i64::MAX, column, 0)).collect();
        let (mut closed, mut came_from) = (Vec::new(), vec![0; width]);
        let (mut row, mut offset) = (newcomer, 0);
        let (length, mut column) = loop {
            let (mut least, mut nearest) = (i64::MAX, 0);
            for (place, entry) in open.iter_mut().enumerate() {
                let distance = offset + costs[row][entry.1] + prices[entry.1];
                if distance < entry.0 {
                    (entry.0, entry.2) = (distance, row);
                }
                if entry.0 < least || entry.0 == least && owners[entry.1].is_none() {
                    (least, nearest) = (entry.0, place);
                }
            }
            let (_, column, mover) = open.swap_remove(nearest);
            came_from[column] = mover;
            let Some(owner) = owners[column] else {
                break (least, column);
            };
            closed.push((least, column));
            (row, offset) = (owner, least - costs[owner][column] - prices[column]);
        };
        for (distance, column) in closed {
            prices[column] += length - distance;
        }
        loop {
            let row = came_from[column];
            owners[column] = Some(row);
            std::mem::swap(&mut column, &mut columns[row]);
            if row == newcomer {
                break;
            }
        }
    }
    let total = (0..rows).map(|row| costs[row][columns[row]]).sum();
    (total, columns)
}
