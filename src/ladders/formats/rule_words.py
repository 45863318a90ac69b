"""The words that may mean a rule. To pass over one could solve another game than the file's.

Nothing here works out what a rule says. The words only tell which settings to ask for.
"""

import re
from collections import Counter
from collections.abc import Iterator

from ladders.formats.vocabulary import normal, words

_WORDS_FOR = {
    "start": "start starts starting begin begins",
    "overshoot": "exact exactly precisely overshoot overshoots overshooting overthrow "
    "bounce bounces bouncing rebound backward backwards past beyond exceed exceeds excess stay "
    "stays land lands landing need needs needed roll rolls rolled throw throws",
    "die": "die sided sides faces spinner d4 d8 d10 d12 d20 roll rolls rolled throw throws",
    "dice_count": "dice roll rolls rolled throw throws",
    "again_on": "again another extra twice reroll rerolls double doubles six sixes 6s "
    "roll rolls rolled throw throws",
    "third_again": "third thrice consecutive sixes 6s",
    "enter_on": "enter enters start starts starting begin begins need needs needed six "
    "roll rolls rolled throw throws",
    "chains": "chain chains chained chaining",
    "ladder_chance": "chance probability",
    "snake_chance": "chance probability",
    "meet": "meet bump bumps bumped bumping capture captures captured knock knocks knocked kick "
    "kicks kicked collision collisions swap swaps block blocks blocked blocking occupied "
    "opponent opponents someone somebody another share land lands landing",
    "miss_turns": "miss misses skip skips lose loses",
    "roll_again": "again extra reroll",
}
SETTINGS_FOR = {
    word: [setting for setting, others in _WORDS_FOR.items() if word in others.split()]
    for its_words in _WORDS_FOR.values()
    for word in its_words.split()
}
# In a key, these say nothing by themselves. Any other word, as in dice_colour, shows it is no rule.
_BESIDE = words(
    "a at to on off of the back start finish end win land landing roll rolls throw go turn turns "
    "square squares rule rules ladder ladders snake snakes climb six pawn pawns player players "
    "opponent opponents allow allowed use must need needs needed required mode behaviour behavior "
    "policy type"
)
_PATH = re.compile(r"(?<!\S)\S+[./][A-Za-z]\S*")  # such as dice.png


def settings_in(text: str) -> list[str]:
    """The settings that a text may speak of.

    Of those that one word may mean, the ones count that most of the text's words may mean. So 'six'
    means `again_on` beside 'again', and `enter_on` beside 'start'.
    """
    choices = [SETTINGS_FOR[word] for word in words(_PATH.sub(" ", text)) if word in SETTINGS_FOR]
    votes = Counter(setting for choice in choices for setting in choice)
    meant: set[str] = set()
    for choice in choices:
        most = max(votes[setting] for setting in choice)
        meant.update(setting for setting in choice if votes[setting] == most)
    return [setting for setting in _WORDS_FOR if setting in meant]


def settings_named(label: object) -> list[str]:
    """All the settings that a key may mean, if it names a rule and nothing else."""
    telling = [word for word in words(label) if word not in _BESIDE]
    if not telling or not all(word in SETTINGS_FOR for word in telling):
        return []
    return list(dict.fromkeys(setting for word in telling for setting in SETTINGS_FOR[word]))


def is_worded_as_a_rule(label: str) -> bool:
    """Whether a name has only the words of rules, as EXACT_LANDING and need_six_to_start do."""
    said = words(label)
    is_a_phrase = len(said) > 1 and set(said) <= set(_BESIDE) and settings_in(label)
    return bool(is_a_phrase or settings_named(label))


def settings_under(label: object, value: object) -> list[str]:
    """The same for a key and all that it holds. A rule that is switched off is no rule."""
    # Under such a heading a bare text names a rule too, as the members of a list do.
    held = [value] if heads_rules(label) else value
    return next(filter(None, map(settings_named, switched_on({label: held}))), [])


def heads_rules(label: object) -> bool:
    return words(label)[-1:] in (["rule"], ["rules"])


def switched_on(value: object) -> Iterator[object]:
    """Each key that isn't set to false or the like, and each text in a list, at any depth."""
    if isinstance(value, dict):
        for key, member in value.items():
            if normal(member) in ("false", "no", "off", "none", "0", ""):
                continue
            yield key
            is_square = str(key).isdecimal()  # its text is the rule, as in {19: miss a turn}
            yield from switched_on([member] if is_square else member)
    elif isinstance(value, list):
        for member in value:
            if isinstance(member, str):
                yield member
            else:
                yield from switched_on(member)
