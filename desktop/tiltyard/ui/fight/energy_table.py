"""A blow's energy in the log, as a table with a row for each layer that took some."""

from tiltyard.rules.core.display.log import Calculation
from tiltyard.ui.theme import colors
from tiltyard.ui.widgets.labels import Explain, pointable

_BAR = 56  # pixels, for the whole blow


def account_html(account: Calculation, explain: Explain) -> str:
    """Return an HTML table of the energy that each layer took, and what went on past it."""
    palette, left = colors(), account.total
    rows = [_row(palette.muted.name(), "Layer", "", "Takes", "Left")]
    for name, taken in account.terms.items():
        left -= taken
        layer = pointable(name, explain(name))
        rows.append(_row(palette.text.name(), layer, _bar(taken / account.total), f"<b>{taken}</b>", str(left)))
    frame = f'width="95%" cellspacing="0" cellpadding="1" bgcolor="{palette.surface.name()}"'
    title = pointable(account.label, explain(account.label))
    heading = f'<p style="margin: 3px 0 0 14px; font-size: 12px; font-weight: 600">{title}</p>'
    return f'{heading}<table {frame} style="margin: 3px 0 5px 14px">{"".join(rows)}</table>'


def _row(color: str, name: str, bar: str, *numbers: str) -> str:
    style = f'valign="middle" style="font-size: 12px; color: {color}; padding: 1px 4px"'
    figures = "".join(f'<td align="right" width="42" {style}>{each}</td>' for each in numbers)
    return f'<tr><td {style}>{name}</td><td width="{_BAR + 4}" valign="middle">{bar}</td>{figures}</tr>'


def _bar(share: float) -> str:
    palette, filled = colors(), min(max(round(100 * share), 4), 99)
    cells = "".join(
        f'<td width="{percent}%" bgcolor="{color.name()}" style="font-size: 5px">&#8203;</td>'
        for percent, color in ((filled, palette.note), (100 - filled, palette.sunken))
    )
    return f'<table width="{_BAR}" cellspacing="0" cellpadding="0"><tr>{cells}</tr></table>'
