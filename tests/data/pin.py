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
from sklearn.preprocessing import MultiLabelBinarizer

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


def pin_listed(command: str, table: pd.DataFrame, weights: Any) -> None:
    pair, w = (table.truth, table.prediction), {"sample_weight": weights}
    order = ["class_2", "class_0", "class_1"]
    pin(
        f"{command} --labels {','.join(order)}",
        linear_kappa=m.cohen_kappa_score(*pair, labels=order, weights="linear", **w),
        quadratic_kappa=m.cohen_kappa_score(*pair, labels=order, weights="quadratic", **w),
    )
    for labels in (["class_2", "class_0"], ["class_1", "absent"]):
        for mean in ("macro", "weighted"):
            p, r, f, _ = m.precision_recall_fscore_support(
                *pair, labels=labels, average=mean, zero_division=1, **w
            )
            pin(
                f"{command} --zero-division 1 --labels {','.join(labels)}",
                **{f"{mean}_precision": p, f"{mean}_recall": r, f"{mean}_f1": f},
            )


def make_tags() -> pd.DataFrame:
    random, names = np.random.default_rng(0), np.array(list("abcde"))
    truth = random.random((120, 5)) < [0.5, 0.4, 0.3, 0.2, 0.05]
    guess = truth ^ (random.random(truth.shape) < 0.15)
    sets = [["|".join(random.permutation(names[row])) for row in rows] for rows in (truth, guess)]
    table = pd.DataFrame({"truth": sets[0], "prediction": sets[1], "w": np.arange(120) % 7 + 1})
    table.to_csv("tags.csv", index=False)
    return table


def pin_sets(command: str, table: pd.DataFrame, weights: Any) -> None:
    coder, w = MultiLabelBinarizer(classes=list("abcde")), {"sample_weight": weights}
    pair = [
        coder.fit_transform(text.replace("|", "") for text in column)
        for column in (table.truth, table.prediction)
    ]
    pin(
        command,
        subset_accuracy=m.accuracy_score(*pair, **w),
        hamming_loss=m.hamming_loss(*pair, **w),
    )
    for mean in ("micro", "macro"):
        p, r, f, _ = m.precision_recall_fscore_support(*pair, average=mean, **w)
        pin(command, **{f"{mean}_precision": p, f"{mean}_recall": r, f"{mean}_f1": f})
    for zero in (0, 1, np.nan):
        f = m.f1_score(*pair, average="samples", zero_division=zero, **w)
        pin(f"{command} --zero-division {zero}", samples_f1=f)
    some = {"labels": [3, 1], "zero_division": 0, **w}
    means = {f"{mean}_f1": m.f1_score(*pair, average=mean, **some) for mean in ("micro", "samples")}
    pin(f"{command} --labels d,b", **means)


def pin_thresholds(command: str, table: pd.DataFrame, weights: Any) -> None:
    y, p, w = table.truth == "malignant", table["p:malignant"], {"sample_weight": weights}
    thresholds = np.unique(p)[::-1]
    _, fp, fn, tp = np.array([m.confusion_matrix(y, p >= t, **w).ravel() for t in thresholds]).T
    losses = {
        "best f1": -tp / (2 * tp + fp + fn),
        "best accuracy": fp + fn,
        "cost 1,9": fp + 9 * fn,
    }
    for goal, loss in losses.items():
        threshold = thresholds[loss.argmin()]
        pin(
            f"{command} --positive malignant --{goal}",
            threshold=threshold,
            precision=m.precision_score(y, p >= threshold, **w),
            recall=m.recall_score(y, p >= threshold, **w),
        )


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
        rmsle=m.root_mean_squared_log_error(*pair, **w),
    )


def main() -> None:
    wine = classify("wine.pred", "wine.txt", slice(1, 4), 9)
    cancer = classify("cancer.pred", "cancer.txt", slice(0, 2), 2)
    rival = classify("cancer-rival.pred", "cancer.txt", slice(2, 3), 2)
    data = read("diabetes.txt")
    guess = cross_val_predict(Ridge(), data.iloc[:, :-1], data.progression)
    ridge = save("diabetes.pred", pd.DataFrame({"truth": data.progression, "prediction": guess}))
    tags = make_tags()
    for option in ("", " --weight w"):
        pin_labels(f"nn-prf wine.pred{option}", wine, wine.w if option else None)
        pin_scores(f"nn-roc cancer.pred{option}", cancer, cancer.w if option else None)
        pin_errors(f"nn-regress diabetes.pred{option}", ridge, ridge.w if option else None)
        pin_listed(f"nn-prf wine.pred{option}", wine, wine.w if option else None)
        pin_sets(f"nn-prf tags.csv --multi-label |{option}", tags, tags.w if option else None)
        pin_thresholds(f"nn-roc cancer.pred{option}", cancer, cancer.w if option else None)
        top = m.top_k_accuracy_score(
            wine.truth, wine.iloc[:, 2:5], k=2, sample_weight=wine.w if option else None
        )
        pin(f"nn-roc wine.pred{option} --top 2", top_accuracy=top)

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
