"""One lecture on predictive models, as code.

Read the chapters in this order: distance, knn, scaling, ols, metrics, splitting, bias_variance,
cross_validation. They share one notation:

    X        the training rows, a sequence of sequences of numbers
    y        their targets
    x        one row to predict at
    f_hat    a fitted model: f_hat(x) is one prediction
    learner  any function (X, y) -> f_hat
"""
