"""Where the app's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# An installed copy carries app.py, pages/ and datasets/ inside the package; a checkout has them beside it.
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
COURSE_FOLDER_VARIABLE = "BITS_AND_ODDS_DATASETS"
