// Command kstatus times kstatus on a list of Kubernetes objects, from bytes in to statuses out.
package main

import (
	"encoding/json"
	"log"
	"os"
	"runtime"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/cli-utils/pkg/kstatus/status"
)

// judge decodes as client-go's dynamic client does, which is where kstatus gets its objects.
func judge(input []byte) ([]*status.Result, error) {
	var list unstructured.UnstructuredList
	if _, _, err := unstructured.UnstructuredJSONScheme.Decode(input, nil, &list); err != nil {
		return nil, err
	}
	results := make([]*status.Result, len(list.Items))
	for i := range list.Items {
		result, err := status.Compute(&list.Items[i])
		if err != nil {
			return nil, err
		}
		results[i] = result
	}
	return results, nil
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: kstatus FILE RUNS")
	}
	input, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	runs, err := strconv.Atoi(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	var seconds []float64
	var count int
	for range runs {
		runtime.GC()
		start := time.Now()
		results, err := judge(input)
		if err != nil {
			log.Fatal(err)
		}
		seconds, count = append(seconds, time.Since(start).Seconds()), len(results)
	}
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"seconds": seconds, "count": count}); err != nil {
		log.Fatal(err)
	}
}
