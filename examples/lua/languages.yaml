# assize test examples/lua/samples.jsonl --languages examples/lua/languages.yaml
languages:
  lua:
    extension: lua
    run: lua {file}
    print: print("{text}")
