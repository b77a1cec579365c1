from hypothesis import given, settings
from hypothesis import strategies as st

from tiltyard.rules.core.edits.board_edits import room_at
from tiltyard.rules.core.space.board import DOOR, Board, Bounds, Wall
from tiltyard.rules.core.space.fog import Fog

SQUARES = [(x, y) for x in range(-3, 4) for y in range(-1, 2)]


@settings(derandomize=True)
@given(st.booleans(), st.lists(st.tuples(st.lists(st.sampled_from(SQUARES)), st.booleans()), max_size=6))
def test_fog_hides_just_what_was_last_covered(covered, strokes):
    fog, hidden = Fog(covered), dict.fromkeys(SQUARES, covered)
    for squares, cover in strokes:
        fog = fog.changed(squares, cover)
        hidden |= dict.fromkeys(squares, cover)
    assert {square: fog.hides(square) for square in SQUARES} == hidden
    in_runs = [(x + step, y) for x, y, length in fog.runs() for step in range(length)]
    assert sorted(in_runs) == [square for square in SQUARES if hidden[square] != covered]
    assert fog.changed(SQUARES, covered) == Fog(covered)


def test_a_room_ends_at_an_open_door():
    board = Board(Bounds(0, 0, 4, 1), doors=(Wall(2, 0, 2, 1, DOOR, open=True),))
    assert room_at(board, (0, 0)) == {(0, 0), (1, 0)}
