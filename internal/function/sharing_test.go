package function

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"

	"function-gke/internal/wire"
)

// A visitor is one reconcile, on a fake clock in milliseconds.
type visitor struct {
	at    int
	world testCase
	// takes is how long its read of the fleet takes. If it is negative, the read never comes.
	takes, cancel, deadline int
	// want is when it ends, how many reads it made, and its state and range or else its condition.
	want string
}

func ms(n int) time.Duration { return time.Duration(n) * time.Millisecond }

func TestSharedReads(t *testing.T) {
	var (
		input     = object{"fleet": object{"discovery": "None"}}
		fresh     = testCase{Input: input, Desired: privateCluster()}
		named     = testCase{Input: input, Desired: map[string]shorthand{"c": {Name: "shop", Master: "auto"}}}
		proposed  = testCase{Input: input, Desired: privateCluster(), Observed: observedCluster("Proposed")}
		bound     = testCase{Input: input, Desired: privateCluster(), Observed: observedCluster("Running")}
		immediate = testCase{Input: object{"fleet": input["fleet"], "reservation": "Immediate"}, Desired: privateCluster()}
		labelled  = testCase{Input: object{"fleet": object{"discovery": "None", "matchLabels": object{"env": "prod"}}}, Desired: privateCluster()}
		onlyOne   = testCase{Input: object{"fleet": input["fleet"], "pools": object{"master": object{"cidrs": []any{"172.16.0.0/28"}}}}, Desired: privateCluster()}
	)
	for name, visitors := range map[string][]visitor{
		"OneAfterAnotherNeitherWaitsNorSeesAPick": {
			{at: 0, world: fresh, takes: 100, want: "100 ms, 1 read, Proposed 172.16.0.0/28"},
			{at: 150, world: fresh, takes: 100, want: "250 ms, 1 read, Proposed 172.16.0.0/28"},
		},
		"AFirstProposalTakesTheReadUnderWay": {
			{at: 0, world: fresh, takes: 100, want: "100 ms, 1 read, Proposed *"},
			{at: 50, world: fresh, want: "100 ms, 0 read, Proposed *"},
			{at: 60, world: fresh, want: "100 ms, 0 read, Proposed *"},
		},
		"ThoseThatMayBindShareTheNext": {
			{at: 0, world: fresh, takes: 100, want: "100 ms, 1 read, Proposed 172.16.0.0/28"},
			{at: 50, world: immediate, takes: 100, want: "300 ms, 1 read, Bound *"},
			{at: 60, world: immediate, want: "300 ms, 0 read, Bound *"},
		},
		"AProposalNeedsAReadFromAfterItShowed": {
			{at: 0, world: fresh, takes: 100, want: "100 ms, 1 read, Proposed 172.16.0.0/28"},
			{at: 50, world: proposed, takes: 100, want: "300 ms, 1 read, Bound 172.16.0.0/28"},
		},
		"ABoundOneNeverWaits": {
			{at: 0, world: fresh, takes: 100, want: "100 ms, 1 read, Proposed 172.16.0.0/28"},
			{at: 50, world: bound, want: "50 ms, 0 read, Bound 172.16.0.0/28"},
		},
		"OtherLabelsAreAnotherRead": {
			{at: 0, world: fresh, takes: 100, want: "100 ms, 1 read, Proposed 172.16.0.0/28"},
			{at: 50, world: labelled, takes: 100, want: "300 ms, 1 read, Proposed 172.16.0.16/28"},
		},
		"APickRefusesNoProposal": {
			{at: 0, world: onlyOne, takes: 100, want: "100 ms, 1 read, Proposed 172.16.0.0/28"},
			{at: 50, world: onlyOne, want: "100 ms, 0 read, Proposed 172.16.0.0/28"},
		},
		"AReadThatFailsStrandsNoOne": {
			{at: 0, world: fresh, takes: -1, want: "0 ms, 1 read, gone"},
			{at: 50, world: fresh, takes: 100, want: "5100 ms, 1 read, Proposed *"},
			{at: 60, world: fresh, want: "5100 ms, 0 read, Proposed *"},
		},
		"ALateReadStillServes": {
			{at: 0, world: fresh, takes: 6000, want: "6000 ms, 1 read, Proposed *"},
			{at: 50, world: fresh, takes: -1, want: "5000 ms, 1 read, gone"},
			{at: 60, world: fresh, want: "6000 ms, 0 read, Proposed *"},
		},
		"ACanceledWaiterLeaves": {
			{at: 0, world: fresh, takes: 100, want: "100 ms, 1 read, Proposed 172.16.0.0/28"},
			{at: 10, world: immediate, cancel: 50, want: "50 ms, 0 read, fatal Waiting"},
			{at: 20, world: immediate, takes: 100, want: "300 ms, 1 read, Bound 172.16.0.16/28"},
		},
		"AWaitInVainHoldsAndNeverGoesAhead": {
			{at: 0, world: fresh, takes: 4000, want: "4000 ms, 1 read, Proposed 172.16.0.0/28"},
			{at: 10, world: fresh, deadline: 2000, want: "1010 ms, 0 read, fatal Waiting"}, // The fleet may have it already.
			{at: 15, world: named, deadline: 2000, want: "1015 ms, 0 read, Blocked  for 5s"},
			{at: 20, world: proposed, deadline: 2000, want: "1020 ms, 0 read, Proposed 172.16.0.0/28 for 5s"},
			{at: 30, world: immediate, deadline: 2000, want: "1030 ms, 0 read, fatal Waiting"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := testFunction()
				memory := f.newMemory()
				got, want := make([]string, len(visitors)), make([]string, len(visitors))
				masters := make([]string, len(visitors))
				var running sync.WaitGroup
				for i, v := range visitors {
					want[i] = v.want
					running.Go(func() { got[i], masters[i] = v.visit(t, f, memory, fmt.Sprint("xr-", i)) })
				}
				running.Wait()
				for i, master := range masters {
					// Those that share a read draw in any order, but never the same.
					if want[i][len(want[i])-1] == '*' && slices.Index(masters, master) == i && !slices.Contains(masters[i+1:], master) && master != "" {
						want[i] = want[i][:len(want[i])-1] + master
					}
				}
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		})
	}
}

func (v visitor) visit(t *testing.T, f *Function, memory wire.Memory, name string) (story, master string) {
	t.Helper()
	start := time.Now()
	time.Sleep(ms(v.at))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if v.deadline > 0 {
		ctx, cancel = context.WithTimeout(ctx, ms(v.deadline))
		defer cancel()
	}
	if v.cancel > 0 {
		time.AfterFunc(ms(v.cancel-v.at), cancel)
	}

	w := v.world.world()
	w.composite["metadata"].(object)["name"] = name
	isGone := false
	s := plane{fleet: w.fleet(), function: func(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
		if isGone {
			return &fnv1.RunFunctionResponse{}, nil
		}
		rsp, err := f.answer(ctx, wire.NewCall(req), memory)
		if (step{responses: []*fnv1.RunFunctionResponse{rsp}}).lists() != nil {
			isGone = v.takes < 0
			time.Sleep(ms(v.takes))
		}
		return rsp, err
	}}.run(t, w.request(t))

	rsp := s.last()
	story = fmt.Sprintf("%d ms, %d read, ", time.Since(start).Milliseconds(), len(s.lists()))
	switch {
	case isGone:
		return story + "gone", ""
	case isFatal(rsp):
		return story + "fatal " + rsp.GetConditions()[0].GetReason(), ""
	}
	story += fmt.Sprint(view(rsp, "c").State(), " ", masterOf(s))
	if v.deadline > 0 {
		story += fmt.Sprint(" for ", rsp.GetMeta().GetTtl().AsDuration())
		testCase{Reason: "Waiting", Says: []string{"a read of the fleet (Cluster of container.gcp.upbound.io/v1beta2)"}}.checkMessages(t, rsp)
	}
	return story, masterOf(s)
}
