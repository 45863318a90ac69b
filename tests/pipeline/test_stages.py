import re

from examples import ROOT

from ladders.config.project import PACKAGE
from ladders.pipeline.stages import STAGES


def test_the_table_of_stages_has_every_module_every_rule_and_is_in_the_manual():
    modules = {path.stem for path in PACKAGE.glob("pipeline/stages/[a-z]*.py")}
    workflow = "".join(path.read_text() for path in ROOT.glob("workflow/rules/*.smk"))
    rules = set(re.findall(r"(?m)^(?:rule|checkpoint) (\w+):", workflow))
    assert set(STAGES) == modules == rules
    manual = (ROOT / "docs/workflow.md").read_text(encoding="utf-8")
    assert [name for name in STAGES if f"`{name}`" not in manual] == []


def test_each_patch_of_snakemake_names_a_test_that_exists():
    named = re.findall(r"Test: (\w+)", (PACKAGE / "pipeline/internals.py").read_text())
    tests = "".join(path.read_text() for path in ROOT.glob("tests/pipeline/test_*.py"))
    assert len(named) == 14
    assert [name for name in named if f"def {name}(" not in tests] == []
