"""Print ONNX Runtime's median milliseconds for a pass of 16, 32 and 128 tokens on one thread.

Usage: onnx_runtime.py MODEL_FILE
"""

import json
import statistics
import sys
import time

import numpy as np
import onnxruntime as ort

WARM_UP, RUNS = 20, 200


def median_ms(session: ort.InferenceSession, tokens: int) -> float:
    ids = np.array([[101, *range(2000, 2000 + tokens - 2), 102]], dtype=np.int64)
    feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    times: list[float] = []
    for _ in range(WARM_UP + RUNS):
        start = time.perf_counter()
        session.run(None, feed)
        times.append(time.perf_counter() - start)
    return round(statistics.median(times[WARM_UP:]) * 1000, 3)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    options = ort.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = ort.InferenceSession(sys.argv[1], options, providers=["CPUExecutionProvider"])
    print(json.dumps({tokens: median_ms(session, tokens) for tokens in (16, 32, 128)}))


if __name__ == "__main__":
    main()
