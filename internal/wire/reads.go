package wire

import (
	"context"
	"encoding/json"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gcp"
	"function-gke/internal/gke"
)

// A Memory is what the calls of one connection share. It only saves time.
type Memory struct {
	Discovery *Discovery
	Sharing   *Sharing
	// Watched has the picks of the composites that draw from the watch.
	Watched  *Picks
	GCP      *gcp.Shared
	Endpoint gcp.Endpoint
}

// progress is what a step's earlier calls have learned. It travels in the context, as
// the next call may go to another replica.
type progress struct {
	// Served is set if this very step asked Crossplane.
	Served    []v1beta1.FleetKind `json:",omitempty"`
	Installed fleet.Installed     `json:",omitzero"`
	Versions  map[string]string   `json:",omitempty"`
	// Turn is the one in which the step asked for the fleet.
	Turn int `json:",omitempty"`
	// Began is a moment after the composite was observed.
	Began gcp.Mark `json:",omitzero"`
}

// Reads answers the planner from one call, and notes what to ask Crossplane for next.
type Reads struct {
	ctx    context.Context
	call   Call
	memory Memory
	// own is what the call brought.
	own *read
	// picks are shared by all who have the same view: the watch's, or else that of the read that has answered.
	picks    *Picks
	progress progress
	// bindsAtOnce says that the composite has a resource that is never proposed first.
	bindsAtOnce bool

	needs        []fleet.Query
	needsSchemas bool
	// hasNewVersions says that any lists in this call may be older than the versions.
	hasNewVersions bool
	isHeld         bool
}

func (c Call) reads(ctx context.Context, memory Memory) (*Reads, error) {
	own, err := c.read()
	if err != nil {
		memory.Sharing.called(c.composite(), 0, nil)
		return nil, err
	}
	r := &Reads{ctx: ctx, call: c, memory: memory, own: own, picks: memory.Watched}
	if carried := child(c.req.GetContext(), roundKey); carried != nil {
		// What can't be read is asked for again.
		encoded, _ := carried.MarshalJSON()
		if json.Unmarshal(encoded, &r.progress) != nil {
			r.progress = progress{}
		}
	}
	memory.Sharing.called(c.composite(), r.progress.Turn, own)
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
	if !r.own.hasAll(queries) {
		r.needs = append(slices.Clip(r.needs), queries...)
		return nil, false
	}
	r.progress.Versions, r.hasNewVersions = map[string]string{}, true
	for _, query := range queries {
		r.progress.Versions[query.Key()] = notFound
		for _, object := range r.own.objects[query.Key()] {
			r.progress.Versions[query.Key()], _, _ = unstructured.NestedString(object, "metadata", "resourceVersion")
		}
	}
	return r.progress.Versions, true
}

// notFound is no object's version. Render's have an empty one.
const notFound = "none"

// Read waits for another's read of the lists, or for the turn to ask for them. It notes the
// queries even if they are answered, as Crossplane sends only what the last response requires.
func (r *Reads) Read(queries []fleet.Query) (*fleet.Ledger, bool) {
	r.needs = queries
	needsRead := func(query fleet.Query) bool { return query.IsList() && (r.hasNewVersions || !r.own.has(query)) }
	used := r.own
	switch {
	case slices.ContainsFunc(queries, needsRead):
		// Whoever lacks one list needs them all, as they must come from one read.
		lacks := slices.DeleteFunc(slices.Clone(queries), func(query fleet.Query) bool { return !query.IsList() && r.own.has(query) })
		got := r.memory.Sharing.await(r.ctx, &waiter{caller: r.call.composite(), lacks: lacks, mayBind: r.bindsAtOnce || r.progress.Versions != nil})
		used, r.progress.Turn, r.isHeld = got.read, got.turn, got == (grant{})
	case !r.own.hasAll(queries):
		used = nil // A look-up by name is cheap, and never waits.
	}
	if used == nil {
		return nil, false
	}
	r.picks = used.picks
	return used.ledger(queries, r.own), true
}

// IsHeld reports whether the call has waited in vain for a read of the fleet.
func (r *Reads) IsHeld() bool { return r.isHeld }
