"""Skipping a test whose packages are missing, except in CI, which must have them all."""

import importlib
import os
import shutil

import pytest


def lacking(what):
    if os.environ.get("TABLETOP_RULES_NO_SKIPS"):
        raise RuntimeError(f"This run may skip nothing, but needs {what}.")
    pytest.skip(f"needs {what}", allow_module_level=True)


def need(module, extra):
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        return lacking(f"{error.name}, from the '{extra}' extra")


def chromium():
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    return (
        os.environ.get("CHROMIUM") or next(filter(None, found), None) or lacking("Chromium on PATH")
    )
