"""The shape of a `.tiltyard` file's JSON. Docstrings and descriptions here are published in its schema."""

import datetime
import re
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from tiltyard.errors import TiltyardError
from tiltyard.files.disk import MEGABYTE, OnPart, decode

FORMAT: Literal["tiltyard"] = "tiltyard"
VERSION = 2

LARGEST_DOCUMENT = 200 * MEGABYTE
TOO_MUCH_DATA = f"its data apart from pictures is larger than the limit of {LARGEST_DOCUMENT // MEGABYTE} MB"
MOST_VALUES = 20_000_000  # a few kilobytes of zip could otherwise decode to gigabytes of empty lists
MOST_ENTRIES, MOST_FIGHTS, MOST_HISTORY, MOST_LOADOUTS = 200_000, 1_000, 100_000, 100
MOST_COPIES, MOST_IDS, MOST_TURNS = 6, 20, 10**9  # that a shared entry remembers
LONGEST_AUTHOR, LONGEST_MESSAGE = 100, 500
_COUNTED = {"entries": "entries", "fights": "fights", "loadouts": "loadouts"} | dict.fromkeys(
    ("history", "marks"), "steps of history"
)
_LARGEST_INDENTED = 2 * MEGABYTE

Id = Annotated[str, Meta(pattern="^[A-Za-z0-9_.:-]{1,64}$")]
PictureId = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", description="The SHA-256 of a picture in the file.")]
Moment = Annotated[float, Meta(ge=0, le=2**33, description="Seconds since 1970, UTC.")]
Index = Annotated[int, Meta(ge=0, le=MOST_HISTORY)]
Holder = Annotated[str, Meta(pattern="^[0-9a-f]{0,32}$", description="A library. Empty: one that never imported it.")]
Turn = Annotated[int, Meta(ge=0, le=MOST_TURNS, description="Above that of each copy that has gone into it.")]
JsonObject = dict[str, Any]
# An object that is decoded later. Decoding a long history in one call would keep every other thread waiting.
RawObject = Annotated[msgspec.Raw, Meta(extra_json_schema={"type": "object"})]


class _Strict(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class PackedLoadout(_Strict):
    """What a creature carries. A variant lists only what differs from its base's loadout of the same id."""

    id: Id
    name: str = ""
    values: JsonObject = {}
    dropped: Annotated[bool, Meta(description="A variant goes without this loadout of its base.")] = False


class PackedCopy(_Strict):
    """A copy of an entry that the sender once imported. The sender's own turn then became `received`."""

    holder: Holder
    turn: Turn
    received: Turn
    changed: Annotated[
        dict[str, str], Meta(description="For each part that has changed since: a digest of what it was, or empty.")
    ] = {}


class Shared(_Strict):
    """What the sender remembers of an entry's earlier copies, so that a reader can combine both sides' changes."""

    holder: Holder
    turn: Turn
    checksum: Annotated[str, Meta(description="Of the entry. Once that is edited, `copies` are passed over.")]
    copies: Annotated[list[PackedCopy], Meta(max_length=MOST_COPIES)] = []
    ids: Annotated[list[Id], Meta(max_length=MOST_IDS, description="The entry's ids in other libraries.")] = []


class Cover(_Strict):
    """What the sender says about a file."""

    author: Annotated[str, Meta(max_length=LONGEST_AUTHOR)] = ""
    date: datetime.date | None = None
    message: Annotated[str, Meta(max_length=LONGEST_MESSAGE)] = ""


NO_COVER = Cover()


class PackedEntry(_Strict):
    """A creature, item, set of house rules, encounter or adventure. Entries refer to each other by id."""

    id: Id
    kind: str
    name: str
    values: Annotated[JsonObject, Meta(description="The kind's fields. A variant lists only its differences.")] = {}
    tags: list[str] = []
    notes: Annotated[str | None, Meta(description="Private. When absent, an import keeps the reader's own.")] = None
    portrait: PictureId | None = None
    origin: str = ""
    base: Id | None = None
    party: bool = False
    keeps_wounds: bool = False
    now: Annotated[JsonObject, Meta(description="What a creature carries from fight to fight.")] = {}
    loadouts: Annotated[list[PackedLoadout], Meta(max_length=MOST_LOADOUTS)] = []
    usual: Annotated[str, Meta(description="The id of the loadout that is taken unless another is chosen.")] = ""
    shared: Shared | None = None


class PackedFight(_Strict):
    """A paused or finished fight. It holds copies of its combatants, their gear and its house rules."""

    id: Id
    name: Annotated[str, Meta(min_length=1, max_length=1000)]
    started: Moment
    played: Moment
    state: Annotated[JsonObject, Meta(description="Where the fight stands, as its game saves it.")]
    history: Annotated[
        list[RawObject], Meta(min_length=1, max_length=MOST_HISTORY, description="A tree, parents first.")
    ]
    marks: Annotated[
        list[tuple[str, Index]],
        Meta(min_length=1, max_length=MOST_HISTORY, description="The places that undo walks: a label and an entry."),
    ]
    position: Annotated[Index, Meta(description="The mark that `state` is at.")]
    answers: Annotated[JsonObject, Meta(description="Every answer given, by its question's key.")] = {}
    encounter: Annotated[str, Meta(max_length=64)] = ""
    finished: bool = False


class Document(_Strict):
    """A Tiltyard file: encounters, adventures, fights or other entries of one game, with all that they use."""

    format: Literal["tiltyard"]
    version: Annotated[int, Meta(ge=1, le=VERSION)]
    system: str
    chosen: Annotated[list[Id], Meta(description="What the sender picked. The rest is there for its sake.")] = []
    entries: Annotated[list[PackedEntry], Meta(max_length=MOST_ENTRIES)] = []
    fights: Annotated[list[PackedFight], Meta(max_length=MOST_FIGHTS)] = []
    cover: Cover | None = None
    schema: str = msgspec.field(default="", name="$schema")  # for editors; it is never fetched


class _Heading(msgspec.Struct):
    """What every version has, so that a newer file is named as such and not as damaged."""

    format: Any = None
    version: Any = None


def to_bytes(document: Document) -> bytes:
    if len(document.entries) > MOST_ENTRIES or len(document.fights) > MOST_FIGHTS:
        raise TiltyardError(f"a file holds {MOST_ENTRIES:,} entries and {MOST_FIGHTS:,} fights at most")
    data = msgspec.json.encode(document)
    _check_size(data)
    return msgspec.json.format(data, indent=1) if len(data) < _LARGEST_INDENTED else data


def from_bytes(data: bytes, on_part: OnPart) -> Document:
    """Decode a document. Its steps cannot be divided, so `on_part` is called between them."""
    on_part(0, 0)
    data = decode(data).text.encode()
    on_part(0, 0)
    if not re.match(rb"\s*{", data):
        raise TiltyardError("is not a Tiltyard file: it is neither a zip nor JSON that begins with “{”")
    _check_size(data)
    on_part(0, 0)
    try:
        _check_heading(msgspec.json.decode(data, type=_Heading))
        on_part(0, 0)
        return msgspec.json.decode(data, type=Document)
    except msgspec.ValidationError as error:
        raise TiltyardError(describe_error(error)) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        cause = re.sub(r" \(byte (\d+)\)", lambda at: f" in line {_line_of(data, int(at[1]))}", str(error))
        raise TiltyardError(f"is damaged or cut short ({cause})") from None


def without_controls(text: str) -> str:
    """Return the text with spaces for control characters, so that printing it cannot steer a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def describe_error(error: msgspec.ValidationError) -> str:
    cause, _, place = str(error).replace("Object contains unknown field", "Unknown key").partition(" - at `$")
    counted = _COUNTED.get(place.strip("`").rpartition(".")[2])
    if counted and (most := re.fullmatch(r"Expected `array` of length <= (\d+)", cause)):
        cause = f"holds more than the limit of {int(most[1]):,} {counted}"
    cause = without_controls(cause[:1].lower() + cause[1:200])
    place = re.sub(r"(?<=\[)[0-9]+", lambda index: str(int(index[0]) + 1), place)  # counted as a FieldError counts
    return f"{place.strip('.`')}: {cause}" if place else cause


def _line_of(data: bytes, byte: int) -> int:
    return data.count(b"\n", 0, byte) + 1


def _check_heading(heading: _Heading) -> None:
    if heading.format != FORMAT:
        raise TiltyardError("is not a Tiltyard file")
    if isinstance(heading.version, int) and heading.version > VERSION:
        raise TiltyardError(
            f"was made by a newer Tiltyard (format {heading.version}; this one reads up to {VERSION}): "
            "update Tiltyard to open it"
        )


def _check_size(data: bytes) -> None:
    if len(data) > LARGEST_DOCUMENT:
        raise TiltyardError(TOO_MUCH_DATA)
    if data.count(b",") + data.count(b"[") + data.count(b"{") > MOST_VALUES:
        raise TiltyardError(f"holds more than the limit of {MOST_VALUES:,} values")
