"""Lint: the standard's checks over the store, and the fixes that it allows."""

from claimgraph.platform.lint.operations import fix, lint
from claimgraph.platform.lint.report import LintReport, LintRequest

__all__ = ["LintReport", "LintRequest", "fix", "lint"]
