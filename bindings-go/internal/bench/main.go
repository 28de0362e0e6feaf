// Loads the engine and judges a file so many times, for tests/bench/go.py: bench CACHE FILE RUNS
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"strconv"

	"example.com/rollproof"
)

func main() {
	ctx := context.Background()
	engine, loadErr := rollproof.Load(ctx, rollproof.Config{CacheDir: os.Args[1]})
	input, readErr := os.ReadFile(os.Args[2])
	runs, runsErr := strconv.Atoi(os.Args[3])
	if err := errors.Join(loadErr, readErr, runsErr); err != nil {
		log.Fatal(err)
	}
	for range runs {
		if _, err := engine.Health(ctx, input, rollproof.HealthOptions{}); err != nil {
			log.Fatal(err)
		}
	}
}
