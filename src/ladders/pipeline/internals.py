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
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

from snakemake.io import _IOFile, is_flagged
from snakemake.jobs import Job
from snakemake.logging import logger
from snakemake.persistence import PersistenceBase
from snakemake.rules import Rule
from snakemake.workflow import Workflow

Wildcards = Mapping[str, str]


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
        paths = ((_path(each, wildcards), is_flagged(each, "temp")) for each in self._rule.output)
        return [path for path, is_temp in paths if spent or not is_temp or path.exists()]

    def log(self, wildcards: Wildcards) -> Path:
        return _path(self._rule.log[0], wildcards)


class Snakemake:
    def __init__(self, workflow: Workflow) -> None:
        self._workflow = workflow
        self._rules = workflow.modifier.rule_proxies._rules
        self.is_module = not workflow.modifier.is_main_snakefile()
        paths = workflow.modifier.path_modifier
        self.has_prefix: bool = paths.modifies_prefixes or paths.replace_prefix("a") != "a"
        self.is_main_process: bool = workflow.is_main_process  # and not a job on a cluster
        self.is_verbose: bool = workflow.output_settings.verbose

    @property
    def config_sources(self) -> tuple[list[Path], list[str]]:
        """--configfile and --config, unread: Snakemake drops repeated keys, and reads 010 as 8."""
        given = self._workflow.config_settings
        return list(map(Path, given.configfiles)), list(given.config_args or ())

    @property
    def is_idle(self) -> bool:
        return not len(self._workflow.dag)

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
        return any(dag.finished(j) or not dag.needrun(j) for j in dag.jobs if j.name == rule.name)

    def around_execution(self, context: Callable[[], AbstractContextManager[None]]) -> None:
        """Run a real run in this context, but neither a dry run nor --touch.

        `onsuccess` would be skipped in an idle run and in a module, and replaced by a user's own.
        """
        execute = self._workflow.execute

        def execute_in_context(executor_plugin: Any, **settings: Any) -> Any:
            # A host may have no rule of its own.
            self._workflow.default_target = self._workflow.default_target or self._all
            kind = executor_plugin.common_settings
            with nullcontext() if kind.dryrun_exec or kind.touch_exec else context():
                return execute(executor_plugin, **settings)

        self._workflow.execute = execute_in_context

    @property
    def _all(self) -> str:
        return str(self._rules["all"].rule.name)


def before_removal(guard: Callable[[Path], None]) -> None:
    """Snakemake deletes outputs before a job, after a failed one, and for --delete-all-output.

    All of that passes through here, and never in a dry run.
    """
    remove = _IOFile.remove

    async def guard_and_remove(file: _IOFile, *arguments: Any, **keywords: Any) -> None:
        guard(Path(str(file)))
        await remove(file, *arguments, **keywords)

    _IOFile.remove = guard_and_remove


def run_in_threads(rule_names: Collection[str]) -> None:
    """Each `run:` job would get a second Snakemake, though ours only wait for a worker.

    --force-use-threads would do, but needs a profile, and changes other people's rules too.
    """
    is_run = Job.is_run.fget
    Job.is_run = property(lambda job: job.rule.name not in rule_names and is_run(job))


def spare_pandas() -> None:
    """The trigger for params loads pandas to ask if one is a table, which slows every run.

    None can be, unless pandas is loaded already.
    """
    with_pandas = PersistenceBase._serialize_param_pandas

    def serialize(store: PersistenceBase, value: object) -> object:
        is_loaded = "pandas" in sys.modules
        return with_pandas(store, value) if is_loaded else store._serialize_param_builtin(value)

    PersistenceBase._serialize_param_pandas = serialize


def filter_terminal(quieter: logging.Filter) -> None:
    """A logger plugin would have to be asked for on each command line. The log file keeps all."""
    for handler in logger.handlers:
        if handler.name == "DefaultStreamHandler":
            handler.filters.insert(0, quieter)


def cancel_timers() -> None:
    """The scheduler leaves one running, which would hold up the exit by a second."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()


def _path(pattern: Any, wildcards: Wildcards) -> Path:
    # As plain text: since Python 3.13, a Path pickles Snakemake's own kind of string with it.
    return Path(str(pattern.apply_wildcards(dict(wildcards))))
