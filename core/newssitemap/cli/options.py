"""The options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

from newssitemap.cli.output import give_up
from newssitemap.clock import CLOCK_VARIABLE, Clock, read_clock
from newssitemap.errors import Fault
from newssitemap.rules import urls
from newssitemap.rules.format import DEFAULT_FILENAME
from newssitemap.rules.time import read_instant
from newssitemap.settings.reading import read_settings


def _as_clock(_context: click.Context, _option: click.Parameter, text: str | None) -> Clock:
    try:
        return read_clock(None if text is None else read_instant(text))
    except ValueError:
        raise click.BadParameter("write it like 2026-03-10T12:00:00Z") from None
    except Fault as fault:
        give_up(f"{CLOCK_VARIABLE}: {fault.finding.message}", fault.finding.fix)


def as_setting(_context: click.Context, option: click.Parameter, value: object) -> object:
    """An option that has a setting's name follows that setting's rules."""
    name = str(option.name)
    settings, faults = read_settings({name: value}, "")
    if faults:
        raise click.BadParameter(faults[0].text)
    return getattr(settings, name)


def _as_sitemap_name(context: click.Context, option: click.Parameter, name: str) -> str:
    """As the setting, but another generator's sitemap may be packed."""
    plain = name.removesuffix(".gz")
    return f"{as_setting(context, option, plain)}{name[len(plain) :]}"


def as_site_url(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    url = text and urls.folder_url(text)
    if text is not None and not url:
        raise click.BadParameter("write it like https://news.example/")
    return url


def format(*choices: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    kinds = click.Choice(["text", "json", *choices])
    return click.option("--format", "form", type=kinds, default="text", help="Kind of output.")


now = click.option(
    "--now",
    "clock",
    metavar="T",
    callback=_as_clock,
    help=f"An ISO 8601 instant to take for the present; by default {CLOCK_VARIABLE}, or the clock.",
)
filename = click.option(
    "--filename",
    metavar="NAME",
    default=DEFAULT_FILENAME,
    callback=_as_sitemap_name,
    help="The sitemap's path inside a folder.",
)
