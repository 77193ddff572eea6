# assize score -c examples/assize.config.yaml
samples: samples.jsonl
metrics: [correctness, short-lines.js]
judge: local:tiny
