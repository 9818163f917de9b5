"""Pipes a list of WARC paths through basepoint on Apache Spark, and writes the link graph as Parquet.

    spark-submit --master 'local[2]' link_graph.py paths.txt graph.parquet

Every executor must find `basepoint` and `node` on the driver's PATH, and be able to open the paths.
"""

import argparse
import os

from pyspark.sql import SparkSession

SCHEMA = (
    "document string, part string, line long, column long, kind string, reference string, "
    "base string, baseSource string, target string, problem string, encoding string, climbs boolean"
)
# Spark runs one task a core, so basepoint takes one thread. Its status 1 only says that some reference is not a URL.
LINKS = "basepoint links --files-from - --threads 1 || [ $? -le {worst_status} ]"

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("paths", help="a text file with one WARC path a line")
parser.add_argument("output", help="the Parquet folder to create")
parser.add_argument("--partitions", type=int, help="default: four for each core")
parser.add_argument("--keep-going", action="store_true", help="keep what a damaged file yields, and do not fail")
args = parser.parse_args()

spark = SparkSession.builder.appName("basepoint link graph").getOrCreate()
partitions = args.partitions or 4 * spark.sparkContext.defaultParallelism
command = LINKS.format(worst_status=2 if args.keep_going else 1)

# Indexes spread the paths evenly; repartition() would move them in batches, and leave a short list in one partition.
paths = spark.sparkContext.textFile(args.paths).zipWithIndex().map(lambda pair: pair[::-1])
shards = paths.partitionBy(partitions, lambda index: index).values()
lines = shards.pipe(f"sh -c '{command}'", env={"PATH": os.environ["PATH"]}, checkCode=True)
spark.read.schema(SCHEMA).json(lines, mode="FAILFAST").write.parquet(args.output)
