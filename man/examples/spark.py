"""Usage: python spark.py MODEL TABLE [PARTITIONS]
       python spark.py --train TABLE PARTITIONS [OPTION]... > MODEL

Works on a table's partitions under Spark. The table's first line must be its header, which every
partition gets.

The first form scores the partitions, and merges their counts into one exact report. The second
trains a model on each, with these options of nn-train, and prints them in a row, which is one
ensemble. Each partition should be a fair sample, so shuffle a table that is sorted.

Partitions are cut between lines, so a table with a line break inside a quoted field is refused.

This runs Spark on this machine alone; on a cluster, the workers need the commands and the model.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator

from pyspark import RDD, SparkConf, SparkContext

SCORE = 'set -o pipefail; nn-predict --no-scores -m "$1" | nn-confusion --long'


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
    if not os.path.isfile(table):
        sys.exit(f"{table}: there is no such file")
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    settings = SparkConf().setMaster("local[*]").setAppName("nn").set("spark.ui.enabled", "false")
    settings.set("spark.driver.bindAddress", "127.0.0.1").set("spark.driver.host", "127.0.0.1")
    with tempfile.TemporaryDirectory() as folder, SparkContext(conf=settings) as spark:
        # Spark takes a name for a list of URLs and patterns, so it gets a link with a plain name.
        link = os.path.join(folder, "table")
        os.symlink(os.path.abspath(table), link)
        lines = spark.textFile(link, int(partitions), use_unicode=False)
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
