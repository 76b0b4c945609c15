"""Arguments, progress and errors: the only place that prints."""
