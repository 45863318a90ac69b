"""What ties the rules to the package: it decides whether a job must run, and runs its stage."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ladders.game.faults import abridged
from ladders.output.files import BoardFiles, Files, RunFiles, StudyFiles, copies
from ladders.pipeline import internals
from ladders.pipeline.audit import Audit
from ladders.pipeline.config_changes import changes_since
from ladders.pipeline.configuration import configuration
from ladders.pipeline.former_designs import is_replaced_unasked
from ladders.pipeline.inputs import InputFunction, Inputs
from ladders.pipeline.internals import OwnRule, Wildcards
from ladders.pipeline.jobs import OwnJob
from ladders.pipeline.ownership import clashes, make_way, put_aside, remove_copies
from ladders.pipeline.portable import portable
from ladders.pipeline.schedule import Schedule
from ladders.pipeline.session import Session, refuse
from ladders.pipeline.stages import ROLL_CALL, STAGES
from ladders.pipeline.stages.roll_call import Routes
from ladders.pipeline.workers import Job


class Plan:
    def __init__(self, workflow: Any, hosts_config: Mapping[str, Any], checkpoints: Any) -> None:
        self._snakemake, self._checkpoints = internals.Snakemake(workflow), checkpoints
        config, roster = configuration(self._snakemake, hosts_config)
        self.settings = config.settings
        self.boards, self.studies, self.notes = roster
        self.portable = portable(config, roster)
        self.run = RunFiles(config.settings.root)
        self.board = BoardFiles(self.run.root, "{board}")
        self.study = StudyFiles(self.run.root, "{study}")
        self.inputs = Inputs(self.settings, roster, self.portable, self._routes)

        self._users_files = set(self.portable.read)
        self._schedule = Schedule(self.run, roster)
        self._rules: dict[str, OwnRule] = {}  # by stage
        changes = functools.partial(changes_since, config, roster)
        self._audit = Audit(self._snakemake, self._rules, self._schedule, changes)
        self._session = Session(self._snakemake, self.run, self._rules, self._audit)
        self._receipt_of: dict[Path, Path] = {}  # for each output of a job in Snakemake's graph
        self._guarded: set[Path] = set()  # the outputs that Snakemake asked about before removal

    def copies(self, charts: Iterable[Path]) -> list[Path]:
        """The PNG and PDF files of these charts, as far as the config asks for them."""
        return copies(charts, self.settings.figure_formats)

    def check_receipt(self, stage: str) -> InputFunction:
        """An input function that adds no file, and forces a job whose receipt is out of date.

        Snakemake calls it for every job that it considers, which no other hook does.
        """

        def no_files(wildcards: Wildcards) -> list[Path]:
            job = OwnJob(self._rules[stage], dict(wildcards.items()))
            self._watch_outputs(job)
            if not job.holds() or (stage == ROLL_CALL.name and any(self._leftovers())):
                self._audit.force(job)
            return []

        return no_files

    def call(
        self, name: str, wildcards: Wildcards, params: Mapping[str, Any], inputs: Iterable[str] = ()
    ) -> None:
        """Have a worker call `run` in the module of the rule's stage, and write its receipt."""
        rule = next(rule for rule in self._rules.values() if rule.name == name)
        own = OwnJob(rule, dict(wildcards.items()))
        # A user's file enters the receipt as the job reads it, since it may be saved meanwhile.
        paths = [Path(str(path)) for path in inputs]
        results = [path for path in paths if path not in self._users_files]
        job = Job(
            stage=rule.stage,
            arguments={"files": self._files(own.wildcards), **dict(params.items())},
            run=self.run,
            log=rule.log(own.wildcards),
            receipt=own.receipt,
            made_from=own.made_from,
            inputs={path: self._receipt_of.get(path) for path in results},
        )
        self.run.claim.touch()
        self._session.call(name, job, was_guarded=own.receipt in self._guarded)
        if rule.stage == ROLL_CALL.name:
            for path in self._leftovers():
                self._guard(path)

    def install_patches(self) -> None:
        """Call this once all rules are defined. It also refuses to run over a user's own files."""
        for rule in self._snakemake.own_rules(STAGES):
            if rule.is_used or rule.stage not in self._rules:
                self._rules[rule.stage] = rule
        names = {rule.name for rule in self._rules.values()}
        self._snakemake.leave_default_target()
        self._snakemake.run_in_threads(names)
        self._snakemake.overlook_dates(names)
        self._snakemake.overlook_read_only(names)
        self._snakemake.checksum_inputs_once(names)
        self._snakemake.before_removal(self._guard)
        internals.spare_pandas()
        if self._snakemake.is_main_process:
            self._refuse_clashes()

    def _watch_outputs(self, job: OwnJob) -> list[Path]:
        """Tell the guard which receipt has the checksums of this job's outputs."""
        outputs = job.rule.outputs(job.wildcards)
        self._receipt_of |= dict.fromkeys(outputs, job.receipt)
        return outputs

    def _guard(self, path: Path) -> bool:
        """Clear the place of an output that is to be removed, and say whether it is one of ours."""
        self._guarded.add(path)
        receipt = self._receipt_of.get(path)
        if receipt:
            self._keep_a_former_design(path)
            remove_copies(self.run, path, receipt)
            make_way(self.run, path, receipt)
        return receipt is not None

    def _keep_a_former_design(self, removed: Path) -> None:
        """A board's verdict is the last record of what its board.yaml was designed for."""
        folder = removed.parent.name
        entry = self.boards.get(folder)
        if not (entry and entry.target):
            return
        files = BoardFiles(self.run.root, folder)
        if removed != files.verdict or not files.board.exists():
            return
        if is_replaced_unasked(files, entry, self.settings.seed):
            self._session.former_designs[put_aside(self.run, files.board)] = entry.name

    def _leftovers(self) -> Iterator[Path]:
        for stage, wildcards in self._schedule.no_longer_wanted():
            outputs = self._watch_outputs(OwnJob(self._rules[stage], wildcards))
            yield from filter(Path.exists, outputs)

    def _refuse_clashes(self) -> None:
        try:
            faults = abridged(list(clashes(self.run, self._all_places(), self._users_files)), 10)
        except OSError as error:
            refuse(f"{error}. Check its rights, or choose another output.")
        if faults:
            refuse(*faults, "nothing was changed. Move or delete those, or set another output.")

    def _all_places(self) -> Iterator[Path]:
        for stage, wildcards in self._schedule.possible():
            first_part = wildcards | {"part": "0"} if STAGES[stage].is_temporary else wildcards
            yield from self._rules[stage].outputs(first_part)
            yield self._rules[stage].log(first_part)

    def _routes(self) -> Routes:
        if self._snakemake.is_main_process:  # a job on a cluster starts after the checkpoint
            self._checkpoints.roll_call.get()  # defers the caller until it has run
        return self._schedule.routes

    def _files(self, wildcards: Wildcards) -> Files:
        if study := wildcards.get("study"):
            return StudyFiles(self.run.root, study)
        if board := wildcards.get("board"):
            return BoardFiles(self.run.root, board)
        return self.run


_PLANS: dict[object, Plan] = {}


def plan_for(workflow: Any, rules: object, config: Mapping[str, Any], checkpoints: Any) -> Plan:
    """Each `use rule` of a host reads our files again, with the same `rules`. They share a plan."""
    if rules not in _PLANS:
        _PLANS[rules] = Plan(workflow, config, checkpoints)
    return _PLANS[rules]
