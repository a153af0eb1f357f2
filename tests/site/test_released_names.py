"""What a release made public is still there, with its arguments in the same order."""

import functools
import importlib
import inspect

import pytest

from tests.support.cards import data

# Each file has what its release added.
RELEASED = {version: data(f"names-{version}") for version in (1, 2)}


@pytest.mark.parametrize(
    ("version", "module"), [(v, module) for v in RELEASED for module in RELEASED[v]]
)
def test_names(version, module):
    for entry in RELEASED[version][module].split():
        path, _, arguments = entry.removesuffix(")").partition("(")
        found = functools.reduce(getattr, path.split("."), importlib.import_module(module))
        if released := arguments and arguments.split(","):
            today = inspect.signature(found).parameters
            assert [name for name in today if name in released] == released, path
