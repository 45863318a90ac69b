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
