"""Write the benchmark's text files into the present folder, if they are not there yet."""

import datetime
import gzip
import math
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


def guess(truth: str) -> str:
    return truth if random.random() < 0.8 else random.choice(WORDS)


def labels(line: str, header: str = "") -> Iterator[str]:
    yield header
    for truth in random.choices(WORDS, k=ROWS):
        yield line.format(truth, guess(truth))


def pairs(line: str, header: str = "") -> Iterator[str]:
    yield header
    for _ in range(ROWS):
        truth = random.uniform(-50, 150)
        yield line.format(truth, truth + random.uniform(-9, 9))


def keyed(column: str) -> Iterator[str]:
    """The same ids and truths for either column, but the predictions in another order."""
    rows = list(enumerate(random.choices(WORDS, k=ROWS)))
    if column == "prediction":
        random.shuffle(rows)
    yield f"id,{column}\n"
    for key, truth in rows:
        yield f"{key},{truth if column == 'truth' else guess(truth)}\n"


def visits() -> Iterator[str]:
    yield "truth,prediction,patient\n"
    for row, truth in enumerate(random.choices(WORDS, k=ROWS)):
        yield f"{truth},{guess(truth)},{row // 1000}\n"


def documents(rows: int, seed: int) -> Iterator[str]:
    """About 50 words out of a million, whose frequencies fall as 1 / rank. Each word leans to a
    class."""
    leanings = [random.gauss(0, 1) for _ in range(10**6 + 1)]
    random.seed(seed)
    for _ in range(rows):
        words = sorted({int(10 ** (6 * random.random())) for _ in range(56)})
        label = "+1" if sum(leanings[word] for word in words) + random.gauss(0, 2) > 0 else "-1"
        yield f"{label} {':1 '.join(map(str, words))}:1\n"


def shops(count: int) -> Iterator[str]:
    for shop in random.choices(range(count), k=400_000):
        yield f"s{shop} {random.random():.3f} {int(random.random() < shop * 37 % 101 / 100)}\n"


def census(rows: int, seed: int) -> Iterator[str]:
    """The shape of UCI's adult: 6 numbers and 8 categories."""
    yield ",".join([*(f"x{i}" for i in range(14)), "y"]) + "\n"
    random.seed(seed)
    for _ in range(rows):
        x = [round(random.gauss(0, 1), 3) for _ in range(6)]
        codes = [random.randrange(size) for size in (9, 16, 7, 15, 6, 5, 2, 42)]
        rich = 2 * x[0] + x[1] * x[2] + codes[6] + random.gauss(0, 1) > 2
        yield ",".join([*map(str, x), *(f"c{code}" for code in codes), str(rich)]) + "\n"


def houses(rows: int, seed: int) -> Iterator[str]:
    """Rows drawn from the table in $HOUSES; else made-up rows of its shape: 8 numbers, a price."""
    random.seed(seed)
    if "HOUSES" in os.environ:
        table = Path(os.environ["HOUSES"]).read_text().replace(",", " ").splitlines(True)[1:]
        yield from table[:rows] if rows <= len(table) else random.choices(table, k=rows)
        return
    for _ in range(rows):
        x = [round(random.gauss(0, 1), 3) for _ in range(8)]
        price = x[0] + math.sin(3 * x[1]) * math.cos(4 * x[2]) + x[3] * x[4] + random.gauss(0, 0.3)
        yield f"{' '.join(map(str, x))} {price:.4f}\n"


def sales() -> Iterator[str]:
    """1,000 days of 10,000 shops, day by day, with no day missing."""
    yield "day,shop,sold\n"
    sizes = [random.lognormvariate(4, 1) for _ in range(ROWS // 1000)]
    for passed in range(1000):
        day = str(datetime.date(2022, 1, 1) + datetime.timedelta(passed))
        for shop, size in enumerate(sizes):
            yield f"{day},s{shop},{size * random.uniform(0.5, 1.5):.2f}\n"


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
    "labels": partial(labels, "{}\t{}\n"),
    "labels.csv": partial(labels, '"{}","{}"\n', '"truth","prediction"\n'),
    "pairs": partial(pairs, "{:.6f}\t{:.6f}\n"),
    "pairs.csv": partial(pairs, "{},{}\n", "truth,prediction\n"),
    "gold.csv": partial(keyed, "truth"),
    "answers.csv": partial(keyed, "prediction"),
    "visits.csv": visits,
    "words.train": partial(documents, 400_000, 2),
    "words.test": partial(documents, 50_000, 3),
    "shops": partial(shops, 10_000),
    "shops.more": partial(shops, 100_000),
    "census.csv": partial(census, 32_561, 1),
    "census.train.csv": partial(census, 5000, 2),
    "houses.train": partial(houses, 13_760, 1),
    "houses": partial(houses, 1_000_000, 2),
    "sales.csv": sales,
    "scores": scores,
    "numbers": numbers,
}


def provide(name: str) -> None:
    if not Path(name).exists():
        random.seed(1)
        with open("unfinished", "w") as file:
            file.writelines(SOURCES[name]())
        Path("unfinished").rename(name)
