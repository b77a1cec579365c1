import json
import struct
import zlib
from base64 import b64encode, encodebytes
from random import Random

import pytest

from tests.support.maps import export, picture, points, saved
from tiltyard.errors import TiltyardError
from tiltyard.files.maps import read_map
from tiltyard.rules.core.space.board import DOOR, WINDOW, Bounds, Wall
from tiltyard.rules.core.space.wall_editing import check_walls
from tiltyard.rules.core.space.walls import room_around


def read(folder, content, name="keep.dd2vtt"):
    return read_map(saved(folder, name, content))


def sized(x, y):
    return export(resolution={"map_size": {"x": x, "y": y}})


def claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + picture()[24:29]
    return picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]


def test_a_cropped_export_is_moved_to_its_origin_and_cut_off_at_its_edge(tmp_path):
    board = read(tmp_path, export()).board
    assert board.bounds == Bounds(0, 0, 8, 6)
    assert board.walls == (Wall(4, 0, 4, 2), Wall(4, 3, 4, 6))
    assert board.doors == (Wall(4, 2, 4, 3, DOOR, False),)


def test_outlines_of_objects_are_walls_and_a_portal_may_be_open(tmp_path):
    outline, portal = points((11, 21), (11, 21), (12, 21)), {"bounds": points((10, 20), (11, 20)), "closed": False}
    content = export(line_of_sight=None, objects_line_of_sight=[outline], portals=[portal])
    board = read(tmp_path, content, "keep.uvtt").board
    assert (board.walls, board.doors) == ((Wall(1, 1, 2, 1),), (Wall(0, 0, 1, 0, DOOR, True),))


def test_a_portal_that_dungeondraft_does_not_close_is_a_window(tmp_path):
    portals = [{"bounds": points((10, 20), (11, 20)), "closed": False}, {"bounds": points((11, 20), (12, 20))}]
    board = read(tmp_path, export(line_of_sight=[], portals=portals), "KEEP.DD2VTT").board
    assert (board.walls, board.doors) == ((Wall(0, 0, 1, 0, WINDOW),), (Wall(1, 0, 2, 0, DOOR),))


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        ("maps/hall.jpg", "a separate file, “hall.jpg”"),
        ("C:\\Maps\\Salle d'été.png", "a separate file, “Salle d'été.png”"),
        ("https://example.org/hall.webp", "a separate file, “hall.webp”"),
        ("é!", "not base64"),
        ({"id": 7}, "not PNG"),
        (b64encode(b"<svg xmlns='http://www.w3.org/2000/svg'/>").decode(), "not PNG"),
        (b64encode(picture()[:70]).decode(), "cannot be read"),
        (b64encode(picture(format="JPEG")[:-20]).decode(), "cannot be read"),
    ],
    ids=range(8),
)
def test_an_unusable_picture_is_noted_and_the_walls_are_kept(tmp_path, image, cause):
    found = read(tmp_path, export(image=image))
    assert (found.picture, found.board.picture, len(found.board.walls)) == (b"", None, 2)
    assert cause in found.notes[0]
    with pytest.raises(TiltyardError, match="has no walls, and its picture"):
        read(tmp_path, export(image=image, line_of_sight=[], portals=[]))


def test_a_damaged_door_or_object_is_noted_and_the_rest_are_kept(tmp_path):
    portals = [*export()["portals"], {"position": {"x": 1, "y": 1}}, {"bounds": points((0, 0), (1e300, 0))}]
    found = read(tmp_path, export(portals=portals, objects_line_of_sight=[[{"x": 1}]]))
    assert found.board == read(tmp_path, export()).board
    assert found.notes == (
        "Left out as damaged: 1 of its 1 outlines of objects.",
        "Left out as damaged: 2 of its 3 doors and windows.",
    )


def test_a_converters_nan_and_bare_line_breaks_do_not_stop_the_rest(tmp_path):
    content = export(environment={"fog": float("nan")}, image=encodebytes(picture()).decode())
    assert read(tmp_path, json.dumps(content).replace("\\n", "\n").encode()) == read(tmp_path, export())


def test_a_picture_of_too_many_bytes_is_refused_in_the_manuals_units(tmp_path):
    with pytest.raises(TiltyardError, match="limit of 64 MB"):
        read(tmp_path, bytes(64 * 2**20 + 1), "vast.png")


def test_a_part_of_a_square_gets_a_whole_one(tmp_path):
    board = read(tmp_path, sized(7.5, "6.001")).board
    assert (board.bounds, board.picture.width) == (Bounds(0, 0, 8, 6), 7.5)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_the_picture_may_be_wrapped_unpadded_or_a_data_address(tmp_path, format):
    data = picture(format=format)
    plain = b64encode(data).decode()
    for image in (encodebytes(data).decode(), plain.rstrip("="), f"data:image/png;base64,{plain}"):
        assert read(tmp_path, export(image=image)).picture == data


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_with_no_picture_is_read_as_an_editor_saved_it(tmp_path, encoding):
    found = read(tmp_path, json.dumps(export(image="")).encode(encoding), "KEEP.UVTT")
    assert (found.board.picture, len(found.board.walls)) == (None, 2)


@pytest.mark.parametrize(
    ("name", "pixels", "squares"),
    [
        ("inn.png", (700, 560), (5, 4)),
        ("inn [25x20].png", (700, 560), (25, 20)),
        ("inn 9x30.png", (700, 560), (5, 4)),
        ("inn.png", (333, 222), (30, 20)),
    ],
)
def test_the_squares_of_a_plain_picture_are_guessed(tmp_path, name, pixels, squares):
    assert read(tmp_path, picture(*pixels), name).board.bounds == Bounds(0, 0, *squares)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"format": 0.3,\n}', "line 2"),
        (b"[1, 2]", "not a Universal VTT map"),
        (json.dumps(export()).encode()[:-40], "is damaged"),
        (b'{"a":' + b"[" * 100_000, "is damaged"),
        (export(line_of_sight=[points((0, 0)) * 250_001]), "limit of 250,000 points"),
        (export(resolution={}), "map_size"),
        (sized(100_000, 6), "500 squares each way"),
        (sized(0, 6), "500 squares each way"),
        (sized("nan", 6), "500 squares each way"),
        (export(line_of_sight=[points((0, 0), (1e300, 4))]), "a wall runs from"),
        (export(line_of_sight=[points(*[(11, 21), (12, 21)] * 10_002)]), "limit of 20,000"),
        (export(line_of_sight=[points(*[(10, 21), (18, 21)] * 4000)]), "longer in all"),
        (export(image=b64encode(claiming(60_000, 60_000)).decode()), "60000×60000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_absurd_map_is_refused_with_its_name_and_the_cause(tmp_path, content, cause):
    with pytest.raises(TiltyardError, match=f"keep.dd2vtt: .*{cause}"):
        read(tmp_path, content)


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


def test_a_mutated_map_is_refused_or_can_be_played_on(tmp_path):
    rng, refused = Random(7), 0
    for attempt in range(400):
        document = export()
        holder, key = rng.choice(list(slots(document)))
        holder[key] = rng.choice((None, [], {}, "", "x", "inf", True, -1, 0, 1e-9, 13.5, 1e308, 10**40, [[]]))
        name, data = (
            ("a.png", bytearray(picture()))
            if attempt % 4 == 0
            else ("a.uvtt", bytearray(json.dumps(document), "ascii"))
        )
        if attempt % 2 == 0:
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            board = read(tmp_path, bytes(data), name).board
        except TiltyardError:
            refused += 1
        else:
            check_walls(board)
            assert (0, 0) in room_around(board, (0, 0))
    assert 100 < refused < 380


def test_a_picture_longer_than_one_part_is_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("tiltyard.files.maps._PART", 8)
    assert read(tmp_path, export(image=encodebytes(picture()).decode())).picture == picture()


def lamp(x, y, squares):
    return {"position": {"x": x, "y": y}, "range": squares}


def test_lights_are_moved_to_the_origin_and_kept_on_their_own_side_of_a_wall(tmp_path):
    lights = [lamp(13.3, 21.5, 4), lamp(11.5, 21.5, 1e5), lamp(99, 21, 3), lamp(12, 22, float("nan")), "torch"]
    found = read(tmp_path, export(lights=lights, line_of_sight=[points((13.4, 20), (13.4, 26))]))
    assert {each.square: each.radius for each in found.board.lights} == {(2, 1): 20, (1, 1): 300}
    assert found.notes == ("Left out as damaged: 2 of its 5 lights.",)


@pytest.mark.parametrize(
    ("environment", "is_dark"),
    [
        ({"baked_lighting": False, "ambient_light": "ff202040"}, True),
        ({"baked_lighting": True, "ambient_light": "ff202040"}, False),
        ({"baked_lighting": False, "ambient_light": "ffffffff"}, False),
        ({"ambient_light": 7}, False),
        (None, False),
    ],
)
def test_only_a_dark_ambient_light_that_is_not_baked_in_darkens_a_map(tmp_path, environment, is_dark):
    assert read(tmp_path, export(environment=environment)).is_dark == is_dark
