"""Every use of Snakemake's internals, each with its reason. Read this before upgrading Snakemake.

Most of them serve the receipts. Snakemake's own triggers stay on, but cannot replace those, as
they miss all of these, and exit 0:

- a changed param that is a dataclass or a Path, and two params that swap their values;
- any changed param once `.snakemake/` is gone, as it is in a copy or a clone;
- results that were restored from a backup, touched, cut short, edited or made by another project;
- a board file that is put in place with an old date;
- an edit to this package, and a new version of a library.
"""

import logging
import sys
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, NamedTuple

from snakemake.dag import DAG
from snakemake.exceptions import IncompleteCheckpointException, MissingRuleException
from snakemake.io import _IOFile, is_flagged
from snakemake.jobs import Job
from snakemake.logging import logger
from snakemake.rules import Rule
from snakemake.scheduling.job_scheduler import JobScheduler
from snakemake.workflow import Workflow

from ladders.pipeline import startup

Wildcards = Mapping[str, str]
BeforeCheckpointError = IncompleteCheckpointException
ANOTHER_SNAKEMAKE = "Install the version of Snakemake that ladders requires"


class OwnRule:
    """One of our rules. `stage` is the name that it has in our files, whatever a host calls it."""

    def __init__(self, stage: str, rule: Rule) -> None:
        self.stage, self._rule = stage, rule
        self.name: str = rule.name
        self.wildcard_names: set[str] = rule.wildcard_names
        self.is_used = rule in rule.workflow.rules  # a host may take only some

    def extend(self, receipt: Path, log: Path, check: Callable[[Wildcards], None]) -> None:
        """Add what all rules have. An input function is how to hear of each job in the DAG.

        The receipt is the last output, so that it outlasts the results when they are removed.
        """

        def no_input(wildcards: Wildcards) -> list[Path]:
            check(dict(wildcards.items()))
            return []

        self._rule.log_modifier = self._rule.output_modifier
        self._rule.set_input(no_input)
        self._rule.set_output(receipt)
        self._rule.set_log(log)

    def params(self, wildcards: Wildcards) -> dict[str, Any]:
        """As the job would get them. Snakemake works them out only after it has chosen the jobs."""
        params = self._rule.params.items()
        return {key: value(wildcards) if callable(value) else value for key, value in params}

    def outputs(self, wildcards: Wildcards, *, spent: bool = True) -> list[Path]:
        """Without `spent`, the temporary files that have been used up are left out."""
        paths = []
        for pattern in self._rule.output:
            path = _path(pattern, wildcards)
            is_spent = is_flagged(pattern, "temp") and not path.exists()
            if spent or not is_spent:
                paths.append(path)
        return paths

    def log(self, wildcards: Wildcards) -> Path:
        return _path(self._rule.log[0], wildcards)


class AskedJob(NamedTuple):
    rule: OwnRule
    wildcards: Wildcards
    has_run: bool


class Snakemake:
    """One workflow. A process may run several, so each hook here leaves the others alone."""

    def __init__(self, workflow: Workflow) -> None:
        self._workflow = workflow
        self._rules = workflow.modifier.rule_proxies._rules
        self.is_module = not workflow.modifier.is_main_snakefile()
        paths = workflow.modifier.path_modifier
        self.has_prefix: bool = paths.modifies_prefixes or paths.replace_prefix("a") != "a"
        self.is_main_process: bool = workflow.is_main_process  # and not a job on a cluster
        self.is_verbose: bool = workflow.output_settings.verbose
        self.has_remote_storage = workflow.storage_settings.default_storage_provider is not None

    @property
    def config_sources(self) -> tuple[list[Path], list[str]]:
        """--configfile and --config, unread: Snakemake drops repeated keys, and reads 010 as 8."""
        given = self._workflow.config_settings
        return list(map(Path, given.configfiles)), list(given.config_args or ())

    @property
    def is_idle(self) -> bool:
        return not len(self._workflow.dag)

    @property
    def limiting_rules(self) -> set[str]:
        """Those that --until, --omit-from, --allowed-rules and --batch name."""
        asked = self._workflow.dag_settings
        names = {*asked.until, *asked.omit_from, *(asked.allowed_rules or ())}
        if asked.batch:
            names.add(asked.batch.rulename)
        return names

    def asked_jobs(self, rules: Iterable[OwnRule]) -> Iterator[AskedJob]:
        """The jobs of these rules that the run needed, whether it ran them or not."""
        dag, allowed = self._workflow.dag, self._workflow.dag_settings.allowed_rules
        named = {rule.name: rule for rule in rules if not allowed or rule.name in allowed}
        for job in sorted(dag.jobs, key=dag.jobid):
            if job.name in named:
                yield AskedJob(named[job.name], job.wildcards_dict, has_run=dag.finished(job))

    def own_rules(self, stages: Collection[str]) -> Iterator[OwnRule]:
        return (OwnRule(name, self._rules[name].rule) for name in stages)

    def leave_default_target(self) -> None:
        """Our `all` comes first in a host that has no rule yet, and would become its default."""
        if self.is_module and self._workflow.default_target == self._all:
            self._workflow.default_target = None

    def cores(self, unless_given: int) -> int:
        """A default in our profile would beat the cores in a user's own."""
        settings = self._workflow.resource_settings
        if settings.cores is None:
            settings.cores = self._workflow.global_resources["_cores"] = unless_given
        return int(settings.cores)

    def force(self, output: Path) -> None:
        """As --forcerun does. There is no way to declare a trigger of one's own."""
        self._workflow.dag.forcefiles.add(str(output))

    def has_made(self, rule: OwnRule) -> bool:
        """Whether the run needed this rule, and has its results: made now, or found current."""
        dag = self._workflow.dag
        jobs = [job for job in dag.jobs if job.name == rule.name]
        return any(dag.finished(job) or not dag.needrun(job) for job in jobs)

    def around_execution(
        self,
        context: Callable[[], AbstractContextManager[None]],
        on_unknown_target: Callable[[str], None],
    ) -> None:
        """Run a real run in this context, but neither a dry run nor --touch.

        `onsuccess` would be skipped in an idle run and in a module, and replaced by a user's own.
        """
        execute = self._workflow.execute

        def execute_in_context(executor_plugin: Any, **settings: Any) -> Any:
            # A host may have no rule of its own.
            self._workflow.default_target = self._workflow.default_target or self._all
            kind = executor_plugin.common_settings
            try:
                with nullcontext() if kind.dryrun_exec or kind.touch_exec else context():
                    return execute(executor_plugin, **settings)
            except MissingRuleException:
                for target in self._unknown_targets():
                    on_unknown_target(target)
                raise
            finally:
                startup.release_ctrl_c()

        self._workflow.execute = execute_in_context

    def before_removal(self, guard: Callable[[Path], None]) -> None:
        """Snakemake deletes outputs before a job, after a failed one, and for --delete-all-output.

        All of that passes through here, and never in a dry run.
        """
        remove = _IOFile.remove

        async def guard_and_remove(file: _IOFile, *arguments: Any, **keywords: Any) -> None:
            if file.rule and file.rule.workflow is self._workflow:
                guard(Path(str(file)))
            await remove(file, *arguments, **keywords)

        _IOFile.remove = guard_and_remove

    def run_in_threads(self, rule_names: Collection[str]) -> None:
        """Each `run:` job would get a second Snakemake, though ours only wait for a worker.

        --force-use-threads would do, but needs a profile, and changes other people's rules too.
        """
        is_run = Job.is_run.fget
        Job.is_run = property(lambda job: not self._is_of(rule_names, job) and is_run(job))

    def overlook_dates(self, rule_names: Collection[str]) -> None:
        """A job with an input from the future would fail for "clock skew", and lose its results.

        A zip from another time zone has such dates. Receipts go by content, and need none.
        """
        check = DAG.check_output_mtime

        async def check_others(dag: DAG, job: Job, *arguments: Any) -> None:
            if not self._is_of(rule_names, job):
                await check(dag, job, *arguments)

        DAG.check_output_mtime = check_others

    def overlook_read_only(self, rule_names: Collection[str]) -> None:
        """A read-only output would block the run. The guard keeps it if it is the user's work."""
        check = Job.check_protected_output

        async def check_others(job: Job) -> None:
            if not self._is_of(rule_names, job):
                await check(job)

        Job.check_protected_output = check_others

    def _is_of(self, rule_names: Collection[str], job: Job) -> bool:
        return job.rule.workflow is self._workflow and job.rule.name in rule_names

    def _unknown_targets(self) -> Iterator[str]:
        workflow = self._workflow
        for target in sorted(workflow.dag_settings.targets):
            is_output = any(rule.is_producer(target) for rule in workflow.rules)
            if not (is_output or workflow.is_rule(target)):
                yield target

    @property
    def _all(self) -> str:
        return str(self._rules["all"].rule.name)


@contextmanager
def on_sigterm(handler: Callable[..., None]) -> Iterator[None]:
    """The scheduler sets a handler of its own as it starts, which would wait for running jobs.

    `onstart` could set ours again, but a user's own `onstart` would replace that.
    """
    own = JobScheduler.exit_gracefully
    JobScheduler.exit_gracefully = staticmethod(handler)
    try:
        yield
    finally:
        JobScheduler.exit_gracefully = own


@contextmanager
def filtered_terminal(quieter: logging.Filter) -> Iterator[None]:
    """A logger plugin would have to be asked for on each command line. The log file keeps all."""
    terminals = [handler for handler in logger.handlers if handler.name == "DefaultStreamHandler"]
    for handler in terminals:
        handler.filters.insert(0, quieter)
    try:
        yield
    finally:
        for handler in terminals:
            handler.removeFilter(quieter)


def spare_pandas() -> None:
    """The trigger for params loads pandas to ask if one is a table, which slows every run.

    None can be, unless pandas is loaded already. This only saves a second, so it is left out if
    Snakemake has renamed what it needs.
    """
    with suppress(ImportError, AttributeError):
        from snakemake.persistence import PersistenceBase

        with_pandas = PersistenceBase._serialize_param_pandas
        without_pandas = PersistenceBase._serialize_param_builtin

        def serialize(store: object, value: object) -> object:
            if "pandas" in sys.modules:
                return with_pandas(store, value)
            return without_pandas(store, value)

        PersistenceBase._serialize_param_pandas = serialize


def cancel_timers() -> None:
    """The scheduler leaves one running, which would hold up the exit by a second."""
    timers = [thread for thread in threading.enumerate() if isinstance(thread, threading.Timer)]
    for timer in timers:
        if getattr(timer.function, "__module__", None) == JobScheduler.__module__:
            timer.cancel()


def _path(pattern: Any, wildcards: Wildcards) -> Path:
    # As plain text: since Python 3.13, a Path pickles Snakemake's own kind of string with it.
    return Path(str(pattern.apply_wildcards(dict(wildcards))))
