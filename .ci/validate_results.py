"""Validates a Gradescope result. Usage: validate_results.py RESULTS_JSON full|partial|zero."""

import json
import sys
from pathlib import Path


def validate_results(path: str, expected_outcome: str) -> None:
    results = json.loads(Path(path).read_text())
    tests = results["tests"]
    for test in tests:
        assert isinstance(test["name"], str), test
        assert test["status"] in ("passed", "failed"), test
        assert test["score"] == (test["max_score"] if test["status"] == "passed" else 0), test
        assert test["status"] == "passed" or test["output"], test
    score, max_score = results["score"], sum(test["max_score"] for test in tests)
    assert score == sum(test["score"] for test in tests)
    outcome = {0: "zero", max_score: "full"}.get(score, "partial")
    assert outcome == expected_outcome, f"expected {expected_outcome}, got {score} of {max_score}"
    print(f"{outcome}: {score} of {max_score}")


if __name__ == "__main__":
    validate_results(*sys.argv[1:])
