package wire

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gcp"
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
	inquirer    inquirer
	// isRender says that schemas were asked for, and that the answer lacks even the probe's.
	isRender bool

	// needs is by the keys of the queries.
	needs        map[string]*fnv1.ResourceSelector
	needsSchemas bool
	// hasNewVersions says that any lists in this call may be older than the versions.
	hasNewVersions bool
	inVain         *WaitInVain
}

func (c Call) reads(ctx context.Context, memory Memory) (*Reads, error) {
	own, err := c.read()
	if err != nil {
		c.EndTurns(memory)
		return nil, err
	}
	r := &Reads{ctx: ctx, call: c, memory: memory, own: own, picks: memory.Watched, needs: map[string]*fnv1.ResourceSelector{}}
	if carried := child(c.req.GetContext(), roundKey); carried != nil {
		// What can't be read is asked for again.
		encoded, _ := carried.MarshalJSON()
		if json.Unmarshal(encoded, &r.progress) != nil {
			r.progress = progress{}
		}
	}
	told := sign{turn: r.progress.Turn, failure: c.failure()}
	if told.turn != 0 {
		told.brought = own
	}
	memory.Sharing.called(c.composite(), told)
	served, canTell, isAnswered := c.schemas()
	r.isRender = isAnswered && !canTell
	if canTell {
		r.progress.Served = served
		memory.Discovery.learn(served)
	}
	memory.Discovery.called(c.composite(), r.progress.Served)
	return r, nil
}

// EndTurns is for a step that will ask for nothing more. Its calls before may have gone to another replica.
func (c Call) EndTurns(memory Memory) {
	memory.Sharing.called(c.composite(), sign{isDecided: true})
	memory.Discovery.called(c.composite(), nil)
}

// Installed waits if another composite is asking Crossplane.
func (r *Reads) Installed() (fleet.Installed, bool) {
	if r.progress.Installed.Known {
		return r.progress.Installed, true
	}
	discovery := r.memory.Discovery
	served, canTell, _ := r.call.schemas()
	if !canTell {
		served, canTell = discovery.await(r.ctx, r.inquirer)
	}
	if !canTell {
		r.needsSchemas = true
		return fleet.Installed{}, false
	}
	r.progress.Installed = fleet.Installed{Known: true, Kinds: discovery.installed(served)}
	return r.progress.Installed, true
}

func (r *Reads) need(queries []fleet.Query) {
	for _, query := range queries {
		r.needs[query.Key()] = selector(query)
	}
}

// Versions asks in a round of its own, as Crossplane fetches a round's selectors in any order.
func (r *Reads) Versions(queries []fleet.Query) (map[string]string, bool) {
	if r.progress.Versions != nil {
		return r.progress.Versions, true
	}
	if !r.own.hasAll(queries) {
		r.need(queries)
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

// LookUp notes the queries even if they are answered, as Crossplane sends only what the last response requires.
func (r *Reads) LookUp(queries []fleet.Query) (*fleet.Ledger, bool) {
	r.need(queries)
	if !r.own.hasAll(queries) {
		return nil, false
	}
	return r.own.ledger(queries, r.own), true
}

// Read waits for another's read of the lists, or for the turn to ask for them.
func (r *Reads) Read(queries []fleet.Query) (*fleet.Ledger, bool) {
	needsRead := func(query fleet.Query) bool { return query.IsList() && (r.hasNewVersions || !r.own.has(query)) }
	if !slices.ContainsFunc(queries, needsRead) {
		r.picks = r.own.picks
		return r.LookUp(queries)
	}
	// Whoever lacks one list needs them all, as they must come from one read.
	w := &waiter{caller: r.call.composite(), mayBind: r.bindsAtOnce || r.progress.Versions != nil}
	for _, query := range queries {
		if query.IsList() {
			w.lists = append(w.lists, query.Key())
		}
		if query.IsList() || !r.own.has(query) {
			w.lacks = append(w.lacks, query)
		}
	}
	got := r.memory.Sharing.await(r.ctx, w)
	r.need(queries)
	r.progress.Turn = got.turn
	if got.read != nil {
		r.picks = got.read.picks
		return got.read.ledger(queries, r.own), true
	}
	if got.turn == 0 {
		r.inVain = newWaitInVain(queries, cmp.Or(r.call.failure(), got.failure))
	}
	return nil, false
}

// InVain returns nil unless the call has waited for a read of the fleet, and got none.
func (r *Reads) InVain() *WaitInVain { return r.inVain }
