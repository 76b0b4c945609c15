"""Turns what a note is stored as (RTF, HTML, PDF, base64 and so on) into the text that a reader sees.

`decoding.py` is the one path that every note takes. Each format has a file of its own.
"""
