"""Folding the trees that hang on an undirected graph, since their paths need no search."""

# Numba infers and checks the types here.
# mypy: disable-error-code="no-untyped-def"

from sna_tui.algorithms.kernels.compile import kernel


@kernel
def fold_leaves(starts, stops, neighbours, degree, mass, squares):
    """Add each leaf's `mass` to its neighbour, and its square to `squares`, until none is left.

    A folded node keeps its mass, and its degree becomes -1.
    """
    for origin in range(len(mass)):
        leaf = origin
        while degree[leaf] == 1:
            degree[leaf] = -1
            for slot in range(starts[leaf], stops[leaf]):
                stem = neighbours[slot]
                if degree[stem] > 0:
                    break
            degree[stem] -= 1
            mass[stem] += mass[leaf]
            squares[stem] += mass[leaf] * mass[leaf]
            leaf = stem


@kernel
def drop_folded(graph, degree):
    """Take the links of folded nodes out of a graph of the path kernels."""
    starts, stops, neighbours, edges, lengths = graph
    for node in range(len(degree)):
        end = starts[node]
        for slot in range(starts[node], stops[node] if degree[node] > 0 else end):
            if degree[neighbours[slot]] > 0:
                neighbours[end], edges[end] = neighbours[slot], edges[slot]
                if len(lengths):
                    lengths[end] = lengths[slot]
                end += 1
        stops[node] = end
