"""Checks that a Parquet link graph has exactly the rows of a single-process run.

    basepoint links --files-from paths.txt > links.jsonl
    spark-submit --master 'local[2]' compare.py graph.parquet links.jsonl
"""

import sys

from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("basepoint comparison").getOrCreate()
sharded = spark.read.parquet(sys.argv[1])
single = spark.read.schema(sharded.schema).json(sys.argv[2], mode="FAILFAST")

rows, extra, missing = sharded.count(), sharded.exceptAll(single).count(), single.exceptAll(sharded).count()
print(f"{rows} rows, {extra} only from Spark, {missing} only from the single process")
sys.exit(0 if rows > 0 and extra == missing == 0 else 1)
