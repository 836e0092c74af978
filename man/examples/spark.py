"""Usage: python spark.py MODEL TABLE [PARTITIONS]

Scores a table's partitions under Spark, and merges their counts into one exact report. The table's
first line must be its header, which every partition gets. This runs Spark on this machine alone;
on a cluster, the workers need the commands and the model.
"""

import itertools
import os
import subprocess
import sys

from pyspark import SparkConf, SparkContext

SHARD = "bash -o pipefail -c 'nn-predict --no-scores -m \"$MODEL\" | nn-confusion --long'"


def main(model: str, table: str, partitions: str = "4") -> None:
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    settings = SparkConf().setMaster("local[*]").setAppName("nn").set("spark.ui.enabled", "false")
    settings.set("spark.driver.bindAddress", "127.0.0.1").set("spark.driver.host", "127.0.0.1")
    with SparkContext(conf=settings) as spark:
        lines = spark.textFile(table, int(partitions))
        header = lines.first()
        counts = (
            lines.filter(lambda line: line != header)
            .mapPartitions(lambda rows: itertools.chain([header], rows))
            .pipe(SHARD, {"PATH": os.environ["PATH"], "MODEL": os.path.abspath(model)}, True)
            .collect()
        )
    subprocess.run(["nn-prf"], input="\n".join(counts), text=True, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
