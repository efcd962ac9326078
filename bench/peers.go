package main

import (
	"encoding/json"
	"os"
	"path/filepath"
)

// allPeers are the released routers. The last matches words alone.
var allPeers = []string{"toolpick", "ratel-hybrid", "ratel-semantic", "ratel-bm25"}

// peers returns the names, unless the peers are left out.
func peers(names ...string) []string {
	if *alone {
		return nil
	}
	return names
}

// python runs a script among the peers' packages, and decodes the JSON that it prints.
func python[T any](script string, args ...string) (result T) {
	if _, err := os.Stat(filepath.Join(*envDir, "model", "tokenizer.json")); err != nil {
		output(nil, "sh", filepath.Join(*peersDir, "setup.sh"), *envDir)
	}
	out := output([]string{"PYTHONDONTWRITEBYTECODE=1"}, filepath.Join(*envDir, "venv", "bin", "python"), append([]string{script}, args...)...)
	check(json.Unmarshal(out, &result))
	return result
}

func runPeer[T any](args ...string) T { return python[T](filepath.Join(*peersDir, "run.py"), args...) }
