"""Names for files that several processes write to one folder."""

import time
import uuid


def new_name() -> str:
    """Later ones sort after earlier ones, to the second."""
    return f"{int(time.time()):08x}{uuid.uuid4().hex[:10]}"
