"""Grades a program that reads the number of disks and prints the moves: `python autograder.py COMMAND…`.

It runs a student's code with your rights, so use it in a container or on a machine of no value.
"""

import subprocess
import sys

import hanoi

passed = 0
for disks in range(1, 7):
    try:
        run = subprocess.run(sys.argv[1:], input=b"%d\n" % disks, capture_output=True, timeout=5)
    except subprocess.TimeoutExpired:
        print(f"n = {disks}: Your program did not end within 5 seconds.")
        continue
    (report,) = hanoi.check_many([run.stdout + b"\n" + run.stderr], disks)
    passed += bool(report.optimal)
    print(f"n = {disks}: {report.feedback}")
print(f"{passed} of 6 passed.")
sys.exit(passed < 6)
