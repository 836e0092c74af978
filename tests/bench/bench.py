"""Usage: python bench.py BUILD [JOB...]

Times each job as a whole process, in turn with its peers, and checks that the answers agree. A time
is the best of $RUNS runs (3); the peer shown is the fastest.
"""

import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import inputs

HERE = Path(__file__).resolve().parent
PEER = f"{sys.executable} -W ignore {HERE / 'peers.py'}"
RUNS = int(os.environ.get("RUNS", 3))
PLAIN = "--act relu --holdout 0 --scale standard --dropout 0"
FASHION = f"nn-train -q --hidden 256,128 --batch 128 {PLAIN} fashion.train --epochs"
MAWK = """mawk '{ for (i = 1; i <= NF; i++) printf "%.9g%s", 1 / (1 + exp(-$i)), \
i < NF ? "\\t" : "\\n" }'"""
ADVICE = """To get what is missing:
    apt-get install dataset-fashion-mnist mawk time
    micromamba create -p peers -c conda-forge pytorch-cpu polars scikit-learn
    make bench PYTHON=peers/bin/python"""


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


def training_operations(rows: int, *sizes: int) -> float:
    """Three products a layer, but the first layer needs no gradient of its inputs."""
    weights = [a * b for a, b in zip(sizes, sizes[1:], strict=False)]
    return rows * (6 * sum(weights) - 2 * weights[0])


def training(name: str, data: str, ours: str, peers: dict[str, str], operations: float) -> Job:
    score = f"nn-predict {data}.test | nn-prf -g accuracy"
    return Job(name, [f"{data}.train", f"{data}.test"], ours, peers, "cat", score, 0.04, operations)


TORCH_FASHION = {"torch polars": f"{PEER} torch_train fashion 256,128 128 10"}
JOBS = [
    training(
        "fashion",
        "fashion",
        f"{FASHION} 10",
        TORCH_FASHION,
        training_operations(600_000, 784, 256, 128, 10),
    ),
    training("untuned", "fashion", "nn-train -q fashion.train", TORCH_FASHION, 0),
    training(
        "letter",
        "letter",
        f"nn-train -q --hidden 128,128 --batch 64 --epochs 30 {PLAIN} letter.train",
        {
            "torch polars": f"{PEER} torch_train letter 128,128 64 30",
            "sklearn polars": f"{PEER} sklearn_train letter 128,128 64 30",
        },
        training_operations(480_000, 16, 128, 128, 26),
    ),
    Job(
        "predict",
        ["fashion.train"],
        "nn-predict -m model fashion.train",
        {"polars numpy": f"{PEER} predict model fashion.train"},
        "nn-prf -g accuracy",
        tolerance=1e-4,
        prepare=f"{FASHION} 1 >model; {PEER} convert model",
    ),
    Job("prf", ["labels"], "nn-prf -g macro_f1 labels", {"polars": f"{PEER} prf labels"}),
    Job(
        "regress", ["pairs"], "nn-regress -g rmse,mae,r2 pairs", {"polars": f"{PEER} regress pairs"}
    ),
    Job("roc", ["scores"], "nn-roc -g auc scores", {"polars": f"{PEER} roc scores"}),
    Job("act", ["numbers"], "nn-act sigmoid numbers", {"mawk": f"{MAWK} numbers"}, "tail -n 99"),
    Job(
        "silhouette",
        ["letter.all"],
        "nn-cluster --silhouette -g silhouette letter.all",
        {"sklearn polars": f"{PEER} silhouette letter.all"},
    ),
]


def shell(command: str) -> str:
    return subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE, text=True).stdout


def timed(command: str) -> tuple[float, float]:
    """Seconds, and megabytes at the peak. The output is left in the file `out`."""
    Path("out").unlink(missing_ok=True)
    start = time.perf_counter()
    shell(f"env time -f %M -o memory {command} >out")
    return time.perf_counter() - start, int(Path("memory").read_text()) * 1024 / 1e6


def has(needs: str) -> bool:
    return all(shutil.which(need) if need == "mawk" else find_spec(need) for need in needs.split())


def run(job: Job, peak: float) -> bool:
    commands = {"ours": job.ours} | {needs: peer for needs, peer in job.peers.items() if has(needs)}
    results: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    answers: dict[str, list[float]] = {}
    subprocess.run(job.prepare, shell=True, check=False)
    for _ in range(RUNS):
        for name, command in commands.items():
            results[name].append(timed(command))
            reader = job.our_answer if name == "ours" and job.our_answer else job.answer
            answers[name] = [float(word) for word in shell(f"cat out | {reader}").split()]

    (seconds, memory), ours = min(results.pop("ours")), answers.pop("ours")
    print(f"{job.name:11}{seconds:7.3f} s {memory:5.0f} MB, answer {ours[0]:.6g}")
    if job.operations:
        speed = job.operations / seconds / 1e9
        print(f"{'':11}{speed:7.0f} GFLOP/s, {speed / peak:.0%} of the peak of {peak:.0f}")
    elif not job.our_answer:
        file, size = job.files[0], Path(job.files[0]).stat().st_size / 1e6
        floor = min(timed(f"wc -l {file}")[0] for _ in range(RUNS))
        piped = f"sh -c 'cat {file} | {job.ours.removesuffix(file)}'"
        speeds = size / seconds, size / min(timed(piped)[0] for _ in range(RUNS)), size / floor
        print(f"{'':11}" + "{:7.0f} MB/s, {:.0f} from a pipe; wc -l {:.0f}".format(*speeds))
    if not results:
        print(f"{'':11}no peer; it needs {' or '.join(job.peers)}. {ADVICE}")
        return True
    peer = min(results, key=lambda name: min(results[name]))
    (slower, larger), theirs = min(results[peer]), answers[peer]
    agree = all(abs(a - b) <= job.tolerance * abs(b) for a, b in zip(ours, theirs, strict=True))
    print(
        f"  {peer.split()[0]:9}{slower:7.3f} s {larger:5.0f} MB, answer {theirs[0]:.6g}:",
        f"{slower / seconds:.1f} times our time" if agree else "THE ANSWERS DIFFER",
    )
    return agree


def main(build: Path, names: list[str]) -> int:
    if not shutil.which("time"):
        sys.exit(f"GNU time is missing. {ADVICE}")
    os.environ["PATH"] = f"{build / 'bin'}:{os.environ['PATH']}"
    (build / "bench").mkdir(exist_ok=True)
    os.chdir(build / "bench")
    agreed = True
    for job in JOBS:
        if names and job.name not in names:
            continue
        if "fashion.train" in job.files and not inputs.FASHION.exists():
            print(f"{job.name}: Fashion-MNIST is not in {inputs.FASHION} ($FASHION). {ADVICE}")
            continue
        for file in job.files:
            inputs.provide(file)
        agreed &= run(job, float(shell(str(build / "unit/peak"))) if job.operations else 0)
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
