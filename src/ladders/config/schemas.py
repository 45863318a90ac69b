"""The JSON Schemas for editors: python -m ladders.config.schemas FOLDER."""

import json
import sys
from pathlib import Path

from pydantic.json_schema import GenerateJsonSchema

from ladders.config.settings import ConfigFile
from ladders.formats.schema import BoardFile


def schemas() -> dict[str, str]:
    """The text of each schema, by its file name."""
    dialect = {"$schema": GenerateJsonSchema.schema_dialect}
    # A board file may also be nothing but its jumps, as a mapping or a list.
    bare_jumps = {"type": ["object", "array"], "patternProperties": {r"^\d+$": {"type": "integer"}}}
    by_name = {
        "board.json": dialect | BoardFile.model_json_schema() | bare_jumps,
        "config.json": dialect | ConfigFile.model_json_schema(),
    }
    return {name: json.dumps(schema, indent=2) + "\n" for name, schema in by_name.items()}


if __name__ == "__main__":
    for name, text in schemas().items():
        Path(sys.argv[1], name).write_text(text, encoding="utf-8")
