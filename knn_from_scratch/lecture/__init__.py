"""The lecture, replayed. One computation feeds the terminal report, the JSON and the page.

Read it in this order:

    data.py, neighbours.py       the rows, and one search that answers every k
    experiments.py, replay.py    what the slides compute, and all of it run once
    verdicts.py, sections.py     the rules that judge a figure, and the slides' figures judged
    report.py                    those as text and as JSON
    *_plots.py                   the pictures: Boston's, California's, and those that move
    page.py                      page.html, filled with the plots, the results and the source
"""
