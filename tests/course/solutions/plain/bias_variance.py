def decompose(learner, training_sets, x, f_x):
    guesses = [learner(X, y)(x) for X, y in training_sets]
    m = len(guesses)
    mean = sum(guesses) / m
    variance = sum((guess - mean) ** 2 for guess in guesses) / m
    return (mean - f_x) ** 2, variance
