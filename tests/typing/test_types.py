from pathlib import Path

from optional import need


def test_a_hosts_use_has_exact_types_and_misuse_does_not_check(tmp_path):
    mypy = need("mypy.api", "dev")
    host = Path(__file__).with_name("host.py")
    report, errors, status = mypy.run(["--strict", "--cache-dir", str(tmp_path), str(host)])
    assert status == 0, report + errors
