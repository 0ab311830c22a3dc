"""The error that users see without a traceback."""


class SpaTimeError(Exception):
    """A fault that the user can mend. Its message is one sentence with the cause and the remedy."""


def first_line(error: BaseException) -> str:
    """A library's error, shortened to fit inside one of our sentences."""
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
