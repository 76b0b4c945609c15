"""Names the cause of a failed connection. The driver's words can quote the URL, so they are never passed on."""

import re

from recipe_adapters.rows import SourceError

_QUOTED = re.compile(r'"[^"]*"|«[^»]*»')
# What drivers and servers say, in English or in French, and what to do about it. The first that fits is told.
_CAUSES = {
    r"password|mot de passe|login failed|access denied for user": "the login is refused. Check the user and password",
    r"r[oô]le +(does not exist|n'existe pas|is not permitted)": "that user cannot log in. Check the user's name",
    r"(database|base de données) +(does not exist|n'existe pas)|unknown database": (
        "the server has no such database. Check its name"
    ),
    r"pg_hba|permission denied|droit refusé|authentication failed": (
        "the server does not admit this user from this machine. Ask for access to the database"
    ),
    r"too many|connection slots|starting up|shutting down|recovery mode": "the server is busy. Wait, and retry the URL",
    r"resolve host|translate host|name or service|getaddrinfo": "the host's name is unknown. Check the host",
    r"refused|timeout|timed out|unreachable|no route|is the server running": (
        "no server answers. Check the host and port"
    ),
    r"\bssl|\btls|certificate": "the encrypted link fails. Check the SSL options",
    r"unable to open database file": "the file cannot be opened. Check its permissions, and its path",
}


def no_connection(error: Exception, variable: str) -> SourceError:
    """`variable` is the one that holds the URL."""
    words = _QUOTED.sub("", str(getattr(error, "orig", None) or error)).lower()
    causes = (cause for pattern, cause in _CAUSES.items() if re.search(pattern, words))
    cause = next(causes, "the driver gives no known cause. Try, in your SQL client, the URL")
    return SourceError("no-connection", f"no connection ({type(error).__name__}): {cause} in {variable}.")
