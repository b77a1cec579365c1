"""Reading battle maps: Universal VTT files, and plain pictures."""

import json
import re
from binascii import a2b_base64
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import count, pairwise
from math import ceil
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

import msgspec

from tiltyard.errors import TiltyardError, concerning
from tiltyard.files.disk import MEGABYTE, FileError, decode, read_bytes
from tiltyard.files.map_lights import is_dark, lights_on
from tiltyard.files.pictures import LARGEST_PICTURE, UnreadablePictureError, check_length, decoded_size
from tiltyard.rules.core.space.board import DOOR, LARGEST_MAP, WALL, WINDOW, Board, Bounds, Picture, Point, Wall
from tiltyard.rules.core.space.wall_editing import with_walls

T = TypeVar("T")

EXPORTS, PICTURES = (".dd2vtt", ".uvtt", ".df2vtt"), (".png", ".jpg", ".jpeg", ".webp")

_MOST_BYTES = 100 * MEGABYTE
_MOST_POINTS = 250_000  # on the map or off it
_LONGEST_PATH = 2000
_PART = 2**20  # letters of base64
_FARTHEST = 1_000_000  # squares
_USUAL_PIXELS = (140, 100, 70, 200, 256, 128, 150, 72, 50)  # to a square, as maps are sold; likeliest first
_SLIVER = 0.02  # of a square: too little to be worth a row of its own


@dataclass(frozen=True)
class MapFile:
    board: Board
    picture: bytes  # empty if it has none
    is_aligned: bool  # the file says where its squares are
    notes: tuple[str, ...] = ()  # a sentence for each part that was left out
    is_dark: bool = False  # the file means it to be dark, but for its lights


class _Point(msgspec.Struct, gc=False):
    x: float
    y: float


class _Resolution(msgspec.Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(msgspec.Struct):
    bounds: tuple[_Point, _Point]
    closed: bool | None = None


class _Light(msgspec.Struct):
    position: _Point
    range: float


class _Export(msgspec.Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    # A map can do without these, so each is read apart from the rest.
    objects_line_of_sight: Any = None
    portals: Any = None
    image: Any = None
    lights: Any = None
    environment: Any = None


def read_map(path: Path) -> MapFile:
    return _read_export(path) if path.suffix.lower() in EXPORTS else _read_picture(path)


def _read_export(path: Path) -> MapFile:
    text, points = decode(read_bytes(path, _MOST_BYTES)).text, count(1)

    def counted(value: dict[str, Any]) -> dict[str, Any]:
        if "x" in value and next(points) > _MOST_POINTS:
            raise FileError(path, f"holds more than the limit of {_MOST_POINTS:,} points")
        return value

    try:
        # Unlike msgspec's own parser, this takes the NaN and the bare line breaks that converters write.
        export = msgspec.convert(json.loads(text, object_hook=counted, strict=False), _Export, strict=False)
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        raise FileError(path, f"is damaged, or is not a Universal VTT map: {error}") from None
    with concerning(path):
        return _map_of(export, is_dungeondraft=path.suffix.lower() == ".dd2vtt")


def _read_picture(path: Path) -> MapFile:
    """Read a plain picture as a map, guessing its squares from its name and its size."""
    with concerning(path):
        check_length(path.stat().st_size if path.is_file() else 0)
    data = read_bytes(path, LARGEST_PICTURE)
    with concerning(path):
        across, down = _guess_squares(path.stem, *decoded_size(data))
    picture = Picture(sha256(data).hexdigest(), 0, 0, across, down)
    return MapFile(Board(bounds_of(across, down), picture=picture), data, is_aligned=False)


def bounds_of(across: float, down: float) -> Bounds:
    """Return enough squares for a picture that ends this far from the origin."""
    if not all(0 < size <= LARGEST_MAP + _SLIVER for size in (across, down)):
        raise TiltyardError(f"a map must be from 1 to {LARGEST_MAP} squares each way, not {across:g} × {down:g}")
    return Bounds(0, 0, max(2, ceil(across - _SLIVER)), max(2, ceil(down - _SLIVER)))


def _map_of(export: _Export, is_dungeondraft: bool) -> MapFile:
    size, origin = export.resolution.map_size, export.resolution.map_origin or _Point(0, 0)
    bounds, outlines = bounds_of(size.x, size.y), export.line_of_sight or []
    objects, portals = _listed(export.objects_line_of_sight), _listed(export.portals)

    def walls(outline: list[_Point]) -> list[Wall]:
        return [_piece(start, end, origin, WALL) for start, end in pairwise(outline)]

    def opening(portal: _Portal) -> list[Wall]:
        if is_dungeondraft and portal.closed is False:  # there it means that light passes
            return [_piece(*portal.bounds, origin, WINDOW)]
        return [_piece(*portal.bounds, origin, DOOR, portal.closed is False)]

    def lamp(light: _Light) -> list[tuple[Point, float]]:
        at = light.position.x - origin.x, light.position.y - origin.y
        if not all(abs(part) <= _FARTHEST for part in (*at, light.range)):
            raise TiltyardError("is damaged")
        return [(at, light.range)]

    notes: list[str] = []
    pieces = [wall for outline in outlines for wall in walls(outline)]
    pieces += _usable(objects, list[_Point], walls, "outlines of objects", notes)
    pieces += _usable(portals, _Portal, opening, "doors and windows", notes)
    board, picture = with_walls(Board(bounds), pieces), b""
    board.lights = lights_on(board, _usable(_listed(export.lights), _Light, lamp, "lights", notes), notes)
    try:
        picture = _picture_in(export.image)
    except UnreadablePictureError as error:
        if not (board.walls or board.doors):
            raise TiltyardError(f"has no walls, and {error}") from None
        notes.append(f"It comes without a picture, because {error}.")
    if picture:
        board.picture = Picture(sha256(picture).hexdigest(), 0, 0, size.x, size.y)
    return MapFile(board, picture, is_aligned=True, notes=tuple(notes), is_dark=is_dark(export.environment))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _usable(
    parts: list[Any], shape: Any, convert: Callable[[Any], list[T]], plural: str, notes: list[str]
) -> Iterator[T]:
    """Yield the walls or the light of each part that can be read, and add a note if any cannot."""
    damaged = 0
    for part in parts:
        try:
            yield from convert(msgspec.convert(part, shape, strict=False))
        except (msgspec.ValidationError, TiltyardError):
            damaged += 1
    if damaged:
        notes.append(f"Left out as damaged: {damaged:,} of its {len(parts):,} {plural}.")


def _piece(start: _Point, end: _Point, origin: _Point, kind: str, open: bool = False) -> Wall:
    line = (start.x - origin.x, start.y - origin.y, end.x - origin.x, end.y - origin.y)
    if not all(abs(part) <= _FARTHEST for part in line):
        raise TiltyardError(f"is damaged: a {kind} runs from ({start.x:g}, {start.y:g}) to ({end.x:g}, {end.y:g})")
    x1, y1, x2, y2 = (round(part, 4) for part in line)
    return Wall(x1, y1, x2, y2, kind, open)


def _picture_in(image: Any) -> bytes:
    """Return the picture that an export holds as base64, or nothing if it has none."""
    text = str(image or "").strip()
    if text.startswith("data:"):
        text = text.partition(",")[2]
    elif isinstance(image, str) and "." in text and len(text) < _LONGEST_PATH:
        name = "".join(filter(str.isprintable, PureWindowsPath(text).name))
        raise UnreadablePictureError(f"its picture is a separate file, “{name[:80]}”")
    text = "".join(text.split())
    try:
        # In parts, since one long call would stop the window's thread too. Some exporters leave the padding off.
        data = b"".join(a2b_base64(text[at : at + _PART] + "==") for at in range(0, len(text), _PART))
    except ValueError:
        raise UnreadablePictureError("its picture is damaged: it is not base64") from None
    if text:
        decoded_size(data)
    return data


def _guess_squares(name: str, width: int, height: int) -> tuple[float, float]:
    for across, down in (map(int, found) for found in re.findall(r"(?<!\d)(\d{1,3}) ?[x×X] ?(\d{1,3})(?!\d)", name)):
        fits = across > 1 and down > 1 and abs(across * height / (down * width) - 1) < 0.01
        if fits and max(across, down) <= LARGEST_MAP and width >= 8 * across:
            return across, down
    whole = (size for size in _USUAL_PIXELS if width % size == height % size == 0 and min(width, height) >= 4 * size)
    pixels = max(next(whole, max(width, height) / 30), max(width, height) / LARGEST_MAP)
    return width / pixels, height / pixels
