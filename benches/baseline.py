"""Solves a board of Conway's Soldiers with three general solvers, as a baseline for `conway solve`.

Usage: baseline.py BOARD SECONDS [R,C]. It needs `pip install highspy ortools pyscipopt`.

Each solver gets one core and the same integer program: a count for each jump, such that no square
gives up more pieces than it has or receives, and the goal gains one. Squares on which Conway's
weight is below 1 are left out. The output has a line `SOLVER VERDICT CPU_SECONDS` for each, where
the verdict is the fewest moves, `none` or `unknown`. Building the model is not timed, and a solver
is stopped once it has taken longer than an earlier one did.
"""

import importlib
import math
import multiprocessing
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Square = tuple[int, int]
DECAY = (math.sqrt(5) - 1) / 2


@dataclass
class IntegerProgram:
    """Minimise the sum of `jump_count` counts, each at most `max_count`, with sum(coefficient * count) <= bound."""

    jump_count: int
    max_count: int
    rows: list[tuple[dict[int, int], int]]


def compute_weights(line: list[float]) -> list[float]:
    """Each entry becomes the sum of all, discounted by their distance from it."""
    left, right = line[:], line[:]
    for index in range(1, len(line)):
        left[index] += DECAY * left[index - 1]
        right[-1 - index] += DECAY * right[-index]
    return [a + b - own for a, b, own in zip(left, right, line)]


def build_model(board: list[str], target: Square | None) -> IntegerProgram:
    by_row = [compute_weights([float(square == "X") for square in row]) for row in board]
    by_column = [compute_weights(list(column)) for column in zip(*by_row)]
    usable = {
        (r, c)
        for c, line in enumerate(by_column)
        for r, weight in enumerate(line)
        if weight > 1 - 1e-9
    }
    goal = {target} if target else {(0, c) for c in range(len(board[0]))}
    coefficients: defaultdict[Square | None, dict[int, int]] = defaultdict(dict, {None: {}})
    jump_count = 0
    for r, c in sorted(usable):
        for down, right in (1, 0), (0, 1), (0, -1), (-1, 0):
            sources = {(r + down, c + right), (r + 2 * down, c + 2 * right)}
            if sources <= usable and not sources & goal:
                for square in sources:
                    coefficients[square][jump_count] = 1
                coefficients[None if (r, c) in goal else (r, c)][jump_count] = -1
                jump_count += 1
    rows = [
        (row, int(board[square[0]][square[1]] == "X") if square else -1)
        for square, row in coefficients.items()
    ]
    return IntegerProgram(jump_count, "".join(board).count("X"), rows)


def time_call(solve: Callable[[], Any]) -> tuple[Any, float]:
    start = time.process_time()
    return solve(), time.process_time() - start


def format_verdict(is_optimal: bool, is_infeasible: bool, moves: Callable[[], float]) -> str:
    return str(round(moves())) if is_optimal else "none" if is_infeasible else "unknown"


def solve_with_scip(program: IntegerProgram, timeout: float) -> tuple[str, float]:
    library = importlib.import_module("pyscipopt")
    solver = library.Model()
    solver.hideOutput()
    solver.setParam("limits/time", timeout)
    counts = [
        solver.addVar(vtype="I", ub=program.max_count, obj=1) for _ in range(program.jump_count)
    ]
    for row, bound in program.rows:
        solver.addCons(
            library.quicksum(factor * counts[jump] for jump, factor in row.items()) <= bound
        )
    _, seconds = time_call(solver.optimize)
    status = solver.getStatus()
    return format_verdict(status == "optimal", status == "infeasible", solver.getObjVal), seconds


def solve_with_highs(program: IntegerProgram, timeout: float) -> tuple[str, float]:
    library = importlib.import_module("highspy")
    solver = library.Highs()
    for option in (
        ("output_flag", False),
        ("threads", 1),
        ("time_limit", timeout),
        ("mip_rel_gap", 0),
    ):
        solver.setOptionValue(*option)
    for _ in range(program.jump_count):
        solver.addIntegral(ub=program.max_count, obj=1)
    for row, bound in program.rows:
        solver.addRow(-library.kHighsInf, bound, len(row), list(row), list(row.values()))
    _, seconds = time_call(solver.run)
    status = solver.getModelStatus().name
    return format_verdict(
        status == "kOptimal", status == "kInfeasible", solver.getObjectiveValue
    ), seconds


def solve_with_cpsat(program: IntegerProgram, timeout: float) -> tuple[str, float]:
    library = importlib.import_module("ortools.sat.python.cp_model")
    problem, solver = library.CpModel(), library.CpSolver()
    counts = [problem.new_int_var(0, program.max_count, "") for _ in range(program.jump_count)]
    for row, bound in program.rows:
        problem.add(sum(factor * counts[jump] for jump, factor in row.items()) <= bound)
    problem.minimize(sum(counts))
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.max_time_in_seconds = timeout
    status, seconds = time_call(lambda: solver.solve(problem))
    is_optimal, is_infeasible = status == library.OPTIMAL, status == library.INFEASIBLE
    return format_verdict(is_optimal, is_infeasible, lambda: solver.objective_value), seconds


def main(path: str, seconds: str, target: str = "") -> None:
    board = [line for line in Path(path).read_text().split() if not line.strip("X.")]
    row, _, column = target.partition(",")
    program = build_model(board, (int(row), int(column)) if target else None)
    timeout = float(seconds)
    if board[int(row)][int(column)] == "X" if target else "X" in board[0]:
        print("trivial 0 0")
        return
    for solve in solve_with_scip, solve_with_highs, solve_with_cpsat:
        # OR-Tools has a HiGHS of its own, and the two cannot share a process.
        with multiprocessing.Pool(1) as pool:
            verdict, elapsed = (
                pool.apply(solve, (program, timeout)) if program.rows[0][0] else ("none", 0)
            )
        print(solve.__name__.removeprefix("solve_with_"), verdict, elapsed)
        timeout = timeout if verdict == "unknown" else min(timeout, elapsed + 0.01)


if __name__ == "__main__":
    main(*sys.argv[1:])
