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


def browser(variable, *names):
    found = next(filter(None, map(shutil.which, names)), None)
    return os.environ.get(variable) or found or lacking(f"{names[0]} on PATH, or ${variable}")


def chromium():
    return browser("CHROMIUM", "chromium", "chromium-browser", "google-chrome")


def firefox():
    return browser("FIREFOX", "firefox", "firefox-esr")
