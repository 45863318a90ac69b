"""A run stops at any signal, however many come, and leaves no process and no lock."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from examples import ROOT
from projects import SLOW_DESIGN, SMALL, Project, wait_for

STOPPING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# As a cluster's executor does, this cancels by way of another program, which takes a while.
CANCELS_SLOWLY = """
import subprocess
from snakemake.executors.local import Executor
cancel = Executor.cancel
def cancel_slowly(executor):
    subprocess.run("touch cancelling; sleep 1; touch cancelled", shell=True)
    cancel(executor)
Executor.cancel = cancel_slowly
"""


def assert_all_end(processes, folder):
    """A process that has ended may stay as a zombie, if the machine's first process reaps none."""
    deadline = time.monotonic() + 20
    while running := [process for process in processes if is_running(process)]:
        if time.monotonic() > deadline:
            for process in running:
                process.kill()
            pytest.fail(f"still running: {running}")
        time.sleep(0.05)
    assert not any(folder.glob(".snakemake/locks/*"))


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize(
    ("send", "number"),
    [
        (os.killpg, signal.SIGINT),
        (os.kill, signal.SIGINT),
        (os.kill, signal.SIGTERM),
        (os.killpg, signal.SIGHUP),
    ],
)
def test_a_signal_stops_a_long_job_within_seconds(send, number, tmp_path):
    project = Project(tmp_path, boards=[SLOW_DESIGN])
    shutil.copytree(ROOT / "workflow", tmp_path / "workflow")
    own_hook = "onstart:\n    print('off we go')\n"
    project.snakefile = project.write("Snakefile", (ROOT / "Snakefile").read_text() + own_hook)
    with project.start() as run:
        wait_for(project, "logs/boards/long/design.log", run)
        send(run.pid, number)
        output, _ = run.communicate(timeout=20)  # it returns when no worker holds the pipe
    assert run.returncode == 1
    assert "off we go" in output
    assert "Stopped" in output
    assert not re.search("Traceback|Exception|Error", output)
    assert not any(tmp_path.glob(".snakemake/locks/*"))


def test_signals_that_arrive_in_the_same_instant_stop_it_quietly(tmp_path):
    project = Project(tmp_path, boards=[SLOW_DESIGN])
    with project.start() as run:
        wait_for(project, "logs/boards/long/design.log", run)
        os.kill(run.pid, signal.SIGSTOP)  # so that it hears the others all at once
        time.sleep(0.1)
        for number in (*STOPPING, signal.SIGCONT):
            os.kill(run.pid, number)
        output, _ = run.communicate(timeout=20)
    assert (run.returncode, output.count("Stopped")) == (1, 1)
    assert not re.search("Traceback|Exception|Error", output)


def test_a_signal_that_another_thread_gets_stops_it_too(tmp_path):
    project = Project(tmp_path, boards=[SLOW_DESIGN])
    with project.start() as run:
        wait_for(project, "logs/boards/long/design.log", run)
        time.sleep(1)  # until the main thread waits for the job
        others = {thread.id for thread in psutil.Process(run.pid).threads()} - {run.pid}
        os.kill(max(others), signal.SIGTERM)  # Linux prefers the thread whose number is given
        output, _ = run.communicate(timeout=20)
    assert (run.returncode, output.count("Stopped")) == (1, 1)


@pytest.mark.parametrize("send", [os.kill, os.killpg])
@pytest.mark.parametrize("numbers", [*([number] * 3 for number in STOPPING), STOPPING])
def test_a_burst_of_signals_stops_it_once(send, numbers, tmp_path):
    project = Project(tmp_path, boards=[SLOW_DESIGN])
    with project.start() as run:
        wait_for(project, "logs/boards/long/design.log", run)
        processes = [main := psutil.Process(run.pid), *main.children()]
        for pause in (0, 0.001, 0.003, 0.01, 0.03):
            for number in numbers:
                send(run.pid, number)
                time.sleep(pause)
        assert_all_end(processes, tmp_path)
        output, _ = run.communicate()
    assert (run.returncode, output.count("Stopped")) == (1, 1)
    assert not re.search("Traceback|Exception|Error", output)


@pytest.mark.parametrize("attempt", range(3))
def test_closing_a_shells_terminal_stops_it(attempt, tmp_path):
    """The shell passes its own SIGHUP on, and the system sends another as the shell exits."""
    project = Project(tmp_path, boards=[SLOW_DESIGN])
    window, terminal = os.openpty()
    shell = subprocess.Popen(
        ["bash", "--norc", "-i"],
        cwd=tmp_path,
        env=os.environ | {"HISTFILE": os.devnull},
        preexec_fn=lambda: os.login_tty(terminal),
    )
    os.close(terminal)
    os.write(window, f"{shlex.join(project.command())}\n".encode())
    wait_for(project, "logs/boards/long/design.log", shell)
    processes = psutil.Process(shell.pid).children(recursive=True)
    os.close(window)
    shell.wait(timeout=20)
    assert len(processes) > 1
    assert_all_end(processes, tmp_path)


def test_a_second_signal_does_not_cut_the_cancelling_short(tmp_path):
    project = Project(tmp_path, boards=[SLOW_DESIGN])
    shutil.copytree(ROOT / "workflow", tmp_path / "workflow")
    project.snakefile = project.write(
        "Snakefile", (ROOT / "Snakefile").read_text() + CANCELS_SLOWLY
    )
    with project.start() as run:
        wait_for(project, "logs/boards/long/design.log", run)
        os.killpg(run.pid, signal.SIGINT)
        wait_for(project, "../cancelling", run)
        for number in STOPPING:
            os.killpg(run.pid, number)
        run.communicate(timeout=20)
    assert (tmp_path / "cancelled").exists()


@pytest.mark.parametrize(
    ("program", "loading"),
    [("ladders", "snakemake.cli"), ("ladders", "pydantic"), ("snakemake", "ladders.pipeline.plan")],
)
def test_ctrl_c_during_start_up_gives_one_line(program, loading, tmp_path):
    project = Project(tmp_path, boards=[SMALL])
    project.write(
        "hook/sitecustomize.py",
        "import signal, sys\n"
        "def press(event, arguments):\n"
        f"    if event == 'import' and arguments[0] == {loading!r}:\n"
        "        signal.raise_signal(signal.SIGINT)\n"
        "sys.addaudithook(press)\n",
    )
    ladders_run = [Path(sys.executable).with_name("ladders"), "run"]
    done = subprocess.run(
        ladders_run if program == "ladders" else project.command(),
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "hook")},
        capture_output=True,
        text=True,
    )
    said = [line for line in done.stderr.splitlines() if not line.startswith("Using workflow")]
    assert (done.returncode, said) == (1, ["Stopped. Run again to go on from here."])
