"""Running the commands in process."""

import csv
import io
from typing import NamedTuple

from click.testing import CliRunner

from sheetpair.cli.main import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out)))


def run(*args, text=None):
    result = CliRunner().invoke(main, [str(arg) for arg in args], text, catch_exceptions=False)
    return Run(result.exit_code, result.stdout, result.stderr)


def ok(*args, text=None):
    done = run(*args, text=text)
    assert done.status == 0, done.err
    return done


def show(path, table, *options):
    return ok("show", path, table, "--format", "csv", *options).rows
