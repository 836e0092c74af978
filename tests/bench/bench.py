"""Usage: python bench.py BUILD [JOB...]

Times each job as a whole process, in turn with its peers, and checks that the answers agree. A time
is the best of $RUNS runs (3); the peer shown is the fastest. The latency between two cores is
measured just before each of our runs, and shown for the best one.
"""

import os
import platform
import shutil
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean

import inputs
from jobs import JOBS, Job

RUNS = int(os.environ.get("RUNS", 3))
ADVICE = """To get what is missing:
    apt-get install dataset-fashion-mnist g++ liblinear-tools mawk time
    micromamba create -p peers -c conda-forge pytorch-cpu polars scikit-learn pandas catboost
    make bench PYTHON=peers/bin/python"""


def shell(command: str) -> str:
    return subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE, text=True).stdout


def timed(command: str) -> tuple[float, float]:
    """Seconds, and megabytes at the peak. The output is left in the file `out`."""
    Path("out").unlink(missing_ok=True)
    start = time.perf_counter()
    shell(f"env time -f %M -o memory {command} >out")
    return time.perf_counter() - start, int(Path("memory").read_text()) * 1024 / 1e6


def has(needs: str) -> bool:
    return all(shutil.which(need) or find_spec(need) for need in needs.split())


def print_reading_speed(job: Job, seconds: float) -> None:
    file, size = job.files[0], Path(job.files[0]).stat().st_size / 1e6
    floor = min(timed(f"wc -l {file}")[0] for _ in range(RUNS))
    piped = f"sh -c 'cat {file} | {job.ours.removesuffix(file)}'"
    speeds = size / seconds, size / min(timed(piped)[0] for _ in range(RUNS)), size / floor
    print(f"{'':11}" + "{:7.0f} MB/s, {:.0f} from a pipe; wc -l {:.0f}".format(*speeds))


def run(job: Job, peak: float, ratios: list[float]) -> bool:
    """Returns whether the answers agree, and adds the peer's time over ours to the ratios."""
    commands = {"ours": job.ours} | {needs: peer for needs, peer in job.peers.items() if has(needs)}
    results: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    answers: dict[str, list[float]] = {}
    latencies: list[int] = []
    subprocess.run(job.prepare, shell=True, check=False)
    for _ in range(RUNS):
        latencies.append(int(shell("../unit/latency")))
        for name, command in commands.items():
            results[name].append(timed(f"env {job.environment} {command}"))
            reader = job.our_answer if name == "ours" and job.our_answer else job.answer
            answers[name] = [float(word) for word in shell(f"cat out | {reader}").split()]

    (seconds, memory), latency = min(zip(results.pop("ours"), latencies, strict=True))
    ours = answers.pop("ours")
    print(
        f"{job.name:11}{seconds:7.3f} s {memory:5.0f} MB, answer {ours[0]:.6g};",
        f"{latency} ns between the cores",
    )
    if job.operations:
        speed = job.operations / seconds / 1e9
        print(f"{'':11}{speed:7.0f} nominal GFLOP/s, {speed / peak:.0%} of the peak of {peak:.0f}")
    elif job.streams:
        print_reading_speed(job, seconds)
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
    ratios.append(slower / seconds)
    return agree


def main(build: Path, names: list[str]) -> int:
    if not shutil.which("time"):
        sys.exit(f"GNU time is missing. {ADVICE}")
    os.environ["PATH"] = f"{build / 'bin'}:{os.environ['PATH']}"
    (build / "bench").mkdir(exist_ok=True)
    os.chdir(build / "bench")
    agreed = True
    ratios: dict[str, list[float]] = {}
    for job in JOBS:
        if names and job.name not in names:
            continue
        if "fashion.train" in job.files and not inputs.FASHION.exists():
            print(f"{job.name}: Fashion-MNIST is not in {inputs.FASHION} ($FASHION). {ADVICE}")
            continue
        if "NN_ISA" in job.environment and platform.machine() != "x86_64":
            continue
        for file in job.files:
            inputs.provide(file)
        peak = float(shell(f"env {job.environment} {build}/unit/peak")) if job.operations else 0
        agreed &= run(job, peak, ratios.setdefault(job.name, []))
    if ratios.get("business"):
        print(f"business: the geometric mean is {geometric_mean(ratios['business']):.1f}")
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
