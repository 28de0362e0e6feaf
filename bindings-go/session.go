package rollproof

import (
	"context"
	"encoding/json"
	"math"
	"time"

	"example.com/rollproof/internal/plugin"
)

const (
	// One byte past the engine's limit on a reply.
	largestBody = 512<<20 + 1
	// How long Helm is waited for after SIGTERM, if the engine is no longer there to say.
	helmGrace = time.Minute
)

// step is all that a host has to do next.
type step struct {
	Requests  []request
	Interrupt []uint64
	WakeAt    int64
	Progress  []Progress
	Result    json.RawMessage
}

// session steps one operation to its end, and performs its requests meanwhile.
type session struct {
	instance   *plugin.Instance
	host       Host
	readAtMost int64
	started    time.Time
	// The parent of the requests' contexts. It outlives the caller's, since an apply winds up with more requests.
	requests   context.Context
	replies    chan reply
	helms      map[uint64]context.CancelFunc
	causes     map[ErrorCode]error
	checkpoint string
}

// run runs an operation that makes requests of its host.
func run[T any](ctx context.Context, e *Engine, host Host, operation string, a arguments) (result *T, err error) {
	requests, endRequests := context.WithCancel(context.WithoutCancel(ctx))
	defer endRequests()
	s := &session{
		host: host, readAtMost: min(largestBody, e.memoryLimit), started: time.Now(), requests: requests,
		replies: make(chan reply), helms: map[uint64]context.CancelFunc{}, causes: map[ErrorCode]error{},
	}
	err = e.withInstance(ctx, func(instance *plugin.Instance) error {
		options, beside, err := a.inCluster(host.Cluster).encode()
		if err != nil {
			return err
		}
		if err := instance.Start(operation, options, beside); err != nil {
			return err
		}
		s.instance = instance
		text, err := s.finish(ctx)
		if err != nil {
			return err
		}
		return json.Unmarshal(text, &result)
	})
	s.addCauses(err)
	s.addCauses(result)
	return result, err
}

func (s *session) finish(ctx context.Context) (json.RawMessage, error) {
	defer s.stopHelms()
	var replies []plugin.Reply
	// This is nil once the engine has been told.
	done := ctx.Done()
	for {
		next, err := s.step(replies)
		// If the engine ended it, then it has given up on any Helm that is left, and says so.
		if _, isEngines := err.(plugin.Failure); isEngines || next.Result != nil {
			clear(s.helms)
		}
		if err != nil || next.Result != nil {
			return next.Result, err
		}
		if done != nil && ctx.Err() != nil {
			if err := s.cancel(ctx); err != nil {
				return nil, err
			}
			done, next.WakeAt = nil, 0
		}
		for _, r := range next.Requests {
			s.send(r)
		}
		for _, id := range next.Interrupt {
			if interrupt := s.helms[id]; interrupt != nil {
				interrupt()
			}
		}
		replies = s.await(done, time.UnixMilli(next.WakeAt).Sub(s.now()))
	}
}

// now does not jump when the system's clock is set.
func (s *session) now() time.Time { return s.started.Add(time.Since(s.started)) }

func (s *session) step(replies []plugin.Reply) (next step, err error) {
	text, err := s.instance.Step(replies, s.now().UnixMilli())
	if err != nil {
		return next, err
	}
	if err := json.Unmarshal(text, &next); err != nil {
		return next, err
	}
	if s.host.OnProgress != nil {
		for _, progress := range next.Progress {
			s.host.OnProgress(progress)
		}
	}
	if s.host.OnCheckpoint == nil || next.Result != nil {
		return next, nil
	}
	saved, err := s.instance.Checkpoint()
	if saved != nil && string(saved) != s.checkpoint {
		s.checkpoint = string(saved)
		s.host.OnCheckpoint(s.checkpoint)
	}
	return next, err
}

// cancel gives no error if the operation has changes to wind up, and so must be stepped on.
func (s *session) cancel(ctx context.Context) error {
	if windsUp, err := s.instance.Cancel(); windsUp || err != nil {
		return err
	}
	stopped := cancelled(ctx)
	latest, err := s.instance.Latest()
	if latest != nil {
		err = json.Unmarshal(latest, &stopped.Proof)
	}
	if err != nil {
		return err
	}
	return stopped
}

func (s *session) send(r request) {
	ctx, cancel := context.WithTimeout(s.requests, milliseconds(r.TimeoutMs))
	if r.Kind == "helm" {
		s.helms[r.ID] = cancel
	}
	go func() {
		defer cancel()
		select {
		case s.replies <- s.host.answer(ctx, r, s.readAtMost):
		case <-s.requests.Done():
		}
	}()
}

// An option of math.MaxInt64 comes back rounded up, and would overflow into a deadline that has passed.
func milliseconds(count int64) time.Duration {
	return time.Duration(min(count, math.MaxInt64/int64(time.Millisecond))) * time.Millisecond
}

// await ends at the first reply, and takes all that have come by then. The engine notices a late one by itself.
func (s *session) await(done <-chan struct{}, atMost time.Duration) (replies []plugin.Reply) {
	select {
	case r := <-s.replies:
		replies = append(replies, s.take(r))
	case <-time.After(atMost):
	case <-done:
	}
	for {
		select {
		case r := <-s.replies:
			replies = append(replies, s.take(r))
		default:
			return replies
		}
	}
}

func (s *session) take(r reply) plugin.Reply {
	delete(s.helms, r.ID)
	if r.cause != nil {
		s.causes[r.Error] = r.cause
	}
	return r.encode()
}

// stopHelms follows a trap, the memory limit or the caller's panic. A Helm that outlived the program might leave its
// release pending.
func (s *session) stopHelms() {
	for _, interrupt := range s.helms {
		interrupt()
	}
	for deadline := time.Now().Add(helmGrace); len(s.helms) > 0 && time.Now().Before(deadline); {
		s.await(nil, time.Until(deadline))
	}
}

// addCauses joins each error to the callback's last one of that code, of which the engine knows nothing else.
func (s *session) addCauses(ending any) {
	switch it := ending.(type) {
	case *Error:
		if it != nil {
			if it.cause == nil {
				it.cause = s.causes[it.Code]
			}
			s.addCauses(it.Proof)
		}
	case *Proof:
		if it != nil {
			s.addCauses(it.Error)
			s.addCauses(it.LastError)
		}
	case *Applied:
		if it != nil {
			s.addCauses(it.Error)
			s.addCauses(it.LastError)
		}
	}
}
