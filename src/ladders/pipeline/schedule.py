"""Which jobs a full run has. That depends on the config, and on the routes from the roll call."""

import functools
from collections.abc import Iterator

from ladders.config.roster import Roster
from ladders.output.files import RunFiles
from ladders.output.store import load
from ladders.pipeline.ownership import former_pupils
from ladders.pipeline.stages import FEEDBACK, STAGES, Stage
from ladders.pipeline.stages.roll_call import Routes

# A job is named by its stage and its wildcards, as in ("solve", {"board": "classic"}).
StageJob = tuple[str, dict[str, str]]


class Schedule:
    def __init__(self, run: RunFiles, roster: Roster) -> None:
        self._run, self._boards, self._studies = run, roster.boards, roster.studies

    @functools.cached_property
    def routes(self) -> Routes:
        """The routes that the roll call saved. Ask for them only once it has run."""
        try:
            return load(self._run.routes, Routes)
        except (OSError, ValueError):  # --touch passes the checkpoint without running it
            return Routes()

    def full_run(self) -> Iterator[StageJob]:
        """The jobs of a run with no target, except those that make temporary parts."""
        for stage in STAGES.values():
            if not stage.is_temporary:
                yield from ((stage.name, job) for job in self._wanted(stage, self.routes))

    def possible(self) -> Iterator[StageJob]:
        """The jobs that a run may have, whatever the boards' files hold."""
        for stage in STAGES.values():
            yield from ((stage.name, job) for job in self._possible(stage))

    def no_longer_wanted(self) -> Iterator[StageJob]:
        """The jobs whose old results would look current, such as those of a board that broke."""
        routes = load(self._run.routes, Routes)  # not self.routes: the roll call may yet run again
        for stage in STAGES.values():
            if stage.runs_for in ("each route", "a class"):
                wanted = {job.get("board") for job in self._wanted(stage, routes)}
                unwanted = (job for job in self._possible(stage) if job.get("board") not in wanted)
                yield from ((stage.name, job) for job in unwanted)
        for folder in former_pupils(self._run, self._boards):
            yield FEEDBACK.name, {"board": folder}

    def _wanted(self, stage: Stage, routes: Routes) -> list[dict[str, str]]:
        jobs = self._possible(stage)
        match stage.runs_for:
            case "a class":
                return jobs if routes.has_class else []
            case "each design":
                return [job for job in jobs if self._boards[job["board"]].target]
            case "each route":
                return [job for job in jobs if stage.name in routes.stages.get(job["board"], ())]
        return jobs

    def _possible(self, stage: Stage) -> list[dict[str, str]]:
        match stage.runs_for:
            case "the run":
                return [{}]
            case "a class":
                may_have_class = any(entry.may_be_hand_in for entry in self._boards.values())
                return [{}] if may_have_class else []
            case "each study":
                return [{"study": folder} for folder in self._studies]
        return [{"board": folder} for folder in self._boards]
