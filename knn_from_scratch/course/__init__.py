"""The course: a student rewrites the chapters, and the laws name the mistake.

    folder, skeleton   what `start` writes
    mistakes           the catalogue of known mistakes, which the oracle shares
    grading            a student's work, judged by laws that the student could not touch

These are copied into the student's folder, so they import nothing else of the package:

    plugin             pytest's side: which laws run, and the closing summary
    tutor              runs the laws, and decides which function is to blame
    watch              records each call to the student's code, and stops endless loops
    report             the words that the student reads
    symptoms           recognises a known mistake by its answers alone
"""
