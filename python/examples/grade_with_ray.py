"""Grades a Parquet data set of replies with Ray Data: `python grade_with_ray.py REPLIES RESULTS`.

Its columns are those of a row of `hanoi check --batch`, with an "id". It joins the cluster in RAY_ADDRESS,
whose workers need the package too, or else runs on this machine. Needs `pip install "ray[data]"`.
"""

import sys

import hanoi
import pyarrow
import ray

# Stated, because a batch in which a column is all null would give it no type.
RESULTS = {
    "verdict": pyarrow.string(),
    "optimal": pyarrow.bool_(),
    "moves": pyarrow.int64(),
    "first_mistake": pyarrow.int64(),
    "feedback": pyarrow.string(),
}


def grade(replies: pyarrow.Table) -> pyarrow.Table:
    # Ray runs a task on each core already.
    reports = hanoi.check_many(replies, threads=1)
    columns = {
        name: pyarrow.array([getattr(one, name) for one in reports], kind) for name, kind in RESULTS.items()
    }
    return pyarrow.table({"id": replies["id"], **columns})


def grade_data_set(replies: str, results: str) -> None:
    graded = ray.data.read_parquet(replies).map_batches(grade, batch_format="pyarrow", batch_size=1024)
    graded.write_parquet(results)


if __name__ == "__main__":
    grade_data_set(*sys.argv[1:3])
