use proptest::prelude::*;

use super::*;
use crate::d2::geometry::arbitrary::seeded;
use crate::d2::math::{Position, Vec2};

fn square(x: f64, y: f64, half: f64) -> Aabb {
    Aabb::new([x - half, y - half], [x + half, y + half])
}

fn filled(boxes: &[Aabb]) -> (Tree, Vec<u32>) {
    let mut tree = Tree::new(&Memory::default());
    tree.reserve(boxes.len()).unwrap();
    let leaves = boxes.iter().zip(0..).map(|(&bounds, item)| tree.insert(bounds, item)).collect();
    (tree, leaves)
}

fn found(tree: &Tree, bounds: Aabb) -> Vec<u32> {
    let mut items = Vec::new();
    tree.query(bounds, |item| {
        items.push(item);
        true
    });
    items.sort_unstable();
    items
}

/// Checks the order, fill, boxes and links below a node, and counts its leaves.
fn audit(tree: &Tree, at: u32, last_key: &mut u64) -> usize {
    let node = &tree.nodes[at as usize];
    assert!(at == tree.root || node.used().len() >= MIN_FILL);
    let leaves_below = |entry: &Entry| {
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
fn any_box() -> impl Strategy<Value = Aabb> {
    let size = || prop_oneof![8 => 0..8, 1 => 0..400];
    (-100..100, -100..100, size(), size()).prop_map(|(x, y, width, height): (i32, i32, i32, i32)| {
        let corner = |x, y| [f64::from(x) / 4.0, f64::from(y) / 4.0];
        Aabb::new(corner(x, y), corner(x + width, y + height))
    })
}

/// Whether a box sweeps over `target`, by the separating axes of the swept hexagon.
fn sweeps_over(origin: Position, translation: Vec2, half: f32, target: Aabb) -> bool {
    let (target, end) = (target.inflated(half), origin + translation);
    let (xs, ys) = ([target.min.x, target.max.x], [target.min.y, target.max.y]);
    let side = |i: usize| (xs[i % 2] - origin.x) * (end.y - origin.y) - (ys[i / 2] - origin.y) * (end.x - origin.x);
    Aabb::new(origin, origin).union(Aabb::new(end, end)).overlaps(target)
        && (0..4).any(|i| side(i) <= 0.0)
        && (0..4).any(|i| side(i) >= 0.0)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn queries_match_brute_force_through_any_edits(
        boxes in prop::collection::vec(any_box(), 1..400),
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
            let hits = (0..boxes.len()).filter(|&i| leaves[i].is_some() && boxes[i].overlaps(probe));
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
    fn casts_match_brute_force(
        boxes in prop::collection::vec(any_box(), 0..300),
        origin in [-30.0..30.0, -30.0..30.0],
        translation in prop::array::uniform2(prop_oneof![1 => Just(0.0), 3 => -60f32..60.0]),
        half in prop_oneof![Just(0.0), 0f32..3.0],
        limit in 0f32..1.0,
    ) {
        let (origin, translation) = (Position::from(origin), Vec2::from(translation));
        let mut visited = Vec::new();
        filled(&boxes).0.cast(origin, translation, Vec2::new(half, half), |item| {
            visited.push(item);
            limit
        });
        for (&bounds, item) in boxes.iter().zip(0..) {
            if !visited.contains(&item) {
                prop_assert!(!sweeps_over(origin, translation * limit, half, bounds));
            } else if item != visited[0] {
                prop_assert!(sweeps_over(origin, translation * limit, half + 0.01, bounds));
            }
        }
    }
}

#[test]
fn a_cast_meets_near_boxes_first_and_stops_when_told() {
    let (tree, _) = filled(&(0..1000).map(|i| square(f64::from(i), 0.5, 0.25)).collect::<Vec<_>>());
    let mut visited = Vec::new();
    tree.cast(Position::new(2000.0, 0.5), Vec2::new(-3000.0, 0.0), Vec2::ZERO, |item| {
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
        let (mut tests, mut hits) = (0, 0);
        for probe in (0..1000).map(|i| tile(scattered(i), 0.25).rounded_out()) {
            let test = |b: [f32; 4]| {
                tests += 1;
                u32::from(b[0] <= probe[2] && b[1] <= probe[3] && probe[0] <= b[2] && probe[1] <= b[3])
            };
            tree.descend(test, |_, _| hits += 1);
        }
        // A perfect binary tree would test two boxes on each of its 17 levels.
        assert!(hits >= 1000 && tests < 1000 * 4 * 34, "{tests} tests for {hits} hits");
    }
}
