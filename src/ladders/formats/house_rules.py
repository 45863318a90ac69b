"""Rules that people write in words of their own. Passing over one would solve another game."""

from collections.abc import Iterator

from ladders.formats.vocabulary import normal, words

_ADVICE = {
    "exact exactly overshoot bounce": "For an exact landing, write rules: {overshoot: stay}",
    "again extra reroll": "Write roll_again: [7] for squares, or rules: {again_on: 6} for a roll",
    "double doubles": "Write rules: {dice_count: 2, again_on: doubles}",
    "chance probability": "A chance for each jump is not supported. For all ladders, write "
    "rules: {ladder_chance: 1/2}, and snake_chance for all snakes",
    "spinner dice die": "Write rules: {die: [1, 2, 3, 4]} with its faces, or dice_count for more",
    "miss skip lose": "Write miss_turns: {19: 1}",
    "bump bumping capture knock kick collision collisions swap block blocking meet": "For pawns "
    "that meet, write rules: {meet: bump}, or swap or block",
}
_ADVICE_ON = {word: advice for signs, advice in _ADVICE.items() for word in signs.split()}
# They may stand beside such a word. Any other, as in dice_colour, shows that it is no rule.
_BESIDE = words(
    "a at to on off of the back start finish end win land landing roll rolls throw go turn turns "
    "square squares rule rules ladder ladders snake snakes climb six pawn pawns player players "
    "opponent opponents allow allowed use must"
)


def advice_on(label: object) -> str | None:
    """What to write instead, if the label names a rule."""
    said = [word for word in words(label) if word not in _BESIDE]
    return _ADVICE_ON[said[0]] if said and _ADVICE_ON.keys() >= set(said) else None


def advice_within(label: object, value: object) -> str | None:
    """The same for a key and all that it holds. A rule that is switched off needs none."""
    heads_rules = words(label)[-1:] in (["rule"], ["rules"])
    labels = list(_switched_on({label: [value] if heads_rules else value}))
    named = next(filter(None, map(advice_on, labels)), None)
    if heads_rules and isinstance(value, dict | list) and labels[1:]:
        return named or "Put those that ladders has under rules. The others are not supported"
    return named


def _switched_on(value: object) -> Iterator[object]:
    if isinstance(value, dict):
        for key, member in value.items():
            if normal(member) not in ("false", "no", "off", "none", "0", ""):
                yield key
                yield from _switched_on([member] if str(key).isdecimal() else member)
    for member in value if isinstance(value, list) else ():
        yield from [member] if isinstance(member, str) else _switched_on(member)
