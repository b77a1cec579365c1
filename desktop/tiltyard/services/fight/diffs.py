"""The difference between two states, as plain data that can be applied in either direction."""

from typing import Any

import msgspec

Data = dict[str, Any]


class Difference(msgspec.Struct, array_like=True):
    path: list[str]
    before: list[Any]  # the value, or empty where there was none
    after: list[Any]


def diff(before: Data, after: Data, path: tuple[str, ...] = ()) -> list[Difference]:
    found = [Difference([*path, key], [before[key]], []) for key in before.keys() - after.keys()]
    for key, now in after.items():
        if key not in before:
            found.append(Difference([*path, key], [], [now]))
        elif (was := before[key]) != now:
            nested = isinstance(was, dict) and isinstance(now, dict)
            found += diff(was, now, (*path, key)) if nested else [Difference([*path, key], [was], [now])]
    return found


def patch(data: Data, differences: list[Difference], backward: bool = False) -> None:
    for difference in differences:
        *outer, key = difference.path
        holder = data
        for name in outer:
            holder = holder[name]
        if value := difference.before if backward else difference.after:
            holder[key] = value[0]
        else:
            del holder[key]
