"""Usage: python peers.py JOB ARGUMENT...

Each job as a user of Python would do it, from the same text file. A job imports only what it needs,
since that is part of its time, and prints its answer.
"""

import sys
from typing import Any


def read(path: str, separator: str = " ") -> Any:
    import polars as pl

    return pl.read_csv(path, separator=separator, has_header=False)


def examples(path: str) -> tuple[Any, Any]:
    import polars as pl

    table = read(path)
    labels = table[:, -1].rank("dense").to_numpy().astype("int64") - 1
    return table[:, :-1].cast(pl.Float32).to_numpy(order="c", writable=True), labels


def torch_train(name: str, hidden: str, batch: str, epochs: str) -> None:
    import torch
    from torch import nn

    torch.manual_seed(1)
    x, y = map(torch.from_numpy, examples(f"{name}.train"))
    mean, scale = x.mean(0), x.std(0).clamp(min=1e-6)
    x = (x - mean) / scale
    first, second = map(int, hidden.split(","))
    layers = [nn.Linear(x.shape[1], first), nn.ReLU(), nn.Linear(first, second), nn.ReLU()]
    network = nn.Sequential(*layers, nn.Linear(second, int(y.max()) + 1))
    optimizer = torch.optim.Adam(network.parameters(), fused=True)
    for _ in range(int(epochs)):
        for rows in torch.randperm(len(x)).split(int(batch)):
            optimizer.zero_grad()
            nn.functional.cross_entropy(network(x[rows]), y[rows]).backward()
            optimizer.step()
    x, y = map(torch.from_numpy, examples(f"{name}.test"))
    print((network((x - mean) / scale).argmax(1) == y).float().mean().item())


def sklearn_train(name: str, hidden: str, batch: str, epochs: str) -> None:
    from sklearn.neural_network import MLPClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    sizes, passes = [int(size) for size in hidden.split(",")], int(epochs)
    network = MLPClassifier(sizes, batch_size=int(batch), max_iter=passes, n_iter_no_change=passes)
    model = make_pipeline(StandardScaler(), network).fit(*examples(f"{name}.train"))
    print(model.score(*examples(f"{name}.test")))


def census(path: str) -> tuple[Any, Any]:
    import pandas as pd

    table = pd.read_csv(path)
    return table.drop(columns="y"), table["y"].astype(int)


def catboost_train(train: str, test: str) -> None:
    from catboost import CatBoostClassifier

    x, y = census(train)
    model = CatBoostClassifier(verbose=0, allow_writing_files=False)
    print(model.fit(x, y, cat_features=list(x.columns[6:])).score(*census(test)))


def catboost_table(path: str, target: str, score: str) -> None:
    import pandas as pd
    from catboost import CatBoostClassifier, CatBoostRegressor

    x = pd.read_csv(path)
    y = x.pop(target)
    categories = list(x.select_dtypes(exclude="number"))
    x[categories] = x[categories].fillna("NA")
    kind = CatBoostRegressor if score == "r2" else CatBoostClassifier
    model = kind(verbose=0, allow_writing_files=False).fit(x, y, cat_features=categories)
    print(model.score(x, y))


def catboost_save(path: str, file: str = "trees", form: str = "cbm") -> None:
    from catboost import CatBoostRegressor

    rows = read(path).to_numpy()
    model = CatBoostRegressor(verbose=0, allow_writing_files=False)
    model.fit(rows[:, :-1], rows[:, -1]).save_model(file, format=form)


def catboost_predict(path: str) -> None:
    import polars as pl
    from catboost import CatBoostRegressor

    table = read(path)
    answers = CatBoostRegressor().load_model("trees").predict(table[:, :-1].to_numpy())
    pl.DataFrame({"truth": table[:, -1], "prediction": answers}).write_csv(
        sys.stdout, separator="\t"
    )


def as_pipeline(model: str, path: str) -> None:
    """Put our converted network into scikit-learn, which has one output for two classes."""
    import joblib
    import numpy as np
    from sklearn.compose import make_column_transformer
    from sklearn.neural_network import MLPClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    columns = make_column_transformer(
        (StandardScaler(), slice(0, 6)), (OneHotEncoder(sparse_output=False), slice(6, 14))
    )
    network = MLPClassifier([128, 128], max_iter=1)
    pipeline = make_pipeline(columns, network).fit(*census(path))
    _, *layers = np.load(f"{model}.npz").values()
    layers[-1] = np.diff(layers[-1])
    network.coefs_ = [layer[:-1] for layer in layers]
    network.intercepts_ = [-layer[-1] for layer in layers]
    joblib.dump(pipeline, "pipeline")


def importance(path: str) -> None:
    import joblib
    from sklearn.inspection import permutation_importance

    x, y = census(path)
    found = permutation_importance(joblib.load("pipeline"), x, y, scoring="neg_log_loss")
    for name, rise in zip(x.columns, found.importances_mean, strict=True):
        print(name, rise)


def convert(model: str) -> None:
    """Save our model as arrays, so that the peer need not parse its text."""
    import numpy as np

    scaling, layers = [], []
    for words in map(str.split, open(model)):
        if words[0] == "feature" and words[2] == "number":
            scaling.append((words[4], words[6]))
        elif words[0] == "layer":
            layers.append([])
        elif layers and words[0] not in ("checksum", "end"):
            layers[-1].append(words)
    np.savez(f"{model}.npz", *(np.array(rows, dtype="float32").T for rows in [scaling, *layers]))


def predict(model: str, path: str) -> None:
    import numpy as np
    import polars as pl

    (centre, scale), *layers = np.load(f"{model}.npz").values()
    x, y = examples(path)
    x = (x - centre) / scale
    for layer in layers[:-1]:
        x = np.maximum(x @ layer[:-1] - layer[-1], 0)
    nets = x @ layers[-1][:-1] - layers[-1][-1]
    p = np.exp(nets - nets.max(1, keepdims=True))
    table = pl.DataFrame({"truth": y, "prediction": nets.argmax(1)})
    table.hstack(pl.DataFrame(p / p.sum(1, keepdims=True))).write_csv(sys.stdout, separator="\t")


def scan(path: str) -> Any:
    import polars as pl

    if path.endswith(".csv"):
        return pl.scan_csv(path, new_columns=["truth", "guess"])
    return pl.scan_csv(path, separator="\t", has_header=False, new_columns=["truth", "guess"])


def print_macro_f1(table: Any) -> None:
    cells = table.group_by("truth", "guess").len().collect(engine="streaming").rows()
    scores = []
    for label in {truth for truth, _, _ in cells}:
        hits = sum(n for truth, guess, n in cells if truth == guess == label)
        sides = sum(n * ((truth == label) + (guess == label)) for truth, guess, n in cells)
        scores.append(2 * hits / sides)
    print(sum(scores) / len(scores))


def prf(path: str) -> None:
    print_macro_f1(scan(path))


def join(gold: str, answers: str) -> None:
    import polars as pl

    both = pl.scan_csv(answers).join(pl.scan_csv(gold), on="id")
    print_macro_f1(both.rename({"prediction": "guess"}))


def units(path: str) -> None:
    import numpy as np
    import polars as pl

    right = (pl.col("truth") == pl.col("prediction")).sum()
    table = pl.scan_csv(path).group_by("patient").agg(right=right, rows=pl.len())
    hits, rows = table.collect(engine="streaming").drop("patient").to_numpy().T
    draws = np.random.default_rng(1).integers(len(rows), size=(2000, len(rows)))
    ends = np.quantile(hits[draws].sum(1) / rows[draws].sum(1), [0.025, 0.975])
    print(hits.sum() / rows.sum(), *ends)


def regress(path: str) -> None:
    import polars as pl

    error = pl.col("guess") - pl.col("truth")
    sums = scan(path).select(
        mse=(error**2).mean(), mae=error.abs().mean(), variance=pl.col("truth").var(0)
    )
    mse, mae, variance = sums.collect(engine="streaming").row(0)
    print(mse**0.5, mae, 1 - mse / variance)


def roc(path: str) -> None:
    import polars as pl

    truth = pl.col("truth")
    sums = scan(path).select(
        ranks=(pl.col("guess").rank() * truth).sum(), p=truth.sum(), n=pl.len()
    )
    ranks, positives, rows = sums.collect().row(0)
    print((ranks - positives * (positives + 1) / 2) / positives / (rows - positives))


def lag(path: str) -> None:
    """The default columns for a horizon of 7 days. Shifting rows is the quickest way, but it is
    right only because the rows are in order and no day is missing."""
    import polars as pl

    sold = pl.col("sold")
    lags = {f"lag:{n}": sold.shift(n).over("shop") for n in (7, 8, 9, 14, 21, 364, 371)}
    means = {
        f"mean:{n}": sold.shift(7).rolling_mean(n, min_samples=1).over("shop").round_sig_figs(9)
        for n in (7, 28, 91, 364)
    }
    table = pl.scan_csv(path).with_columns(**lags, **means)
    columns = table.select(pl.exclude("sold"), sold).collect()
    columns.write_csv(sys.stdout.buffer, separator="\t", null_value="NA")


def silhouette(path: str) -> None:
    from sklearn.metrics import silhouette_score

    x, y = examples(path)
    print(silhouette_score(x.astype("float64"), y))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
