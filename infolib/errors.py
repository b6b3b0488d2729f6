"""The one exception that infolib raises on purpose."""


class InputError(ValueError):
    """The input cannot give a meaningful result. The message names the cause and what to do, in plain text."""
