// Package function is RunFunction from top to bottom. It joins the calls of one
// step to the planner, and reports what was decided.
package function

import (
	"context"
	"errors"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"function-gke/internal/gcp"
	"function-gke/internal/life"
	"function-gke/internal/plan"
	"function-gke/internal/server"
	"function-gke/internal/watch"
	"function-gke/internal/wire"
)

var errSecondUse = errors.New("function-gke has already run in this pipeline; use it once, after the steps that compose clusters and Subnetworks")

// Function completes the GKE clusters and Subnetworks of a composite.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	log     logging.Logger
	metrics *server.Metrics
	now     func() time.Time
	// gcpEndpoint is a flag and never input, as whoever sets it gets the token.
	gcpEndpoint gcp.Endpoint
	// watch is nil without --watch.
	watch *watch.Watch
	// stopping is closed when the process is to end. No call waits after that.
	stopping <-chan struct{}
}

// New returns a Function, with metrics of its own. An empty endpoint means GCP
// itself. Once stopping is closed, no call waits for its turn.
func New(log logging.Logger, endpoint gcp.Endpoint, stopping <-chan struct{}) *Function {
	return &Function{
		log: log, metrics: server.NewMetrics(wire.Outcomes), now: time.Now,
		gcpEndpoint: endpoint, stopping: stopping,
	}
}

// Metrics returns what the function counts, for a server to serve.
func (f *Function) Metrics() *server.Metrics { return f.metrics }

// UseWatch makes the function read the fleet from a watch, whenever that can be trusted.
func (f *Function) UseWatch(w *watch.Watch) {
	f.watch = w
	f.metrics.Add(w)
}

// RunFunction answers in one call if the composite's ranges are bound, or the fleet is watched.
// Otherwise it takes three: ask for the fleet, decide, and hand over the decision.
// Up to three small questions come before those, each in a call of its own: for the
// installed kinds, for named resources and the targets of references, and for a proposal.
//
// The third is there because Crossplane watches whatever the last response
// requires, and would wake this composite for every change to any cluster. It
// stops calling once two responses in a row require the same, so the second and
// third require nothing, and the decision travels between them in the context.
func (f *Function) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	call := wire.NewCall(req)
	rsp, err := f.answer(ctx, call, server.Remembered(ctx, f.newMemory))
	if err == nil {
		return rsp, nil
	}
	reason := life.ReasonInvalidInput
	if errors.Is(err, wire.ErrUnreadableFleet) {
		reason = life.ReasonUnreadableFleet
	}
	f.metrics.Record(plan.Result{Refused: []life.Reason{reason}})
	return call.Refuse(reason, err.Error()), nil
}

func (f *Function) answer(ctx context.Context, call wire.Call, memory wire.Memory) (*fnv1.RunFunctionResponse, error) {
	phase, carried := call.Phase()
	if phase == wire.Repeated {
		return nil, errSecondUse
	}

	in, err := call.Input()
	if err != nil {
		return nil, err
	}

	if phase == wire.Decided {
		call.EndTurns(memory)
		return call.Finish(in, carried)
	}

	request, reads, err := call.Observe(ctx, in, memory)
	if err != nil {
		return nil, err
	}
	from := Sources{Fleet: reads, Rivals: reads}
	if request.ReadsGCP {
		from.GCP = reads.Cloud()
	}
	if given, isRender := reads.Given(); isRender {
		from.Fleet = given
	}
	// A step that has begun with Crossplane's cache stays with it, as the two lag apart.
	if f.watch != nil && phase == wire.Starting {
		if watched, ok := f.watch.FleetFor(ctx, request.Request); ok {
			from.Fleet, request.Unwatched = watched, watched.Unwatched
			request.CannotDiscover, request.IsRendered = false, false
		}
	}
	request.Now = f.now()
	result := Plan(request, from)

	respond := call.Finish
	if phase == wire.Asking {
		respond = call.Carry
	}
	inVain := reads.InVain()
	switch {
	case inVain != nil && result.CanWait && inVain.Failure == "":
		return respond(in, wire.Postponed(request, result, inVain))
	case inVain != nil:
		return call.Refuse(life.ReasonWaiting, inVain.String()), nil
	case result.IsPartial:
		return call.Ask(in, wire.NewDecision(request, result), reads)
	}
	rsp, err := respond(in, wire.NewDecision(request, result))
	if err == nil {
		f.record(request, result)
	}
	return rsp, err
}

func (f *Function) newMemory() wire.Memory {
	failed := func(err error) { f.log.Info("Cannot read GCP", "error", err.Error()) }
	waited := func(outcome wire.Outcome, took time.Duration) { f.metrics.Waited(string(outcome), took) }
	return wire.Memory{
		Discovery: wire.NewDiscovery(), Sharing: wire.NewSharing(f.stopping, waited), Watched: wire.NewPicks(),
		GCP: gcp.NewShared(failed), Endpoint: f.gcpEndpoint,
	}
}

func (f *Function) record(request plan.Request, result plan.Result) {
	composite := request.Composite
	f.log.Debug("Planned a composite", "namespace", composite.Namespace, "name", composite.Name,
		"reason", result.Condition.Reason, "message", result.Condition.Message)
	for _, a := range result.Allocated {
		f.log.Info("Allocated a range", "namespace", composite.Namespace, "name", composite.Name,
			"resource", a.Subject, "network", a.Network, "pool", string(a.Use), "range", a.Prefix.String())
	}
	f.metrics.Record(result)
	if f.watch != nil {
		f.watch.Saw(request.Input, result.Networks)
	}
}
