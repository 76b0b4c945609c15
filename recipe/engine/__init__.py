"""Execution: jobs, their cache, worker processes and Spark."""
