"""Files to tables."""

from infolib.data.reading.table import Reading as Reading
from infolib.data.reading.table import read_file as read_file
from infolib.data.reading.table import read_table as read_table
