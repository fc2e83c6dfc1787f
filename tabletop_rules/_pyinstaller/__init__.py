"""Where PyInstaller finds this library's hook. `pyproject.toml` points it here."""


def hook_dirs() -> list[str]:
    return [*__path__]
