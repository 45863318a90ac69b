"""The Slurm profile against a real one-node Slurm, in namespaces of its own with only loopback.

It needs root, Debian's slurm-wlm, munge and iproute2, and the `slurm` extra.
"""

import shlex
import socket
import subprocess

import pytest
from projects import SMALL, Project

from ladders.pipeline.playing import SHARD

SLURM_CONF = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
JobCompType=jobcomp/filetxt
JobCompLoc={folder}/completed.txt
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000
PartitionName=main Nodes=ALL Default=YES State=UP
"""
CLUSTER = """
ip link set lo up
ip address add 127.0.0.2/8 dev lo
mount --bind {folder}/etc /etc/slurm
mungekey --create --keyfile {folder}/munge.key
munged --force --key-file {folder}/munge.key --socket {folder}/munge.socket \
    --pid-file {folder}/munge.pid --log-file {folder}/munge.log --seed-file {folder}/munge.seed
slurmctld
slurmd
timeout 60 bash -c 'until sinfo | grep -q idle; do sleep 1; done'
{snakemake}
"""
OPTIONS = (
    *("--profile", "profiles/slurm", "--slurm-no-account", "--slurm-status-command", "squeue"),
    *("--slurm-init-seconds-before-status-checks", "2"),
)


@pytest.mark.slurm
def test_slurm_gives_the_same_results_as_a_local_run(tmp_path):
    designed = {"name": "designed", "like": "worksheet", "design": {"longer_by": 1}}
    config = {"games": SHARD + 10, "boards": [SMALL, designed]}
    config["studies"] = [{"name": "dice", "like": "classic", "vary": {"die": "4..6"}}]
    local, remote = (Project(tmp_path / name, **config) for name in ("local", "remote"))
    local.run()

    folder = tmp_path / "slurm"
    (folder / "etc").mkdir(parents=True)
    host = socket.gethostname().split(".")[0]
    (folder / "etc/slurm.conf").write_text(SLURM_CONF.format(host=host, folder=folder))
    script = CLUSTER.format(folder=folder, snakemake=shlex.join(remote.command(*OPTIONS)))
    # The daemons end with the process namespace.
    isolated = ["unshare", "--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
    subprocess.run([*isolated, "bash", "-ec", script], cwd=remote.folder, check=True, timeout=900)

    assert remote.everything() == local.everything()
    # One design, one part of the study, and for each board a solve, two shards and the table.
    assert (folder / "completed.txt").read_text().count("JobState=COMPLETED") == 10
