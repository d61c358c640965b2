package wire

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/input/v1beta1"
	"function-gke/internal/codec"
	"function-gke/internal/fleet"
	"function-gke/internal/gcp"
	"function-gke/internal/gke"
	"function-gke/internal/plan"
)

// A Memory is what the calls of one connection share. It only saves time.
type Memory struct {
	Discovery *Discovery
	GCP       *gcp.Shared
	Endpoint  gcp.Endpoint
}

// progress is what a step's earlier calls have learned. It travels in the context, as
// the next call may go to another replica.
type progress struct {
	// Served is set if this very step asked Crossplane.
	Served    []v1beta1.FleetKind `json:",omitempty"`
	Installed fleet.Installed     `json:",omitzero"`
	Versions  map[string]string   `json:",omitempty"`
	// Began is a moment after the composite was observed.
	Began gcp.Mark `json:",omitzero"`
}

// Reads answers the planner from one call, and notes what to ask Crossplane for next.
type Reads struct {
	ctx    context.Context
	call   Call
	memory Memory
	// answers has the required resources, by the keys of their queries.
	answers  map[string][]map[string]any
	progress progress

	needs        []fleet.Query
	needsSchemas bool
	// hasNewVersions says that any lists in this call may be older than the versions.
	hasNewVersions bool
}

func (c Call) reads(ctx context.Context, memory Memory) (*Reads, error) {
	r := &Reads{ctx: ctx, call: c, memory: memory, answers: map[string][]map[string]any{}}
	extra := c.req.GetExtraResources() //nolint:staticcheck // Crossplane 1 has no other.
	for _, fetched := range []map[string]*fnv1.Resources{c.req.GetRequiredResources(), extra} {
		for key, resources := range fetched {
			if _, done := r.answers[key]; done || !strings.HasPrefix(key, fleet.KeyPrefix) {
				continue
			}
			objects, err := codec.Objects(resources)
			if err != nil {
				return nil, fmt.Errorf("%w: %s: %w", ErrUnreadableFleet, strings.TrimPrefix(key, fleet.KeyPrefix), err)
			}
			r.answers[key] = objects
		}
	}

	if carried := child(c.req.GetContext(), roundKey); carried != nil {
		// What can't be read is asked for again.
		encoded, _ := carried.MarshalJSON()
		if json.Unmarshal(encoded, &r.progress) != nil {
			r.progress = progress{}
		}
	}
	if len(r.progress.Served) > 0 {
		memory.Discovery.learn(r.progress.Served, true) // Others may be waiting at this replica.
	}
	return r, nil
}

// Installed waits if another composite is asking Crossplane.
func (r *Reads) Installed() (fleet.Installed, bool) {
	if r.progress.Installed.Known {
		return r.progress.Installed, true
	}
	discovery := r.memory.Discovery
	served, canTell, isAnswered := r.call.schemas()
	if isAnswered {
		discovery.learn(served, canTell)
		r.progress.Served = served
	} else if served, canTell = discovery.await(r.ctx); !canTell {
		r.needsSchemas = true
		return fleet.Installed{}, false
	}

	// Render has no schemas, and takes a selector for any kind.
	r.progress.Installed = fleet.Installed{Known: true, Kinds: versionsOf(gke.Kinds...)}
	if canTell {
		r.progress.Installed.Kinds = discovery.installed(served)
	}
	return r.progress.Installed, true
}

// Versions asks in a round of its own, as Crossplane fetches a round's selectors in any order.
func (r *Reads) Versions(queries []fleet.Query) (map[string]string, bool) {
	if r.progress.Versions != nil {
		return r.progress.Versions, true
	}
	if !r.hasAnswers(queries) {
		r.needs = append(slices.Clip(r.needs), queries...)
		return nil, false
	}
	r.progress.Versions, r.hasNewVersions = map[string]string{}, true
	for _, query := range queries {
		r.progress.Versions[query.Key()] = notFound
		for _, object := range r.answers[query.Key()] {
			r.progress.Versions[query.Key()], _, _ = unstructured.NestedString(object, "metadata", "resourceVersion")
		}
	}
	return r.progress.Versions, true
}

// notFound is no object's version. Render's have an empty one.
const notFound = "none"

// Read notes the queries even if they are answered, as Crossplane sends only what
// the last response requires.
func (r *Reads) Read(queries []fleet.Query) (*fleet.Ledger, bool) {
	if r.needs = queries; r.hasNewVersions || !r.hasAnswers(queries) {
		return nil, false
	}
	var records []*fleet.Record
	for _, query := range queries {
		records = append(records, fleet.Records(fleet.Required, r.answers[query.Key()])...)
	}
	return fleet.New(records...), true
}

// hasAnswers tells "not fetched yet", a missing key, from "none exist", an empty one.
func (r *Reads) hasAnswers(queries []fleet.Query) bool {
	return !slices.ContainsFunc(queries, func(query fleet.Query) bool {
		_, fetched := r.answers[query.Key()]
		return !fetched
	})
}

// A cloud reads GCP for one call.
type cloud struct {
	gcp.Account
	reads *Reads
}

func (r *Reads) cloud() cloud {
	r.progress.Began = r.memory.GCP.Mark(r.progress.Began)
	given, isGiven := r.call.req.GetCredentials()["gcp"]
	credential := gcp.Credential{IsGiven: isGiven, Key: given.GetCredentialData().GetData()["credentials"]}
	return cloud{gcp.Account{Credential: credential, Endpoint: r.memory.Endpoint}, r}
}

// Read waits for all projects at once, so that an outage costs one time-out and not the reconcile.
func (c cloud) Read(projects []string) []plan.Listing {
	listings := make([]plan.Listing, len(projects))
	var reading sync.WaitGroup
	for i, project := range projects {
		reading.Go(func() {
			listings[i].Records, listings[i].Failure = c.reads.memory.GCP.Read(c.reads.ctx, c.Account, project, c.reads.progress.Began)
		})
	}
	reading.Wait()
	return listings
}
