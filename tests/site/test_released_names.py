"""What a release made public is still there, with its arguments in the same order."""

import functools
import importlib
import inspect

import pytest

from tests.support.cards import data


@pytest.mark.parametrize(("module", "names"), data("names-1").items(), ids=list(data("names-1")))
def test_version_1(module, names):
    for entry in names.split():
        path, _, arguments = entry.removesuffix(")").partition("(")
        found = functools.reduce(getattr, path.split("."), importlib.import_module(module))
        if released := arguments and arguments.split(","):
            today = inspect.signature(found).parameters
            assert [name for name in today if name in released] == released, path
