"""`--csv` and `--output`, for the commands that make a spreadsheet."""

from pathlib import Path

import click

from pigpig.engine import BadInput
from pigpig.files.output import check_writable, write
from pigpig.files.sheets import Rows, csv_file
from pigpig.terminal.tty.output import say_csv, warn

output_option = click.option(
    "-o", "--output", type=Path, metavar="FILE", help="Write the CSV to a file that Excel opens."
)


def check_csv(as_csv: bool, output: Path | None, as_json: bool) -> None:
    """Raise `BadInput`, before any work is done, if these options cannot be followed."""
    if as_json and (as_csv or output):
        raise BadInput(f"{'--csv' if as_csv else '-o'} does not go with --json. Leave one out.")
    if output:
        if output.suffix.lower() != ".csv":
            raise BadInput(f"-o writes CSV, not {output}. Give a name such as: -o results.csv")
        check_writable(output)


def give_csv(rows: Rows, output: Path | None) -> None:
    """Write the file if one was named, and otherwise print."""
    if output:
        write(output, csv_file(rows))
        warn(f"Wrote {output}")
    else:
        say_csv(rows)
