"""The command as a real process: signals, workers, and streams that are closed, full or narrow."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tabletop_rules.cli import _workers as workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc and /dev/full")

COMMAND = [sys.executable, "-P", "-m", "tabletop_rules"]
ENV = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
ENDLESS = "simulate freeze-tag --hit 0 --stray 0 --games 1000000"
PATIENCE = 60  # Seconds. Only a hang takes this long.


def shell(line, stdin="", **env):
    return subprocess.run(
        ["sh", "-c", f'"$@" {line}', "sh", *COMMAND],
        input=stdin.encode(),
        env=ENV | env,
        capture_output=True,
        timeout=PATIENCE,
        check=False,
    )


@pytest.fixture(autouse=True)
def _in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play freeze-tag >/dev/full", "No space left on device."),
        ("run missing - >/dev/full", "No space left on device."),
        ("--help >/dev/full", "No space left on device."),
        ("simulate freeze-tag >&-", "Standard output is closed."),
        ("play freeze-tag <&-", "Standard input is closed."),
        ("show - <&-", "Standard input is closed."),
    ],
)
def test_a_stream_that_cannot_be_used_gets_a_message(line, cause):
    done = shell(line)
    assert (done.returncode, done.stderr.decode().splitlines()[-1]) == (
        2,
        f"tabletop-rules: {cause}",
    )
    assert b"Traceback" not in done.stderr


@pytest.mark.parametrize("redirect", ["2>&-", "2>/dev/full"])
def test_having_nowhere_to_complain_changes_no_status(redirect):
    assert shell(f"simulate freeze-tag --games 1 {redirect}").returncode == 0
    done = shell(f"show missing {redirect}")
    assert (done.returncode, done.stdout) == (2, b"")


def test_a_name_that_the_locale_cannot_spell_loses_no_game():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = shell("play freeze-tag", "penny missed\nsave zoë.json\nsave zoe.json", **ascii_only)
    assert (done.returncode, b"Choose a name in ASCII" in done.stdout) == (0, True)
    assert json.loads(Path("zoe.json").read_bytes())["events"] == ["penny 1 missed"]


@pytest.mark.parametrize("encoding", ["cp1252", "cp1251"])
def test_a_script_is_written_as_utf_8(encoding):
    players = "players: red = Łukasz, Иван, Zoë\n"
    done = shell(
        "simulate --from - --record 0", f"game: black ice\n{players}", PYTHONIOENCODING=encoding
    )
    assert players in done.stdout.decode()


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def group(process):
    """For each living process of this command, the hundredths of a second that it has worked."""
    members = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, leader, *rest = stat.read_text().rpartition(")")[2].split()
            if int(leader) == process.pid and state != "Z":
                members[int(stat.parent.name)] = int(rest[8])
    return members


def busy_workers(process, work):
    return [pid for pid, done in group(process).items() if pid != process.pid and done >= work]


@contextmanager
def started(line):
    def as_in_a_terminal():
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*COMMAND, *line.split()],
        text=True,
        process_group=0,
        preexec_fn=as_in_a_terminal,  # noqa: PLW1509
        **pipes,
    ) as process:
        try:
            yield process
            wait_for(lambda: not group(process))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def ctrl_c_many_times(process, workers):
    for _ in range(20):
        os.killpg(process.pid, signal.SIGINT)
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("stop", "status", "message"),
    [
        (ctrl_c_many_times, 130, "Interrupted after"),
        (lambda process, _: process.terminate(), 143, "Interrupted after"),
        (lambda _, workers: os.kill(workers[1], signal.SIGKILL), 2, "A worker process was killed"),
    ],
    ids=["ctrl-c", "sigterm", "killed worker"],
)
def test_a_stopped_simulation_reports_its_finished_games_and_leaves_no_process(
    stop, status, message
):
    with started(f"{ENDLESS} --workers 2 --json") as process:
        wait_for(lambda: len(busy_workers(process, 150)) == 2)
        stop(process, busy_workers(process, 150))
        out, err = process.communicate(timeout=PATIENCE)
    report = json.loads(out)
    assert report["games"] == report["unfinished"] > 0
    assert (process.returncode, err.count("\n"), message in err) == (status, 1, True)


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_workers_end_even_in_the_middle_of_an_endless_game(number, status):
    with started(f"{ENDLESS} --workers 2 --max-events 1000000000") as process:
        wait_for(lambda: len(busy_workers(process, 50)) == 2)
        process.send_signal(number)
        assert process.communicate(timeout=PATIENCE)[0] == ""
    assert process.returncode == status


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    asked = []
    monkeypatch.setattr(workers.ProcessPoolExecutor, "__init__", lambda _, n, **__: asked.append(n))
    for platform in ("win32", "linux"):
        monkeypatch.setattr(sys, "platform", platform)
        workers.Workers(200)
    assert asked == [61, 200]


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_game_that_plays_itself_is_saved_at_any_signal(name):
    number = getattr(signal, name)
    with started("play black-ice --auto --rule turn_limit=1,stock.toll=0 --save g") as process:
        assert any(line.startswith("> ") for line in process.stdout)
        process.send_signal(number)
        shown = 1 + sum(line.startswith("> ") for line in process.stdout)
        assert process.wait(PATIENCE) == 128 + number
    assert os.listdir() == ["g"]
    assert shown <= len(json.loads(Path("g").read_bytes())["events"]) < 10_000
