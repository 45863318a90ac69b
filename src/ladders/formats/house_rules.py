"""Rules that people write in words of their own. Passing over one would solve another game."""

from collections.abc import Iterator
from typing import NamedTuple

from ladders.formats.spelling import Form, Settings, to_write
from ladders.formats.vocabulary import normal, words


class Rule(NamedTuple):
    """Our nearest settings for a word, with example values."""

    settings: Settings
    advice: str  # with {} in the place of the settings


_RULES = {
    "exact exactly overshoot bounce": Rule({"overshoot": "stay"}, "For an exact landing, write {}"),
    "again extra reroll": Rule(
        {"again_on": 6}, "For a roll that earns another, write {}. For squares, use roll_again"
    ),
    "double doubles": Rule({"dice_count": 2, "again_on": "doubles"}, "Write {}"),
    "chance probability": Rule(
        {"ladder_chance": "1/2"},
        "A chance for each jump is not supported. For all ladders, write {}, "
        "and snake_chance for all snakes",
    ),
    "spinner dice die": Rule(
        {"die": [1, 2, 3, 4]}, "Write {} with its faces, or dice_count for more"
    ),
    "miss skip lose": Rule({"miss_turns": {19: 1}}, "Write {}"),
    "bump bumping capture knock kick collision collisions swap block blocking meet": Rule(
        {"meet": "bump"}, "For pawns that meet, write {}, or swap or block"
    ),
}
_RULE_FOR = {word: rule for signs, rule in _RULES.items() for word in signs.split()}
# They may stand beside such a word. Any other, as in dice_colour, shows that it is no rule.
_BESIDE = words(
    "a at to on off of the back start finish end win land landing roll rolls throw go turn turns "
    "square squares rule rules ladder ladders snake snakes climb six pawn pawns player players "
    "opponent opponents allow allowed use must"
)


def rule_named(label: object) -> Rule | None:
    """The rule that the label names, if it names a rule and nothing else."""
    said = [word for word in words(label) if word not in _BESIDE]
    if said and all(word in _RULE_FOR for word in said):
        return _RULE_FOR[said[0]]
    return None


def rule_mentioned(label: object) -> Rule | None:
    """The first rule that any word of the label names."""
    return next((_RULE_FOR[word] for word in words(label) if word in _RULE_FOR), None)


def advice_on(label: object, form: Form) -> str | None:
    """What to write instead, if the label names a rule."""
    rule = rule_named(label)
    return rule.advice.format(to_write(rule.settings, form)) if rule else None


def advice_within(label: object, value: object, form: Form) -> str | None:
    """The same for a key and all that it holds. A rule that is switched off needs none."""
    said = words(label)
    heads_rules = bool(said) and said[-1] in ("rule", "rules")
    # Under such a heading a bare text names a rule too, as the members of a list do.
    held = [value] if heads_rules else value
    labels = list(_switched_on({label: held}))
    for each in labels:
        if advice := advice_on(each, form):
            return advice
    if heads_rules and isinstance(value, dict | list) and len(labels) > 1:
        return "Put those that ladders has under rules. The others are not supported"
    return None


def _switched_on(value: object) -> Iterator[object]:
    """Each key that isn't set to false or the like, and each text in a list, at any depth."""
    if isinstance(value, dict):
        for key, member in value.items():
            if normal(member) in ("false", "no", "off", "none", "0", ""):
                continue
            yield key
            is_square = str(key).isdecimal()  # its text is the rule, as in {19: miss a turn}
            yield from _switched_on([member] if is_square else member)
    elif isinstance(value, list):
        for member in value:
            if isinstance(member, str):
                yield member
            else:
                yield from _switched_on(member)
