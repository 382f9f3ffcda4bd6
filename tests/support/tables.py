"""Reading a computed table by its headings."""

from sheetpair.tables.catalogue import build
from sheetpair.tables.view import View


def only(name, event, **view):
    (table,) = build(name, event, View(**view))
    return table


def column(table, heading):
    index = [column.heading for column in table.columns].index(heading)
    return [row[index] for row in table.rows]


def records(name, event, **view):
    """The rows of a table, by heading."""
    table = only(name, event, **view)
    headings = [column.heading for column in table.columns]
    return [dict(zip(headings, row, strict=True)) for row in table.rows]
