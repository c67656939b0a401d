"""The laws of the eight chapters, one file each. A law's docstring is the sentence that it proves.

A law takes its chapter as a fixture, so the same files judge the package and a student's rewrite.
Each file starts with the laws that any right solution obeys. The first law about a function pins
down its whole answer, and the later ones are consequences worth knowing. The laws marked `stretch`
come last, and pin the package's own conventions.
"""
