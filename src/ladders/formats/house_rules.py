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
    if said and all(word in _ADVICE_ON for word in said):
        return _ADVICE_ON[said[0]]
    return None


def advice_within(label: object, value: object) -> str | None:
    """The same for a key and all that it holds. A rule that is switched off needs none."""
    said = words(label)
    heads_rules = bool(said) and said[-1] in ("rule", "rules")
    # Under such a heading a bare text names a rule too, as the members of a list do.
    held = [value] if heads_rules else value
    labels = list(_switched_on({label: held}))
    for each in labels:
        if advice := advice_on(each):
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
