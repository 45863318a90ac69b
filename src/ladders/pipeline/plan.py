"""What the rules ask of the package: this run's files and settings, and the calls of the stages."""

import functools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ladders.config.entry import Entry, StudyEntry
from ladders.config.read import ConfigError, module_config, read_config
from ladders.config.roster import roster
from ladders.game.faults import abridged
from ladders.output.files import BoardFiles, Files, RunFiles, StudyFiles, copies
from ladders.output.store import load
from ladders.pipeline import internals
from ladders.pipeline.audit import Audit
from ladders.pipeline.config_changes import changes_since
from ladders.pipeline.internals import OwnRule, Wildcards
from ladders.pipeline.jobs import OwnJob
from ladders.pipeline.launch import CONFIG_FILES
from ladders.pipeline.ownership import clashes, former_pupils, keep_if_foreign, remove_copies
from ladders.pipeline.playing import shard_count
from ladders.pipeline.portable import portable
from ladders.pipeline.session import Session, refuse
from ladders.pipeline.stages import ROLL_CALL, STAGES, Stage
from ladders.pipeline.stages.roll_call import Routes
from ladders.pipeline.workers import Job


class Plan:
    """Methods that take wildcards are the input and params functions of the rules."""

    def __init__(self, workflow: Any, hosts_config: Mapping[str, Any], checkpoints: Any) -> None:
        self._snakemake, self._checkpoints = internals.Snakemake(workflow), checkpoints
        if self._snakemake.has_prefix:
            refuse("the module ladders takes no prefix. Set output in its config instead.")
        if self._snakemake.has_remote_storage:
            refuse(
                "--default-storage-provider is not supported, as the results must be on a disk. "
                "Leave it out, and set output to a folder."
            )
        files, arguments = self._snakemake.config_sources
        files += map(Path, filter(None, os.environ.get(CONFIG_FILES, "").split("\n")))
        try:
            is_module = self._snakemake.is_module
            config = module_config(hosts_config) if is_module else read_config(files, arguments)
            listed = roster(config)
        except ConfigError as error:
            refuse(*error.args)
        self.boards, self.studies, self.notes = listed
        self.portable = portable(config, listed)
        self.settings = config.settings
        self.run = RunFiles(config.settings.root)
        self.board = self._board("{board}")
        self.study = StudyFiles(self.run.root, "{study}")
        self._rules: dict[str, OwnRule] = {}  # by stage
        changes = functools.partial(changes_since, config, listed)
        self._audit = Audit(self._snakemake, self._rules, self._full_run, changes)
        self._session = Session(self._snakemake, self.run, self._rules, self._audit)
        self._receipt_of: dict[Path, Path] = {}  # for each output of a job in the DAG
        self._guarded: set[Path] = set()  # the outputs that Snakemake asked about before removal

    def entry(self, wildcards: Wildcards) -> Entry:
        return self.boards[wildcards["board"]]

    def board_files(self, wildcards: Wildcards) -> list[Path]:
        """Without those that Snakemake would trip over. The receipt still covers them."""
        return [path for path in self.entry(wildcards).inputs if _can_be_input(path)]

    def all_files(self, _wildcards: Wildcards) -> list[Path]:
        return [path for path in self.portable.read if _can_be_input(path)]

    def study_entry(self, wildcards: Wildcards) -> StudyEntry:
        return self.studies[wildcards["study"]]

    def study_parts(self, wildcards: Wildcards) -> list[Path]:
        files = StudyFiles(self.run.root, wildcards["study"])
        parts = range(self.study_entry(wildcards).parts)
        return [path for n in parts for path in (files.part(n), files.receipt(f"part-{n}"))]

    def shards(self, wildcards: Wildcards) -> list[Path]:
        files = self._board(wildcards["board"])
        parts = range(shard_count(self.settings.games))
        return [path for n in parts for path in (files.shard(n), files.receipt(f"shard-{n}"))]

    def design(self, wildcards: Wildcards) -> list[Path]:
        return [self._files(wildcards).receipt("design")] if self.entry(wildcards).target else []

    def game_digest(self, wildcards: Wildcards) -> str | None:
        return self._routes().game_digests.get(wildcards["board"])

    def made_by(self, *stages: str) -> Callable[[Wildcards], list[Path]]:
        """The receipts of these rules, for the boards that the roll call sends through them."""

        def wanted(wildcards: Wildcards) -> list[Path]:
            routes = self._routes().stages
            folders = [wildcards["board"]] if wildcards.get("board") else self.boards
            return [
                self._board(folder).receipt(stage)
                for folder in folders
                for stage in routes.get(folder, ())
                if stage in stages
            ]

        return wanted

    def copies(self, charts: Iterable[Path]) -> list[Path]:
        """In the formats that the config asks for."""
        return copies(charts, self.settings.figure_formats)

    def marks(self, _wildcards: Wildcards) -> list[Path]:
        """The receipts of the rules that run only for a class."""
        stages = [stage for stage in STAGES.values() if stage.runs_for == "a class"]
        return [self.run.receipt(s.name) for s in stages] if self._routes().has_class else []

    def add_receipts(self) -> None:
        """Give each of our rules its receipt and its log, and protect other people's files."""
        for rule in self._snakemake.own_rules(STAGES):
            files = self._files({name: f"{{{name}}}" for name in rule.wildcard_names})
            job = STAGES[rule.stage].part or rule.stage
            rule.extend(files.receipt(job), files.log(job), functools.partial(self._check, rule))
            if rule.is_used or rule.stage not in self._rules:
                self._rules[rule.stage] = rule
        self._snakemake.leave_default_target()
        names = {rule.name for rule in self._rules.values()}
        self._snakemake.run_in_threads(names)
        self._snakemake.overlook_dates(names)
        self._snakemake.overlook_read_only(names)
        self._snakemake.before_removal(self._keep_if_foreign)
        internals.spare_pandas()
        if self._snakemake.is_main_process:
            self._refuse_clashes()

    def call(
        self, name: str, wildcards: Wildcards, params: Mapping[str, Any], inputs: Iterable[str]
    ) -> None:
        """The body of every rule: have a worker call `run` in the module of its stage."""
        rule = next(rule for rule in self._rules.values() if rule.name == name)
        own = OwnJob(rule, dict(wildcards.items()))
        job = Job(
            stage=rule.stage,
            arguments={"files": self._files(own.wildcards), **dict(params.items())},
            log=rule.log(own.wildcards),
            receipt=own.receipt,
            made_from=own.made_from,
            after=[Path(str(path)) for path in inputs if path.endswith(".receipt")],
        )
        self.run.claim.touch()
        self._session.call(name, job, was_guarded=own.receipt in self._guarded)
        if rule.stage == ROLL_CALL.name:
            for path in self._leftovers():
                self._keep_if_foreign(path)
                path.unlink(missing_ok=True)

    def _check(self, rule: OwnRule, wildcards: Wildcards) -> None:
        """Have Snakemake run a job unless its receipt holds."""
        self._register(rule, wildcards)
        job = OwnJob(rule, wildcards)
        if not job.holds() or (rule.stage == ROLL_CALL.name and any(self._leftovers())):
            self._audit.force(job)

    def _register(self, rule: OwnRule, wildcards: Wildcards) -> list[Path]:
        outputs = rule.outputs(wildcards)
        self._receipt_of |= dict.fromkeys(outputs, outputs[-1])
        return outputs

    def _keep_if_foreign(self, path: Path) -> None:
        self._guarded.add(path)
        if receipt := self._receipt_of.get(path):
            keep_if_foreign(self.run, path, receipt)
            remove_copies(path, receipt)

    def _leftovers(self) -> Iterator[Path]:
        """Results that no longer apply, and would look current: those of a broken board, say."""
        routes = load(self.run.routes, Routes)
        for stage in STAGES.values():
            if stage.runs_for not in ("each route", "a class"):
                continue
            wanted = {job.get("board") for job in self._jobs_of(stage, routes)}
            for job in self._possible_jobs_of(stage):
                if job.get("board") not in wanted:
                    yield from filter(Path.exists, self._register(self._rules[stage.name], job))
        for folder in former_pupils(self.run, self.boards):
            outputs = self._register(self._rules["feedback"], {"board": folder})
            yield from filter(Path.exists, outputs)

    def _full_run(self) -> Iterator[OwnJob]:
        """Without the temporary parts, which the receipts of the jobs after them cover."""
        for stage in STAGES.values():
            if not stage.part:
                jobs = self._jobs_of(stage, self._saved_routes)
                yield from (OwnJob(self._rules[stage.name], job) for job in jobs)

    def _jobs_of(self, stage: Stage, routes: Routes) -> list[dict[str, str]]:
        """The wildcards of each."""
        jobs = self._possible_jobs_of(stage)
        match stage.runs_for:
            case "a class":
                return jobs if routes.has_class else []
            case "each design":
                return [job for job in jobs if self.entry(job).target]
            case "each route":
                return [job for job in jobs if stage.name in routes.stages.get(job["board"], ())]
        return jobs

    def _possible_jobs_of(self, stage: Stage) -> list[dict[str, str]]:
        """Whatever the boards' files hold."""
        match stage.runs_for:
            case "the run":
                return [{}]
            case "a class":
                may_have_class = any(entry.may_be_hand_in for entry in self.boards.values())
                return [{}] if may_have_class else []
            case "each study":
                return [{"study": folder} for folder in self.studies]
        return [{"board": folder} for folder in self.boards]

    def _refuse_clashes(self) -> None:
        inputs = set(self.portable.read)
        try:
            faults = abridged(list(clashes(self.run, self._all_places(), inputs)), 10)
        except OSError as error:
            refuse(f"{error}. Check its rights, or choose another output.")
        if faults:
            refuse(*faults, "nothing was changed. Move or delete those, or set another output.")

    def _all_places(self) -> Iterator[Path]:
        for name, rule in self._rules.items():
            for job in self._possible_jobs_of(STAGES[name]):
                first_part = job | {"part": "0"}
                yield from rule.outputs(first_part)
                yield rule.log(first_part)

    def _routes(self) -> Routes:
        if self._snakemake.is_main_process:  # a job on a cluster starts after the checkpoint
            self._checkpoints.roll_call.get()  # defers the caller until it has run
        return self._saved_routes

    @functools.cached_property
    def _saved_routes(self) -> Routes:
        try:
            return load(self.run.routes, Routes)
        except (OSError, ValueError):  # --touch passes the checkpoint without running it
            return Routes()

    def _files(self, wildcards: Wildcards) -> Files:
        if study := wildcards.get("study"):
            return StudyFiles(self.run.root, study)
        if board := wildcards.get("board"):
            return self._board(board)
        return self.run

    def _board(self, folder: str) -> BoardFiles:
        return BoardFiles(self.run.root, folder)


_PLANS: dict[object, Plan] = {}


def plan_for(workflow: Any, rules: object, config: Mapping[str, Any], checkpoints: Any) -> Plan:
    """Each `use rule` of a host reads our files again, with the same `rules`. They share a plan."""
    if rules not in _PLANS:
        _PLANS[rules] = Plan(workflow, config, checkpoints)
    return _PLANS[rules]


def _can_be_input(path: Path) -> bool:
    """Snakemake expands {a} and <a>, and stops at a broken link or an unreadable file."""
    name = str(path)
    is_plain = name.isprintable() and name == name.strip() and set(name).isdisjoint("{}<>")
    return is_plain and os.access(path, os.R_OK) and path.is_file()
