"""`tiltyard play`."""

import json
from pathlib import Path

import click

from tiltyard.cli.common import as_json, print_json
from tiltyard.rules.core.display.log import HEADING, SUBHEADING
from tiltyard.services.fight.scenarios import play_file


@click.command()
@click.argument("scenario", type=click.Path(path_type=Path))
@as_json
def play(scenario: Path, as_json: bool) -> None:
    """Play a scenario's rounds, and print the log."""
    played = play_file(scenario)
    if as_json:
        print_json(played.as_json())
        return
    for line in played.log:
        click.echo({HEADING: "", SUBHEADING: "  "}.get(line.tone, "    ") + line.text)
        for calculation in line.sums:
            click.echo(f"        {calculation}")
    for answer in played.unused:
        click.echo(f"Never asked for: {json.dumps(answer, ensure_ascii=False, default=str)}")
