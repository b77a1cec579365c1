"""Every scenario beside this file plays to its own [expect] table."""

import tomllib
from pathlib import Path

import pytest

from tiltyard.errors import TiltyardError
from tiltyard.services.fight.scenarios import play_file

FILES = {
    path: tomllib.loads(path.read_text("utf-8"))["expect"] for path in sorted(Path(__file__).parent.rglob("*.toml"))
}


def each_file(refused):
    return pytest.mark.parametrize(
        "path", [path for path in FILES if ("error" in FILES[path]) == refused], ids=lambda path: path.stem
    )


@each_file(refused=False)
def test_a_scenario_ends_as_it_expects(path):
    result, expected = play_file(path).as_json(), dict(FILES[path])
    assert result["unused"] == []
    assert result["order"] == expected.pop("order", result["order"])
    for name, wanted in expected.items():
        got = result["combatants"][name]
        assert set(wanted.get("has", [])) <= set(got["conditions"])
        assert not set(wanted.get("lacks", [])) & set(got["conditions"])
        for key in wanted.keys() - {"has", "lacks"}:
            assert got[key] == (None if wanted[key] == "" else wanted[key]), f"{name}'s {key}"


@each_file(refused=True)
def test_a_scenario_that_expects_an_error_is_refused(path):
    with pytest.raises(TiltyardError, match=FILES[path]["error"]):
        play_file(path)
