"""One job of one of our rules, and whether its receipt holds."""

from pathlib import Path
from typing import NamedTuple

from ladders.pipeline import receipts
from ladders.pipeline.internals import OwnRule, Wildcards


class OwnJob(NamedTuple):
    rule: OwnRule
    wildcards: Wildcards

    @property
    def name(self) -> str:
        """'solve classic', or just 'summary'."""
        return " ".join([self.rule.name, *self.wildcards.values()])

    @property
    def receipt(self) -> Path:
        return self.rule.outputs(self.wildcards)[-1]

    @property
    def made_from(self) -> str:
        """A digest of the settings that it would get now."""
        params = self.rule.params(self.wildcards)
        return receipts.digest(self.rule.stage, sorted(self.wildcards.items()), params)

    def holds(self) -> bool:
        """Whether doing it again would change nothing."""
        *results, receipt = self.rule.lasting_outputs(self.wildcards)
        return receipts.holds(receipt, self.made_from, results)
