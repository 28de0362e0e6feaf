// Deploys a spec: deploy SPEC
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"

	"example.com/rollproof"
	"example.com/rollproof/clientgo"
)

func deploy(ctx context.Context, engine *rollproof.Engine, spec string) (*rollproof.Applied, error) {
	cluster, err := clientgo.FromKubeconfig("", clientgo.Options{})
	if err != nil {
		return nil, err
	}
	plan, secrets, err := engine.Prepare(ctx, spec, rollproof.PrepareOptions{})
	if err != nil {
		return nil, err
	}
	host := rollproof.Host{Cluster: cluster, OnProgress: func(p rollproof.Progress) { log.Println(p.Resource, p.Message) }}
	return engine.Apply(ctx, host, plan, rollproof.ApplyOptions{Secrets: secrets})
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	engine, err := rollproof.Load(ctx, rollproof.Config{})
	if err != nil {
		log.Fatal(err)
	}
	applied, err := deploy(ctx, engine, os.Args[1])
	var result any = applied
	if applied == nil {
		result = err
	}
	report, _ := engine.Report(result, rollproof.ReportOptions{})
	fmt.Print(report)
	if err != nil || !applied.Ready {
		os.Exit(1)
	}
}
