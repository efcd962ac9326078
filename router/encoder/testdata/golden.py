"""Print golden.jsonl: tokens from Python's tokenizers, and vectors from the fp32 model.

Usage: golden.py TOKENIZER_JSON MODEL_ONNX < texts (one JSON string a line)
"""

import base64
import json
import sys

import numpy as np
import onnxruntime as ort
from tokenizers import Tokenizer

tokenizer: Tokenizer = Tokenizer.from_file(sys.argv[1])
tokenizer.no_padding()
tokenizer.no_truncation()
session: ort.InferenceSession = ort.InferenceSession(sys.argv[2])
for line in sys.stdin:
    text: str = json.loads(line)
    ids = np.array([tokenizer.encode(text).ids])
    feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    mean = session.run(None, feed)[0][0].mean(axis=0)
    codes = np.round(mean / abs(mean).max() * 127).astype(np.int8)
    print(json.dumps({"text": text, "ids": ids[0, 1:-1].tolist(), "vector": base64.b64encode(codes).decode()}))
