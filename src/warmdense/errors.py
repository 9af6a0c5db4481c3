"""The errors that a user can meet. Each message is one line that names the cause."""


class WarmdenseError(Exception):
    """Any failure that is the input's or the model's, not a bug."""


class InputError(WarmdenseError, ValueError):
    """The input is malformed, ambiguous or past a stated limit."""


class RangeError(InputError):
    """A state lies outside a model's validated range."""


class ConvergenceError(WarmdenseError, RuntimeError):
    """A calculation did not converge, so it has no result."""
