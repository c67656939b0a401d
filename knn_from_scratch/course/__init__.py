"""The course: a student rewrites the chapters, and the laws name the mistake.

    folder     writes the student's folder, and grades one
    skeleton   a chapter with its bodies taken out
    mistakes   the catalogue of known mistakes, which the oracle shares

The rest are copied into the student's folder, so they import nothing else of the package:

    plugin     pytest's side: which laws run, and the closing summary
    tutor      gives each function its verdict, and decides which one is to blame
    trial      tries one law, and puts its smallest failure into words
    watch      records each call to the student's code, and stops endless loops
    symptoms   recognises a known mistake by its answers alone
"""
