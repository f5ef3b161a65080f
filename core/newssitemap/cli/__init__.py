"""The command. Each subcommand is a module, which is imported only when it is asked for."""

from importlib import import_module

import click

from newssitemap.cli import output


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with output.guarding_output():  # for --help
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            with output.guarding_output():
                return super().invoke(ctx)
        except KeyboardInterrupt:  # click would exit 1, which means that faults were found
            raise SystemExit(output.INTERRUPTED) from None

    def list_commands(self, ctx: click.Context) -> list[str]:
        return ["build", "check", "explain", "notify", "refresh"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(package_name="newssitemap")
def main() -> None:
    """Build, explain, check, announce and refresh Google News sitemaps.

    Exit status: 0 fine, 1 faults found, 2 could not run.

    \b
    Examples:
      newssitemap build site
      newssitemap explain merger
      newssitemap check output --pages
      newssitemap refresh /var/www/news
    """
    output.prepare()
