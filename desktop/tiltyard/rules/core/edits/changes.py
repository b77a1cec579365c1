"""What an edit changed, in words."""

from typing import Any

from tiltyard.rules.core.engine.fight import AnyFight
from tiltyard.rules.core.schema.fields import Among, Counts, Flag, Many, Record, Values, field_of, values_of


def differences(fight: AnyFight, record: type[Any], before: Values, after: Values) -> list[str]:
    """Return each change between two sets of a record's values in words, such as "Fatigue 1 → 2"."""
    found = []
    for name, now in after.items():
        field, was = field_of(record, name), before[name]
        if was == now:
            continue
        if isinstance(field, Record) and was and now:
            found += differences(fight, field.record, was, now)
        elif isinstance(field, Flag):
            found.append(f"{field.label} {'on' if now else 'off'}")
        elif isinstance(field, Among):
            found.append(f"{field.label} {fight.name_of(now) or field.blank.lower()}")
        elif isinstance(field, Many | Counts):
            found.append(f"{field.label}: {field.show(now) or 'none'}")
        else:
            found.append(f"{field.label} {field.show(was)} → {field.show(now)}")
    return found


def in_words(fight: AnyFight, changed: Any, before: Values) -> str:
    return ", ".join(differences(fight, type(changed), before, values_of(changed))) or "no change"
