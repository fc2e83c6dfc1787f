from pathlib import Path

from manual import DOCS, files_to_save
from mypy import api as mypy


def test_a_hosts_use_has_exact_types_and_misuse_does_not_check(tmp_path):
    host = Path(__file__).with_name("host.py")
    (bot := tmp_path / "bot.py").write_text(files_to_save(DOCS / "hosting.md")["bot.py"])
    arguments = ["--strict", "--cache-dir", str(tmp_path), str(host), str(bot)]
    report, errors, status = mypy.run(arguments)
    assert status == 0, report + errors
