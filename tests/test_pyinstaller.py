"""A host that is frozen by PyInstaller, with no flags."""

import subprocess
import sys

import pytest
from optional import need

HOST = """\
from importlib.resources import files
from tabletop_rules import Record, black_ice, freeze_tag
game = black_ice.variant("plain")
print(game.describe()["rulebook"]["BI7"]["title"], freeze_tag.GAME.rulebook["FT5"].title)
print((files("tabletop_rules") / "schemas" / "black-ice.schema.json").is_file())
print(len(Record.from_json(game, Record(game, game.new_game()).to_json())))
"""


@pytest.mark.slow
def test_the_rulebooks_and_schemas_are_bundled(tmp_path):
    need("PyInstaller", "dev")
    (tmp_path / "host.py").write_text(HOST)
    subprocess.run([sys.executable, "-m", "PyInstaller", "host.py"], cwd=tmp_path, check=True)
    printed = subprocess.check_output([tmp_path / "dist" / "host" / "host"], text=True)
    assert printed.split() == ["Toll", "Freezing", "True", "0"]
