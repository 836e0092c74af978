"""Write the benchmark's text files into the present folder, if they are not there yet."""

import gzip
import os
import random
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

FASHION = Path(os.environ.get("FASHION", "/usr/share/datasets/fashion-mnist"))
WORDS = "airplane automobile bird cat deer dog frog horse ship truck".split()
ROWS = 10_000_000


def fashion(part: str) -> Iterator[str]:
    images = gzip.decompress((FASHION / f"{part}-images-idx3-ubyte.gz").read_bytes())[16:]
    labels = gzip.decompress((FASHION / f"{part}-labels-idx1-ubyte.gz").read_bytes())[8:]
    for row, label in enumerate(labels):
        yield " ".join(map(str, images[784 * row : 784 * (row + 1)])) + f" {label}\n"


def letter(first: int, end: int) -> Iterator[str]:
    """The UCI table in $LETTER, with its class moved last; else made-up rows of its shape."""
    if "LETTER" in os.environ:
        for line in Path(os.environ["LETTER"]).read_text().split()[first:end]:
            yield f"{line[2:].replace(',', ' ')} {line[0]}\n"
        return
    print("letter: made-up rows; set LETTER to UCI's letter-recognition.data for the real ones")
    centres = [[random.uniform(4, 11) for _ in range(16)] for _ in range(26)]
    for row in range(first, end):
        point = (round(random.gauss(x, 2)) for x in centres[row % 26])
        yield f"{' '.join(map(str, point))} {chr(65 + row % 26)}\n"


def labels() -> Iterator[str]:
    for truth in random.choices(WORDS, k=ROWS):
        yield f"{truth}\t{truth if random.random() < 0.8 else random.choice(WORDS)}\n"


def pairs() -> Iterator[str]:
    for _ in range(ROWS):
        truth = random.uniform(-50, 150)
        yield f"{truth:.6f}\t{truth + random.uniform(-9, 9):.6f}\n"


def scores() -> Iterator[str]:
    for truth in random.choices((0, 1), k=ROWS):
        yield f"{truth}\t{random.random() ** (0.5 if truth else 2):.9f}\n"


def numbers() -> Iterator[str]:
    for _ in range(2 * ROWS // 10):
        yield " ".join(f"{random.uniform(-6, 6):.6f}" for _ in range(10)) + "\n"


SOURCES: dict[str, Callable[[], Iterator[str]]] = {
    "fashion.train": partial(fashion, "train"),
    "fashion.test": partial(fashion, "t10k"),
    "letter.all": partial(letter, 0, 20000),
    "letter.train": partial(letter, 0, 16000),
    "letter.test": partial(letter, 16000, 20000),
    "labels": labels,
    "pairs": pairs,
    "scores": scores,
    "numbers": numbers,
}


def provide(name: str) -> None:
    if not Path(name).exists():
        random.seed(1)
        with open("unfinished", "w") as file:
            file.writelines(SOURCES[name]())
        Path("unfinished").rename(name)
