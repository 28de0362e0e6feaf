// Waits for a Helm release: wait NAMESPACE RELEASE
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"example.com/rollproof"
	"example.com/rollproof/clientgo"
)

func main() {
	ctx := context.Background()
	engine := must(rollproof.Load(ctx, rollproof.Config{}))
	host := rollproof.Host{Cluster: must(clientgo.FromKubeconfig("", clientgo.Options{}))}

	options := rollproof.WaitOptions{Namespace: os.Args[1], FailAfter: 5 * time.Second}
	proof := must(engine.Wait(ctx, host, "release/"+os.Args[2], options))
	fmt.Print(must(engine.Report(proof, rollproof.ReportOptions{})))
	if !proof.Ready {
		os.Exit(1)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
