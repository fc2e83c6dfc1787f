import io
import sys
from types import SimpleNamespace

import pytest

from tabletop_rules.cli import main


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs a command line in an empty folder, with no screen to fit unless a test sets one."""
    monkeypatch.setenv("COLUMNS", "100000")
    monkeypatch.setenv("LINES", "100000")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])  # --load changes these.
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path])

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    before = set(sys.modules)
    yield run
    for name in sys.modules.keys() - before:  # Forget what --load has imported.
        module = vars(sys.modules[name])
        places = f"{module.get('__file__')} {module.get('__path__')}"
        if str(tmp_path) in places or module.get("__name__", "").startswith("_loaded_"):
            del sys.modules[name]
