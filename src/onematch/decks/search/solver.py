"""The SAT solver, run in slices so that it can be stopped."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from pysat.solvers import Solver

from onematch.decks.budget import Budget


def solve(clauses: Iterable[list[int]], budget: Budget) -> set[int] | None:
    """The true variables of a solution, or None if it is proved that there is none."""
    # In the main thread, PySAT takes Ctrl+C for itself, and turns it into an error of its own.
    with Solver(name="glucose4") as solver, ThreadPoolExecutor(1) as aside:
        for index, clause in enumerate(clauses):
            if not index % 1000:
                budget.spend()
            solver.add_clause(clause)
        while True:
            budget.spend()
            solver.prop_budget(1_000_000)
            solved = aside.submit(solver.solve_limited).result()
            if solved is not None:
                return (
                    {literal for literal in solver.get_model() if literal > 0} if solved else None
                )
