"""Finds the subcommands, and turns every expected failure into a message and an exit status."""

import os
import sys
from importlib import import_module
from pathlib import Path

import click

from pigpig.engine import BadInput, PigError
from pigpig.engine.house import did_you_mean
from pigpig.terminal.tty.output import set_up_streams, warn
from pigpig.terminal.tty.program import as_typed, find_program

SECTIONS = ("Play", "Your games", "The mathematics")


class _Commands(click.Group):
    """Imports a subcommand only when it is run.

    Its module holds `command`, and `PLACE`: its section of the help and its rank there.
    """

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [path.stem for path in Path(__file__).parent.glob("[a-z]*.py")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        names = self.list_commands(ctx)
        if cmd_name not in names:
            hint = did_you_mean(cmd_name, tuple(sorted(names)))
            raise BadInput(f"There is no command {cmd_name!r:.40}. {hint}")
        command: click.Command = import_module(f"{__package__}.{cmd_name}").command
        command.help = as_typed(command.help or "")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        modules = {name: import_module(f"{__package__}.{name}") for name in self.list_commands(ctx)}
        for section in SECTIONS:
            rows = [
                (name, module.command.get_short_help_str(66))
                for name, module in sorted(modules.items(), key=lambda item: item[1].PLACE)
                if module.PLACE[0] == section
            ]
            with formatter.section(section):
                formatter.write_dl(rows)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="pigpig-game", prog_name="pigpig")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Pig Pig: roll as often as you dare, hold before a 1 takes this turn's points.

    With no command it opens the menu. Every command has its own --help.
    """
    if ctx.invoked_subcommand is None:
        from pigpig.commands._menu import open_menu

        open_menu(ctx)


def main() -> None:
    """Run the command line and exit: 0 done, 1 failed, 2 bad usage or input, 130 Ctrl-C."""
    set_up_streams()
    program = find_program(cli.list_commands(click.Context(cli)))
    try:
        status = cli.main(prog_name=program, standalone_mode=False, windows_expand_args=True)
        sys.stdout.flush()
    except click.ClickException as error:
        ctx = getattr(error, "ctx", None)
        warn(error.format_message() + (f" Try: {ctx.command_path} --help" if ctx else ""))
        status = error.exit_code
    except PigError as error:
        warn(error.message)
        status = 2 if isinstance(error, BadInput) else 1
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except OSError as error:
        # Python flushes stdout again on the way out, and would fail a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            warn(f"{error.filename or 'Cannot write the output'}: {error.strerror}.")
        status = 1
    sys.exit(status or 0)
