"""Has PyInstaller bundle the rulebooks and the schemas."""

from PyInstaller.utils.hooks import collect_data_files  # type: ignore[import-untyped]

datas = collect_data_files("tabletop_rules")
