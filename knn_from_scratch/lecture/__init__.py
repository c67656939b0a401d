"""The lecture, replayed. One computation feeds the terminal report, the JSON and the page.

data.py, neighbours.py       the rows, and one search that answers every k
experiments.py, replay.py    what the slides compute, and all of it run once
verdicts.py, sections.py     the rules that judge a figure, and the slides' figures judged
report.py                    those as text and as JSON
pictures.py, page.py         the plots, and the page around them
"""
