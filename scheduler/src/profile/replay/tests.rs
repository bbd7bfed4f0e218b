//! Graphs whose answers can be worked out by hand. All times are in microseconds.

use super::*;

fn us(micros: u64) -> Duration {
    Duration::from_micros(micros)
}

fn graph(workers: usize, build: impl FnOnce(&mut Graph)) -> Graph {
    let mut graph = Graph::default();
    graph.restart(workers);
    graph.nodes.push(Node::Post);
    build(&mut graph);
    graph
}

/// Adds a stage to phase 1, with a time for each block.
fn stage(graph: &mut Graph, grain: usize, blocks: &[u64]) {
    let pieces = (1..).zip(blocks.iter().map(|micros| 1000 * micros));
    graph.push_stage(1, Stage { blocks: blocks.len(), grain }, pieces);
}

fn free() -> WaitCosts {
    WaitCosts::default()
}

#[test]
fn even_blocks_and_free_waits_follow_amdahls_law() {
    for workers in [2, 4, 8, 16, 32, 64] {
        let projection = graph(workers, |graph| {
            stage(graph, 1, &[1; 640]);
            graph.nodes.push(Node::Serial { phase: 2, nanos: 10_000 });
        })
        .replay(&free());
        let shared = us(640 / workers as u64);
        assert_eq!((projection.wall, &projection.phases[..3]), (shared + us(10), &[us(0), shared, us(10)][..]));
        assert_eq!([projection.work, projection.span, projection.serial], [650, 11, 10].map(us));
    }
}

#[test]
fn each_stage_pays_a_barrier_each_loop_a_post_and_the_run_a_handoff() {
    let costs = WaitCosts { barrier: us(2), post: us(3), handoff: us(7), patience: us(100), ..free() };
    let projection = graph(4, |graph| (0..5).for_each(|_| stage(graph, 1, &[10; 4]))).replay(&costs);
    assert_eq!((projection.wall, projection.waits), (us(7 + 3 + 5 * (10 + 2)), 5));
}

#[test]
fn a_run_without_helpers_takes_its_work_and_never_waits() {
    let projection = graph(1, |graph| stage(graph, 1, &[5; 8])).replay(&WaitCosts::new(us(1), us(2), us(3)));
    assert_eq!((projection.wall, projection.span, projection.waits), (us(40), us(40), 0));
}

#[test]
fn a_row_of_stages_under_two_grains_is_the_leaders_and_has_one_wait() {
    let costs = WaitCosts { barrier: us(2), patience: us(100), ..free() };
    let projection = graph(2, |graph| {
        (0..3).for_each(|_| stage(graph, 4, &[1; 7]));
        stage(graph, 4, &[1; 8]);
        stage(graph, 4, &[1; 7]);
    })
    .replay(&costs);
    assert_eq!((projection.wall, projection.serial, projection.waits), (us(21 + 2 + 4 + 2 + 7), us(28), 2));
}

#[test]
fn a_stage_lasts_as_long_as_its_longest_block() {
    let projection = graph(64, |graph| stage(graph, 1, &[1, 1, 50, 1])).replay(&free());
    assert_eq!((projection.wall, projection.span), (us(50), us(50)));
}

#[test]
fn an_idle_worker_waits_and_then_steals_from_the_back() {
    let uneven = graph(2, |graph| stage(graph, 1, &[10, 10, 10, 10, 1, 1, 1, 1]));
    // The owner is busy with two blocks until 20. The thief is free at 4, and takes the other two one by one.
    assert_eq!(uneven.replay(&free()).wall, us(24));
    assert_eq!(uneven.replay(&WaitCosts { patience: us(1), theft: us(2), ..free() }).wall, us(27));
    assert_eq!(uneven.replay(&WaitCosts { patience: us(100), ..free() }).wall, us(40));
}

#[test]
fn a_home_of_less_than_two_grains_is_claimed_whole() {
    let uneven = graph(2, |graph| stage(graph, 3, &[10, 10, 10, 10, 1, 1, 1, 1]));
    assert_eq!(uneven.replay(&free()).wall, us(40));
}

#[test]
fn the_leader_takes_a_late_helpers_home_and_is_quicker_to_steal_next_time() {
    let costs = WaitCosts { post: us(1000), patience: us(3), ..free() };
    let two_loops = graph(2, |graph| {
        stage(graph, 1, &[5, 5]);
        graph.nodes.push(Node::Post);
        stage(graph, 1, &[5, 5]);
    });
    assert_eq!(two_loops.replay(&costs).wall, us((5 + 3 + 5) + (5 + 5)));
}

#[test]
fn blocks_that_were_timed_together_share_their_time_evenly() {
    let pieces = [(4, 40_000), (8, 4000)].into_iter();
    let coarse = graph(2, |graph| graph.push_stage(1, Stage { blocks: 8, grain: 1 }, pieces));
    let fine = graph(2, |graph| stage(graph, 1, &[10, 10, 10, 10, 1, 1, 1, 1]));
    assert_eq!(coarse.replay(&free()), fine.replay(&free()));
}
