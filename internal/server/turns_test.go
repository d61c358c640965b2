package server

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"function-gke/test/prototest"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc/status"
)

type functionFunc struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
	run func(*fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error)
}

func (f functionFunc) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return f.run(req)
}

// What the scripted function does, chosen by the request's tag.
const (
	ask       = "ask"
	askExtra  = "askExtra"
	askedFor  = "askedFor"
	lookUp    = "lookUp"
	answer    = "answer"
	fail      = "fail"
	takeASec  = "takeASec"
	panicking = "panic"
)

var scripted = functionFunc{run: func(req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	fleet := map[string]*fnv1.ResourceSelector{"fleet": {}}
	switch req.GetMeta().GetTag() {
	case ask, askedFor:
		return &fnv1.RunFunctionResponse{Requirements: &fnv1.Requirements{Resources: fleet}}, nil
	case askExtra:
		return &fnv1.RunFunctionResponse{Requirements: &fnv1.Requirements{ExtraResources: fleet}}, nil //nolint:staticcheck // Crossplane 1.x has only this field.
	case lookUp:
		fleet["fleet"].Match = &fnv1.ResourceSelector_MatchName{MatchName: "shop"}
		return &fnv1.RunFunctionResponse{Requirements: &fnv1.Requirements{Resources: fleet}}, nil
	case fail:
		return nil, errors.New("failed")
	case takeASec:
		time.Sleep(time.Second)
	case panicking:
		panic("boom")
	}
	return &fnv1.RunFunctionResponse{}, nil
}}

func scriptedRequest(t *testing.T, composite, does string) *fnv1.RunFunctionRequest {
	t.Helper()
	req := prototest.Request(t, fmt.Sprintf(`{"meta": {"tag": %q}, "observed": {"composite": {"resource": {"metadata": {"name": %q}}}}}`, does, composite))
	if does == askedFor {
		req.RequiredResources = map[string]*fnv1.Resources{"fleet": {}}
	}
	return req
}

// A call happens at a time in milliseconds, on a fake clock.
type call struct {
	at        int
	composite string
	does      string
	// want is when the call returns, and with what code.
	want string

	deadline, cancel int
}

func ms(n int) time.Duration { return time.Duration(n) * time.Millisecond }

func TestTurns(t *testing.T) {
	cases := map[string]struct {
		reason string
		stopAt int
		calls  []call
	}{
		"InOrder": {
			reason: "Readers go one by one in order of arrival, each when the follow-up before it has finished.",
			calls: []call{
				{at: 0, composite: "a", does: ask, want: "0s OK"},
				{at: 1, composite: "b", does: askExtra, want: "2s OK"},
				{at: 2, composite: "c", does: ask, want: "3s OK"},
				{at: 1000, composite: "a", does: takeASec, want: "2s OK"},
				{at: 3000, composite: "b", does: answer, want: "3s OK"},
			},
		},
		"OthersPass": {
			reason: "A call that starts no read neither waits nor ends another's turn.",
			calls: []call{
				{at: 0, composite: "a", does: ask, want: "0s OK"},
				{at: 1, composite: "b", does: ask, want: "5s OK"},
				{at: 2, composite: "c", does: answer, want: "2ms OK"},
				{at: 3, composite: "d", does: askedFor, want: "3ms OK"},
				{at: 4, composite: "e", does: lookUp, want: "4ms OK"},
			},
		},
		"FailedFollowUp": {
			reason: "A follow-up that fails ends the turn too.",
			calls: []call{
				{at: 0, composite: "a", does: ask, want: "0s OK"},
				{at: 1, composite: "b", does: ask, want: "1s OK"},
				{at: 1000, composite: "a", does: fail, want: "1s Unknown"},
			},
		},
		"AskingAgain": {
			reason: "A composite whose read keeps failing goes to the back of the queue.",
			calls: []call{
				{at: 0, composite: "a", does: ask, want: "0s OK"},
				{at: 1, composite: "b", does: ask, want: "1s OK"},
				{at: 1000, composite: "a", does: ask, want: "2s OK"},
				{at: 2000, composite: "b", does: answer, want: "2s OK"},
			},
		},
		"LateFollowUp": {
			reason: "A follow-up after its turn has timed out doesn't end the next one's.",
			calls: []call{
				{at: 0, composite: "a", does: ask, want: "0s OK"},
				{at: 1, composite: "b", does: ask, want: "5s OK"},
				{at: 2, composite: "c", does: ask, want: "7s OK"},
				{at: 6000, composite: "a", does: answer, want: "6s OK"},
				{at: 7000, composite: "b", does: answer, want: "7s OK"},
			},
		},
		"FollowUpElsewhere": {
			reason: "Where reads are quick, a follow-up that goes to another replica costs little.",
			calls: []call{
				{at: 0, composite: "a", does: ask, want: "0s OK"},
				{at: 1, composite: "b", does: ask, want: "100ms OK"},
				{at: 2, composite: "c", does: ask, want: "600ms OK"},
				{at: 100, composite: "a", does: answer, want: "100ms OK"},
			},
		},
		"Patience": {
			reason: "Timeouts grow to their bound while no follow-up comes, and nobody waits more than 30 s.",
			calls: []call{
				{at: 0, composite: "a", does: ask, want: "0s OK"},
				{at: 1, composite: "b", does: ask, want: "5s OK"},
				{at: 2, composite: "c", does: ask, want: "12.5s OK"},
				{at: 3, composite: "d", does: ask, want: "22.5s OK"},
				{at: 1000, composite: "e", does: ask, want: "31s OK"},
			},
		},
		"Deadline": {
			reason: "A waiter goes ahead while half of its time is left.",
			calls: []call{
				{at: 0, composite: "a", does: ask, want: "0s OK"},
				{at: 1000, composite: "b", does: ask, deadline: 4000, want: "3s OK"},
			},
		},
		"Canceled": {
			reason: "A canceled waiter returns at once, and takes no turn.",
			calls: []call{
				{at: 0, composite: "a", does: ask, want: "0s OK"},
				{at: 1, composite: "b", does: ask, cancel: 999, want: "1s Canceled"},
				{at: 2, composite: "c", does: ask, want: "2s OK"},
				{at: 2000, composite: "a", does: answer, want: "2s OK"},
			},
		},
		"Stopping": {
			reason: "Waiters don't hold up a graceful stop.",
			stopAt: 1000,
			calls: []call{
				{at: 0, composite: "a", does: ask, want: "0s OK"},
				{at: 1, composite: "b", does: ask, want: "1s OK"},
				{at: 2, composite: "c", does: ask, want: "1s OK"},
			},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				stopping := make(chan struct{})
				if tc.stopAt > 0 {
					time.AfterFunc(ms(tc.stopAt), func() { close(stopping) })
				}
				fn := newTurns(scripted, NewMetrics[string, string](nil, nil), stopping)

				want, got := make([]string, len(tc.calls)), make([]string, len(tc.calls))
				var wg sync.WaitGroup
				for i, c := range tc.calls {
					want[i] = c.want
					req := scriptedRequest(t, c.composite, c.does)
					wg.Go(func() { got[i] = c.make(t.Context(), fn, req) })
				}
				wg.Wait()
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
				}
			})
		})
	}
}

func (c call) make(ctx context.Context, fn *turns, req *fnv1.RunFunctionRequest) string {
	start := time.Now()
	time.Sleep(ms(c.at))
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if c.cancel > 0 {
		time.AfterFunc(ms(c.cancel), cancel)
	}
	if c.deadline > 0 {
		ctx, cancel = context.WithTimeout(ctx, ms(c.deadline))
		defer cancel()
	}
	_, err := fn.RunFunction(ctx, req)
	return fmt.Sprint(time.Since(start), " ", status.Code(err))
}
