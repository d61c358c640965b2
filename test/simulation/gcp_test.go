package simulation

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gcp"
	"function-gke/internal/plan"
)

var errDown = errors.New("the API is down")

// addUnmanagedSubnets puts subnets in the cloud alone, on blocks that the function would draw early.
func (w *world) addUnmanagedSubnets() {
	for _, project := range projects {
		for _, name := range networks {
			w.addUnmanaged(place{project, name}, w.anyEarlyBlock(2))
		}
	}
}

// addUnmanagedMeanwhile keeps clear of all that is stored, but not of a proposal on its way there.
func (w *world) addUnmanagedMeanwhile() {
	in, block := place{homeProject, networks[0]}, w.anyEarlyBlock(4)
	isTaken := slices.ContainsFunc(w.api.all(), func(o *object) bool { return o.ranges.overlap(block) || o.announced.overlap(block) }) ||
		slices.ContainsFunc(slices.Concat(w.cloud.unmanaged, w.cloud.made), func(a *asset) bool { return a.ranges.overlap(block) })
	if !isTaken && w.suffers(subnetMade) {
		w.addUnmanaged(in, block)
	}
}

func (w *world) anyEarlyBlock(ofFirst int) netip.Prefix {
	u := w.kinds[0].primary()
	if w.width > 1 && w.rand.IntN(2) == 0 {
		u = pods
	}
	return nthBlock(firstBlocks[u], firstBlocks[u].Bits(), w.rand.IntN(ofFirst))
}

func (w *world) addUnmanaged(in place, block netip.Prefix) {
	name := fmt.Sprintf("terraform-%d", len(w.cloud.unmanaged))
	made := &asset{kind: subnetwork, name: name, location: region, place: in, ranges: ranges{nodes: block}}
	w.cloud.unmanaged = append(w.cloud.unmanaged, made)
	w.logf("there is %s", made)
}

// subnets has those of managed resources too, which the function then sees twice.
func (c *cloud) subnets() assets {
	return slices.DeleteFunc(slices.Concat(c.unmanaged, c.made), func(a *asset) bool { return a.kind != subnetwork })
}

// A cloudSource answers one run of the planner from a reconcile's read of the cloud.
type cloudSource struct {
	w *world
	r *reconcile
}

func (cloudSource) Project() (string, error) { return homeProject, nil }

func (s cloudSource) Read(scopes []plan.Scope) []plan.Listing {
	listings := make([]plan.Listing, len(scopes))
	for i, scope := range scopes {
		// This cloud lists no clusters.
		if !scope.OnlyClusters {
			listings[i].Ledger, listings[i].Failure = s.read(scope.Project)
		}
	}
	return listings
}

func (s cloudSource) read(project string) (*fleet.Ledger, error) {
	switch {
	case s.r.cloudIsDown && s.w.flaw == outageReadsEmpty:
		return nil, nil
	case s.r.cloudIsDown:
		s.w.count(heldByOutage)
		return nil, errDown
	}
	var records []*fleet.Record
	for _, a := range s.r.subnets {
		if a.place.project == project {
			read, _, _ := gcp.Read(a.listed())
			records = append(records, read...)
		}
	}
	return fleet.New(records...), nil
}

// listed is a subnet as the API has it.
func (a *asset) listed() map[string]any {
	var secondary []any
	for _, u := range []use{pods, services} {
		if a.ranges[u].IsValid() {
			secondary = append(secondary, map[string]any{"rangeName": useNames[u], "ipCidrRange": a.ranges[u].String()})
		}
	}
	return map[string]any{
		"kind": "compute#subnetwork", "name": a.name, "selfLink": a.selfLink(), "region": a.location,
		"network": (&asset{kind: network, place: a.place}).selfLink(), "ipCidrRange": a.ranges[nodes].String(), "secondaryIpRanges": secondary,
	}
}
