"""Reading the config, strictly, and refusing a bad one before any job runs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from ladders.config.entry import Entry
from ladders.config.globs import from_its_folder_down
from ladders.config.settings import (
    TO_ORDER_NUMBERS,
    BoardEntry,
    ConfigFile,
    DesignKeys,
    EntryKeys,
    ObservedKeys,
    Settings,
    StudyKeys,
)
from ladders.config.stray_lines import refuse_stray_board
from ladders.formats.encoding import decode, read_bytes
from ladders.formats.markup.parse import parse_yaml
from ladders.formats.plain import UnreadableError, all_pairs, as_plain, one_line, shown
from ladders.formats.schema import complaint
from ladders.formats.vocabulary import JUMP_KEYS, key_for, normal, rule_for

DEFAULT_CONFIG = Path("config/config.yaml")
_NESTED: dict[str, type[BaseModel]] = {"design": DesignKeys, "observed": ObservedKeys}
Model = TypeVar("Model", bound=BaseModel)


class ConfigError(Exception):
    """Each argument is one fault, with the file, the key and the mend."""

    def __str__(self) -> str:
        return "\n".join(self.args)


class ConfigText(NamedTuple):
    path: Path
    content: bytes  # as it was read


@dataclass(frozen=True)
class Config:
    settings: Settings
    entries: list[Entry]
    studies: dict[str, StudyKeys]  # by their place in the config
    listed_studies: list[Any]  # as they were written
    sources: dict[str, ConfigText] = field(default_factory=dict)  # by what a message calls each


def read_config(files: Sequence[Path], arguments: Sequence[str] = ()) -> Config:
    """The default config, then each of `files`, then those of --config: the later wins by key."""
    overrides = dict(map(_override, arguments))
    paths = list(files)
    # With no other config, a missing default is loaded all the same, so that it is reported.
    if DEFAULT_CONFIG.exists() or not (files or overrides):
        paths.insert(0, DEFAULT_CONFIG)
    sources = list(map(_source, paths))
    layers = [(_label(source.path), _load(source)) for source in sources]
    config = _config([*layers, ("--config", overrides)])
    return replace(config, sources={_label(source.path): source for source in sources})


def module_config(given: Mapping[str, Any]) -> Config:
    """What a host workflow passes to the module is the only config."""
    origin = "the config of the module ladders"
    if not isinstance(given, Mapping):
        raise ConfigError(f"{origin}: this is {shown(given)}. Pass a mapping, with the key boards.")
    return _config([(origin, as_plain(given))])


def _config(layers: Sequence[tuple[str, dict[str, Any]]]) -> Config:
    values = {key: value for _, layer in layers for key, value in layer.items()}
    origins = {key: origin for origin, layer in layers for key in layer}
    first_origin, _ = layers[0]
    origin = origins.get("boards", first_origin)

    faults: list[str] = []
    entries = values.pop("boards", None) or []
    listed_studies = values.pop("studies", None) or []
    settings = _validated(Settings, values, ConfigFile.model_fields, origins, faults)
    studies = _studies(listed_studies, origins.get("studies", origin), faults)
    is_empty = not (entries or studies or faults)
    if is_empty or not isinstance(entries, list):
        faults.append(f"{origin}: boards: list at least one, a line each, as in '- classic'.")
        entries = []
    read = [_entry(entry, origin, number, faults) for number, entry in enumerate(entries, 1)]
    if settings and (problem := _output_problem(settings.root)):
        faults.append(f"{origins.get('output', origin)}: output: {problem}. Choose another folder.")
    if faults or settings is None:
        raise ConfigError(*faults)
    return Config(
        settings=settings,
        entries=[entry for entry in read if entry],
        studies=studies,
        listed_studies=listed_studies,
    )


def _override(argument: str) -> tuple[str, Any]:
    """Read one --config setting as it was typed.

    Snakemake would turn 100.000 into 100.0, and null into text.
    """
    key, _, text = argument.partition("=")
    try:
        is_yaml = text.strip() in ("", "null") or text.lstrip().startswith(("[", "{", "'", '"'))
        value = parse_yaml(text) if is_yaml else text
        _refuse_repeats(value)
    except UnreadableError as error:
        raise ConfigError(f"--config: {key}: {error}.") from None
    return key, value


def _label(path: Path) -> str:
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    return one_line(str(path))


def _source(path: Path) -> ConfigText:
    if path == DEFAULT_CONFIG and not path.exists():
        raise ConfigError(f"{path}: there is no such file. 'ladders init .' writes a first one.")
    try:
        return ConfigText(path, read_bytes(path))
    except UnreadableError as error:
        raise ConfigError(f"{_label(path)}: {error}.") from None


def _load(source: ConfigText) -> dict[str, Any]:
    try:
        text = decode(source.content)
        refuse_stray_board(text)
        data = parse_yaml(text) or {}
        if not isinstance(data, dict):
            raise UnreadableError(f"holds {shown(data)}. Begin with the key 'boards:'")
        _refuse_repeats(data)
    except UnreadableError as error:
        raise ConfigError(f"{_label(source.path)}: {error}.") from None
    return data


def _refuse_repeats(data: Any) -> None:
    """Refuse a key that is given twice.

    Two jumps from one square are left for that board's own job to report, so that the other boards
    can run.
    """
    if isinstance(data, list):
        for member in data:
            _refuse_repeats(member)
    elif isinstance(data, dict):
        if repeats := getattr(data, "repeats", None):
            key, _ = repeats[0]
            raise UnreadableError(f"{shown(key)}: this key is given twice. Keep one")
        for key, value in data.items():
            if key_for(key) in JUMP_KEYS and getattr(value, "repeats", None):
                data[key] = [list(pair) for pair in all_pairs(value)]
            _refuse_repeats(data[key])


def _entry(entry: Any, file: str, number: int, faults: list[str]) -> Entry | None:
    if not isinstance(entry, dict):
        is_path = any(sign in str(entry) for sign in "/.*")
        key = "file" if is_path else "name"
        entry = {key: entry or ""}
    origin = f"{file}, board {_called(entry) or number}"
    inline = {key: value for key, value in entry.items() if key_for(key)}
    own = {normal(key) or key: value for key, value in entry.items() if key not in inline}
    for key in list(own):
        if place := _right_place(key):
            faults.append(f"{origin}: {key}: {place}.")
            del own[key]
    keys = _validated(EntryKeys, own, BoardEntry.model_fields, dict.fromkeys(own, origin), faults)
    if keys is None:
        return None
    if problem := _entry_problem(keys, inline):
        faults.append(f"{origin}: {problem}.")
    return Entry(origin, keys, inline)


def _right_place(key: str) -> str | None:
    """Where a key belongs, if it is one of ours but not one of an entry."""
    if rule_for(key):
        return f"a rule belongs under rules. Write rules: {{{key}: …}}"
    places = []
    if key in ConfigFile.model_fields:
        places.append("at the top level of the config, where it holds for all boards")
    if key in DesignKeys.model_fields:
        places.append("under design, to order a board")
    return f"this key belongs {', or '.join(places)}. Move it there" if places else None


def _called(entry: Mapping[str, Any]) -> str | None:
    """What messages call the entry. The report has them too, so a class's path is cut short."""
    label = entry.get("name") or entry.get("file")
    if not isinstance(label, str):
        return None
    if entry.get("like") and not entry.get("name"):
        return shown(from_its_folder_down(Path(label), label))
    return shown(label)


def _studies(entries: Any, file: str, faults: list[str]) -> dict[str, StudyKeys]:
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        faults.append(
            f"{file}: studies: list each as in '- {{name: a, like: classic, vary: …}}'. "
            "A board belongs under boards."
        )
        return {}
    studies = {}
    for number, entry in enumerate(entries, 1):
        called = shown(entry["name"]) if entry.get("name") else number
        origin = f"{file}, study {called}"
        origins = dict.fromkeys([*entry, *StudyKeys.model_fields], origin)
        if origin in studies:
            faults.append(f"{origin}: name: two studies have it. Rename one.")
        elif keys := _validated(StudyKeys, entry, StudyKeys.model_fields, origins, faults):
            studies[origin] = keys
    return studies


def _entry_problem(keys: EntryKeys, inline: Mapping[str, Any]) -> str | None:
    if not (keys.name or keys.file):
        return "name: this entry has neither a name nor a file. Add one"
    has_jumps = any(key_for(key) in JUMP_KEYS for key in inline)
    if not keys.design:
        return None
    if keys.change or has_jumps:
        return (
            "design: the search places the jumps. Remove the entry's own, or the design. "
            f"{TO_ORDER_NUMBERS}"
        )
    if (keys.design.longer_by or keys.design.shorter_by) and not keys.like:
        return "design: longer_by and shorter_by need a board to measure from. Add a like"
    return None


def _output_problem(folder: Path) -> str | None:
    output = str(folder)
    if "{" in output or "}" in output or not output.isprintable():
        return "Snakemake cannot take braces or control characters in a path"
    if folder.resolve() == Path.cwd():
        return "the results would be mixed with your own boards"
    if any(path.is_file() for path in (folder, *folder.parents)):
        return f"{shown(output)} is a file, or lies below one"
    return None


def _validated(
    model: type[Model],
    values: dict[str, Any],
    known_keys: Iterable[str],
    origins: Mapping[str, str],
    faults: list[str],
) -> Model | None:
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        for error in invalid.errors():
            place = [str(part) for part in error["loc"]]
            key = place[0]
            beside = _NESTED.get(key, model).model_fields if len(place) > 1 else known_keys
            faults.append(f"{origins[key]}: {': '.join(place)}: {complaint(error, beside)}")
        return None
