"""The files in deploy/ agree with the program."""

import argparse
import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tichu_cli.bot.access import TOKEN_VARIABLE
from tichu_cli.commands import telegram

ROOT = Path(__file__).parents[2]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_every_variable_that_they_set_is_one_that_the_bot_reads():
    telegram.configure(parser := argparse.ArgumentParser())
    flags = {it.option_strings[0] for it in parser._actions}
    text = "".join(read(f"deploy/{name}") for name in ("compose.yaml", "Dockerfile", "tichu.service"))
    variables = set(re.findall(r"TICHU_\w+", text)) - {"TICHU_COMPILE", TOKEN_VARIABLE}
    named = {"--" + it.removeprefix("TICHU_").lower().replace("_", "-") for it in variables}
    assert "--trusted-proxy" in named and named <= flags


def test_the_lock_has_a_fitting_version_of_every_dependency():
    project = tomllib.loads(read("pyproject.toml"))["project"]
    locked = re.findall(r"^([\w.-]+)==(\S+)", read("deploy/requirements.txt"), re.MULTILINE)
    for it in map(Requirement, [*project["dependencies"], *project["optional-dependencies"]["postgres"]]):
        assert any(name == canonicalize_name(it.name) and at in it.specifier for name, at in locked), it
