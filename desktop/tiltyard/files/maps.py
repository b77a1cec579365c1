"""Reading battle maps: Universal VTT files, and plain pictures."""

import re
from binascii import a2b_base64
from dataclasses import dataclass
from hashlib import sha256
from itertools import pairwise
from math import ceil
from pathlib import Path

import msgspec

from tiltyard.errors import TiltyardError, concerning
from tiltyard.files.disk import MEGABYTE, FileError, decode, read_bytes
from tiltyard.files.pictures import LARGEST_PICTURE, decoded_size
from tiltyard.rules.core.space.board import DOOR, LARGEST_MAP, WALL, Board, Bounds, Picture, Wall
from tiltyard.rules.core.space.wall_editing import with_walls

EXPORTS, PICTURES = (".dd2vtt", ".uvtt", ".df2vtt"), (".png", ".jpg", ".jpeg", ".webp")

_MOST_BYTES = 100 * MEGABYTE
_MOST_POINTS = 250_000  # on the map or off it
_FARTHEST = 1_000_000  # squares
_USUAL_PIXELS = (140, 100, 70, 200, 256, 128, 150, 72, 50)  # to a square, as maps are sold; likeliest first
_SLIVER = 0.02  # of a square: too little to be worth a row of its own


@dataclass(frozen=True)
class MapFile:
    board: Board
    picture: bytes  # empty if it has none
    is_aligned: bool  # the file says where its squares are


class _Point(msgspec.Struct, gc=False):
    x: float
    y: float


class _Resolution(msgspec.Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(msgspec.Struct):
    bounds: tuple[_Point, _Point]
    closed: bool | None = None


class _Export(msgspec.Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def read_map(path: Path) -> MapFile:
    return _read_export(path) if path.suffix.lower() in EXPORTS else _read_picture(path)


def _read_export(path: Path) -> MapFile:
    text = decode(read_bytes(path, _MOST_BYTES))
    if text.count("{") > _MOST_POINTS:
        raise FileError(path, f"holds more than the limit of {_MOST_POINTS:,} points")
    try:
        export = msgspec.json.decode(text, type=_Export, strict=False)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise FileError(path, f"is damaged, or is not a Universal VTT map: {error}") from None
    with concerning(path):
        return _map_of(export)


def _read_picture(path: Path) -> MapFile:
    """Read a plain picture as a map, guessing its squares from its name and its size."""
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


def _map_of(export: _Export) -> MapFile:
    size, origin = export.resolution.map_size, export.resolution.map_origin or _Point(0, 0)
    bounds = bounds_of(size.x, size.y)

    def piece(start: _Point, end: _Point, kind: str, open: bool = False) -> Wall:
        line = (start.x - origin.x, start.y - origin.y, end.x - origin.x, end.y - origin.y)
        if not all(abs(part) <= _FARTHEST for part in line):
            raise TiltyardError(f"is damaged: a {kind} runs from ({start.x:g}, {start.y:g}) to ({end.x:g}, {end.y:g})")
        x1, y1, x2, y2 = (round(part, 4) for part in line)
        return Wall(x1, y1, x2, y2, kind, open)

    outlines = (*(export.line_of_sight or ()), *(export.objects_line_of_sight or ()))
    pieces = [piece(start, end, WALL) for outline in outlines for start, end in pairwise(outline)]
    pieces += [piece(*portal.bounds, DOOR, portal.closed is False) for portal in export.portals or ()]
    board = with_walls(Board(bounds), pieces)
    if data := _unpacked(export.image or ""):
        decoded_size(data)
        board.picture = Picture(sha256(data).hexdigest(), 0, 0, size.x, size.y)
    return MapFile(board, data, is_aligned=True)


def _unpacked(image: str) -> bytes:
    text = (image.partition(",")[2] if image.startswith("data:") else image).strip()
    try:
        data = a2b_base64(text + "==")  # some exporters leave the padding off
    except ValueError:
        data = b""
    if text and not data:
        raise TiltyardError("is damaged: its picture is not base64")
    if len(data) > LARGEST_PICTURE:
        raise TiltyardError(f"holds a picture larger than the limit of {LARGEST_PICTURE // 2**20} MB")
    return data


def _guess_squares(name: str, width: int, height: int) -> tuple[float, float]:
    for across, down in (map(int, found) for found in re.findall(r"(?<!\d)(\d{1,3}) ?[x×X] ?(\d{1,3})(?!\d)", name)):
        fits = across > 1 and down > 1 and abs(across * height / (down * width) - 1) < 0.01
        if fits and max(across, down) <= LARGEST_MAP and width >= 8 * across:
            return across, down
    whole = (size for size in _USUAL_PIXELS if width % size == height % size == 0 and min(width, height) >= 4 * size)
    pixels = max(next(whole, max(width, height) / 30), max(width, height) / LARGEST_MAP)
    return width / pixels, height / pixels
