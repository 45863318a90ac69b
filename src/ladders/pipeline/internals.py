"""Our uses of Snakemake's internals, but for two in startup.py. Read this before an upgrade.

Each patch names the promise to users that it keeps, and the test that fails without it. The rest
of this file only reads from Snakemake.

Most patches serve the receipts. Snakemake's own triggers stay on, but they cannot replace the
receipts, since they miss all of these and exit with 0:

- a changed param that is a dataclass or a Path, and two params that swap their values;
- any changed param once `.snakemake/` is gone, as it is in a copy or a clone;
- results that were restored from a backup, touched, cut short, edited or made by another project;
- a board file that is put in place with an old date;
- an edit to this package, and a new version of a library.
"""

import logging
import re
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
from snakemake.persistence import PersistenceBase
from snakemake.rules import Rule
from snakemake.scheduling.job_scheduler import JobScheduler
from snakemake.workflow import Workflow

from ladders.pipeline import startup

Wildcards = Mapping[str, str]
BeforeCheckpointError = IncompleteCheckpointException
ANOTHER_SNAKEMAKE = "Install the version of Snakemake that ladders requires"
_WILDCARD = re.compile(r"\{(\w+)[^}]*\}")  # its name, and then what it may match
_DEFAULT_RATE_LIMIT = (100, 1)  # jobs, and seconds


class OwnRule:
    """One of our rules. `stage` is the name that it has in our files, whatever a host calls it."""

    def __init__(self, stage: str, rule: Rule) -> None:
        self.stage, self._rule = stage, rule
        self.name: str = rule.name
        self.is_used = rule in rule.workflow.rules  # a host may take only some
        self._outputs: dict[tuple[tuple[str, str], ...], list[Path]] = {}

    def params(self, wildcards: Wildcards) -> dict[str, Any]:
        """The params that this job would get. Snakemake works them out too late for a receipt."""
        params = self._rule.params.items()
        return {key: value(wildcards) if callable(value) else value for key, value in params}

    def outputs(self, wildcards: Wildcards) -> list[Path]:
        """This job's outputs. The last is its receipt."""
        key = tuple(sorted(wildcards.items()))
        if key not in self._outputs:  # a run asks several times, and a class has thousands
            self._outputs[key] = [_path(pattern, wildcards) for pattern in self._rule.output]
        return self._outputs[key]

    def lasting_outputs(self, wildcards: Wildcards) -> list[Path]:
        """The same without the temporary files that have been used up."""
        outputs = zip(self._rule.output, self.outputs(wildcards), strict=True)
        return [path for each, path in outputs if not is_flagged(each, "temp") or path.exists()]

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
        """The arguments of --configfile and --config, unread.

        Snakemake's own reader drops repeated keys, and takes 010 for 8.
        """
        given = self._workflow.config_settings
        return list(map(Path, given.configfiles)), list(given.config_args or ())

    @property
    def is_idle(self) -> bool:
        return not len(self._workflow.dag)

    @property
    def limiting_rules(self) -> set[str]:
        """The rules that are named by --until, --omit-from, --allowed-rules and --batch."""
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
        """Undo that our `all` became the default target, as the first rule that a host has.

        Promise: a workflow that uses us as a module keeps its own default target.
        Test: test_the_manuals_example_draws_its_figure_from_its_own_config
        """
        if self.is_module and self._workflow.default_target == self._all:
            self._workflow.default_target = None

    def cores(self, unless_given: int) -> int:
        """Set the cores if nobody has. A default in our profile would beat the user's own profile.

        Promise: a run takes all cores, unless the command or the user's profile says otherwise.
        Test: test_the_cores_are_those_of_the_users_profile_and_else_all
        """
        settings = self._workflow.resource_settings
        if settings.cores is None:
            settings.cores = self._workflow.global_resources["_cores"] = unless_given
        return int(settings.cores)

    def force(self, output: Path) -> None:
        """Force a job, as --forcerun does. Snakemake has no way to declare a trigger of one's own.

        Promise: no result stays stale, whatever its date.
        Test: test_a_restored_backup_is_brought_up_to_date
        """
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
        """Wrap a real run in this context. A dry run and --touch are not wrapped.

        `onsuccess` won't do: it is skipped in an idle run and in a module, and a user's own
        replaces it.

        Promise: every run ends with the table, and exits with 1 until a bad board is mended.
        Test: test_a_run_is_as_loud_without_our_profile
        """
        execute = self._workflow.execute

        def execute_in_context(executor_plugin: Any, **settings: Any) -> Any:
            # A host may have no rule of its own.
            self._workflow.default_target = self._workflow.default_target or self._all
            kind = executor_plugin.common_settings
            if kind.local_exec:
                self._lift_default_rate_limit()
            try:
                with nullcontext() if kind.dryrun_exec or kind.touch_exec else context():
                    return execute(executor_plugin, **settings)
            except MissingRuleException:
                for target in self._unknown_targets():
                    on_unknown_target(target)
                raise
            finally:
                self._cancel_timers()
                startup.release_ctrl_c()

        self._workflow.execute = execute_in_context

    def before_removal(self, guard: Callable[[Path], bool]) -> None:
        """Call `guard` as Snakemake deletes an output. It returns True if it has cleared it away.

        Snakemake deletes outputs before a job, after a failed one, and for --delete-all-output, but
        never in a dry run.

        Promise: nothing that a user typed into a result is lost.
        Test: test_what_a_user_wrote_in_a_results_place_is_kept_and_never_overwritten
        """
        remove = _IOFile.remove

        async def guard_and_remove(file: _IOFile, *arguments: Any, **keywords: Any) -> None:
            is_of_this_workflow = file.rule and file.rule.workflow is self._workflow
            if not (is_of_this_workflow and guard(Path(str(file)))):
                await remove(file, *arguments, **keywords)

        _IOFile.remove = guard_and_remove

    def run_in_threads(self, rule_names: Collection[str]) -> None:
        """Run our `run:` blocks in threads. Each would otherwise start a second Snakemake.

        They only wait for a worker. --force-use-threads would do the same, but it needs a profile,
        and it changes other people's rules too.

        Promise: a run loads the libraries once for each core, and not once for each job.
        Test: test_every_job_is_handed_out_by_the_one_snakemake
        """
        is_run = Job.is_run.fget
        Job.is_run = property(lambda job: not self._is_of(rule_names, job) and is_run(job))

    def overlook_dates(self, rule_names: Collection[str]) -> None:
        """Skip the check for "clock skew", which fails a job whose input is dated in the future.

        A zip from another time zone has such dates. The receipts go by content, and need no dates.

        Promise: a file's date never blocks a run.
        Test: test_boards_and_results_from_the_future_are_as_good_as_any
        """
        check = DAG.check_output_mtime

        async def check_others(dag: DAG, job: Job, *arguments: Any) -> None:
            if not self._is_of(rule_names, job):
                await check(dag, job, *arguments)

        DAG.check_output_mtime = check_others

    def overlook_read_only(self, rule_names: Collection[str]) -> None:
        """Skip the check that stops a run at a read-only output.

        Promise: a read-only result is moved under kept/ like any other, and blocks no run.
        Test: test_an_edited_result_that_is_read_only_is_kept
        """
        check = Job.check_protected_output

        async def check_others(job: Job) -> None:
            if not self._is_of(rule_names, job):
                await check(job)

        Job.check_protected_output = check_others

    def checksum_inputs_once(self, rule_names: Collection[str]) -> None:
        """Switch Snakemake's cache of files on while it records one of our finished jobs.

        Otherwise it reads every input again for each output. The summary has 35 outputs, and
        26 inputs for each board.

        Promise: adding a board to a large class takes seconds.
        Test: test_snakemake_reads_an_input_once_for_a_job_and_not_for_each_output
        """
        record = PersistenceBase.finished

        async def record_with_cache(store: object, job: Job) -> None:
            if not self._is_of(rule_names, job):
                await record(store, job)
                return
            self._workflow.iocache.active = True
            try:
                await record(store, job)
            finally:
                self._workflow.iocache.deactivate()

        PersistenceBase.finished = record_with_cache

    def _lift_default_rate_limit(self) -> None:
        """Switch off the limit on jobs a second, which is there to spare a cluster's scheduler.

        While it is on, each pass of Snakemake's scheduler starts a timer that causes another pass.
        No option switches it off. A limit that the user has chosen stays.

        Promise: a run's threads don't grow with its jobs.
        Test: test_the_threads_do_not_grow_with_the_jobs
        """
        settings = self._workflow.scheduling_settings
        limit = settings.max_jobs_per_timespan
        if limit and (limit.max_jobs, limit.timespan) == _DEFAULT_RATE_LIMIT:
            settings.max_jobs_per_timespan = None

    def _cancel_timers(self) -> None:
        """Cancel the timers that a limit on jobs leaves behind. Python would wait for them to end.

        Promise: the prompt comes back as soon as the run has printed its last line.
        Test: test_a_limit_on_jobs_does_not_hold_up_the_exit
        """
        for thread in threading.enumerate():
            if not isinstance(thread, threading.Timer):
                continue
            if getattr(thread.function, "__module__", None) == JobScheduler.__module__:
                thread.cancel()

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
    """Replace the scheduler's handler for SIGTERM, which would wait for the running jobs.

    The scheduler sets it as it starts. `onstart` could set ours again, but a user's own `onstart`
    would replace that.

    Promise: a run can be stopped at any moment.
    Test: test_a_signal_stops_a_long_job_within_seconds
    """
    own = JobScheduler.exit_gracefully
    JobScheduler.exit_gracefully = staticmethod(handler)
    try:
        yield
    finally:
        JobScheduler.exit_gracefully = own


@contextmanager
def filtered_terminal(quieter: logging.Filter) -> Iterator[None]:
    """Filter what Snakemake prints to the terminal. Its log file still gets everything.

    A logger plugin would have to be asked for on each command line.

    Promise: a run prints 50 lines at most.
    Test: test_a_class_of_bad_files_takes_at_most_50_lines
    """
    terminals = [handler for handler in logger.handlers if handler.name == "DefaultStreamHandler"]
    for handler in terminals:
        handler.filters.insert(0, quieter)
    try:
        yield
    finally:
        for handler in terminals:
            handler.removeFilter(quieter)


def spare_pandas() -> None:
    """Keep Snakemake from loading pandas just to ask whether a param is a DataFrame.

    No param can be one unless pandas is loaded already. This only saves time, so it is left out if
    Snakemake has renamed what it needs.

    Promise: a run with nothing to do is quick, since it loads no heavy library.
    Test: test_snakemakes_own_process_loads_no_heavy_library
    """
    with suppress(AttributeError):
        with_pandas = PersistenceBase._serialize_param_pandas
        without_pandas = PersistenceBase._serialize_param_builtin

        def serialize(store: object, value: object) -> object:
            if "pandas" in sys.modules:
                return with_pandas(store, value)
            return without_pandas(store, value)

        PersistenceBase._serialize_param_pandas = serialize


def _path(pattern: Any, wildcards: Wildcards) -> Path:
    """Fill in the wildcards. That is all that braces can be, since no name or folder has any."""
    return Path(_WILDCARD.sub(lambda match: wildcards[match[1]], str(pattern)))
