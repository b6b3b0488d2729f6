"""How large a table may be. Each reader checks these before it spends the memory."""

from infolib.errors import InputError

MOST_BYTES = 200 * 2**20
MOST_CELLS = 50_000_000
MOST_COLUMNS = 2_000


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"The file is over the limit of {MOST_BYTES >> 20} MB: save fewer rows or columns.")


def check_shape(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(f"The table has {columns:,} columns and the limit is {MOST_COLUMNS:,}: save fewer columns.")
    if rows * columns > MOST_CELLS:
        raise InputError(
            f"The table has {rows:,} rows of {columns:,} columns, over the limit of {MOST_CELLS:,} cells: "
            "save fewer rows or columns."
        )
