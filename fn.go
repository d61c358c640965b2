package main

import (
	"context"
	"errors"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"function-gke/internal/gcp"
	"function-gke/internal/gke"
	"function-gke/internal/plan"
	"function-gke/internal/server"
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
}

// NewFunction returns a Function, with metrics of its own.
func NewFunction(log logging.Logger) *Function {
	return &Function{log: log, metrics: server.NewMetrics(gke.PoolUses, plan.Refusals), now: time.Now}
}

// RunFunction answers a composite whose ranges are bound in one call. One that
// allocates takes three: ask for the fleet, decide, and hand over the decision.
// Up to three small questions come before those, each in a call of its own: for a
// named resource that isn't observed, for the installed kinds, and for a proposal.
//
// The third is there because Crossplane watches whatever the last response
// requires, and would wake this composite for every change to any cluster. It
// stops calling once two responses in a row require the same, so the second and
// third require nothing, and the decision travels between them in the context.
func (f *Function) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	call := wire.NewCall(req)
	rsp, err := f.answer(ctx, call)
	if err == nil {
		return rsp, nil
	}
	reason := plan.ReasonInvalidInput
	if errors.Is(err, wire.ErrUnreadableFleet) {
		reason = plan.ReasonUnreadableFleet
	}
	f.metrics.Refused(string(reason))
	return call.Refuse(reason, err.Error()), nil
}

func (f *Function) answer(ctx context.Context, call wire.Call) (*fnv1.RunFunctionResponse, error) {
	if call.IsSecondUse() {
		return nil, errSecondUse
	}

	in, err := call.Input()
	if err != nil {
		return nil, err
	}

	if decided, ok := call.Decision(); ok {
		return call.Finish(in, decided)
	}

	request, reads, err := call.Observe(ctx, in, server.Remembered(ctx, f.newMemory))
	if err != nil {
		return nil, err
	}
	request.Now = f.now()
	result := plan.Run(request)
	decided := wire.NewDecision(request, result)
	if result.IsPartial {
		return call.Ask(in, decided, reads)
	}

	respond := call.Finish
	if call.HasAsked() {
		respond = call.Carry
	}
	rsp, err := respond(in, decided)
	if err == nil {
		f.record(request.Composite, result)
	}
	return rsp, err
}

func (f *Function) newMemory() wire.Memory {
	failed := func(err error) { f.log.Info("Cannot read GCP", "error", err.Error()) }
	return wire.Memory{Discovery: wire.NewDiscovery(), GCP: gcp.NewShared(failed), Endpoint: f.gcpEndpoint}
}

func (f *Function) record(composite plan.Composite, result plan.Result) {
	f.log.Debug("Planned a composite", "namespace", composite.Namespace, "name", composite.Name,
		"reason", result.Condition.Reason, "message", result.Condition.Message)
	for _, pool := range result.Allocated {
		f.metrics.Allocated(string(pool))
	}
	for _, reason := range result.Refused {
		f.metrics.Refused(string(reason))
	}
	for pool, used := range result.PoolUse {
		f.metrics.PoolUse(string(pool), used)
	}
}
