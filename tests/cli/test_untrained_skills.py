import json

import pytest

from tiltyard.cli import main


def test_an_untrained_skill_comes_back_from_a_spreadsheet_untrained(tmp_path, capsys):
    def run(*words):
        with pytest.raises(SystemExit):
            main(["--library", str(tmp_path / "library"), *words, "--system", "reclaimers"])
        return capsys.readouterr().out

    run("export", "creatures", str(tmp_path / "all.csv"))
    assert json.loads(run("import", str(tmp_path / "all.csv"), "--json"))["updated"] == 0
