use proptest::prelude::*;

use super::*;
use crate::base::seeded;

type Corners<const N: usize> = [[f64; N]; 2];

fn square(x: f64, y: f64, half: f64) -> Corners<2> {
    [[x - half, y - half], [x + half, y + half]]
}

fn overlap<const N: usize>(a: Corners<N>, b: Corners<N>) -> bool {
    (0..N).all(|axis| a[0][axis] <= b[1][axis] && b[0][axis] <= a[1][axis])
}

fn filled<const N: usize>(boxes: &[Corners<N>]) -> (Tree<N>, Vec<u32>) {
    let mut tree = Tree::new(&Memory::default());
    tree.reserve(boxes.len()).unwrap();
    let leaves = boxes.iter().zip(0..).map(|(&bounds, item)| tree.insert(bounds, item)).collect();
    (tree, leaves)
}

fn found<const N: usize>(tree: &Tree<N>, bounds: Corners<N>) -> Vec<u32> {
    let mut items = Vec::new();
    tree.query(bounds, |item| {
        items.push(item);
        true
    });
    items.sort_unstable();
    items
}

/// Checks the order, fill, boxes and links below a node, and counts its leaves.
fn audit<const N: usize>(tree: &Tree<N>, at: u32, last_key: &mut u64) -> usize {
    let node = &tree.nodes[at as usize];
    assert!(at == tree.root || node.used().len() >= MIN_FILL);
    let leaves_below = |entry: &Entry<N>| {
        assert!(std::mem::replace(last_key, entry.key) <= entry.key);
        if node.height == 0 {
            assert_eq!(tree.homes[entry.child as usize], at);
            return 1;
        }
        let child = &tree.nodes[entry.child as usize];
        assert_eq!((child.parent, child.height + 1, child.bounds()), (at, node.height, entry.bounds));
        audit(tree, entry.child, last_key)
    };
    node.used().iter().map(leaves_below).sum()
}

/// Boxes on a grid of quarters, which 32 bits hold exactly, so that many touch or coincide.
fn any_box<const N: usize>() -> impl Strategy<Value = Corners<N>> {
    let span = (-100..100, prop_oneof![8 => 0..8, 1 => 0..400]);
    prop::array::uniform(span).prop_map(|spans: [(i32, i32); N]| {
        [0, 1].map(|side| spans.map(|(low, size)| f64::from(low + side * size) / 4.0))
    })
}

/// Whether a square sweeps over `target`, by the separating axes of the swept hexagon.
fn sweeps_over([x, y]: [f64; 2], translation: [f32; 2], half: f32, [low, high]: Corners<2>) -> bool {
    let ([dx, dy], half) = (translation.map(f64::from), f64::from(half));
    let target = [low.map(|low| low - half), high.map(|high| high + half)];
    let side = |i: usize| (target[i % 2][0] - x) * dy - (target[i / 2][1] - y) * dx;
    overlap([[x + dx.min(0.0), y + dy.min(0.0)], [x + dx.max(0.0), y + dy.max(0.0)]], target)
        && (0..4).any(|i| side(i) <= 0.0)
        && (0..4).any(|i| side(i) >= 0.0)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn queries_match_brute_force_through_any_edits(
        boxes in prop::collection::vec(any_box::<2>(), 1..400),
        toggles in prop::collection::vec((any::<prop::sample::Index>(), any_box()), 0..600),
    ) {
        let (mut tree, leaves) = filled(&boxes);
        let bytes = tree.nodes.memory().bytes();
        let mut leaves: Vec<_> = leaves.into_iter().map(Some).collect();
        for (index, probe) in toggles {
            let i = index.index(boxes.len());
            match leaves[i].take() {
                Some(leaf) => tree.remove(leaf),
                None => leaves[i] = Some(tree.insert(boxes[i], i as u32)),
            }
            let hits = (0..boxes.len()).filter(|&i| leaves[i].is_some() && overlap(boxes[i], probe));
            prop_assert_eq!(found(&tree, probe), hits.map(|i| i as u32).collect::<Vec<_>>());
            prop_assert_eq!(audit(&tree, tree.root, &mut 0), tree.len());
        }
        for leaf in leaves.into_iter().flatten() {
            tree.remove(leaf);
            prop_assert_eq!(audit(&tree, tree.root, &mut 0), tree.len());
        }
        prop_assert_eq!((tree.len(), tree.nodes.memory().bytes()), (0, bytes));
    }

    #[test]
    fn queries_match_brute_force_in_three_dimensions(
        boxes in prop::collection::vec(any_box::<3>(), 1..400),
        probes in prop::collection::vec(any_box(), 50),
    ) {
        let (tree, _) = filled(&boxes);
        prop_assert_eq!(audit(&tree, tree.root, &mut 0), boxes.len());
        for probe in probes {
            let hits: Vec<u32> = (0..boxes.len() as u32).filter(|&i| overlap(boxes[i as usize], probe)).collect();
            prop_assert_eq!(found(&tree, probe), hits);
        }
    }

    #[test]
    fn casts_match_brute_force(
        boxes in prop::collection::vec(any_box(), 0..300),
        origin in [-30.0..30.0, -30.0..30.0],
        translation in prop::array::uniform2(prop_oneof![1 => Just(0.0), 3 => -60f32..60.0]),
        half in prop_oneof![Just(0.0), 0f32..3.0],
        limit in 0f32..1.0,
    ) {
        let travelled = translation.map(|distance| distance * limit);
        let mut visited = Vec::new();
        filled(&boxes).0.cast(origin, translation, [half; 2], |item| {
            visited.push(item);
            limit
        });
        for (&bounds, item) in boxes.iter().zip(0..) {
            if !visited.contains(&item) {
                prop_assert!(!sweeps_over(origin, travelled, half, bounds));
            } else if item != visited[0] {
                prop_assert!(sweeps_over(origin, travelled, half + 0.01, bounds));
            }
        }
    }
}

#[test]
fn a_cast_meets_near_boxes_first_and_stops_when_told() {
    let (tree, _) = filled(&(0..1000).map(|i| square(f64::from(i), 0.5, 0.25)).collect::<Vec<_>>());
    let mut visited = Vec::new();
    tree.cast([2000.0, 0.5], [-3000.0, 0.0], [0.0; 2], |item| {
        visited.push(item);
        if item == 997 { -1.0 } else { 1.0 }
    });
    assert_eq!(visited, [999, 998, 997]);
}

#[test]
fn coincident_boxes_are_all_found_and_all_removed() {
    let (mut tree, leaves) = filled(&[square(3.0, 4.0, 0.5); 1000]);
    assert_eq!(found(&tree, square(3.0, 4.0, 0.0)).len(), 1000);
    assert_eq!(audit(&tree, tree.root, &mut 0), 1000);
    leaves[1..].iter().for_each(|&leaf| tree.remove(leaf));
    assert_eq!(found(&tree, square(3.0, 4.0, 0.0)), [0]);
    tree.remove(leaves[0]);
    assert_eq!(found(&tree, square(3.0, 4.0, 0.0)), []);
}

#[test]
fn a_search_among_160_000_tiles_tests_few_boxes_whatever_their_order_or_company() {
    const TILES: u64 = 400 * 400;
    let tile = |i: u64, half| square((i % 400) as f64 - 200.0, (i / 400) as f64 - 200.0, half);
    // Multiplying by a prime permutes the tiles.
    let scattered = |i: u64| i * 104_729 % TILES;
    let in_order: Vec<_> = (0..TILES).map(|i| tile(i, 0.5)).collect();
    let shuffled: Vec<_> = (0..TILES).map(|i| tile(scattered(i), 0.5)).collect();
    let mixed: Vec<_> = (0..TILES).map(|i| tile(scattered(i), if i % 4000 == 0 { 50.0 } else { 0.5 })).collect();
    for boxes in [in_order, shuffled, mixed] {
        let (tree, _) = filled(&boxes);
        let (tests, mut hits) = (std::cell::Cell::new(0), 0);
        for probe in (0..1000).map(|i| tile(scattered(i), 0.25).rounded_out()) {
            let test = |node| {
                tests.set(tests.get() + 1);
                u32::from(probe.overlaps(&node))
            };
            tree.descend(&tree.bounds(), test, |_, _| hits += 1);
        }
        let tests = tests.get();
        // A perfect binary tree would test two boxes on each of its 17 levels.
        assert!(hits >= 1000 && tests < 1000 * 4 * 34, "{tests} tests for {hits} hits");
    }
}
