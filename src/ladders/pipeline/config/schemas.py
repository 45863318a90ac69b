"""The JSON Schemas for editors: python -m ladders.pipeline.config.schemas FOLDER."""

import json
import sys
from pathlib import Path

from pydantic.json_schema import GenerateJsonSchema

from ladders.formats.schema import BoardFile
from ladders.pipeline.config.settings import ConfigFile


def schemas() -> dict[str, str]:
    """The text of each schema, by its file name."""
    dialect = {"$schema": GenerateJsonSchema.schema_dialect}
    return {
        name: json.dumps(dialect | model.model_json_schema(), indent=2) + "\n"
        for name, model in (("board.json", BoardFile), ("config.json", ConfigFile))
    }


if __name__ == "__main__":
    for name, text in schemas().items():
        Path(sys.argv[1], name).write_text(text, encoding="utf-8")
