package wire

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

const (
	// rememberedFor is how long a kind may be installed or removed without notice.
	rememberedFor = 5 * time.Minute
	// A composite is refused for a missing kind only on an answer that is younger than freshFor. It stays refused on one that is younger than absentFor.
	freshFor, absentFor = 2 * time.Second, 30 * time.Second
	// askingTime is how long the others wait for the one composite that asks. Its step may
	// fail, or make all of its other calls to other replicas.
	askingTime = 10 * time.Second
	// longestWait bounds a wait for several of those in a row.
	longestWait = 30 * time.Second
)

// Discovery remembers which kinds one Crossplane serves. Asking costs Crossplane
// seconds and over 100 MB, so one composite asks for all who wait.
type Discovery struct {
	mu sync.Mutex
	// served is Crossplane's last answer, and servedAt its time.
	served   []v1beta1.FleetKind
	servedAt time.Time
	// observedUntil has the kinds that some request has shown.
	observedUntil map[v1beta1.FleetKind]time.Time
	// answered is set while the asker asks, and closed when it has its answer.
	answered    chan struct{}
	asker       composite
	askingUntil time.Time
}

// NewDiscovery knows nothing yet.
func NewDiscovery() *Discovery { return &Discovery{observedUntil: map[v1beta1.FleetKind]time.Time{}} }

// observe takes the kind of a live resource. One that is news has Crossplane asked
// again, as a provider brings several.
func (d *Discovery) observe(r *gke.Resource) {
	seen := v1beta1.FleetKind{APIVersion: r.APIVersion, Kind: r.Kind.Name}
	d.mu.Lock()
	defer d.mu.Unlock()
	if _, isServed := versionIn(d.served, r.Kind); !isServed && time.Now().After(d.observedUntil[seen]) {
		d.servedAt = time.Time{}
	}
	if _, isKnown := r.Kind.Version(r.APIVersion); isKnown {
		d.observedUntil[seen] = time.Now().Add(rememberedFor)
	}
}

// An inquirer is a composite that needs to know which kinds are installed.
type inquirer struct {
	composite
	// named has the kinds of its desired resources, and those that its input lists.
	named     []v1beta1.FleetKind
	isRefused bool
}

// trusts returns how old an answer may be before it has Crossplane asked again, and before it waits for that. A kind that it lacks may just have been installed.
func (i inquirer) trusts(served []v1beta1.FleetKind) (untilAsking, untilWaiting time.Duration) {
	switch {
	case !slices.ContainsFunc(i.named, fleet.Installed{Known: true, Kinds: served}.Lacks):
		return rememberedFor, rememberedFor
	case i.isRefused:
		return absentFor, rememberedFor
	}
	return freshFor, freshFor
}

// await returns what is served, or false if it is the caller's turn to ask.
func (d *Discovery) await(ctx context.Context, caller inquirer) ([]v1beta1.FleetKind, bool) {
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	for {
		d.mu.Lock()
		served, age := d.served, time.Since(d.servedAt)
		answered, left := d.answered, time.Until(d.askingUntil)
		untilAsking, untilWaiting := caller.trusts(served)
		mustAsk := left <= 0 && age >= untilAsking
		if mustAsk {
			d.release()
			d.answered, d.asker, d.askingUntil = make(chan struct{}), caller.composite, time.Now().Add(askingTime)
		}
		d.mu.Unlock()
		if mustAsk || age < untilWaiting {
			return served, !mustAsk
		}
		select {
		case <-answered:
		case <-time.After(left):
		case <-ctx.Done():
			return nil, false
		}
	}
}

// learn takes Crossplane's answer, and ends the others' wait.
func (d *Discovery) learn(served []v1beta1.FleetKind) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.served, d.servedAt = served, time.Now()
	d.release()
}

// called takes each call, and ends the asker's turn. Its answer may have gone to another replica, and then a later call carries that.
func (d *Discovery) called(caller composite, carried []v1beta1.FleetKind) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.asker != caller || d.answered == nil {
		return
	}
	if len(carried) > 0 {
		d.served, d.servedAt = carried, time.Now()
	}
	d.release()
}

// release wakes the waiters. The caller holds mu.
func (d *Discovery) release() {
	if d.answered != nil {
		close(d.answered)
	}
	d.answered, d.askingUntil = nil, time.Time{}
}

// installed has each kind that is served or observed, in its newest such version. The
// API server publishes a schema a little after it serves the kind.
func (d *Discovery) installed(served []v1beta1.FleetKind) (kinds []v1beta1.FleetKind) {
	d.mu.Lock()
	defer d.mu.Unlock()
	maps.DeleteFunc(d.observedUntil, func(_ v1beta1.FleetKind, until time.Time) bool { return time.Now().After(until) })
	known := slices.AppendSeq(slices.Clone(served), maps.Keys(d.observedUntil))
	for _, kind := range gke.Kinds {
		if newest, found := versionIn(known, kind); found {
			kinds = append(kinds, newest)
		}
	}
	return kinds
}

// versionIn finds the newest version of a kind that a list has.
func versionIn(list []v1beta1.FleetKind, kind *gke.Kind) (v1beta1.FleetKind, bool) {
	for _, version := range versionsOf(kind) {
		if slices.Contains(list, version) {
			return version, true
		}
	}
	return v1beta1.FleetKind{}, false
}

// versionsOf lists each version of some kinds, the newest first.
func versionsOf(kinds ...*gke.Kind) (versions []v1beta1.FleetKind) {
	for _, kind := range kinds {
		for _, apiVersion := range kind.APIVersions() {
			versions = append(versions, v1beta1.FleetKind{APIVersion: apiVersion, Kind: kind.Name})
		}
	}
	return versions
}

// probe is a small kind that any real control plane has a schema for. Render has only the schemas that it is given.
var probe = v1beta1.FleetKind{APIVersion: "coordination.k8s.io/v1", Kind: "Lease"}

func keyOf(k v1beta1.FleetKind) string {
	return fleet.Query{APIVersion: k.APIVersion, Kind: k.Kind}.Key()
}

func schemaSelectors() map[string]*fnv1.SchemaSelector {
	selectors := map[string]*fnv1.SchemaSelector{}
	for _, k := range append(versionsOf(gke.Kinds...), probe) {
		selectors[keyOf(k)] = &fnv1.SchemaSelector{ApiVersion: k.APIVersion, Kind: k.Kind}
	}
	return selectors
}

// schemas lists the kinds and versions that have a schema. Render lacks the
// probe's, and so can't tell.
func (c Call) schemas() (served []v1beta1.FleetKind, canTell, isAnswered bool) {
	answers := c.req.GetRequiredSchemas()
	has := func(k v1beta1.FleetKind) bool { return answers[keyOf(k)].GetOpenapiV3() != nil }
	for _, k := range versionsOf(gke.Kinds...) {
		if _, isAnswered := answers[keyOf(k)]; !isAnswered {
			return nil, false, false
		}
		if has(k) {
			served = append(served, k)
		}
	}
	if !has(probe) {
		return nil, false, true
	}
	return served, true, true
}
