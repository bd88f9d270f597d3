"""Grades a Parquet data set of replies with Ray Data: `python grade_with_ray.py REPLIES RESULTS`.

Its columns are those of a row of `hanoi check --batch`. The results keep them all, and go to a new folder.
It joins the cluster in RAY_ADDRESS, whose workers need the package too, or else runs on this machine.
Needs `pip install "ray[data]"`.
"""

import argparse

import hanoi
import pyarrow

# Stated, because a batch in which a column is all null would give it no type.
RESULTS = {
    "verdict": pyarrow.string(),
    "optimal": pyarrow.bool_(),
    "moves": pyarrow.int64(),
    "first_mistake": pyarrow.int64(),
    "feedback": pyarrow.string(),
}


def grade(replies: pyarrow.Table) -> pyarrow.Table:
    if taken := [name for name in RESULTS if name in replies.column_names]:
        raise ValueError(f"the replies have the columns {taken}, which the results need; rename them")
    # Ray runs a task on each core already.
    reports = hanoi.check_many(replies, threads=1)
    for name, kind in RESULTS.items():
        replies = replies.append_column(name, pyarrow.array([getattr(one, name) for one in reports], kind))
    return replies


def grade_data_set(replies: str, results: str) -> None:
    import ray

    graded = ray.data.read_parquet(replies).map_batches(grade, batch_format="pyarrow", batch_size=1024)
    # By default, a second run would add its rows to those of the first.
    graded.write_parquet(results, mode=ray.data.SaveMode.ERROR)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replies")
    parser.add_argument("results")
    grade_data_set(**vars(parser.parse_args()))
