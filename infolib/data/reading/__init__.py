"""Files to tables, and tables to files."""

from infolib.data.reading.export import to_arff as to_arff
from infolib.data.reading.export import to_csv as to_csv
from infolib.data.reading.notes import Note as Note
from infolib.data.reading.table import Reading as Reading
from infolib.data.reading.table import read_file as read_file
from infolib.data.reading.table import read_table as read_table

__all__ = ["Note", "Reading", "read_file", "read_table", "to_arff", "to_csv"]
