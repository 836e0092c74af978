"""Usage: python spark.py MODEL TABLE [PARTITIONS]
       python spark.py --train TABLE PARTITIONS [OPTION]... > MODEL

Works on a table's partitions under Spark. The table's first line must be its header, which every
partition gets.

The first form scores the partitions, and merges their counts into one exact report. The second
trains a model on each, with these options of nn-train, and prints them in a row, which is one
ensemble. Each partition should be a fair sample, so shuffle a table that is sorted.

Partitions are cut between lines, so a table with a line break inside a quoted field is refused.

This runs Spark on this machine alone; on a cluster, the workers need the commands, the table
and the model.
"""

import mmap
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator

from pyspark import RDD, SparkConf, SparkContext

SCORE = 'set -o pipefail; nn-predict --no-scores -m "$1" | nn-confusion --long'
LINE_END = re.compile(rb"\r\n?|\n")


def read_lines(table: str, part: int, parts: int) -> list[bytes]:
    """One part of the table. Spark's own textFile would replace the bytes that are not UTF-8."""
    with open(table, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        ends = (LINE_END.search(data, len(data) * i // parts) for i in (part, part + 1))
        start, stop = (end.end() if end else len(data) for end in ends)
        return data[start if part else 0 : stop].splitlines()


def run_on_shard(command: list[str], header: bytes, lines: Iterable[bytes]) -> Iterator[bytes]:
    """Yields the command's output, unless the shard has only a header, comments and blank lines."""
    rows = [line for line in lines if line != header]
    if any(row.strip(b" \t,;|") and not row.startswith(b"#") for row in rows):
        shard = b"\n".join([header, *rows, b""])
        yield subprocess.run(command, input=shard, stdout=subprocess.PIPE, check=True).stdout


def check_quotes(table: str, header: bytes, lines: RDD) -> None:
    """Exits if a line opens a quoted field and does not close it."""
    separator = rb"[,;|\t]" if re.search(rb"[,;|\t]", header) else rb" "
    unclosed = re.compile(rb'(([^"]*"[^"]*")*[^"]*' + separator + rb')? *"([^"]|"")*')
    if lines.filter(lambda line: line.count(b'"') % 2 and unclosed.fullmatch(line)).take(1):
        sys.exit(
            f"{table}: a quoted field has a line break, where a partition could be cut; "
            "remove such line breaks, or run nn-train or nn-predict on the whole table"
        )


def each_shard(table: str, partitions: str, command: list[str]) -> bytes:
    if not os.path.isfile(table) or not os.path.getsize(table):
        sys.exit(f"{table}: there is no such file, or it is empty")
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    settings = SparkConf().setMaster("local[*]").setAppName("nn").set("spark.ui.enabled", "false")
    settings.set("spark.driver.bindAddress", "127.0.0.1").set("spark.driver.host", "127.0.0.1")
    path, parts = os.path.abspath(table), int(partitions)
    with SparkContext(conf=settings) as spark:
        lines = spark.parallelize(range(parts), parts).flatMap(lambda i: read_lines(path, i, parts))
        header = lines.first()
        check_quotes(table, header, lines)
        outputs = lines.mapPartitions(lambda shard: run_on_shard(command, header, shard))
        return b"".join(outputs.collect())


def main(model: str, table: str, partitions: str = "4", *options: str) -> None:
    if model == "--train":
        sys.stdout.buffer.write(each_shard(table, partitions, ["nn-train", *options]))
    else:
        counts = each_shard(table, partitions, ["bash", "-c", SCORE, "-", os.path.abspath(model)])
        subprocess.run(["nn-prf"], input=counts, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
