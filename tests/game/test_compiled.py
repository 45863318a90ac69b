from ladders.game.compiled import compiled


def test_a_kernel_runs_where_numba_cannot_keep_a_cache():
    # A function without a source file fails numba's cache in the same way as a read-only install.
    assert compiled(eval("lambda number: number + 1"))(41) == 42
