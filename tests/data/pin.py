"""Write the .pred files with scikit-learn, and in `pinned` what scikit-learn makes of them.

Run it in this folder. Each line of `pinned` is a command, a tab, and the values it must print.
"""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn import metrics as m
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import cross_val_predict

lines: list[str] = []


def pin(command: str, **values: Any) -> None:
    numbers = " ".join(f"{float(value):.12g}" for value in values.values())
    lines.append(f"{command} -g {','.join(values)}\t{numbers}\n")


def read(name: str) -> pd.DataFrame:
    return pd.read_csv(name, sep=" ", float_precision="round_trip")


def save(name: str, table: pd.DataFrame) -> pd.DataFrame:
    table["w"] = np.arange(len(table)) % 7 / 2 + 0.5
    table.to_csv(name, sep=" ", index=False, float_format="%.6g")
    return read(name)


def classify(name: str, source: str, inputs: slice, digits: int) -> pd.DataFrame:
    data = read(source)
    x, y = data.iloc[:, inputs], data.iloc[:, -1]
    p = cross_val_predict(LogisticRegression(max_iter=9999), x, y, method="predict_proba")
    classes = np.unique(y)
    scores = {f"p:{c}": p[:, i].round(digits) for i, c in enumerate(classes)}
    return save(name, pd.DataFrame({"truth": y, "prediction": classes[p.argmax(1)], **scores}))


def pin_labels(command: str, table: pd.DataFrame, weights: Any) -> None:
    pair, w = (table.truth, table.prediction), {"sample_weight": weights}
    pin(
        command,
        accuracy=m.accuracy_score(*pair, **w),
        balanced_accuracy=m.balanced_accuracy_score(*pair, **w),
        kappa=m.cohen_kappa_score(*pair, **w),
        mcc=m.matthews_corrcoef(*pair, **w),
    )
    for mean in ("macro", "weighted"):
        p, r, f, _ = m.precision_recall_fscore_support(*pair, beta=2, average=mean, **w)
        pin(f"{command} --beta 2", **{f"{mean}_precision": p, f"{mean}_recall": r, f"{mean}_f2": f})


def pin_scores(command: str, table: pd.DataFrame, weights: Any) -> None:
    y, p, w = table.truth == "malignant", table["p:malignant"], {"sample_weight": weights}
    fpr, tpr, _ = m.roc_curve(y, p, **w)
    pin(
        f"{command} --positive malignant",
        auc=m.roc_auc_score(y, p, **w),
        average_precision=m.average_precision_score(y, p, **w),
        ks=max(tpr - fpr),
        log_loss=m.log_loss(y, p, **w),
        brier=m.brier_score_loss(y, p, **w),
    )


def pin_errors(command: str, table: pd.DataFrame, weights: Any) -> None:
    pair, w = (table.truth, table.prediction), {"sample_weight": weights}
    pin(
        command,
        mse=m.mean_squared_error(*pair, **w),
        mae=m.mean_absolute_error(*pair, **w),
        r2=m.r2_score(*pair, **w),
        explained_variance=m.explained_variance_score(*pair, **w),
        mape=m.mean_absolute_percentage_error(*pair, **w),
        median_ae=m.median_absolute_error(*pair, **w),
        max_error=m.max_error(*pair),
    )


def main() -> None:
    wine = classify("wine.pred", "wine.txt", slice(1, 4), 9)
    cancer = classify("cancer.pred", "cancer.txt", slice(0, 2), 2)
    rival = classify("cancer-rival.pred", "cancer.txt", slice(2, 3), 2)
    data = read("diabetes.txt")
    guess = cross_val_predict(Ridge(), data.iloc[:, :-1], data.progression)
    ridge = save("diabetes.pred", pd.DataFrame({"truth": data.progression, "prediction": guess}))
    for option in ("", " --weight w"):
        pin_labels(f"nn-prf wine.pred{option}", wine, wine.w if option else None)
        pin_scores(f"nn-roc cancer.pred{option}", cancer, cancer.w if option else None)
        pin_errors(f"nn-regress diabetes.pred{option}", ridge, ridge.w if option else None)

    pair = ridge.truth, ridge.prediction
    pin("nn-regress diabetes.pred", pearson=stats.pearsonr(*pair)[0])
    pin("nn-regress diabetes.pred", spearman=stats.spearmanr(*pair)[0])
    p = wine.iloc[:, 2:5]
    pin(
        "nn-roc wine.pred",
        auc=m.roc_auc_score(wine.truth, p, multi_class="ovr"),
        weighted_auc=m.roc_auc_score(wine.truth, p, multi_class="ovr", average="weighted"),
        ovo_auc=m.roc_auc_score(wine.truth, p, multi_class="ovo"),
        average_precision=m.average_precision_score(pd.get_dummies(wine.truth), p),
        log_loss=m.log_loss(wine.truth, p),
        brier=m.brier_score_loss(wine.truth, p),
    )

    iris = read("iris.txt")
    x, y = iris.iloc[:, :4], iris.species
    clusters = KMeans(5, random_state=0).fit_predict(x)
    save("iris-clusters.pred", pd.DataFrame({"truth": y, "prediction": clusters}))
    pin(
        "nn-cluster iris-clusters.pred",
        rand=m.rand_score(y, clusters),
        adjusted_rand=m.adjusted_rand_score(y, clusters),
        mi=m.mutual_info_score(y, clusters),
        nmi=m.normalized_mutual_info_score(y, clusters),
        ami=m.adjusted_mutual_info_score(y, clusters),
        homogeneity=m.homogeneity_score(y, clusters),
        completeness=m.completeness_score(y, clusters),
        v_measure=m.v_measure_score(y, clusters),
        fowlkes_mallows=m.fowlkes_mallows_score(y, clusters),
    )
    pin(
        "nn-cluster --silhouette iris.txt",
        silhouette=m.silhouette_score(x, y),
        calinski_harabasz=m.calinski_harabasz_score(x, y),
        davies_bouldin=m.davies_bouldin_score(x, y),
    )

    right, rival_right = cancer.truth == cancer.prediction, rival.truth == rival.prediction
    low, high = stats.binomtest(right.sum(), len(right)).proportion_ci(0.9, "wilson")
    command = "nn-prf cancer.pred -g accuracy"
    lines.append(f"{command} --ci --level 0.9\t{right.mean():.12g} {low:.12g} {high:.12g}\n")
    test = stats.binomtest((right & ~rival_right).sum(), (right != rival_right).sum())
    lines.append(f"{command} --versus cancer-rival.pred\t* * * * * {test.pvalue:.12g}\n")
    Path("pinned").write_text("".join(lines))


if __name__ == "__main__":
    main()
