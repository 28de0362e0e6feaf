package rollproof

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// These run on the virtual clock of synctest.

func failingWith(err error) Host {
	return Host{Cluster: Cluster{Send: func(context.Context, KubernetesRequest) (Response, error) { return Response{}, err }}}
}

func TestACancelledWaitGivesItsLatestProofWhichIsNeverReady(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		why := errors.New("shutting down")
		ctx, cancel := context.WithTimeoutCause(t.Context(), 10*time.Second, why)
		defer cancel()
		started := time.Now()
		proof, err := engine.Wait(ctx, Host{Cluster: healthy}, "configmap/settings", WaitOptions{StableFor: time.Minute})

		failure(t, err, ErrCancelled, "shutting down")
		if !errors.Is(err, context.DeadlineExceeded) || !errors.Is(err, why) || time.Since(started) != 10*time.Second {
			t.Errorf("%v after %s", err, time.Since(started))
		}
		if proof.Ready || proof.Outcome != OutcomeNotReady || proof.Resources[0].State != StateReady {
			t.Errorf("%+v", proof)
		}
		if report := must(engine.Report(err, ReportOptions{})); !strings.Contains(report, "ConfigMap/settings") {
			t.Error(report)
		}
	})
}

func TestAnEndedContextStartsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	host := Host{OnCheckpoint: func(string) { t.Error("it has started") }}
	proof, err := engine.Wait(ctx, host, "configmap/settings", WaitOptions{})
	if failure(t, err, ErrCancelled, "context canceled"); proof != nil {
		t.Error(proof)
	}
}

func TestAWaitIsResumedUnderItsFirstDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var saved []string
		var reasons []string
		host := Host{
			Cluster:      serving(nil),
			OnCheckpoint: func(text string) { saved = append(saved, text) },
			OnProgress:   func(progress Progress) { reasons = append(reasons, progress.Reason) },
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		defer cancel()
		started := time.Now()
		_, err := engine.Wait(ctx, host, "configmap/settings", WaitOptions{Timeout: 59500 * time.Millisecond})
		failure(t, err, ErrCancelled, "")
		if len(slices.Compact(slices.Clone(saved))) != len(saved) || !slices.Equal(reasons, []string{"NotFound"}) {
			t.Errorf("%d checkpoints, and %v", len(saved), reasons)
		}

		proof := must(engine.Resume(t.Context(), host, saved[len(saved)-1]))
		if proof.Outcome != OutcomeTimedOut || time.Since(started) != time.Minute {
			t.Errorf("%s after %s", proof.Outcome, time.Since(started))
		}
	})
}

func TestEightRequestsAreInFlightWithTheCallersValues(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		type key struct{}
		var inFlight atomic.Int32
		var reachedEight atomic.Bool
		host := Host{Cluster: Cluster{Send: func(ctx context.Context, request KubernetesRequest) (Response, error) {
			deadline, _ := ctx.Deadline()
			count := inFlight.Add(1)
			defer inFlight.Add(-1)
			if count > 8 || ctx.Value(key{}) != "mine" || time.Until(deadline) != 5*time.Second {
				t.Errorf("%d in flight, with %v", count, ctx)
			}
			reachedEight.CompareAndSwap(false, count == 8)
			time.Sleep(time.Second)
			return Response{Status: 404}, nil
		}}}
		var checks []WorkloadCheck
		for i := range 20 {
			checks = append(checks, WorkloadCheck{Kind: "Deployment", Name: "web", Namespace: fmt.Sprint("shop-", i)})
		}
		proof := must(engine.Status(context.WithValue(t.Context(), key{}, "mine"), host, nil, StatusOptions{Checks: checks}))
		if len(proof.Resources) != 20 || !reachedEight.Load() {
			t.Errorf("%d resources", len(proof.Resources))
		}
	})
}

func TestOnlyTheClassOfACallbacksErrorReachesTheEngine(t *testing.T) {
	panicking := Host{Cluster: Cluster{Send: func(context.Context, KubernetesRequest) (Response, error) { panic(marker) }}}
	hanging := Host{Cluster: Cluster{Send: func(ctx context.Context, _ KubernetesRequest) (Response, error) {
		<-ctx.Done()
		return Response{}, errors.New(marker)
	}}}
	for _, c := range []struct {
		host      Host
		code      ErrorCode
		isRetried bool
	}{
		{failingWith(fmt.Errorf("%s: %w", marker, ErrTransport)), ErrTransport, true},
		{failingWith(fmt.Errorf("%s: %w", marker, context.DeadlineExceeded)), ErrTimeout, true},
		{hanging, ErrTimeout, true},
		{failingWith(fmt.Errorf("%s: %w", marker, ErrCredentials)), ErrCredentials, false},
		{failingWith(errors.New(marker)), ErrHost, false},
		{panicking, ErrHost, false},
		{Host{}, ErrUnsupported, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			started := time.Now()
			proof := must(engine.Wait(t.Context(), c.host, "configmap/settings", WaitOptions{Timeout: time.Minute}))
			failure(t, proof.Error, c.code, "")
			if said := must(engine.Report(proof, ReportOptions{})) + proof.Error.Error(); strings.Contains(said, marker) {
				t.Error(said)
			}
			if c.isRetried != (time.Since(started) >= time.Minute) {
				t.Errorf("%s ended after %s", c.code, time.Since(started))
			}
			if c.code == ErrHost && !strings.Contains(errors.Unwrap(proof.Error).Error(), marker) {
				t.Error("the callback's error is lost")
			}
		})
	}
}

func TestTheMessageOfAnErrorOfThisPackageIsShown(t *testing.T) {
	host := failingWith(&Error{Code: ErrCredentials, Message: "the vault is sealed"})
	proof := must(engine.Status(t.Context(), host, "configmap/settings", StatusOptions{}))
	if report := must(engine.Report(proof, ReportOptions{})); !strings.Contains(report, "the vault is sealed") {
		t.Error(report)
	}
	_, err := engine.GateReconcile(t.Context(), host, "configmap/settings", GateOptions{})
	failure(t, err, ErrCredentials, "the vault is sealed")
}

func TestACallbackThatIgnoresItsContextHoldsNothingUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		defer close(release)
		host := Host{Cluster: Cluster{Send: func(context.Context, KubernetesRequest) (Response, error) {
			<-release
			return Response{Status: 404}, nil
		}}}
		failure(t, must(engine.Status(t.Context(), host, "configmap/settings", StatusOptions{})).Error, ErrTimeout, "")
	})
}

func TestTheLongestDurationIsNoDeadlineInThePast(t *testing.T) {
	host := Host{Cluster: Cluster{Send: func(ctx context.Context, request KubernetesRequest) (Response, error) {
		if ctx.Err() != nil {
			return Response{}, ErrUnsupported // A timeout would be retried for ever.
		}
		return healthy.Send(ctx, request)
	}}}
	options := WaitOptions{Timeout: math.MaxInt64, RequestTimeout: math.MaxInt64}
	if proof := must(engine.Wait(t.Context(), host, "configmap/settings", options)); !proof.Ready {
		t.Error(proof.Error)
	}
}

func TestTheClusterGivesItsNamespaceAndContext(t *testing.T) {
	host := Host{Cluster: serving(nil)}
	host.Cluster.Namespace, host.Cluster.Context = "shop", "staging"
	for expected, options := range map[string]StatusOptions{"shop": {}, "a": {Namespace: "a"}, "b": {DefaultNamespace: "b"}} {
		if got := must(engine.Status(t.Context(), host, "configmap/x", options)).Namespaces; got[0] != expected {
			t.Error(got)
		}
	}
	plan := planOf(t, `"context": "prod",`)
	_, err := engine.Status(t.Context(), host, plan, StatusOptions{Context: "prod"})
	failure(t, err, ErrInvalidInput, "staging")
}

func planOf(t *testing.T, more string) *Plan {
	return must(engine.Plan(t.Context(), `{"apiVersion": "rollproof/v1", "kind": "Installation", "metadata": {"name": "shop"},
		"spec": {`+more+` "namespace": "shop", "releases": [
			{"name": "db", "chart": "oci://registry.example/db", "version": "1.0.0"},
			{"name": "web", "chart": "oci://registry.example/web", "version": "1.0.0", "needs": ["db"]}]}}`, PlanOptions{}))
}

// slowHelm installs for ever, and takes three seconds to wind up.
func slowHelm(hasExited *atomic.Bool) Host {
	host := Host{Cluster: serving(nil)}
	host.Cluster.Helm = func(ctx context.Context, request HelmRequest) (HelmExit, error) {
		if request.WantsStdout {
			return HelmExit{}, nil
		}
		<-ctx.Done()
		time.Sleep(3 * time.Second)
		hasExited.Store(true)
		return HelmExit{Code: 1}, nil
	}
	return host
}

func TestACancelledApplyWaitsForHelmAndSaysWhatRan(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var hasExited atomic.Bool
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		applied, err := engine.Apply(ctx, slowHelm(&hasExited), planOf(t, ""), ApplyOptions{})
		stopped := failure(t, err, ErrCancelled, "")
		if !hasExited.Load() || !applied.Cancelled || applied.Ready || stopped.NotStarted[0].Name != "web" {
			t.Errorf("%+v", applied)
		}
		if action := applied.Actions[0]; action.Name != "db" || action.Failure.Reason != "Interrupted" {
			t.Errorf("%+v", action)
		}
	})
}

func TestHelmIsStoppedAndWaitedForWhenTheEngineCannotGoOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var hasExited atomic.Bool
		host, started := slowHelm(&hasExited), time.Now()
		send := host.Cluster.Send
		host.Cluster.Send = func(ctx context.Context, request KubernetesRequest) (Response, error) {
			if time.Since(started) > time.Second {
				return Response{Status: 200, Body: make([]byte, request.ReadAtMost)}, nil
			}
			return send(ctx, request)
		}
		small := &Engine{plugin: engine.plugin, memoryLimit: 16 << 20}
		_, err := small.Apply(t.Context(), host, planOf(t, ""), ApplyOptions{})
		if failure(t, err, ErrLimitExceeded, "16 MiB"); !hasExited.Load() {
			t.Error("Helm is still running")
		}
	})
}

func TestALongWaitDoesNotGrow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		padded := settings[:len(settings)-1] + `, "data": {"a": "` + strings.Repeat("x", 20_000) + `"}}`
		host := Host{Cluster: serving(map[string]string{"/settings": padded}), OnCheckpoint: func(string) {}}
		small := &Engine{plugin: engine.plugin, memoryLimit: 3 << 20}
		options := WaitOptions{StableFor: 20 * time.Minute, Timeout: time.Hour}
		if proof := must(small.Wait(t.Context(), host, "configmap/settings", options)); !proof.Ready {
			t.Error(proof.Outcome)
		}
	})
}
