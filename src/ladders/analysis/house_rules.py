"""What one change to the rules would do: to one pawn's turns, and to the party's minutes."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from ladders.analysis.effects import MOST_TRANSITIONS, change, within_budget
from ladders.analysis.rows import HouseRule
from ladders.analysis.tables import DataFrame, table
from ladders.analysis.timing import Company, Timing, quick_solution
from ladders.game.board import ROLL_AGAIN, Game
from ladders.game.ending import EndlessError, PlayError, sound_machine
from ladders.game.machine import transition_count
from ladders.game.rules import USUAL_DIE
from ladders.game.words import AT_THE_FINISH, capitalised

_THIRD_SIXES = {
    "play": "",
    "skip": ", but a third 6 is lost",
    "undo": ", but a third 6 undoes the turn",
    "restart": ", but a third 6 sends you to the start",
}


class _Choice(NamedTuple):
    rule: str  # as a board file has it
    words: str
    game: Game


def rules(game: Game, mean: float | None, company: Company, own: Timing) -> DataFrame:
    """The common rules on top of the board's own, and then each of its own switched off."""
    if mean is None or not within_budget(game):
        return table(HouseRule)

    def row(choice: _Choice) -> HouseRule:
        its_mean, timing = None, Timing()
        ends: bool | None = True
        try:
            alone = quick_solution(sound_machine(choice.game), company.players)
        except EndlessError:
            ends = False
        except PlayError:  # it is over a limit
            ends = None
        else:
            its_mean = alone.mean
            timing = own if choice.game == game else company.quick_timing(choice.game, alone)
        return HouseRule(
            rule=choice.rule,
            mean=its_mean,
            change=change(its_mean, mean),
            ends=ends,
            own=choice.game == game,
            description=capitalised(choice.words),
            minutes=timing.minutes,
            method=timing.method,
            margin_minutes=timing.margin,
            p95_minutes=timing.p95,
            p95_method=timing.p95_method,
            margin_p95_minutes=timing.p95_margin,
            change_minutes=change(timing.minutes, own.minutes),
        )

    affordable = (c for c in _choices(game) if transition_count(c.game) <= 10 * MOST_TRANSITIONS)
    return table(HouseRule, map(row, affordable))


def _choices(game: Game) -> list[_Choice]:
    common = list(_common(game))
    tried = [choice.game for choice in common]
    return common + [choice for choice in _switched_off(game) if choice.game not in tried]


def _common(game: Game) -> Iterator[_Choice]:
    """The common house rules that can make a difference on this board."""
    for overshoot, words in AT_THE_FINISH.items():
        yield _Choice(f"overshoot: {overshoot}", words, game.with_rules(overshoot=overshoot))
    if 6 in game.rules.possible_rolls:
        for third, but in _THIRD_SIXES.items():
            variant = game.with_rules(again_on=(6,), third_again=third)
            yield _Choice(f"third_again: {third}", f"a 6 rolls again{but}", variant)
        variant = game.with_rules(enter_on=(6,))
        yield _Choice("enter_on: 6", "a 6 is needed to leave the start", variant)
    yield _Choice("dice_count: 2", "two dice are added up", game.with_rules(dice_count=2))
    if game.board.chained:
        variant = game.with_rules(chains=True)
        yield _Choice("chains: true", "one jump leads on to the next", variant)


def _switched_off(game: Game) -> Iterator[_Choice]:
    """Each rule that is in force, and has an effect on this board."""
    board, own = game.board, game.rules

    def choice(rule: str, words: str, **changes: Any) -> _Choice:
        return _Choice(rule, words, game.with_rules(**changes))

    if own.die != USUAL_DIE:
        yield choice("die: 6", "the dice have the usual six sides", die=USUAL_DIE)
    if own.dice_count > 1:
        numbers = own.again_on_numbers
        yield choice("dice_count: 1", "only one die is rolled", dice_count=1, again_on=numbers)
    if own.chains and board.chained:
        yield choice("chains: false", "a move takes only one jump", chains=False)
    if own.again_on:
        yield choice("again_on: []", "no roll of the dice earns another", again_on=())
    if own.again_on and own.third_again != "play":
        rule = f"third_again: play, again_on: [{', '.join(map(str, own.again_on))}]"
        yield choice(rule, "a third extra roll is played like any other", third_again="play")
    if own.enter_on:
        yield choice("enter_on: []", "any roll leaves the start", enter_on=())
    if own.one_die_from is not None and own.dice_count > 1:
        yield choice("one_die_from: null", "all the dice are rolled to the end", one_die_from=None)
    if own.ladder_chance < 1 and board.ladders:
        yield choice("ladder_chance: 1", "ladders always work", ladder_chance=Fraction(1))
    if own.snake_chance < 1 and board.snakes:
        yield choice("snake_chance: 1", "snakes always bite", snake_chance=Fraction(1))
    if own.pawns_meet:
        yield choice("meet: share", "pawns simply share a square", meet="share")
    if board.miss_turns:
        variant = game.with_board(effects=dict.fromkeys(board.roll_again, ROLL_AGAIN))
        yield _Choice("miss_turns: {}", "no square costs a turn", variant)
    if board.roll_again:
        variant = game.with_board(effects=board.miss_turns)
        yield _Choice("roll_again: []", "no square gives another roll", variant)
