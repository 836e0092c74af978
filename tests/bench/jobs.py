"""What the benchmark times: each of our commands, and its peers' for the same answer."""

import os
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from shlex import quote

HERE = Path(__file__).resolve().parent
PEER = f"{sys.executable} -W ignore {HERE / 'peers.py'}"
ONE_ROW = f"c++ -O2 -I. {HERE / 'one_row.cpp'}"
PLAIN = "--act relu --holdout 0 --scale standard --dropout 0"
FASHION = f"nn-train -q --hidden 256,128 --batch 128 {PLAIN} fashion.train --epochs"
MAWK = """mawk '{ for (i = 1; i <= NF; i++) printf "%.9g%s", 1 / (1 + exp(-$i)), \
i < NF ? "\\t" : "\\n" }'"""
AVX2 = "NN_ISA=avx2 ATEN_CPU_CAPABILITY=avx2 MKL_ENABLE_INSTRUCTIONS=AVX2 ONEDNN_MAX_CPU_ISA=AVX2"


@dataclass
class Job:
    name: str
    files: list[str]
    ours: str
    peers: dict[str, str]  # from what a peer needs, with its name first, to its command
    answer: str = "cat"  # turns an output into numbers
    our_answer: str = ""  # if ours needs another
    tolerance: float = 1e-5
    operations: float = 0  # floating-point, in training
    prepare: str = "true"
    environment: str = ""  # for ours and the peers
    streams: bool = False  # ours ends with its first file, which could be a pipe


def training_operations(rows: int, *sizes: int) -> float:
    """Three products a layer, but the first layer needs no gradient of its inputs."""
    weights = [a * b for a, b in zip(sizes, sizes[1:], strict=False)]
    return rows * (6 * sum(weights) - 2 * weights[0])


def training(name: str, data: str, ours: str, peers: dict[str, str], operations: float) -> Job:
    score = f"nn-predict {data}.test | nn-prf -g accuracy"
    return Job(name, [f"{data}.train", f"{data}.test"], ours, peers, "cat", score, 0.04, operations)


def on_two_threads(job: Job) -> Job:
    """The peer is the same command on one thread, and its model must score the same."""
    return replace(
        job,
        name=f"{job.name}-j2",
        ours=f"{job.ours} -j 2",
        peers={"nn-train": f"{job.ours} -j 1"},
        answer=job.our_answer,
        tolerance=0,
    )


def evaluation(name: str, file: str, ours: str, peer: str) -> Job:
    return Job(name, [file], f"{ours} {file}", {"polars": f"{PEER} {peer} {file}"}, streams=True)


def business(entry: str) -> Job:
    """An entry of $BUSINESS is PATH:TARGET:SCORE, where the score is accuracy or r2."""
    file, target, score = entry.rsplit(":", 2)
    path, target = quote(str(Path(file).resolve())), quote(target)
    evaluator = {"accuracy": "nn-prf", "r2": "nn-regress"}[score]
    return Job(
        "business",
        [],
        f"nn-train -q -t {target} {path}",
        {"catboost pandas": f"{PEER} catboost_table {path} {target} {score}"},
        our_answer=f"nn-predict -q {path} | {evaluator} -q -g {score}",
        tolerance=0.3,  # both score the training rows, and the trees fit those more closely
    )


TORCH_FASHION = {"torch polars": f"{PEER} torch_train fashion 256,128 128 10"}
FASHION_JOB = training(
    "fashion",
    "fashion",
    f"{FASHION} 10",
    TORCH_FASHION,
    training_operations(600_000, 784, 256, 128, 10),
)
LETTER_JOB = training(
    "letter",
    "letter",
    f"nn-train -q --hidden 128,128 --batch 64 --epochs 30 {PLAIN} letter.train",
    {
        "torch polars": f"{PEER} torch_train letter 128,128 64 30",
        "sklearn polars": f"{PEER} sklearn_train letter 128,128 64 30",
    },
    training_operations(480_000, 16, 128, 128, 26),
)
JOBS = [
    FASHION_JOB,
    replace(FASHION_JOB, name="avx2", environment=AVX2),
    training("untuned", "fashion", "nn-train -q fashion.train", TORCH_FASHION, 0),
    LETTER_JOB,
    on_two_threads(FASHION_JOB),
    on_two_threads(LETTER_JOB),
    Job(
        "ensemble",
        ["census.train.csv", "census.csv"],
        "nn-train -q census.train.csv",
        {"catboost pandas": f"{PEER} catboost_train census.train.csv census.csv"},
        our_answer="nn-predict census.csv | nn-prf -g accuracy",
        tolerance=0.01,
    ),
    *map(business, os.environ.get("BUSINESS", "").split()),
    Job(
        "libsvm",
        ["words.train", "words.test"],
        "nn-train -q --hidden 0 words.train",
        {"liblinear-train": "liblinear-train -q -s 7 words.train /dev/stdout"},
        "liblinear-predict words.test /dev/stdin /dev/null | awk '{ print $3 / 100 }'",
        "nn-predict words.test | nn-prf -g accuracy",
        tolerance=0.01,
    ),
    Job(
        "categories",
        ["shops", "shops.more"],
        "nn-train -q shops",
        {"nn-train": "nn-train -q shops.more"},
        "nn-predict -q shops | nn-prf -g accuracy",
        tolerance=0.1,  # a tenth of the rows for each category teaches less
    ),
    Job(
        "predict",
        ["fashion.train"],
        "nn-predict -m model fashion.train",
        {"polars numpy": f"{PEER} predict model fashion.train"},
        "nn-prf -g accuracy",
        tolerance=1e-4,
        prepare=f"{FASHION} 1 >model; {PEER} convert model",
        streams=True,
    ),
    Job(
        "houses",
        ["houses", "houses.train"],
        "nn-predict -q -m model houses",
        {"catboost polars": f"{PEER} catboost_predict houses"},
        "nn-regress -q -g r2",
        tolerance=0.2,  # the two models differ
        prepare=f"nn-train -q -o model houses.train; {PEER} catboost_save houses.train",
    ),
    Job(
        "export",
        ["houses", "houses.train"],
        "./exported <houses",
        {"catboost polars c++": "./exported-trees <houses"},
        tolerance=0.2,  # the two models differ
        prepare=f"nn-train -q houses.train | nn-export >model.h; {ONE_ROW} -o exported;"
        f"{PEER} catboost_save houses.train trees.cpp cpp; {ONE_ROW} -DCATBOOST -o exported-trees",
    ),
    Job(
        "importance",
        ["census.csv"],
        "nn-explain -q -m model --sample 32561 census.csv",
        {"sklearn pandas": f"{PEER} importance census.csv"},
        "awk '$1 == \"x0\" { print $2 }'",
        tolerance=0.02,
        prepare=f"nn-train -q --hidden 128,128 --epochs 10 {PLAIN} census.csv >model;"
        f"{PEER} convert model; {PEER} as_pipeline model census.csv",
    ),
    evaluation("prf", "labels", "nn-prf -g macro_f1", "prf"),
    evaluation("quoted", "labels.csv", "nn-prf -g macro_f1", "prf"),
    evaluation("regress", "pairs", "nn-regress -g rmse,mae,r2", "regress"),
    evaluation("17digits", "pairs.csv", "nn-regress -g rmse,mae,r2", "regress"),
    evaluation("roc", "scores", "nn-roc -g auc", "roc"),
    Job(
        "ids",
        ["answers.csv", "gold.csv"],
        "nn-prf -q --id id --truth-file gold.csv -g macro_f1 answers.csv",
        {"polars": f"{PEER} join gold.csv answers.csv"},
    ),
    Job(
        "units",
        ["visits.csv"],
        "nn-prf -q --unit patient --ci -g accuracy visits.csv",
        {"polars numpy": f"{PEER} units visits.csv"},
        tolerance=1e-4,
    ),
    Job(
        "act",
        ["numbers"],
        "nn-act sigmoid numbers",
        {"mawk": f"{MAWK} numbers"},
        "tail -n 99",
        streams=True,
    ),
    Job(
        "lag",
        ["sales.csv"],
        "nn-lag -q --series shop --horizon 7 sales.csv",
        {"polars": f"{PEER} lag sales.csv"},
        "tail -n 99 | cut -f 3-",
    ),
    Job(
        "silhouette",
        ["letter.all"],
        "nn-cluster --silhouette -g silhouette letter.all",
        {"sklearn polars": f"{PEER} silhouette letter.all"},
    ),
]
