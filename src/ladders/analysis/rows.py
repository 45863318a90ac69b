"""A row of each table. results/README.md says what each column holds. None is an empty cell."""

from typing import NamedTuple


class Exact(NamedTuple):
    mean: float | None
    sd: float | None
    mean_rolls: float | None
    shortest: int
    mode: int | None
    p5: int | None
    p25: int | None
    median: int | None
    p75: int | None
    p95: int | None
    p99: int | None
    most_turns_left: float | None


class CurvePoint(NamedTuple):
    turns: float
    probability: float
    finished: float


class Square(NamedTuple):
    square: int
    visits: float
    turns_left: float | None
    rests: bool
    column: int
    row: int


class JumpEffect(NamedTuple):
    from_square: int
    to_square: int
    kind: str
    uses: float | None
    change: float | None
    ends: bool | None
    change_minutes: float | None


class Players(NamedTuple):
    players: int
    mean_rounds: float | None
    mean_total_turns: float | None
    mean_minutes: float | None
    p95_minutes: float | None
    mean_rounds_all: float | None
    mean_minutes_all: float | None
    method: str | None
    margin_total_turns: float | None
    margin_minutes: float | None
    games: int | None
    message: str | None
    p95_method: str | None
    margin_p95_minutes: float | None


class PlayingTime(NamedTuple):
    players: int
    minutes: int
    finished: float
    method: str
    margin: float | None
    share_finished: float | None = None


class MeetingEffect(NamedTuple):
    players: int
    mean_minutes: float | None
    margin_minutes: float | None
    share_minutes: float | None
    first_seat_wins: float | None
    margin_first_seat: float | None
    share_first_seat: float | None


class HeadStart(NamedTuple):
    players: int
    square: int
    win: float


class Odds(NamedTuple):
    square: int
    other_square: int
    win: float


class OwingOdds(NamedTuple):
    square: int
    other_square: int
    other_owed: int
    win: float


class Seat(NamedTuple):
    players: int
    seat: int
    win: float | None
    edge: float | None
    margin: float | None


class HouseRule(NamedTuple):
    rule: str
    mean: float | None
    change: float | None
    ends: bool | None
    own: bool
    description: str
    minutes: float | None
    method: str | None
    margin_minutes: float | None
    p95_minutes: float | None
    p95_method: str | None
    margin_p95_minutes: float | None
    change_minutes: float | None


class Die(NamedTuple):
    sides: int
    mean: float | None
    ends: bool | None
    own: bool


class Observed(NamedTuple):
    overshoot: str
    mean: float | None
    observed_mean: float
    z: float | None
    fits: bool | None
    ends: bool
    own: bool
    games: int
    pooled_margin: float | None
    trial_games: int
    trial_margin: float | None
    longest: float | None
    observed_longest: float | None
    sees_shortest: float | None


class ChecklistItem(NamedTuple):
    of: str
    item: str
    found: int
    wanted: int
    met: bool


class Difference(NamedTuple):
    like: str
    mean: float | None
    like_mean: float | None
    difference: float | None
    own_rules: bool
    fair_difference: float | None
    meets_checklist: bool | None
    bonus: str | None
    minutes: float | None
    like_minutes: float | None
    margin_minutes: float | None
    margin_like_minutes: float | None
    like_p95_minutes: float | None
    margin_like_p95_minutes: float | None


class Transition(NamedTuple):
    from_square: int
    to_square: int
    kind: str
    rolls: str | None


class Step(NamedTuple):
    from_square: int
    to_square: int
    chance: float
    from_owed: int
    to_owed: int


class GameMove(NamedTuple):
    turn: int
    from_square: int
    roll: int
    landed: int | None
    to_square: int
    finishes: bool
    what: str
    dice: str | None
    why: str | None


class Agreement(NamedTuple):
    games: int
    simulated_mean: float
    mean: float
    z: float
    z_limit: float
    gap: float
    gap_limit: float
    agrees: bool


class Bar(NamedTuple):
    first_turn: int
    last_turn: int
    exact: float
    simulated: float
    margin: float


class RunningMean(NamedTuple):
    games: int
    simulated_mean: float
    mean: float
    margin: float


class ExpectedTrial(NamedTuple):
    games: int
    average: float
    margin: float
    average_low: float
    average_high: float
    shortest: float | None
    shortest_low: int | None
    shortest_high: int | None
    longest: float | None
    longest_low: int | None
    longest_high: int | None
    sees_shortest: float | None


class Dealt(NamedTuple):
    players: int
    seat: int
    tables: int
    mean_rounds: float
    mean_total_turns: float
    win: float
    agrees: bool | None = None


class MarkedBoard(NamedTuple):
    pupil: str
    variable: str | None
    status: str
    message: str | None
    cells: int | None
    ladders: int | None
    snakes: int | None
    up: int | None
    down: int | None
    mean: float | None
    difference: float | None
    bonus: str | None
    like: str
    like_mean: float | None
    fair_difference: float | None
    by_hand: bool
    look_at: str


class Variant(NamedTuple):
    """A row of a study's table. The table has a column for each varied key before these."""

    status: str
    message: str | None = None
    mean: float | None = None
    difference: float | None = None
    sd: float | None = None
    shortest: int | None = None
    median: int | None = None
    p95: int | None = None
    minutes: float | None = None
    mean_total_turns: float | None = None
    first_seat_wins: float | None = None
    method: str | None = None
    margin_total_turns: float | None = None
    margin_minutes: float | None = None
    margin_first_seat: float | None = None
    difference_minutes: float | None = None
    p95_minutes: float | None = None
    p95_method: str | None = None
    margin_p95_minutes: float | None = None
    margin_difference_minutes: float | None = None
