"""Learns to read any variable from the values that a site already knows."""
