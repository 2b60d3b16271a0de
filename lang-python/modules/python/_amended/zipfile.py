"""Runs after `zipfile`. It then refuses bzip2 before it empties the file that it is to write."""

bz2 = None
