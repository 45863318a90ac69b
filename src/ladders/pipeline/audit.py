"""A run checks its own work: at its end, it looks at the receipts again."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ladders.game.faults import listed
from ladders.pipeline import internals, receipts
from ladders.pipeline.internals import OwnRule
from ladders.pipeline.jobs import OwnJob
from ladders.pipeline.schedule import Schedule
from ladders.pipeline.stages import STAGES, SUMMARY


@dataclass(frozen=True)
class Ending:
    faults: list[str]  # a line for each job that was asked for, and still doesn't hold
    has_report: bool = False  # it was asked for, and all that it needs holds
    is_whole: bool = False  # and so does every other result
    needed_roll_call: bool = False  # it asked for a rule that Snakemake could not see yet


class Audit:
    def __init__(
        self,
        snakemake: internals.Snakemake,
        rules: Mapping[str, OwnRule],
        schedule: Schedule,
        config_changes: Callable[[], list[str]],
    ) -> None:
        """`rules` are by stage."""
        self._config_changes = config_changes
        self._snakemake, self._rules, self._schedule = snakemake, rules, schedule
        self._forced: set[str] = set()  # the jobs' names
        self._routes_were_stale = False

    def force(self, job: OwnJob) -> None:
        """Have Snakemake run the job, and remember that it was told to."""
        self._snakemake.force(job.receipt)
        self._forced.add(job.name)
        if STAGES[job.rule.stage].decides_routes:
            self._routes_were_stale = True

    def ending(self) -> Ending:
        holding: set[str] = set()
        faults, asks_for_report = [], False
        for asked in self._snakemake.asked_jobs(self._rules.values()):
            job = OwnJob(asked.rule, asked.wildcards)
            if job.rule.stage == SUMMARY.name:
                asks_for_report = True
            if _holds(job):
                holding.add(job.name)
            else:
                faults.append(f"{job.name} is not up to date: {self._why(job, asked.has_run)}.")
        faults = faults or self._config_changes()
        if faults or not asks_for_report or self._snakemake.is_module:
            return Ending(faults=faults, needed_roll_call=self._needed_roll_call)
        # Snakemake's graph may lack some of these, as it does under --batch.
        every = (OwnJob(self._rules[stage], job) for stage, job in self._schedule.full_run())
        stale = [job for job in every if job.name not in holding and not _holds(job)]
        return Ending(
            faults=[],
            has_report=not any(STAGES[job.rule.stage].feeds_report for job in stale),
            is_whole=not stale,
            needed_roll_call=self._needed_roll_call,
        )

    def _why(self, job: OwnJob, has_run: bool) -> str:
        if job.name in self._forced and not has_run:
            return f"Snakemake did not run it, though it was told to. {internals.ANOTHER_SNAKEMAKE}"
        if saved := receipts.saved_since(job.receipt):
            return f"{listed(saved)} was saved during the run. Run again"
        return "its results changed during the run. Run again"

    @property
    def _needed_roll_call(self) -> bool:
        later = {rule.name for rule in self._rules.values() if STAGES[rule.stage].awaits_roll_call}
        return self._routes_were_stale and not later.isdisjoint(self._snakemake.limiting_rules)


def _holds(job: OwnJob) -> bool:
    try:
        return job.holds()
    except internals.BeforeCheckpointError:  # so its settings are not even known
        return False
