package watch

import (
	"context"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/resourceversion"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/life"
)

// catchUp is how long a call waits for the watch to show what Crossplane has observed.
const catchUp = time.Second

// A Source answers one run of the planner.
type Source struct {
	ctx context.Context
	*Watch
	kinds   []v1beta1.FleetKind
	request life.Request
	// Unwatched has the installed kinds that the role leaves out. A read has none of their resources.
	Unwatched []*gke.Kind
}

// FleetFor reports false if the watch can't be trusted, or lacks a kind that the request
// names. That kind may just have been installed, so Crossplane must then be asked.
//
// A composite that has an unwatched kind stays with the watch: Crossplane's cache and the watch
// lag apart, so two rivals that read one each may miss each other. Only fleet.kinds insists on a kind.
func (w *Watch) FleetFor(ctx context.Context, request life.Request) (Source, bool) {
	kinds, unread, isReady := w.installed()
	isFound := map[*gke.Kind]bool{}
	for _, k := range kinds {
		isFound[kindOf(k)] = true
	}
	isUnread := func(k v1beta1.FleetKind) bool { return !isFound[kindOf(k)] || slices.Contains(unread, kindOf(k)) }
	lacksKind := slices.ContainsFunc(request.Input.Fleet.Kinds, isUnread) ||
		slices.ContainsFunc(request.Resources, func(r life.Resource) bool { return !isFound[r.Desired.Kind] }) ||
		slices.ContainsFunc(request.Observed, func(r *fleet.Record) bool { return !isFound[r.Kind] })
	return Source{ctx: ctx, Watch: w, kinds: kinds, request: request, Unwatched: unread}, isReady && !lacksKind
}

func kindOf(k v1beta1.FleetKind) *gke.Kind {
	kind, _ := gke.LookUp(k.APIVersion, k.Kind)
	return kind
}

// Installed has the unwatched kinds too, or the planner would refuse a composite that has one.
func (s Source) Installed() (fleet.Installed, bool) {
	return fleet.Installed{Known: true, Kinds: s.kinds}, true
}

// Versions waits a little for a watch that is behind, which saves a whole reconcile.
func (s Source) Versions(queries []fleet.Query) (map[string]string, bool) {
	ctx, cancel := context.WithTimeout(s.ctx, catchUp)
	defer cancel()
	versions := map[string]string{}
	for _, query := range queries {
		object := idFor(query)
		r, hasCaughtUp := s.store.await(ctx, object, func(watched *fleet.Record) bool {
			return !slices.ContainsFunc(s.request.Observed, func(observed *fleet.Record) bool {
				order, _ := resourceversion.CompareResourceVersion(watched.ResourceVersion, observed.ResourceVersion)
				return idOf(observed) == object && order < 0
			})
		})
		if !hasCaughtUp && s.ctx.Err() == nil {
			s.noteBehind(object.kind)
		}
		if r != nil {
			versions[query.Key()] = r.ResourceVersion
		}
	}
	return versions, true
}

// LookUp is a read like any other, as none waits.
func (s Source) LookUp(queries []fleet.Query) (*fleet.Ledger, bool) { return s.Read(queries) }

// Read has every change that the store had when it was called, and so all that Versions saw.
func (s Source) Read(queries []fleet.Query) (*fleet.Ledger, bool) {
	var lists, more []fleet.Query
	for _, query := range queries {
		// What a composite's own links ask for differs from one to the next, so no ledger is kept for it.
		usual := s.request.Input.Fleet.MatchLabels
		if !idFor(query).kind.Role.HoldsRanges() {
			usual = nil
		}
		if query.IsList() && maps.Equal(query.Labels, usual) {
			lists = append(lists, query)
		} else {
			more = append(more, query)
		}
	}
	in := scopeOf(lists...)
	isNarrowed := func(k v1beta1.FleetKind) bool {
		wanted, hasKind := in[kindOf(k)]
		return !hasKind || len(wanted) > 0
	}
	if len(lists) > 0 && !slices.ContainsFunc(s.kinds, isNarrowed) {
		in = nil
	}
	return s.store.read(in, more), true
}
