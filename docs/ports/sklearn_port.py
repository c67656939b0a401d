"""scikit-learn, with its defaults, behind the port protocol.

Check it with `python -m knn_from_scratch check -- python docs/ports/sklearn_port.py`.
"""

import json
import sys

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.metrics import euclidean_distances, root_mean_squared_error
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

SCALERS = {"none": "passthrough", "min-max": MinMaxScaler(), "standardize": StandardScaler()}


def result(op, X=None, y=None, k=None, queries=None, **rest):
    match op:
        case "euclidean":
            return euclidean_distances([rest["a"]], [rest["b"]])[0, 0]
        case "min_max":
            return MinMaxScaler().fit(X).transform(queries)
        case "standardize":
            return StandardScaler().fit(X).transform(queries)
        case "nearest":
            return NearestNeighbors(n_neighbors=k).fit(X).kneighbors(queries)[1]
        case "knn":
            return KNeighborsRegressor(k).fit(X, y).predict(queries)
        case "knn_classify":
            return KNeighborsClassifier(k).fit(X, y).predict(queries)
        case "ols":
            line = LinearRegression().fit(X, y)
            return [line.intercept_, *line.coef_]
        case "rmse":
            return root_mean_squared_error(y, rest["y_hat"])
        case "k_fold":
            folds = KFold(rest["n_folds"], shuffle=True, random_state=rest["seed"])
            return [held_out for _, held_out in folds.split(range(rest["n"]))]
        case "cv_rmse":
            model = make_pipeline(SCALERS[rest["scale"]], KNeighborsRegressor(k))
            splits = [(np.setdiff1d(range(len(X)), fold), fold) for fold in rest["folds"]]
            return root_mean_squared_error(y, cross_val_predict(model, X, y, cv=splits))
    raise NotImplementedError


if __name__ == "__main__":
    for line in sys.stdin:
        try:
            reply = {"result": result(**json.loads(line))}
        except ValueError as refusal:
            reply = {"error": str(refusal)}
        except NotImplementedError:
            reply = {"unsupported": True}
        print(json.dumps(reply, default=np.ndarray.tolist), flush=True)
