"""Prints the median milliseconds of a selection for each argument, and of a call."""

import json
import statistics
import sys
import time
from collections.abc import Callable

from toolcrib import Toolcrib


def median(step: Callable[[str], object]) -> float:
    times = []
    for query in sys.argv[1:]:
        start = time.perf_counter()
        step(query)
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


crib = Toolcrib()
select = median(lambda query: crib.select(query=query))
call = median(lambda _: crib.call(tool="timed_read", arguments={"id": 1}))
print(json.dumps([select, call]))
